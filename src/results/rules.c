#include "results/rules.h"

#include "util/spelling.h"
#include "util/text.h"

const char *const severity_names[SEVERITY_COUNT] = {"error", "warning", "off"};
const char *const mode_names[MODE_COUNT] = {"enforce", "strict", "warn", "off"};

const Rule rules[RULE_COUNT] = {
    [RULE_REGISTERS] = {"registers", SEVERITY_ERROR, true, "A block needs more registers than it may have.",
                        "Registers are allocated to a warp in units of 256, and a launch is checked with its "
                        "warps rounded up to a multiple of 4, so plain registers times threads can fit while "
                        "the launch fails. Most GPUs allow a block 65,536. Architectures 1.x and 2.x round "
                        "differently. CUDA returns \"too many resources requested for launch\".",
                        "Use a smaller block, or cap the kernel's registers with __launch_bounds__, "
                        "__maxnreg__ or -maxrregcount, as the finding says. A capped kernel may spill."},
    [RULE_SHARED_MEMORY] =
        {"shared-memory", SEVERITY_ERROR, true, "A block needs more shared memory than it may have.",
         "Static and dynamic shared memory together may be 48 KiB (16 KiB on 1.x), or the target's larger "
         "limit once the program sets cudaFuncAttributeMaxDynamicSharedMemorySize. A kernel with more than "
         "48 KiB of static shared memory counts as opted in. Equal to the limit fits. CUDA returns \"invalid "
         "argument\".",
         "Opt in, and say so with opt_in: true, or use less shared memory."},
    [RULE_BLOCK_SIZE] = {"block-size", SEVERITY_ERROR, true, "A block is empty or too large.",
                         "No dimension may be 0, z may be at most 64, and the block may have at most 1024 "
                         "threads (512 on 1.x). CUDA 13 returns \"invalid argument\".",
                         "Use a smaller block and a larger grid."},
    [RULE_GRID_SIZE] =
        {"grid-size", SEVERITY_ERROR, true, "A grid is empty or too large.",
         "No dimension may be 0, y and z may be at most 65,535, and x at most 2,147,483,647 (65,535 before "
         "3.0). CUDA 13 returns \"invalid argument\".",
         "Put the long dimension in x, or loop within the kernel. Skip the launch when there is no work."},
    [RULE_LAUNCH_BOUNDS] =
        {"launch-bounds", SEVERITY_ERROR, true, "A block breaks a promise that the kernel makes.",
         "A block may not have more threads than the first argument of __launch_bounds__, to the thread. "
         "With __block_size__ it must be that shape, or 1. CUDA 13 returns \"invalid argument\".",
         "Launch the block that the kernel asks for, or change its bounds."},
    [RULE_LOCAL_MEMORY] =
        {"local-memory", SEVERITY_ERROR, true, "A thread's stack is too large.",
         "A thread's stack must be under 523,264 bytes (16 KiB at most on 1.x). The driver also sets a stack "
         "aside for every thread that the whole GPU can hold, so a smaller one can exhaust its memory, and "
         "CUDA returns \"out of memory\". Within 2% of the memory this is a warning.",
         "Move large local arrays to global or shared memory."},
    [RULE_PARAMETERS] = {"parameters", SEVERITY_ERROR, true, "A kernel's parameters are too large.",
                         "Parameters may take 32,764 bytes from 7.0, and 4,096 from 2.0. On 1.x they live in "
                         "shared memory, and share 256 bytes with 16 of the system's.",
                         "Put the arguments in device memory, and pass a pointer."},
    [RULE_CLUSTER] =
        {"cluster", SEVERITY_ERROR, true, "A cluster does not suit the kernel, the grid or the GPU.",
         "Clusters need 9.0. A cluster must equal the kernel's __cluster_dims__, divide the grid in each "
         "dimension, and have at most 8 blocks: 16 with the non-portable attribute, and never more than the "
         "third argument of __launch_bounds__. CUDA returns cudaErrorInvalidClusterSize.",
         "Round the grid up to whole clusters, use a smaller cluster, or allow a non-portable size."},
    [RULE_COOPERATIVE] =
        {"cooperative", SEVERITY_ERROR, true, "A cooperative grid cannot be resident all at once.",
         "The grid may have at most blocks per SM times the GPU's SMs. With clusters an SM holds at most 8 "
         "blocks, and some SMs go unused, by a number that depends on the chip: near that edge this is a "
         "warning. CUDA returns \"too many blocks in cooperative launch\".",
         "Size the grid from cudaOccupancyMaxActiveBlocksPerMultiprocessor and the SM count, and loop within "
         "the kernel."},
    [RULE_NO_IMAGE] =
        {"no-image", SEVERITY_ERROR, true, "A target can run none of the code built for a kernel.",
         "A cubin for X.y runs on X.z from z = y, PTX runs on its architecture and later ones, an 'a' target "
         "on its own alone, and an 'f' target on later minors too. In a compile this is a warning, since "
         "people build for their own GPU alone. So is desktop code on a Tegra GPU, where reports disagree.",
         "Add the target with -gencode, or limit the launch with only."},
    [RULE_BUDGET] = {"budget", SEVERITY_ERROR, false, "A kernel is past a limit that the manifest set.",
                     "An entry's max_registers, max_static_smem, max_stack, max_spill_bytes and "
                     "min_occupancy hold for every kernel that it matches, on every target that it covers.",
                     "Bring the kernel back within the budget, or change the budget."},
    [RULE_REGRESSION] =
        {"regression", SEVERITY_ERROR, false, "A kernel is worse than in the baseline.",
         "A launch has lost blocks per SM or has a lower ceiling or a higher floor, the kernel's largest "
         "block has shrunk, or its spills or stack have grown. New, gone and improved kernels do not fail.",
         "Undo the change, or accept it by saving a new baseline."},
    [RULE_UNLISTED] =
        {"unlisted", SEVERITY_WARNING, false, "No launch is known for a kernel at risk.",
         "A kernel is at risk when its registers hold it below the largest block, and it has no launch "
         "bounds. Each of its launches counts. With coverage: all, every kernel needs a launch, and with "
         "coverage: complete every launch needs a proof or a ceiling; then this is an error.",
         "Add an entry with its block, or with block: runtime, or give the kernel __launch_bounds__. "
         "'nvcc-guard init' writes the entries."},
    [RULE_UNCHECKED] =
        {"unchecked", SEVERITY_WARNING, false, "Something could not be checked.",
         "The architecture is newer than this release, device code cannot be read, or a verdict needs a "
         "figure that is not known, such as the SM count for a cooperative launch.",
         "Supply what the message asks for, or upgrade nvcc-guard."},
    [RULE_HEADROOM] =
        {"headroom", SEVERITY_WARNING, false, "A launch fits, but only just.",
         "Its registers, shared memory, stack, parameters or cooperative grid come within the manifest's "
         "headroom of their limit, so another toolkit or a small edit could break it.",
         "Leave more room, or fix the registers with __launch_bounds__."},
    [RULE_STALE_ENTRY] =
        {"stale-entry", SEVERITY_WARNING, false, "A manifest entry or a waiver no longer describes the code.",
         "The entry matches nothing in all that check was given, or in a compile it nearly matches a kernel "
         "that has no entry, or the source launches a larger block than it states, or no launch has a stated "
         "input. It is also advice, which fails strict mode only if rules names it, where a top-level input "
         "replaces a local and so takes away a failure, or a figure that a launch cannot have takes away its "
         "failure or ceiling. A waiver comment is stale if it waives nothing in all that check was given; "
         "one with a broken form is advice.",
         "Correct or remove it, or mark an entry optional: true."},
    [RULE_CEILING] = {"ceiling", SEVERITY_OFF, false, "A launch fits only up to some size of input.",
                      "The program sets no cap on a figure, as when a tensor's rows are the grid's y, so a "
                      "large enough input fails. Most programs have such launches, so the rule is off until "
                      "the manifest's rules turn it on.",
                      "Cap the figure and loop within the kernel, reject larger inputs before the launch, or "
                      "state the input's range under inputs."},
    [RULE_FLOOR] = {"floor", SEVERITY_OFF, false, "A launch fits only from some size of input.",
                    "A small enough input makes a dimension of the grid or the block 0 or negative, as an "
                    "empty tensor does to (n + 255) / 256, and any n under 256 does to n / 256. CUDA refuses "
                    "such a launch. Most programs have them, so the rule is off until the manifest's rules "
                    "turn it on.",
                    "Skip the launch when there is no work, round the division up, or state the input's "
                    "range under inputs."},
    [RULE_PORTABILITY] =
        {"portability", SEVERITY_WARNING, false,
         "A launch fails on another GPU that would load the same code.",
         "No targets are named, and the launch fits the architectures that were built. But another desktop "
         "or server GPU would load the same cubin or PTX, and refuse it: an RTX 3090 runs sm_80's code with "
         "99 KiB of shared memory, where an A100 has 163. A compile gives one such warning, and none with "
         "-arch=native. It is advice, which fails strict mode only if rules names it.",
         "Make the launch fit, test the GPU's limit before it, or name the GPUs that the program is for as "
         "its targets."},
};

bool rule_find(const char *name, RuleId *id, Error *error) {
    Nearest nearest = {.word = name};
    for (*id = 0; *id < RULE_COUNT; ++*id) {
        if (string_equals(name, rules[*id].name))
            return true;
        nearest_offer(&nearest, rules[*id].name);
    }
    return FAIL(error, "unknown rule '%.80s': did you mean '%s'?", name, nearest.best);
}

bool rule_is_on(const Enforcement *enforcement, RuleId rule) {
    return (enforcement->is_set[rule] ? enforcement->severities[rule] : rules[rule].severity) != SEVERITY_OFF;
}
