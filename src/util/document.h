// A YAML document as a tree, with aliases and merges resolved, and with limits on what a file can ask for.
#pragma once

#include "util/bytes.h"
#include "util/error.h"

enum { MAX_DOCUMENT_DEPTH = 64, MAX_DOCUMENT_VALUES = 1000000 };

typedef enum { NODE_EMPTY, NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    Place place;
    const char *text;         // "" unless NODE_TEXT
    LIST(const Node *) items; // of a map: its values
    LIST(const Node *) keys;  // of a map: text, and each once
    bool in_flow;             // unquoted within {} or [], where a comma ends it
    uint32_t height;
    uint32_t weight; // the values in it, with aliases expanded
};

// `path` is only for places. NULL on failure; an empty file gives NODE_EMPTY.
const Node *document_parse(Arena *arena, Bytes text, const char *path, Error *error);
// A map's value, or NULL.
const Node *node_get(const Node *map, const char *key);
