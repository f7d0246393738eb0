// The fields of the results' JSON, as tables that the writer and the reader share.
#pragma once

#include "results/results.h"

enum { RESULTS_VERSION = 1 };

typedef enum {
    AS_TEXT,
    AS_FIGURE,
    AS_DIMS,
    AS_DIMS_OR_NONE,
    AS_AXES, // dimensions that are partly known
    AS_FORMULAS,
    AS_LOSS,
    AS_FLAG,
    AS_LINE,
    AS_CHOICE,

    AS_TEXTS,
    AS_SITE,   // a Place, as one object
    AS_CHANGE, // an EdgeChange
    AS_OCCUPANCY
} JsonKind;

typedef enum {
    FIELD_REQUIRED, // a file without it is broken
    FIELD_ALWAYS,   // always written; null if a file lacks it
    FIELD_IF_SET,   // left out when it is null, false or an empty list
} Presence;

typedef struct {
    const char *key;
    size_t offset;
    JsonKind kind;
    Presence presence;
    // Of AS_CHOICE, whose field is an enum: a table whose rows each start with a name.
    const void *choices;
    size_t choice_size;
    size_t choice_count;
} JsonField;

static inline const char *json_choice_name(const JsonField *field, uint32_t choice) {
    return *(const char *const *)((const char *)field->choices + choice * field->choice_size);
}

// Each ends with a NULL key.
extern const JsonField kernel_fields[];
extern const JsonField launch_result_fields[];
extern const JsonField finding_fields[];
extern const JsonField change_fields[];
extern const JsonField source_launch_fields[];
extern const JsonField without_kernel_fields[];
extern const JsonField source_fields[];
extern const JsonField sidecar_fields[];
extern const JsonField target_summary_fields[];
extern const JsonField low_ceiling_fields[];
extern const JsonField high_floor_fields[];
extern const JsonField remedy_fields[];
extern const JsonField input_use_fields[];
extern const JsonField file_stamp_fields[];
extern const JsonField waiver_fields[];

// Whether their record starts with a Launch.
static inline bool json_fields_are_of_launch(const JsonField *fields) {
    return fields == launch_result_fields || fields == source_launch_fields ||
           fields == without_kernel_fields;
}
