#include "check/selection.h"

// The driver takes any cubin before any PTX, then the latest, then the most specific. 0 if it cannot run.
static uint32_t preference(uint32_t gpu, const Image *image) {
    enum { DISPUTED_CUBIN = 1 << 20, SURE_CUBIN = 1 << 21 };
    const uint32_t rank =
        1 + image->arch.number * 4 + (image->arch.suffix == 'a' ? 2 : image->arch.suffix == 'f');
    const Runs runs = image->arch.number ? arch_runs_cubin(gpu, image->arch) : RUNS_YES;
    if (image->kind == IMAGE_CUBIN)
        return runs == RUNS_NO ? 0 : rank + (runs == RUNS_YES ? SURE_CUBIN : DISPUTED_CUBIN);
    if (image->kind != IMAGE_PTX || !arch_runs_ptx(gpu, image->arch) ||
        (image->estimated_for && image->estimated_for != gpu))
        return 0;
    return rank * 2 + (image->estimated_for == gpu);
}

Choice selection_choose_for(const Module *module, Gpu gpu) {
    Choice choice = {.gpu = gpu, .kind = CHOICE_NONE};
    uint32_t best = 0;
    bool has_ptx = false;
    bool has_earlier_code = false;
    for (size_t i = 0; i < module->images.count; i++) {
        const Image *image = &module->images.items[i];
        const uint32_t rank = preference(gpu.number, image);
        has_ptx |= rank && image->kind == IMAGE_PTX;
        has_earlier_code |= image->arch.number < gpu.number;
        if (rank > best) {
            best = rank;
            choice = (Choice){gpu, CHOICE_IMAGE, .image = i};
        }
    }
    if (!best)
        choice.kind = module->may_hide_ptx && has_earlier_code ? CHOICE_HIDDEN : CHOICE_NONE;
    else if (!has_ptx && module->images.items[choice.image].kind == IMAGE_CUBIN &&
             arch_runs_cubin(gpu.number, module->images.items[choice.image].arch) == RUNS_DISPUTED)
        choice.kind = CHOICE_DISPUTED;
    return choice;
}

bool choices_have_target(const Choices *choices, uint32_t number) {
    for (size_t i = 0; i < choices->count; i++)
        if (choices->items[i].gpu.number == number)
            return true;
    return false;
}

static void add_built_targets(Arena *scratch, Arena *arena, const Module *module, Choices *choices) {
    for (size_t i = 0; i < module->images.count; i++) {
        const Image *image = &module->images.items[i];
        const uint32_t number = image->estimated_for ? image->estimated_for : image->arch.number;
        // A link adds a cubin with no kernels for nvcc's default architecture.
        const bool is_empty = image->kind == IMAGE_CUBIN && !image->kernels.count;
        if (!number || is_empty || image->kind == IMAGE_LTO || choices_have_target(choices, number))
            continue;
        // PTX that a cubin stands in for adds nothing.
        Choice choice = selection_choose_for(module, (Gpu){.number = number});
        if (image->kind == IMAGE_PTX && module->images.items[choice.image].kind == IMAGE_CUBIN)
            continue;
        choice.gpu = gpu_of_arch(arena, number);
        PUSH(scratch, choices, choice);
    }
}

Choices selection_choose(Arena *scratch, Judge *judge, const Policy *policy, Module *module) {
    Choices choices = {0};
    for (size_t i = 0; i < policy->targets.count; i++)
        PUSH(scratch, &choices, selection_choose_for(module, policy->targets.items[i]));
    if (policy->targets_built)
        add_built_targets(scratch, judge->arena, module, &choices);
    for (size_t i = 0; i < choices.count; i++) {
        Choice *choice = &choices.items[i];
        *choice = selection_choose_for(module, choice->gpu);
        if (choice->kind != CHOICE_IMAGE)
            continue;
        Image estimate = module->images.items[choice->image];
        if (estimate.kind != IMAGE_PTX || estimate.estimated_for)
            continue;
        estimate.estimated_for = choice->gpu.number;
        estimate.basis = module->relocatable ? BASIS_LOWER_BOUND : BASIS_ESTIMATE;
        judge->estimate(judge->estimator_context, choice->gpu.number, &estimate);
        choice->image = module->images.count;
        PUSH(judge->arena, &module->images, estimate);
    }
    // PTX that no target can run still has kernels, which then have no image.
    for (size_t i = 0; choices.count && i < module->images.count && !module_has_kernels(module); i++) {
        Image *image = &module->images.items[i];
        if (image->kind == IMAGE_PTX && !image->estimated_for && !module_has(module, IMAGE_CUBIN)) {
            image->basis = BASIS_ESTIMATE;
            judge->estimate(judge->estimator_context, 0, image);
        }
    }
    return choices;
}
