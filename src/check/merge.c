// An entry speaks only for the figures that it states. If the source launches a kernel as <<<n, 256>>> and
// <<<n, 128, 50000>>>, the entry `block: 256` is laid over the first, which could have that block, and the
// second is judged as it stands. An entry that fits none of the source's launches is laid over all of them.
#include "check/merge.h"

#include "check/kernel_launch.h"
#include "check/overlay.h"

// A launch of the source, or of the command line, on this target.
typedef struct {
    const Launch *launch;
    Proof proof;
    bool is_replaced;  // an entry's launch stands in for it, on this target or another
    bool is_explained; // it is for other targets, or an entry has been called out of date for it
    Overlay overlay;
} Reading;

typedef LIST(Reading) Readings;

static bool prove(const KernelCheck *check, const Claim *claim, Proof *proof) {
    *proof = proof_of(check->judge->arena, &check->choice->gpu, &check->kernel->needs, claim);
    return proof_has_inputs(proof, &check->choice->gpu, check->judge->error);
}

static void report_gaps(const KernelCheck *check, const Claim *claim, const Scope *scope) {
    const uint32_t left_out = ~claim->stated->states.groups;
    const LaunchResult *result = LAST(&check->kernel->launches);
    const bool has_formulas = claim->source && claim->source->formulas;
    const uint32_t lacking = has_formulas && result->outcome != OUTCOME_UNCHECKED ? 0 : result->unproved;
    Details details = {.rule = RULE_UNCHECKED, .launch = result};
    if (scope->lacks_launch_bounds)
        details.kind = check->kernel->basis == BASIS_LOG ? FOUND_BOUNDS_NOT_IN_LOG : FOUND_NO_BOUNDS;
    else if (left_out & lacking & 1U << GROUP_BLOCK)
        details.kind = FOUND_NO_BLOCK;
    else if (claim->stated->config.cooperative && left_out & lacking & 1U << GROUP_GRID)
        details.kind = FOUND_NO_GRID;
    else
        return;
    kernel_check_add(check, details);
}

// Several launches of the source often come to the same under one of an entry's.
static void drop_if_repeated(KernelResult *kernel, size_t first) {
    const LaunchResult *last = LAST(&kernel->launches);
    for (const LaunchResult *other = &kernel->launches.items[first]; other < last; other++)
        if (last->outcome == OUTCOME_PROVED && other->outcome == OUTCOME_PROVED &&
            configs_equal(&other->launch.config, &last->launch.config)) {
            kernel->launches.count--;
            return;
        }
}

// `reading` is NULL for a stated launch that stands alone.
static bool try_claim(const KernelCheck *check, Reading *reading, const Launch *stated, const Scope *scope) {
    const Claim claim = {reading ? reading->launch : NULL, stated, check->bindings, &check->judge->memo};
    const size_t first_finding = check->judge->results->findings.count;
    Proof proof;
    if (!prove(check, &claim, &proof))
        return false;
    if (proof.is_launched)
        kernel_check_judge_launch(check, &claim, &proof);
    if (proof.is_launched && kernel_check_can_judge(check))
        report_gaps(check, &claim, scope);
    if (reading)
        overlay_add(check, &reading->overlay, stated, &proof, first_finding);
    return true;
}

// Whether each number that the entry states is a value that the source's figure can have.
static bool describes(const Launch *stated, const Proof *source) {
    LaunchConfig config = stated->config;
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++) {
        const int64_t number = *config_figure(&config, i);
        if (stated->states.groups & 1U << figure_group_of(i) && number != UNKNOWN &&
            !range_within(range_of(number), source->ranges[i]))
            return false;
    }
    return true;
}

// Another file may launch it, so what fails as it stands is judged even where this source does not.
static bool fails_alone(const KernelCheck *check, const Launch *stated) {
    return kernel_check_can_judge(check) &&
           attempt_fails(&(Attempt){&check->choice->gpu, check->kernel->needs, stated->config});
}

static bool knows_launches(const KernelCheck *check) {
    return check->plan->launches.count || check->kernel->is_unused;
}

static bool try_stated(const KernelCheck *check, const Launch *stated, const Readings *readings,
                       const Scope *scope) {
    const size_t first = check->kernel->launches.count;
    bool describes_any = false;
    for (size_t i = 0; i < readings->count; i++)
        describes_any |= describes(stated, &readings->items[i].proof);
    // An entry with a block and a grid that fit none of these is for a launch that was lost.
    const uint32_t shape = 1U << GROUP_BLOCK | 1U << GROUP_GRID;
    if (!describes_any && check->plan->lost.count && (stated->states.groups & shape) == shape)
        return try_claim(check, NULL, stated, scope);
    for (size_t i = 0; i < readings->count; i++) {
        Reading *reading = &readings->items[i];
        if (describes_any && !describes(stated, &reading->proof))
            continue;
        reading->is_replaced = true;
        if (!try_claim(check, reading, stated, scope))
            return false;
        if (check->kernel->launches.count > first)
            drop_if_repeated(check->kernel, first);
    }
    return readings->count || (knows_launches(check) && !fails_alone(check, stated)) ||
           try_claim(check, NULL, stated, scope);
}

static bool try_expressions(const KernelCheck *check, const Match *match, const EntryLaunch *launch,
                            const Readings *readings) {
    Launches combinations = {0};
    Scope scope;
    scope_start(&scope, &check->policy->manifest->environment, &match->captures,
                check->kernel->needs.launch_bounds, check->judge->error);
    if (!launch_expand(launch->uses_formulas ? check->judge->arena : check->scratch, launch, &scope,
                       &combinations))
        return kernel_check_blame(check);
    for (size_t i = 0; i < combinations.count; i++)
        if (!try_stated(check, &combinations.items[i], readings, &scope))
            return false;
    return true;
}

// The entry may be about another file's kernel of this name, so its figures say nothing.
static void add_unplaced(const KernelCheck *check, const Launch *written) {
    const Launch launch = {ORIGIN_MANIFEST, written->place, .label = written->label,
                           .config = launch_config_default()};
    causes_add(check->judge->arena, &kernel_check_add_launch(check, launch)->why, loss_of(LOSS_ENTRY_FILE),
               0);
}

// An entry with only `opt_in: true` adds no launch. It speaks for those of the source that it bears on.
static bool try_attributes(const KernelCheck *check, const Launch *stated, const Readings *readings) {
    for (Reading *reading = readings->items; reading < readings->items + readings->count; reading++) {
        const LaunchConfig *config = &reading->proof.config;
        const Claim claim = {reading->launch, stated, check->bindings, &check->judge->memo};
        const bool has_cluster =
            !dim3_equals(config->cluster, DIM3_NONE) || dim3_is_set(check->kernel->needs.cluster_dims);
        Proof proof;
        if (reading->is_replaced || !((stated->config.opt_in && config->dynamic_smem) ||
                                      (stated->config.non_portable_cluster && has_cluster)))
            continue;
        if (!prove(check, &claim, &proof))
            return false;
        reading->is_replaced = true;
        if (proof.is_launched)
            kernel_check_judge_launch(check, &claim, &proof);
    }
    return true;
}

static bool try_entry(const KernelCheck *check, const Match *match, const Readings *readings) {
    const Entry *entry = match->entry;
    const uint32_t arch = check->choice->gpu.number;
    if (!only_admits(&entry->only, arch))
        return true;
    if (match->file_is_unknown)
        kernel_check_add(check, (Details){RULE_UNCHECKED, FOUND_PATH_UNKNOWN, .place = entry->place});
    for (size_t i = 0; i < entry->launches.count; i++) {
        const EntryLaunch *launch = &entry->launches.items[i];
        if (!only_admits(&launch->only, arch))
            continue;
        if (match->file_is_unknown)
            add_unplaced(check, &launch->launch);
        else if (!try_expressions(check, match, launch, readings))
            return false;
    }
    return !entry->attributes || match->file_is_unknown || try_attributes(check, entry->attributes, readings);
}

// `block: 256` is one of the values of min(n, 2048), but is no reason to think that the others are not
// launched here. A stated launch that would itself fail here is such a reason: that is why it is only for
// other targets.
static bool accounts_for_failures(const KernelCheck *check, const Launch *stated, const Proof *source) {
    for (size_t i = 0; i < source->failures.count; i++)
        if (stated->states.groups & 1U << figure_group_of_limit(source->failures.items[i].limit_kind))
            return fails_alone(check, stated);
    return true;
}

// Only the targets that it is for need make sense of its expressions. Here a mistake tells nothing.
static void mark_described(const KernelCheck *check, const Match *match, const EntryLaunch *launch,
                           const Readings *readings) {
    Launches combinations = {0};
    Error ignored;
    Scope scope;
    scope_start(&scope, &check->policy->manifest->environment, &match->captures,
                check->kernel->needs.launch_bounds, &ignored);
    const bool is_sound = launch_expand(check->scratch, launch, &scope, &combinations);
    for (size_t i = 0; i < combinations.count; i++)
        for (Reading *reading = readings->items; reading < readings->items + readings->count; reading++)
            reading->is_explained |=
                !is_sound || (describes(&combinations.items[i], &reading->proof) &&
                              accounts_for_failures(check, &combinations.items[i], &reading->proof));
}

// A launch that is `only` for other targets says that the source's launches which could have its figures are
// not made on this one. It says nothing of the rest. True if there is any such launch.
static bool dismiss_for_other_targets(const KernelCheck *check, const Readings *readings) {
    const uint32_t arch = check->choice->gpu.number;
    bool has_any = false;
    for (size_t i = 0; i < check->plan->matches.count; i++) {
        const Match *match = &check->plan->matches.items[i];
        for (size_t j = 0; j < match->entry->launches.count; j++) {
            const EntryLaunch *launch = &match->entry->launches.items[j];
            if (only_admits(&match->entry->only, arch) && only_admits(&launch->only, arch))
                continue;
            mark_described(check, match, launch, readings);
            has_any = true;
        }
    }
    for (size_t i = 0; i < readings->count; i++)
        readings->items[i].is_replaced |= readings->items[i].is_explained;
    return has_any;
}

// NULL where a block is unknown.
static const LaunchResult *largest_stated(const KernelCheck *check) {
    const LaunchResult *largest = NULL;
    for (size_t i = 0; i < check->kernel->launches.count; i++) {
        const LaunchResult *result = &check->kernel->launches.items[i];
        if (!dim3_is_known(result->launch.config.block))
            return NULL;
        if (!largest || dim3_volume(result->launch.config.block) > dim3_volume(largest->launch.config.block))
            largest = result;
    }
    return largest;
}

// Judges the source's launches that no entry speaks for.
static void try_source(const KernelCheck *check, const Readings *readings) {
    // The source's largest block may be the one that is stated for another target.
    const LaunchResult *stated =
        !readings->count || dismiss_for_other_targets(check, readings) ? NULL : largest_stated(check);
    for (Reading *reading = readings->items; stated && reading < readings->items + readings->count;
         reading++) {
        Launch launch = *reading->launch;
        launch.config = reading->proof.config;
        reading->is_explained = !reading->proof.is_doubted &&
                                dim3_volume(launch.config.block) > dim3_volume(stated->launch.config.block);
        if (reading->is_explained)
            kernel_check_add(check, (Details){RULE_STALE_ENTRY, FOUND_LARGER_IN_SOURCE, .launch = stated,
                                              .other_launch = COPY(check->judge->arena, &launch)});
    }
    for (size_t i = 0; i < readings->count; i++) {
        const Reading *reading = &readings->items[i];
        if (!reading->is_explained)
            overlay_report(check, &reading->overlay);
        if (reading->is_replaced)
            PUSH(check->judge->arena, &check->kernel->other_launches, *reading->launch);
        else
            kernel_check_judge_launch(check, &(Claim){.source = reading->launch}, &reading->proof);
    }
}

// Where two entries state one input, the first stands.
static bool bind_inputs(const KernelCheck *check, const Match *match) {
    Map *own = &check->bindings->own;
    for (size_t i = 0; i < match->entry->inputs.count; i++) {
        const StatedInput *input = match->entry->inputs.items[i];
        void **domain = map_slot(own, input->name.text);
        Scope scope;
        scope_start(&scope, &check->policy->manifest->environment, &match->captures,
                    check->kernel->needs.launch_bounds, check->judge->error);
        if (!*domain && !(*domain = (void *)input_domain(own->arena, input, &scope)))
            return kernel_check_blame(check);
    }
    return true;
}

// Gives the launches that are made on this target.
static bool read_source(const KernelCheck *check, Readings *readings) {
    const Plan *plan = check->plan;
    for (size_t i = 0; i < plan->matches.count; i++) {
        const Match *match = &plan->matches.items[i];
        if (!match->file_is_unknown && only_admits(&match->entry->only, check->choice->gpu.number) &&
            !bind_inputs(check, match))
            return false;
    }
    for (size_t i = 0; i < plan->launches.count; i++) {
        Reading reading = {.launch = &plan->launches.items[i]};
        if (!prove(check, &(Claim){reading.launch, .bindings = check->bindings, &check->judge->memo},
                   &reading.proof))
            return false;
        if (reading.proof.is_launched)
            PUSH(check->scratch, readings, reading);
        else
            PUSH(check->judge->arena, &check->kernel->other_launches, *reading.launch);
    }
    for (size_t i = 0; i < readings->count; i++)
        readings->items[i].overlay = (Overlay){readings->items[i].launch, .proof = &readings->items[i].proof};
    return true;
}

bool kernel_check_add_launches(const KernelCheck *check, size_t *starts) {
    const Plan *plan = check->plan;
    KernelResult *kernel = check->kernel;
    Readings readings = {0};
    if (!read_source(check, &readings))
        return false;
    for (size_t i = 0; i < plan->matches.count; i++) {
        if (!try_entry(check, &plan->matches.items[i], &readings))
            return false;
        starts[i + 1] = kernel->launches.count;
    }
    try_source(check, &readings);
    kernel->not_launched = !kernel->launches.count && (knows_launches(check) || kernel->is_listed);
    return true;
}
