#include "results/json.h"

#include <jansson.h>

#include "results/formula_table.h"
#include "results/json_fields.h"
#include "results/json_formulas.h"
#include "results/json_loss.h"
#include "results/json_trail.h"
#include "util/text.h"

typedef struct {
    Arena *arena;
    const char *path;
    Error *error;
    FormulaTable formulas;
} Reader;

static Bytes without_lead(Bytes text) {
    Cursor cursor = cursor_at(text, bytes_start_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    while (is_space((char)bytes_number(cursor.rest, 0, 1)))
        cursor_take(&cursor, 1);
    return cursor.rest;
}

static bool holds(Bytes text, const char *word) {
    return memmem(text.data, text.size, word, strlen(word)) != NULL;
}

bool json_claims_results(Bytes text) {
    static const char opening[] = "{\"version\": 1,\n \"kernels\"";
    const bool is_cut_opening =
        text.size &&
        memcmp(text.data, opening, text.size < strlen(opening) ? text.size : strlen(opening)) == 0;
    return is_cut_opening || (bytes_start_with(without_lead(text), "{") && holds(text, "\"kernels\"") &&
                              (holds(text, "\"findings\"") || holds(text, "\"symbol\"")));
}

static bool read_figure(const json_t *value, int64_t *figure) {
    *figure = value ? json_integer_value(value) : UNKNOWN;
    return !value || (json_is_integer(value) && *figure >= 0);
}

static bool read_dims(const json_t *value, Dim3 *dims) {
    *dims = value ? DIM3_NONE : DIM3_UNKNOWN;
    if (!value || json_is_integer(value))
        return json_integer_value(value) == 0;
    bool ok = json_array_size(value) == AXES;
    for (size_t i = 0; ok && i < AXES; i++)
        ok = read_figure(json_array_get(value, i), &dims->axis[i]);
    return ok;
}

static bool read_axes(const json_t *value, Dim3 *dims) {
    bool ok = !value || json_array_size(value) == AXES;
    for (size_t i = 0; value && ok && i < AXES; i++)
        ok = read_figure(json_is_null(json_array_get(value, i)) ? NULL : json_array_get(value, i),
                         &dims->axis[i]);
    return ok;
}

static bool read_choice(const json_t *value, const JsonField *field, uint32_t *choice) {
    for (*choice = 0; *choice < field->choice_count; ++*choice)
        if (string_equals(json_string_value(value), json_choice_name(field, *choice)))
            return true;
    return false;
}

static bool read_texts(Arena *arena, const json_t *value, Strings *texts) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *text = json_string_value(json_array_get(value, i));
        if (!text)
            return false;
        PUSH(arena, texts, string_copy(arena, text));
    }
    return !value || json_is_array(value);
}

// `value` is NULL for null too.
static bool read_field(Reader *reader, const json_t *value, const JsonField *field, void *member) {
    int64_t line;
    switch (field->kind) {
    case AS_TEXT:
        *(const char **)member =
            json_is_string(value) ? string_copy(reader->arena, json_string_value(value)) : NULL;
        return json_is_string(value) || (!value && field->presence != FIELD_REQUIRED);
    case AS_FIGURE:
        return read_figure(value, member);
    case AS_DIMS:
    case AS_DIMS_OR_NONE:
        return read_dims(value, member);
    case AS_AXES:
        return read_axes(value, member);
    case AS_FORMULAS:
        return !value || (*(const Formulas **)member = formula_table_find(&reader->formulas, value));
    case AS_LOSS:
        return !value || (*(const Loss **)member = loss_read(reader->arena, value));
    case AS_FLAG:
        *(bool *)member = json_is_true(value);
        return !value || json_is_boolean(value);
    case AS_LINE:
        if (!read_figure(value, &line))
            return false;
        *(uint32_t *)member = (uint32_t)figure_or_zero(line);
        return true;
    case AS_CHOICE:
        return read_choice(value, field, member);
    case AS_SITE:
        return !value || place_read(reader->arena, value, member);
    case AS_CHANGE: // only summaries have one, and they are not read back
        return true;
    case AS_TEXTS:
        return read_texts(reader->arena, value, member);
    default:
        *(double *)member = json_number_value(value);
        return !value ||
               (json_is_number(value) && json_number_value(value) >= 0 && json_number_value(value) <= 1);
    }
}

static bool read_record(Reader *reader, const json_t *object, const JsonField *fields, void *record) {
    for (const JsonField *field = fields; field->key; field++) {
        const json_t *value = json_object_get(object, field->key);
        if (!value && field->presence == FIELD_REQUIRED)
            return FAIL_IN(reader->error, reader->path, "broken results: an item has no '%s'", field->key);
        if (!read_field(reader, json_is_null(value) ? NULL : value, field, (char *)record + field->offset))
            return FAIL_IN(reader->error, reader->path, "broken results: an item's '%s' is not valid",
                           field->key);
    }
    return !json_fields_are_of_launch(fields) || trail_read(reader->arena, object, record) ||
           FAIL_IN(reader->error, reader->path, "broken results: a launch's 'via' or 'caps' is not valid");
}

static void *read_table(Reader *reader, const json_t *root, const char *key, const JsonField *fields,
                        size_t size, size_t *count);

static bool read_outcome(Reader *reader, const json_t *object, const Needs *needs, LaunchResult *result) {
    launch_settle_plainly(result, needs);
    if (!why_read(reader->arena, object, result))
        return FAIL_IN(reader->error, reader->path, "broken results: a launch's 'why' is not valid");
    return outcome_read(reader->arena, object, result) ||
           FAIL_IN(reader->error, reader->path,
                   "broken results: a launch's outcome, ceilings, floors, assumes or witness is not valid");
}

static bool read_launches(Reader *reader, const json_t *object, KernelResult *kernel) {
    const json_t *array = json_object_get(object, "launches");
    kernel->launches.count = json_array_size(array);
    kernel->launches.items = NEW(reader->arena, LaunchResult, kernel->launches.count);
    for (size_t i = 0; i < kernel->launches.count; i++)
        if (!read_record(reader, json_array_get(array, i), launch_result_fields,
                         &kernel->launches.items[i]) ||
            !read_outcome(reader, json_array_get(array, i), &kernel->needs, &kernel->launches.items[i]))
            return false;
    Launches *others = &kernel->other_launches;
    others->items =
        read_table(reader, object, "other_launches", source_launch_fields, sizeof(Launch), &others->count);
    if (!others->items)
        return false;
    return !array || json_is_array(array) ||
           FAIL_IN(reader->error, reader->path, "broken results: an item's 'launches' is not valid");
}

// The array's records, or NULL on failure.
static void *read_table(Reader *reader, const json_t *root, const char *key, const JsonField *fields,
                        size_t size, size_t *count) {
    const json_t *array = json_object_get(root, key);
    if ((array || fields == kernel_fields) && !json_is_array(array)) {
        error_set(reader->error, (Place){.file = reader->path},
                  "these are not nvcc-guard's results: there is no list of '%s'", key);
        return NULL;
    }
    *count = json_array_size(array);
    char *records = arena_alloc(reader->arena, *count, size);
    for (size_t i = 0; i < *count; i++) {
        const json_t *item = json_array_get(array, i);
        void *record = records + i * size;
        if (!(json_is_object(item) ||
              FAIL_IN(reader->error, reader->path, "broken results: an item is not an object")) ||
            !read_record(reader, item, fields, record) ||
            (fields == kernel_fields && !read_launches(reader, item, record)) ||
            (fields == without_kernel_fields && !read_outcome(reader, item, &(Needs){0}, record)))
            return NULL;
        if (fields == source_launch_fields || fields == without_kernel_fields)
            ((Launch *)record)->origin = ORIGIN_SOURCE;
    }
    return records;
}

#define READ_TABLE(key, fields, list)                                                                        \
    ((list)->items = read_table(reader, root, key, fields, sizeof *(list)->items, &(list)->count))

static bool read_root(Reader *reader, const json_t *root, Results *results) {
    const json_t *version = json_object_get(root, "version");
    if (!json_is_integer(version))
        return FAIL_IN(reader->error, reader->path,
                       "these are not nvcc-guard's results: there is no 'version'");
    if (json_integer_value(version) != RESULTS_VERSION)
        return FAIL_IN(reader->error, reader->path,
                       "these results are of version %lld, and this nvcc-guard reads version %d",
                       json_integer_value(version), RESULTS_VERSION);
    results->records_proofs = json_object_get(root, "summary") != NULL;
    if (!formula_table_read(&reader->formulas, reader->arena, json_object_get(root, "formulas"),
                            reader->error))
        return FAIL_IN(reader->error, reader->path, "%s", reader->error->message);
    return READ_TABLE("kernels", kernel_fields, &results->kernels) &&
           READ_TABLE("findings", finding_fields, &results->findings) &&
           READ_TABLE("waived", finding_fields, &results->waived) &&
           READ_TABLE("waivers", waiver_fields, &results->waivers) &&
           READ_TABLE("files", file_stamp_fields, &results->files) &&
           READ_TABLE("changes", change_fields, &results->changes) &&
           READ_TABLE("sources", source_fields, &results->sources) &&
           READ_TABLE("launches_without_kernel", without_kernel_fields, &results->without_kernel) &&
           READ_TABLE("inferred", source_launch_fields, &results->inferred) &&
           READ_TABLE("attributes", source_launch_fields, &results->attributes) &&
           read_record(reader, root, sidecar_fields, results);
}

// Version 1 saves a finding's lines, notes and reason as the one field `message`.
static void unpack_message(Arena *arena, Wording *wording) {
    const Strings lines = string_split(arena, wording->message, "\n");
    PUSH(arena, &wording->lines, lines.count ? lines.items[0] : "");
    wording->reason = strrchr(wording->lines.items[0], ':');
    wording->reason = wording->reason ? wording->reason + strspn(wording->reason, ": ") : NULL;
    for (size_t i = 1; i < lines.count; i++) {
        const char *line = lines.items[i];
        Strings *part = string_skip(&line, "note: ") ? &wording->notes : &wording->lines;
        PUSH(arena, part, line);
    }
}

bool json_read_results(Arena *arena, Bytes text, const char *path, Results *results, Error *error) {
    json_error_t syntax;
    text = without_lead(text);
    *results = (Results){0};
    json_t *root = json_loadb(text.size ? (const char *)text.data : "", text.size, 0, &syntax);
    if (!root)
        return FAIL_AT(error, ((Place){path, (uint32_t)figure_max(syntax.line, 1), 0}),
                       "cut or broken results: %s", syntax.text);
    Reader reader = {arena, path, error, {.arena = arena_new()}};
    const bool ok = read_root(&reader, root, results);
    arena_free(reader.formulas.arena);
    json_decref(root);
    for (size_t i = 0; ok && i < results->findings.count; i++)
        unpack_message(arena, &results->findings.items[i].wording);
    for (size_t i = 0; ok && i < results->waived.count; i++)
        unpack_message(arena, &results->waived.items[i].wording);
    return ok;
}
