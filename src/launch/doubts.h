// What may keep a program from a launch that its formulas lead to. A proof takes no notice of a doubt, and a
// witness has to stay clear of it. So after
//
//     if (bytes > 49152) die("too large");      die() is another file's
//
// a launch of `bytes` is not proved, and no value above 49152 shows it to fail.
#pragma once

#include "formula/formula.h"

// Each is a search of its own. A launch with more is in doubt as a whole.
enum { MAX_DOUBTS = 32 };

typedef enum {
    DOUBTED_VALUE,    // the program may never have these values there
    DOUBTED_CALL,     // a test of a figure leads to a call that may not return
    DOUBTED_GPU_CALL, // a test of the GPU does, so it bears on what no figure decides too
    DOUBTED_KIND_COUNT,
} DoubtKind;

typedef struct {
    DoubtKind kind;
    uint32_t groups; // the set of FigureGroup whose failures it excuses
    Formula where;
    Formula why; // the lost values under it have the reasons
} Doubt;

typedef LIST(Doubt) Doubts;

// The same doubts, with their formulas in the copier's pool.
Doubts doubts_copy(Arena *arena, Copier *copier, Doubts doubts);
bool doubts_equal(Doubts a, Doubts b);
