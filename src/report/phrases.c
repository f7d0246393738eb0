#include "report/phrases.h"

#define UNCHECKED "'{kernel}' is unchecked on {target}"
#define CANNOT_LAUNCH "'{kernel}' cannot launch on {target}", "no code was built for it"
#define NO_IMAGE_ERROR                                                                                       \
    "the launch would return \"no kernel image is available for execution on the device\" "                  \
    "(cudaErrorNoKernelImageForDevice)"
#define BUILD_IT "build it with -gencode arch=compute_{arch},code=sm_{arch}"
#define NEAR_LIMIT                                                                                           \
    "'{kernel}'{label} is within {fraction} of a limit on {target}", "{resource}",                           \
        "it takes {asked} of the {limit} that it may have", .rests_on_figures = true
#define OVER_BUDGET "'{kernel}' is over budget on {target}"
#define BUDGET_UNCHECKED(key) "the " key " of '{kernel}' is unchecked on {target}"
#define UNLISTED "{lack} for '{kernel}' on {target}"
#define STATE_BLOCK                                                                                          \
    "state its block in nvcc-guard.yaml, or 'block: runtime' if the program works it out ('nvcc-guard "      \
    "init{init_options}' writes the entries)"
#define UNREADABLE "the device code in {name} could not be read", "{text}"
#define CHECK_LATER "run 'nvcc-guard check' on the linked program or library"
#define BEHIND_CACHE                                                                                         \
    "{name} runs in front of nvcc-guard", "after an edit of the manifest, a cache hit passes unchecked"
#define IN_CMAKE                                                                                             \
    "in CMake, keep nvcc as the compiler and configure with -DCMAKE_PROJECT_INCLUDE=\"$(nvcc-guard "         \
    "cmake-include)\""
#define GUARD_FIRST "put the guard first: 'nvcc-guard {name} nvcc'"

const Phrases phrases[FOUND_COUNT] = {
    [FOUND_PROBLEM] = {"'{kernel}'{label} {outcome} on {target}{witness}", "{cause}", "{arithmetic}",
                       .rests_on_figures = true},
    [FOUND_NEAR_REGISTERS] = {NEAR_LIMIT, .fixes = {"{hold_registers}"}},
    [FOUND_NEAR_LIMIT] = {NEAR_LIMIT, .fixes = {"use at most {comfortable} {resource}"}},
    [FOUND_NOT_BUILT] = {CANNOT_LAUNCH, "it was built for {built}", NO_IMAGE_ERROR, .fixes = {BUILD_IT}},
    [FOUND_NOT_IN_IMAGE] = {CANNOT_LAUNCH,
                            "the image that this GPU loads lacks it; the file also has {built}",
                            NO_IMAGE_ERROR, .fixes = {BUILD_IT}},
    [FOUND_DISPUTED_IMAGE] = {"'{kernel}' may not launch on {target}", "its code is for another kind of GPU",
                              "it was built for {built}, and reports disagree on whether desktop and Tegra "
                              "GPUs load each other's code",
                              .fixes = {BUILD_IT}},
    [FOUND_HIDDEN_PTX] =
        {UNCHECKED, "it has no cubin for it",
         "it was built for {built}, and any PTX that the driver might compile is not in this input",
         .fixes = {BUILD_IT}},
    [FOUND_NO_BLOCK] = {UNCHECKED, "its launch has no block",
                        .fixes = {"add 'block', or 'block: runtime' if the program works it out"}},
    [FOUND_NO_GRID] = {UNCHECKED, "its cooperative launch has no grid",
                       .fixes = {"add 'grid', or 'grid: runtime' if the program works it out"}},
    [FOUND_NO_BOUNDS] = {UNCHECKED, "its entry uses launch_bounds, and it has none",
                         .fixes = {"state the block as a number"}},
    [FOUND_BOUNDS_NOT_IN_LOG] = {UNCHECKED, "its entry uses launch_bounds, which a log cannot show",
                                 .fixes = {"state the block as a number"}},
    [FOUND_LARGER_IN_SOURCE] = {"the entry for '{kernel}' is out of date",
                                "the source launches a larger block",
                                "{other_place} launches {other_block}, and the entry states at most {block}",
                                .fixes = {"add a launch with 'block: {other_block}'"}},
    [FOUND_REPLACED_LOCAL] = {"the input '{name}' hides a failure of '{kernel}' on {target}",
                              "it replaces a local variable of that name",
                              "with the value that the source computes, {hidden}",
                              .fixes = {"move it to the 'inputs' of the entries for the kernels that it is "
                                        "meant for, which may include this one",
                                        "rename the variable"}},
    [FOUND_UNMATCHED_FIGURE] = {"the entry for '{kernel}' hides a {hidden_kind} on {target}",
                                "its {name} is not one that the source's launch can have",
                                "with the source's own figures, {hidden}",
                                .fixes = {"correct '{name}', or leave it out so that the source's is judged",
                                          "state the ranges of the launch's inputs under 'inputs'"}},
    [FOUND_LOW_OCCUPANCY] = {OVER_BUDGET, "min_occupancy",
                             "at block {block} an SM holds {resident}, {occupancy} of its warps, and the "
                             "budget is at least {fraction}",
                             .fixes = {"accept it with 'min_occupancy: {whole_occupancy}%'"}, true},
    [FOUND_FLOOR] = {"'{kernel}'{label} fits on {target} only while {floor}", "{floor_rule}",
                     .fixes = {"skip the launch for smaller inputs, or round a division up",
                               "state the inputs' ranges under 'inputs' in nvcc-guard.yaml"},
                     true},
    [FOUND_CEILING] = {"'{kernel}'{label} fits on {target} only while {ceiling}", "{ceiling_rule}",
                       .fixes = {"cap it, or reject larger inputs before the launch",
                                 "state the inputs' ranges under 'inputs' in nvcc-guard.yaml"},
                       true},
    [FOUND_FACT_UNKNOWN] = {UNCHECKED, "the manifest uses {name}, which is not known there",
                            .fixes = {"name a GPU as the target, or give the target its 'sms'"}},
    [FOUND_INCOMPLETE] = {"'{kernel}'{label} is not proved on {target}",
                          "the manifest has 'coverage: complete'", "{unproved}",
                          .fixes = {"{bind}", "{add_entry}", "{cure}"}},
    [FOUND_UNKNOWN_KERNEL] = {"this launch is unchecked on {target}", "its kernel is not known",
                              "{unknown_kernel_risk}",
                              .fixes = {"choose the kernel where it is launched, so that it can be followed",
                                        "{accept}"}},
    [FOUND_UNFOLLOWED_LAUNCH] = {"this launch is unchecked",
                                 "the code that leads to it is too long to follow",
                                 .fixes = {"state its figures in its kernel's entry in nvcc-guard.yaml",
                                           "{accept}"}},
    [FOUND_LOST_LAUNCH] = {"this launch is unchecked", "the manifest has 'coverage: complete'", "{loss}",
                           .fixes = {"{accept}"}},
    [FOUND_NO_KERNEL] = {"this launch is unchecked", "none of these files defines '{symbol}'",
                         .note = "the manifest has 'coverage: complete'",
                         .fixes = {"also check the results of the file that defines it",
                                   "list '{symbol}' under 'ignore'"}},
    [FOUND_NOT_PORTABLE] = {"'{kernel}'{label} cannot launch on {gpus}, which would load its {name} code",
                            "{cause}", .detail = "on {target}{witness}, {arithmetic}"},
    [FOUND_OVER_BUDGET] = {OVER_BUDGET, "{key}", "it has {asked} {unit}, and the budget is {limit}",
                           .fixes = {"use at most {typed_limit} {unit}",
                                     "accept it with '{key}: {typed_asked}'"},
                           true},
    [FOUND_BUDGET_UNKNOWN] = {BUDGET_UNCHECKED("{key}"), .reason = "the budget has no value here"},
    [FOUND_FIGURE_UNKNOWN] = {BUDGET_UNCHECKED("{key}"), .reason = "{why_unknown}"},
    [FOUND_OCCUPANCY_UNKNOWN] = {BUDGET_UNCHECKED("min_occupancy"),
                                 .reason = "it needs a launch whose block and shared memory are known"},
    [FOUND_PATH_UNKNOWN] =
        {UNCHECKED, "its entry has 'file', and the source's path is unknown",
         .fixes = {"check the results that a build saved with NVCC_GUARD_SAVE, which record it"}},
    [FOUND_NO_FIGURES] = {UNCHECKED, .reason = "{text}"},
    [FOUND_INTERLEAVED_LOG] = {.headline = UNCHECKED ": {text}"},
    [FOUND_AT_RISK] = {UNLISTED, "its {registers} registers allow at most {max_threads} threads per block",
                       "{open_block}", .fixes = {STATE_BLOCK, "{bind}", "{give_bounds}"}},
    [FOUND_UNCOVERED] = {UNLISTED, "the manifest has 'coverage: all'", "{open_block}",
                         .fixes = {STATE_BLOCK, "{bind}"}},
    [FOUND_NEVER_SEEN] = {UNLISTED, "the manifest has 'coverage: complete'",
                          .fixes = {"state its block and grid in an entry",
                                    "list it under 'ignore' if the program never launches it"}},
    [FOUND_AWAITS_LINK] = {"'{kernel}' is unchecked until the device link",
                           "{name} holds relocatable code, whose figures are not final",
                           .fixes = {"check the linked program or library too"}},
    [FOUND_REGRESSION] =
        {"'{kernel}' has regressed on {target_name}", "it is worse than in the baseline", "{shifts}",
         .fixes = {"undo what made it worse: {worse}",
                   "accept it: save the output of 'nvcc-guard check --format json' as the new baseline"}},
    [FOUND_MANY_AT_RISK] = {.headline = "no launch is known for {asked} kernels that registers hold below "
                                        "the largest block; 'nvcc-guard init' lists them"},
    [FOUND_STALE_ENTRY] = {"the entry '{entry}' matches no kernel{in_file}{here}{nearest}",
                           .fixes = {"correct its name", "add 'optional: true' if its kernel may be absent"}},
    [FOUND_STALE_INPUT] = {"no launch has the input '{name}'",
                           .fixes = {"correct its name, which is the source's",
                                     "build again, if the results were saved before it was stated",
                                     "remove it"}},
    [FOUND_BROKEN_WAIVER] = {"this comment waives nothing", "{text}",
                             .fixes = {"write it as '// nvcc-guard: ignore[RULE, ...] reason'"}},
    [FOUND_UNUSED_WAIVER] =
        {"this comment waives nothing", "there is no finding of {text} at its line or the next",
         .fixes = {"remove it",
                   "move it to the launch's line, the line of a call that leads there, or the line above"}},
    [FOUND_NO_FORMULAS] = {"'inputs' and 'coverage: complete' need saved results",
                           "a finished file does not hold the launches that were read from its source",
                           .fixes = {"build with NVCC_GUARD_SAVE=FOLDER, and check that folder"}},
    [FOUND_NOTHING_RUNS] = {"nothing here can run on {target}", "no code was built for it", NULL,
                            NO_IMAGE_ERROR, .fixes = {BUILD_IT, "leave that target out"}},
    [FOUND_UNKNOWN_ARCH] = {"kernels are unchecked on {target}",
                            "this release of nvcc-guard does not know its limits",
                            .fixes = {"upgrade nvcc-guard, or leave that target out"}},
    [FOUND_NO_CODE] = {"{name} has no code in sight for {target}, so its kernels are unchecked there",
                       .fixes = {BUILD_IT}},
    [FOUND_UNREADABLE_IMAGE] = {"device code in {name} is unchecked", .reason = "{text}"},
    [FOUND_UNREADABLE_OUTPUT] = {UNREADABLE, .detail = "its kernels are unchecked", .fixes = {CHECK_LATER}},
    [FOUND_ONLY_LOGGED] =
        {UNREADABLE,
         .detail = "its figures come from ptxas's text, which cannot show launch bounds or clusters",
         .fixes = {CHECK_LATER}},
    [FOUND_INFERENCE_FAILED] = {"the launches in this file could not be read", .reason = "{text}"},
    [FOUND_BEHIND_CCACHE] = {BEHIND_CACHE,
                             .fixes = {GUARD_FIRST, IN_CMAKE, "name the manifest in CCACHE_EXTRAFILES"}},
    [FOUND_BEHIND_CACHE] = {BEHIND_CACHE, .fixes = {GUARD_FIRST, IN_CMAKE}},
    [FOUND_DEPFILE_UNCHANGED] = {"an edit of the manifest will not recompile this file", .reason = "{text}"},
    [FOUND_FOREIGN_COMPILER] = {"its kernels are unchecked",
                                "it is compiled through {name}, and nvcc-guard follows only nvcc",
                                .fixes = {"run 'nvcc-guard check' on the built files"}},
    [FOUND_DAMAGED_SIDECAR] = {"its object's launches and manifest are unknown", "{text}",
                               .fixes = {"rebuild the object"}},
    [FOUND_UNWRITTEN_SIDECAR] = {"the device link will not know this object's launches or manifest", "{text}",
                                 .fixes = {"run 'nvcc-guard check' on the linked file"}},
    [FOUND_UNREAD_FILE] = {"any kernels in this file are unchecked", .reason = "{text}"},
};
