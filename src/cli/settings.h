// The guard's settings, from flags and the environment, and the options of its commands.
#pragma once

#include "inputs/project.h"

typedef enum {
    SET_MANIFEST,
    SET_NVCC,
    SET_MODE,
    SET_TARGETS,
    SET_INFER,
    SET_SAVE,
    SET_VERBOSE,
    SETTING_COUNT
} Setting;

typedef struct {
    const char *values[SETTING_COUNT];  // NULL where not set
    const char *origins[SETTING_COUNT]; // the flag or the variable
} Settings;

// One of a command's own options. A table of them ends with a NULL name.
typedef struct {
    const char *name;
    const char **value; // a flag that is given has ""
    bool is_flag;
} CommandOption;

// Reads --guard-NAME=VALUE. `rest` is the other words.
bool settings_for_compile(Arena *arena, Strings words, Settings *settings, Strings *rest, Error *error);
// Reads --NAME VALUE and --NAME=VALUE. `rest` is the operands.
bool settings_for_command(Arena *arena, Strings words, const CommandOption *options, Settings *settings,
                          Strings *rest, Error *error);
bool settings_verbose(const Settings *settings);
Project settings_project(Arena *arena, const Settings *settings, Error *error);
