#include "report/loss_wording.h"

#include <inttypes.h>

#include "kernel/name.h"
#include "report/short_names.h"
#include "util/text.h"

enum { DETAIL_WIDTH = 60, FILE_WIDTH = 80 };

// In a phrase, $ is the loss's detail, @ is its place, ^ is "at" its line or "in" its file, and # is the
// figures that it leaves unchecked.
typedef struct {
    const char *plain;
    const char *detailed; // for a loss with a detail; NULL if that adds nothing
    const char *cure;
} LossWords;

// The tilde is the ending of a verb whose subject is #.
#define FROM "# come~ from "
#define CAP_IT "cap it in the source, with min() or an assert"

static const LossWords loss_words[LOSS_COUNT] = {
    [LOSS_FLOATING_POINT] = {FROM "floating-point arithmetic ^", FROM "$() ^", CAP_IT},
    [LOSS_LOOP] = {FROM "a loop ^", FROM "'$', which the loop ^ changes", CAP_IT},
    [LOSS_CLOBBERED] = {FROM "a variable that other code may change, ^",
                        FROM "'$', which other code may change, ^", CAP_IT},
    [LOSS_MEMORY] = {FROM "memory that is not followed, ^", FROM "'$', which is not followed in memory, ^",
                     CAP_IT},
    [LOSS_CALL] = {FROM "a call that was not followed, ^", FROM "$() ^", CAP_IT},
    [LOSS_OPERATION] = {FROM "an operation that is not followed, ^", FROM "the operation '$' ^", CAP_IT},
    [LOSS_TOO_LARGE] = {.plain = "the code ^ is too long to follow"},
    [LOSS_NO_VALUE] = {"# may divide by zero or overflow ^", .cure = "reject such inputs before the launch"},
    [LOSS_RUNTIME] = {.plain = "the manifest says 'runtime' for # ^"},
    [LOSS_NOT_STATED] = {.plain = "the entry ^ leaves out #"},
    [LOSS_ENTRY_FILE] = {"the entry ^ has 'file', and the source's path is unknown",
                         .cure = "check saved results, which record the path"},
    [LOSS_GPU_FACT] = {"# need~ a fact of the GPU that is not known, ^",
                       "# need~ $, which is not known for this target",
                       "name a GPU as the target, or give the target its figures"},
    [LOSS_ARCHITECTURE] = {"the target's limits are not known",
                           .cure = "upgrade nvcc-guard, or leave that target out"},
    [LOSS_KERNEL_FIGURES] = {"the kernel's figures are missing or not final",
                             .detailed = "the kernel has no $ in sight"},
    [LOSS_NO_CODE] = {"no code in sight is sure to run there", .cure = "build it for that target"},
    [LOSS_NOT_RECORDED] = {"# ^ could not be followed", .cure = "build again, to learn why"},
    [LOSS_GAVE_UP] = {"the search gave up on # ^", .cure = CAP_IT},
    [LOSS_OPEN_INPUT] = {"# ^ fit~ only for some inputs", "# ^ fit~ only for some values of $", CAP_IT},
    [LOSS_GPU_INPUT] = {"# ^ depend~ on a value that may describe the GPU",
                        .detailed = "# ^ depend~ on $, which may describe the GPU"},
    [LOSS_TESTED_UNSEEN] = {"a function out of sight may reject the launch ^",
                            .detailed = "$() ^ is out of sight, and may reject the launch"},
    [LOSS_LOST_TEST] = {"a test of # ^ could not be followed",
                        "a test of # rests on $, ^, which could not be followed",
                        "test it in whole numbers, or cap it with min()"},
    [LOSS_NO_ENUMERATOR] = {"# ^ may not fit if an enum has none of its enumerators",
                            "# ^ may not fit if $ is none of its enumerators",
                            "reject other values, as with a default that throws"},
    [LOSS_WRAP] = {"# ^ may wrap round", "# ^ may wrap round, for some values of $",
                   "reject such inputs before the launch"},
    [LOSS_NEAR_LIMIT] = {.plain = "# ^ fit~ some chips of the target, and not others"},
    [LOSS_OPT_IN] = {"the opt-in that is in force ^ may be too small, or not made",
                     "the opt-in that is in force ^ may be too small, or not made, for some values of $",
                     .cure = "opt in before each launch, or to one amount that is enough for all"},
    [LOSS_UNREAD] = {.plain = "a launch ^ could not be read"},
    [LOSS_KERNEL_ESCAPED] = {"its address goes out of sight ^",
                             .detailed = "its address goes out of sight through '$', ^"},
    [LOSS_UNKNOWN_KERNEL] = {"a launch ^ may be of this kernel",
                             .cure = "choose the kernel where it is launched, so that it can be followed"},
    [LOSS_DEVICE_LAUNCH] = {.plain = "device code can launch it"},
    [LOSS_FILE_SKIPPED] = {.plain = "the launches ^ were not read"},
    [LOSS_NO_KERNEL] = {"none of these files defines the kernel",
                        .cure = "also check the results of the file that defines the kernel"},
    [LOSS_SEVERAL_KERNELS] = {"@ launches a kernel of this name, which several sources define",
                              .cure = "check the results of each program by themselves"},
    [LOSS_OTHER_FILE] = {"the launch ^ may need an opt-in, which another file could make",
                         .cure = "read every file with NVCC_GUARD_INFER=always, or set the attribute in the "
                                 "file that makes the launch"},
};

static const char *place_text(Arena *arena, Place place) {
    const char *file = place.file ? string_shorten(arena, place.file, FILE_WIDTH) : "an unknown place";
    return place.line ? string_printf(arena, "%s:%" PRIu32, file, place.line) : file;
}

const char *wording_of_figures(Arena *arena, uint32_t groups) {
    static const char *const names[GROUP_COUNT] = {"the block", "the grid", "the dynamic shared memory",
                                                   "the cluster"};
    Text text = {.arena = arena};
    for (FigureGroup group = 0; group < GROUP_COUNT; group++)
        if (groups >> group & 1)
            text_add_item(&text, groups >> group == 1 ? " and " : ", ", names[group]);
    return text_string(&text);
}

const char *wording_of_loss(Arena *arena, const Loss *loss, uint32_t groups, Place launch) {
    const LossWords *words = &loss_words[loss->reason];
    Text text = {.arena = arena};
    const Place place = loss->place.file ? loss->place : launch;
    for (const char *at = loss->detail && words->detailed ? words->detailed : words->plain; *at; at++) {
        if (*at == '$')
            text_add(&text, string_shorten(arena, loss->detail, DETAIL_WIDTH));
        else if (*at == '@' || *at == '^')
            text_printf(&text, "%s%s",
                        *at == '@'   ? ""
                        : place.line ? "at "
                                     : "in ",
                        place_text(arena, place));
        else if (*at == '#')
            text_add(&text, groups ? wording_of_figures(arena, groups) : "the way to the launch");
        else if (*at == '~')
            text_add(&text, groups & (groups - 1) ? "" : "s");
        else
            text_add_char(&text, *at);
    }
    return text_string(&text);
}

const char *wording_of_why(Arena *arena, const LaunchResult *result) {
    if (!result || !result->why.count)
        return "";
    return wording_of_loss(arena, result->why.items[0].loss, result->why.items[0].groups,
                           result->launch.place);
}

const char *wording_of_missing_kernel(Arena *arena, const LaunchResult *result) {
    const Launch *launch = &result->launch;
    const char *place = place_text(arena, launch->place);
    if (launch->symbol)
        return string_printf(
            arena, "%s %s '%s', which none of these files defines", place,
            launch->loss ? "may launch" : "launches",
            short_name(&(ShortNames){.arena = arena}, name_demangle(arena, launch->symbol), DETAIL_WIDTH));
    const bool is_unread =
        launch->loss && (launch->loss->reason == LOSS_UNREAD || launch->loss->reason == LOSS_TOO_LARGE);
    return string_printf(
        arena, is_unread ? "the launch at %s could not be read" : "%s launches a kernel that is not known",
        place);
}

const char *wording_of_cure(LossReason reason) {
    return loss_words[reason].cure ? loss_words[reason].cure : "";
}
