// What cudaFuncSetAttribute does, and what the program learns of it. opt_in.h has the opt-in to more shared
// memory, whose order matters. Each other attribute counts for all of its kernel's launches in the file.
#pragma once

#include "launch/formulas.h"
#include "trace/value.h"

// A point in the run of a root, as the opt-in sees it.
typedef struct {
    size_t root;
    size_t attributes;    // how many had been set, in any root
    size_t widened_turns; // how many had begun
    bool may_repeat;      // it may be in a widened turn of a loop
    Symbols calls;        // the functions that are running; none if the file sets no attribute
    Formula site;         // of a launch; else 0
} Moment;

typedef struct {
    Formula cluster[AXES];
    bool non_portable_cluster;
} KernelSettings;

struct Attributes *attributes_new(Arena *arena, const Program *program);
void attributes_begin_root(Tracer *tracer);
void attributes_end_root(Tracer *tracer);
// Call it once all roots have run.
void attributes_finish(Tracer *tracer);
// Now. `site` is that of a launch, or 0.
Moment attributes_moment(Tracer *tracer, Formula site);
// Records a call on the current path, and gives its status, which is a lost value.
Formula attribute_set(Tracer *tracer, Formula kernel, Formula attribute, Formula value);
// Takes each call of a function that is not the file's, with the result that it was given. It gives that
// result again, or for cudaGetLastError one that tells of a refused opt-in.
Formula attributes_note_call(Tracer *tracer, const char *name, Formula result);
// What cudaGetDevice gave. An opt-in holds for one device, so a flag often tells for which it has been made.
void attributes_note_device(Tracer *tracer, Formula number);
// Some code was not followed, and may have set any.
void attributes_miss_some(Tracer *tracer);
// The first call for each kernel that has any, by its position. False past the last.
bool attributes_first_for(const Tracer *tracer, size_t position, Formula *kernel, Place *place);
KernelSettings attributes_of(Tracer *tracer, Formula kernel);
// Whether the kernel may have an attribute that is newer than this release.
bool attributes_may_lift_limits(Tracer *tracer, Arena *scratch, Formula kernel);
// What an opt-in returned, as this figure of a launch on the current path sees it. False if the leaf is no
// such status, or stays lost.
bool attributes_answer(Tracer *tracer, Formula status, Formula kernel, Figure figure, Formula *answer);
