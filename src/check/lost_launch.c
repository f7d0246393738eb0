// A lost launch may never be made, so it is no ground for a warning. It is added last, once the kernel's
// other launches, its budgets and its code for the target have been judged, and only `coverage: complete`
// objects.
#include "check/lost_launch.h"

Plan lost_launch_plan(Arena *arena, const Plan *plan, const Module *module, const Kernel *compiled) {
    Plan own = *plan;
    if (!compiled || !compiled->is_device_launched)
        return own;
    const Loss loss = {LOSS_DEVICE_LAUNCH, .place.file = module->source ? module->source : module->input};
    own.lost = (Launches){0};
    PUSH_ALL(arena, &own.lost, plan->lost);
    PUSH(arena, &own.lost, launch_lost(arena, compiled->symbol, loss));
    return own;
}

// An entry with no grid only adds to the launches that were read, if there are any.
static bool is_stated(const Plan *plan, uint32_t arch) {
    for (size_t i = 0; i < plan->matches.count; i++) {
        const Match *match = &plan->matches.items[i];
        const bool applies = !match->file_is_unknown && only_admits(&match->entry->only, arch);
        for (size_t j = 0; applies && j < match->entry->launches.count; j++) {
            const EntryLaunch *launch = &match->entry->launches.items[j];
            if (only_admits(&launch->only, arch) && launch->figures[GROUP_BLOCK] &&
                (launch->figures[GROUP_GRID] || !plan->launches.count))
                return true;
        }
    }
    return false;
}

void lost_launches_add(const KernelCheck *check) {
    Arena *arena = check->judge->arena;
    KernelResult *kernel = check->kernel;
    const Launches lost = check->plan->lost;
    // Where the target has no code and no other launch needs any, the file as a whole is reported.
    if (!lost.count || (!check->compiled && !kernel->launches.count && !kernel->not_launched))
        return;
    if (is_stated(check->plan, check->choice->gpu.number)) {
        PUSH_ALL(arena, &kernel->other_launches, lost);
        return;
    }
    for (size_t i = 0; i < lost.count; i++)
        PUSH(arena, &kernel->launches, launch_unchecked(arena, lost.items[i], lost.items[i].loss));
    // With no code for the target, the flag still says that none is known to be needed.
    kernel->not_launched &= !check->compiled;
}
