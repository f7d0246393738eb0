// Gets the host code that nvcc's front end makes of a source, and hands it to the side compile. The real
// compile usually keeps that code for us. Where it cannot, as on a cache hit, the front end is run again.
#include "infer/inference.h"

#include "infer/glance.h"
#include "infer/ids.h"
#include "infer/side_compile.h"
#include "nvcc/standard_input.h"
#include "util/file.h"
#include "util/mapping.h"
#include "util/path.h"

struct Inference {
    Arena *arena;
    const Compiler *compiler;
    const Invocation *invocation;
    const char *folder; // NULL until it is needed
    bool compile_keeps_files;
    bool is_early;
    bool has_rerun; // the front end, for the source in hand
    Map glances;    // a GlanceResult, by source
};

Inference *inference_begin(Arena *arena, const Compiler *compiler, const Invocation *invocation,
                           const char *kept_folder) {
    const Inference inference = {
        arena, compiler, invocation, kept_folder, kept_folder != NULL, .glances.arena = arena};
    return COPY(arena, &inference);
}

static bool plan(const Inference *inference, SideCompile *side, const char *source) {
    Arena *arena = side->arena;
    Command command = compiler_command(arena, inference->compiler, false);
    Text listing = {.arena = arena};
    // These two make GCC append to a depfile.
    PUSH(arena, &command.environment, (Variable){"DEPENDENCIES_OUTPUT", NULL});
    PUSH(arena, &command.environment, (Variable){"SUNPRO_DEPENDENCIES", NULL});
    PUSH(arena, &command.environment, (Variable){"TMPDIR", inference->folder});
    // The host compiler may be a link to ccache, whose cache has no use for the probe.
    PUSH(arena, &command.environment, (Variable){"CCACHE_DISABLE", "1"});
    front_end_dry_run(arena, inference->invocation, source, inference->folder, &command);
    side->environment = command.environment;
    if (!side_compile_run(side, command.arguments, "", &listing))
        return false;
    const DryRun dry_run = dry_run_read(arena, text_string(&listing), side->environment);
    side->environment = dry_run.environment;
    return front_end_parse(arena, dry_run.steps, &side->front_end, side->error);
}

static bool read_host_code(SideCompile *side) {
    return side_compile_read(side, side->front_end.host_code_path, &side->host_code.code) &&
           side_compile_read(side, side->front_end.preprocessed_path, &side->host_code.preprocessed);
}

// Leaves the stub empty if the source needs no tracing.
static bool rerun_front_end(SideCompile *side) {
    const FrontEnd *steps = &side->front_end;
    Reading reading;
    if (!side_compile_run(side, steps->host_preprocess, "", NULL) ||
        !side_compile_run(side, steps->write_host_code, "", NULL) || !read_host_code(side) ||
        !host_code_read(side->arena, &side->host_code, &reading, side->error))
        return false;
    if (!reading_needs_trace(&reading))
        return true;
    // The stub needs no device code to be generated, but only newer toolkits can stop short of that.
    return side_compile_run(side, steps->device_preprocess, "", NULL) &&
           (side_compile_run(side, steps->write_stub, "--device-syntax-only", NULL) ||
            side_compile_run(side, steps->write_stub, "", NULL)) &&
           side_compile_read(side, steps->stub_path, &side->host_code.stub);
}

static bool get_host_code(Inference *inference, SideCompile *side) {
    const FrontEnd *steps = &side->front_end;
    inference->has_rerun = !inference->compile_keeps_files || !file_is_regular(steps->host_code_path) ||
                           !file_is_regular(steps->stub_path);
    if (inference->is_early && (inference->has_rerun || !file_is_regular(steps->preprocessed_path)))
        return FAIL(side->error, "the host code is not there yet");
    if (inference->has_rerun)
        return rerun_front_end(side);
    // A wrapper around nvcc may keep its outputs and not this, the largest of its files.
    return (file_is_regular(steps->preprocessed_path) ||
            side_compile_run(side, steps->host_preprocess, "", NULL)) &&
           read_host_code(side) && side_compile_read(side, steps->stub_path, &side->host_code.stub);
}

static bool read_file(Inference *inference, SideCompile *side, const char *source, Launches *launches) {
    if (plan(inference, side, source) && get_host_code(inference, side) &&
        (!side->host_code.stub.size || side_compile_trace(side, REWRITE_PRUNED | REWRITE_LAYOUTS, launches) ||
         side_compile_trace(side, REWRITE_WHOLE, launches)))
        return true;
    *launches = side_compile_unread(side);
    return false;
}

static void rename_copy(Arena *lasting, const char *copy, Place *place) {
    if (place->file && (standard_input_is_copy(place->file) || file_is_same(place->file, copy)))
        place->file = path_absolute(lasting, "-");
}

// The front end can run only on a file, and the places in it are those of the source "-".
static bool read_stdin(Inference *inference, SideCompile *side, Launches *launches) {
    const char *copy = path_join(side->arena, side->folder, STDIN_STEM);
    Bytes text;
    const bool ok = side_compile_read(side, "/dev/stdin", &text) && file_write(copy, text, side->error) &&
                    read_file(inference, side, copy, launches);
    for (size_t i = 0; i < launches->count; i++) {
        Launch *launch = &launches->items[i];
        Loss *loss = COPY(side->lasting, launch->loss);
        rename_copy(side->lasting, copy, &launch->place);
        if (loss)
            rename_copy(side->lasting, copy, &loss->place);
        launch->loss = loss;
    }
    return ok;
}

bool inference_read(Inference *inference, const char *source, Launches *launches, Error *error) {
    if (!inference->folder && !(inference->folder = folder_make_temporary(inference->arena, error)))
        return false;
    SideCompile side = {arena_new(), inference->arena, inference->folder, source, .error = error};

    const bool ok = invocation_is_stdin(source) ? read_stdin(inference, &side, launches)
                                                : read_file(inference, &side, source, launches);
    if (inference->has_rerun && !inference->is_early)
        inference_adopt_ids(inference->arena, inference->invocation, source, launches);

    // An error's place is in the side compile's arena, and names a file that is about to go.
    if (!ok)
        error->place = (Place){0};

    arena_free(side.arena);
    return ok;
}

bool inference_read_early(Inference *inference, const char *source, Launches *launches) {
    Error ignored;
    inference->is_early = true;
    const bool ok = inference_read(inference, source, launches, &ignored);
    inference->is_early = false;
    return ok;
}

GlanceResult inference_glance(Inference *inference, const char *source) {
    Arena *arena = inference->arena;
    GlanceResult *result = MAP_OBTAIN(&inference->glances, source, GlanceResult);
    Bytes text;
    Error ignored;
    if (*result == GLANCE_NOT_KEPT && inference->compile_keeps_files &&
        mapping_open(string_printf(arena, "%s/%s.cpp4.ii", inference->folder, invocation_stem(arena, source)),
                     &text, &ignored)) {
        *result = glance_may_launch(text) ? GLANCE_MAY_LAUNCH : GLANCE_NO_LAUNCH;
        mapping_close(text);
    }
    return *result;
}

void inference_end(const Inference *inference) {
    if (inference->folder && !inference->compile_keeps_files)
        folder_remove_tree(inference->folder);
}
