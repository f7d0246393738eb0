// Running a child from an argument vector, with its stderr in the guard's hands.
#pragma once

#include "util/bytes.h"
#include "util/error.h"
#include "util/text.h"

typedef struct {
    const char *name;
    const char *value; // NULL removes it
} Variable;

// Changes to the guard's environment, for a child alone. Of two with one name, the later stands.
typedef LIST(Variable) Variables;

// Deadlines, far above real use, that keep a helper which hangs from hanging the build.
enum { QUESTION_SECONDS = 300, WORK_SECONDS = 3600 };

typedef struct {
    Strings arguments; // the first is the program: a path, or a name on the child's PATH
    Variables environment;
    int32_t deadline_seconds; // 0 for none
} Command;

typedef struct {
    Command command;
    void (*on_output)(void *context, Bytes chunk);
    void *context;
    bool terminal; // its stderr is a pty, so that it keeps its colours
    bool detached; // it reads nothing, and its stdout goes where its stderr does
    // Work to do while it runs, whenever the descriptor can be read. Its output waits meanwhile. It may be
    // NULL.
    void (*side_work)(void *context);
    void *side_context;
    int side_descriptor;
} Process;

typedef struct {
    int32_t pid;
    int32_t status; // as a shell gives it: 128 + the signal, if one ended it
    int32_t signal;
} ProcessEnd;

// What a child would find in the variable, or NULL.
const char *variables_get(const Variables *variables, const char *name);
// False if it could not start, or passed its deadline. Then, or if the guard is asked to stop (signals.h),
// the child and all below it are ended.
bool process_run(Arena *arena, const Process *process, ProcessEnd *end, Error *error);
// Runs a helper out of the user's sight, adding its stdout and stderr to `output`. False unless it succeeds.
bool process_capture(Arena *arena, Command command, Text *output, Error *error);
// Becomes the program. Returns only if it cannot.
bool process_replace(Arena *arena, Command command, Error *error);
// The name of the program that started the guard, or "".
const char *process_parent_name(Arena *arena);
