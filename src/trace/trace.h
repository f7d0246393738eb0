// Follows a program from each function that code out of sight may call, and gives its launches as formulas.
#pragma once

#include "ir/program.h"
#include "launch/launch.h"

// The lines of the probe's program count from here, so that those of a header that it includes are told
// apart.
enum { FIRST_PROBE_LINE = 1000000 };

typedef LIST(Place) Places;

typedef struct {
    Place place;      // it has no file if the line is the probe's or the toolkit's
    bool is_system;   // a reason names such a line only if no line of the user's leads to it
    bool is_standard; // the C++ library's, which is left out of a launch's routes
    bool in_library;  // infer/library_lines.h
} SourceLine;

typedef LIST(SourceLine) SourceLines;

// Where the probe's program came from.
typedef struct {
    Places sites; // which count from 1
    SourceLines lines;
    Map variables; // by name: the line (a uint32_t) that gives each its first value, which no compiler tells
} SourceMap;

// What the launches point to is in `arena`, but for the map's paths. Each launch that could not be followed
// is there too, with a Loss and no figures. False if the probe's own trial comes out wrong, so that the
// launches cannot be trusted.
bool trace_launches(Arena *arena, Program *program, const SourceMap *map, Launches *launches);
