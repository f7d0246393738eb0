// Reads a manifest's mappings through tables of keys, and the kinds of value that they hold.
#pragma once

#include "manifest/manifest.h"
#include "util/document.h"

typedef struct {
    Arena *arena;
    Manifest *manifest;
    ArchLookup lookup;
    Error *error;
    const char *folder; // these two are of the file being read
    Map *constants;
    const char *key; // the one being read
} Reader;

typedef bool (*FieldReader)(Reader *reader, const Node *value, void *field);

typedef struct {
    const char *key;
    FieldReader read; // NULL if the caller reads it later
    size_t offset;
    bool is_list; // `read` takes each item, or one value that stands for a list of one
} Field;

// A table ends with a NULL key. `more` is a further set, whose fields lie in another record.
typedef struct FieldSet {
    const Field *fields;
    void *record;
    const struct FieldSet *more;
} FieldSet;

// `what` names the mapping in messages. Keys that start with x- are passed over, as a home for anchors.
bool fields_read(Reader *reader, const Node *map, const char *what, const FieldSet *set);
// Calls `read` for each item of a list, or for the value itself if it is no list.
bool fields_read_each(Reader *reader, const Node *value, FieldReader read, void *field);
// Makes a list into one expression, whose operands `read` gives.
bool fields_read_operands(Reader *reader, const Node *list, ExprKind kind, FieldReader read,
                          const Expr **result);
bool fields_expect(Reader *reader, const Node *value, NodeKind kind, const char *expected);

bool field_text(Reader *reader, const Node *value, void *string);
bool field_word(Reader *reader, const Node *value, void *word);
bool field_flag(Reader *reader, const Node *value, void *flag);
bool field_expression(Reader *reader, const Node *value, void *expr);
// A positive number that uses no names.
bool field_count(Reader *reader, const Node *value, void *number);
bool field_percentage(Reader *reader, const Node *value, void *percentage);
bool field_pattern(Reader *reader, const Node *value, void *pattern);
bool field_only(Reader *reader, const Node *value, void *only);
