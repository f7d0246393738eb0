// The prover says what is true of a launch, and this file decides what to say of it: which rule it breaks,
// whose line that is laid to, and how severe it is. A failure of numbers and a formula's counterexample take
// one path, since the second is just the numbers that its witness gives.
#include "check/kernel_launch.h"

#include "formula/facts.h"
#include "util/text.h"

static RuleId rule_of_problem(LimitKind limit_kind, Cause cause) {
    static const RuleId by_limit[LIMIT_KIND_COUNT] = {
        [LIMIT_THREADS] = RULE_BLOCK_SIZE,          [LIMIT_GRID] = RULE_GRID_SIZE,
        [LIMIT_SHARED_MEMORY] = RULE_SHARED_MEMORY, [LIMIT_STACK] = RULE_LOCAL_MEMORY,
        [LIMIT_PARAMETERS] = RULE_PARAMETERS,       [LIMIT_CLUSTER] = RULE_CLUSTER,
        [LIMIT_COOPERATIVE] = RULE_COOPERATIVE};
    if (cause == CAUSE_REQUIRED_BLOCK || cause == CAUSE_LAUNCH_BOUNDS)
        return RULE_LAUNCH_BOUNDS;
    if (cause == CAUSE_THREAD_REGISTERS || cause == CAUSE_BLOCK_REGISTERS)
        return RULE_REGISTERS;
    return cause_lacks_figure(cause) ? RULE_UNCHECKED : by_limit[limit_kind];
}

static void check_headroom(const KernelCheck *check, const LaunchResult *result, const Problem *problems) {
    static const LimitKind nearable[] = {LIMIT_THREADS, LIMIT_SHARED_MEMORY, LIMIT_STACK, LIMIT_PARAMETERS,
                                         LIMIT_COOPERATIVE};
    const double headroom = check->policy->manifest->headroom.fraction;
    for (size_t i = 0; headroom > 0 && i < COUNT_OF(nearable); i++) {
        const LimitKind limit_kind = nearable[i];
        Details details = {RULE_HEADROOM,
                           FOUND_NEAR_LIMIT,
                           .launch = result,
                           .problem = problems[limit_kind],
                           .limit_kind = limit_kind,
                           .fraction = headroom,
                           .comfortable = (int64_t)((double)problems[limit_kind].limit * (1 - headroom))};
        // ptxas keeps a kernel with launch bounds within its registers, however it changes.
        if (details.problem.asked <= details.comfortable ||
            (limit_kind == LIMIT_THREADS && check->kernel->needs.launch_bounds > 0))
            continue;
        if (limit_kind == LIMIT_THREADS) {
            Arch tighter = *check->choice->gpu.arch;
            tighter.regs_block = details.comfortable;
            const int64_t threads = threads_for_registers(&tighter, check->kernel->needs.registers);
            details.kind = FOUND_NEAR_REGISTERS;
            details.fixes = (Fixes){{{FIX_THREADS, .value = threads}}, threads > 0};
        }
        kernel_check_add(check, details);
    }
}

static void fill_figures(const Attempt *attempt, bool block_fits, LaunchResult *result) {
    const Arch *arch = attempt->gpu->arch;
    const int64_t threads = dim3_volume(attempt_block(attempt));
    result->max_dynamic_smem =
        figure_or_zero(smem_limit(arch, &attempt->needs, result->launch.config.opt_in) -
                       figure_or_zero(attempt->needs.static_smem));
    if (threads != UNKNOWN)
        result->max_registers = registers_for_threads(arch, threads);
    if (!block_fits) {
        result->blocks_per_sm = 0;
    } else if (threads != UNKNOWN && result->launch.config.dynamic_smem != UNKNOWN) {
        const Occupancy occupancy = attempt_occupancy(attempt);
        result->blocks_per_sm = occupancy.blocks_per_sm;
        result->occupancy = occupancy.fraction;
    }
}

typedef struct {
    const KernelCheck *check;
    const Claim *claim;
    const Proof *proof;
    LaunchResult *result;
    uint32_t unknown; // a set of FigureGroup
    bool fails;
    Causes doubts; // why it may fail though each of its formulas fits
} Trial;

static void doubt(Trial *trial, Loss loss, uint32_t groups) {
    causes_add(trial->check->scratch, &trial->doubts, &loss, groups);
}

// A failure of what the entry does not state is the source's, at the source's line.
static LaunchResult laid_to(const Trial *trial, bool is_entrys) {
    LaunchResult result = *trial->result;
    if (!is_entrys && trial->claim->source) {
        result.launch.origin = trial->claim->source->origin;
        result.launch.place = trial->claim->source->place;
        result.launch.trail = trial->claim->source->trail;
        result.launch.in_library = trial->claim->source->in_library;
    }
    return result;
}

// Whether the entry's own figures are to blame: they have the problem by themselves, or one is a formula.
static bool is_entrys_problem(const Trial *trial, const Failure *failure, Cause cause) {
    const Launch *stated = trial->claim->stated;
    const bool is_stated = trial->proof->stated & 1U << figure_group_of_limit(failure->limit_kind);
    if (!stated || !trial->claim->source)
        return stated;
    if (failure->witness.figure)
        return is_stated;
    const Attempt alone = {&trial->check->choice->gpu, trial->check->kernel->needs, stated->config};
    const Cause own = limits_check(&alone, failure->limit_kind).cause;
    return (stated->formulas && is_stated) || (own && cause_is_failure(own) == cause_is_failure(cause));
}

// A loop, or several callers, can lead to one failure at one line in many ways. Each caller has its own
// finding only where the message leads with it, or a comment may waive it.
static bool was_said(const Trial *trial) {
    const LaunchResult *own = trial->result;
    for (const LaunchResult *other = trial->check->kernel->launches.items;
         other < own && !origins[own->launch.origin].is_stated; other++)
        if (other->verdict == VERDICT_FAILS && places_share_line(other->launch.place, own->launch.place) &&
            places_share_line(launch_lead(&other->launch), launch_lead(&own->launch)) &&
            (!trial->check->judge->results->waivers.count ||
             trail_join(trial->check->scratch, other->launch.trail, own->launch.trail) ==
                 other->launch.trail) &&
            configs_equal(&other->launch.config, &own->launch.config) &&
            string_equals(other->witness.figure, own->witness.figure) &&
            string_equals(other->witness.formula, own->witness.formula))
            return true;
    return false;
}

// The stack and the parameters are the kernel's own, and belong to no figure of the launch.
static uint32_t groups_of_limit(LimitKind limit_kind) {
    return limit_kind == LIMIT_STACK || limit_kind == LIMIT_PARAMETERS
               ? 0
               : 1U << figure_group_of_limit(limit_kind);
}

static Loss loss_of_doubt(Cause cause) {
    const char *lacking = cause == DOUBT_SMS_UNKNOWN      ? fact_name(FACT_SMS)
                          : cause == DOUBT_MEMORY_UNKNOWN ? "device.totalGlobalMem"
                          : cause == DOUBT_CLUSTER_SIZE   ? "the largest cluster"
                                                          : NULL;
    return (Loss){lacking ? LOSS_GPU_FACT : LOSS_NEAR_LIMIT, .detail = lacking};
}

// Why no launch of this kernel can be proved on this target, or NULL if one can.
static const Loss *loss_of_kernel(const KernelCheck *check) {
    if (!check->choice->gpu.arch)
        return loss_of(LOSS_ARCHITECTURE);
    if (!check->compiled || check->choice->kind != CHOICE_IMAGE)
        return loss_of(LOSS_NO_CODE);
    const bool is_final = kernel_check_can_judge(check) && check->kernel->basis != BASIS_LOWER_BOUND;
    return is_final ? NULL : loss_of(LOSS_KERNEL_FIGURES);
}

// Takes a doubt too, where the launch may fail or may run.
static void report(Trial *trial, const Failure *failure) {
    const KernelCheck *check = trial->check;
    const Proof *proof = trial->proof;
    const LimitKind limit_kind = failure->limit_kind;
    const Attempt at_worst = {&check->choice->gpu, check->kernel->needs, failure->at_worst};
    const Problem problem =
        limits_check(&(Attempt){at_worst.gpu, at_worst.needs, failure->at_witness}, limit_kind);
    const bool is_failure = cause_is_failure(problem.cause);
    const bool is_formula = failure->witness.figure;
    const bool is_entrys = is_entrys_problem(trial, failure, problem.cause);
    if (is_failure && !is_entrys &&
        (proof->excused & 1U << limit_kind || proof->dismissed & groups_of_limit(limit_kind))) {
        trial->unknown |= groups_of_limit(limit_kind);
        if (proof->dismissed & groups_of_limit(limit_kind))
            doubt(trial, (Loss){.reason = LOSS_RUNTIME}, groups_of_limit(limit_kind));
        causes_add_all(check->scratch, &trial->doubts, &proof->doubts);
        return;
    }
    trial->fails |= is_failure;
    if (!is_failure)
        doubt(trial, loss_of_doubt(problem.cause), groups_of_limit(limit_kind));
    if (is_failure && (is_formula || !is_entrys))
        trial->result->witness = failure->witness;
    LaunchResult result = laid_to(trial, is_entrys);
    result.launch.config = failure->at_worst;
    // A doubt waits for the device link, and is not raised about a launch that nobody asked to have checked.
    if (!is_failure &&
        (!origins[result.launch.origin].is_stated || check->kernel->basis == BASIS_LOWER_BOUND))
        return;
    Details details = {rule_of_problem(limit_kind, problem.cause),
                       FOUND_PROBLEM,
                       .is_confirmed = failure->is_confirmed,
                       .launch = &result,
                       .problem = problem,
                       .at_witness = is_formula ? &failure->at_witness : NULL,
                       .fixes = failure->is_empty ? (Fixes){{{.kind = FIX_SKIP_EMPTY}}, 1}
                                                  : advice_for(&at_worst, limit_kind)};
    if (!is_failure && rules[details.rule].stops_launch)
        details.weight = WEIGHT_WARNING;
    if (is_formula && !failure->is_confirmed && check->policy->coverage != COVERAGE_COMPLETE)
        details.weight = WEIGHT_LIGHT;
    if (details.is_confirmed || !was_said(trial))
        kernel_check_add(check, details);
}

// Of the ceilings that one rule puts on one input, the lowest counts.
static void add_ceiling(Arena *arena, Ceilings *ceilings, Ceiling ceiling) {
    for (size_t i = 0; i < ceilings->count; i++)
        if (ceilings->items[i].rule == ceiling.rule && string_equals(ceilings->items[i].of, ceiling.of)) {
            ceilings->items[i].most = figure_min(ceilings->items[i].most, ceiling.most);
            return;
        }
    PUSH(arena, ceilings, ceiling);
}

static bool is_bounded_by_inputs(const Proof *proof) {
    for (size_t i = 0; i < proof->floors.count; i++)
        if (!proof->floors.items[i].is_trivial)
            return true;
    return proof->ceilings.count;
}

// Of the floors on one input, the highest counts.
static void add_floor(Arena *arena, Floors *floors, Floor floor) {
    for (size_t i = 0; i < floors->count; i++)
        if (string_equals(floors->items[i].of, floor.of)) {
            floors->items[i] = floor.least > floors->items[i].least ? floor : floors->items[i];
            return;
        }
    PUSH(arena, floors, floor);
}

static void add_floors(const Trial *trial, const LaunchResult *own) {
    const KernelCheck *check = trial->check;
    Floors *floors = &trial->result->floors;
    for (size_t i = 0; i < trial->proof->floors.count; i++) {
        const LimitFloor *found = &trial->proof->floors.items[i];
        add_floor(check->judge->arena, floors,
                  (Floor){found->of, found->least,
                          found->limit_kind == LIMIT_GRID ? RULE_GRID_SIZE : RULE_BLOCK_SIZE,
                          .is_trivial = found->is_trivial});
    }
    for (size_t i = 0; i < floors->count; i++)
        kernel_check_add(check,
                         (Details){RULE_FLOOR, FOUND_FLOOR, .launch = own, .floor = &floors->items[i]});
}

static void conclude(const Trial *trial) {
    const KernelCheck *check = trial->check;
    LaunchResult *result = trial->result;
    const LaunchConfig *config = &result->launch.config;
    const bool is_plain = !config->cooperative && !dim3_is_set(config->cluster) &&
                          !dim3_is_set(check->kernel->needs.cluster_dims);
    // An entry need not state the grid of a launch with clusters.
    const uint32_t excused =
        is_plain || (!config->cooperative && !(trial->claim->source && trial->claim->source->formulas))
            ? 1U << GROUP_GRID
            : 0;
    const bool is_sure = !trial->doubts.count;
    result->unproved |= trial->unknown;
    result->verdict = trial->fails                                ? VERDICT_FAILS
                      : is_sure && !(result->unproved & ~excused) ? VERDICT_FITS
                                                                  : VERDICT_UNCHECKED;
    result->outcome = trial->fails                                             ? OUTCOME_FAILS
                      : !is_sure || trial->unknown                             ? OUTCOME_UNCHECKED
                      : result->unproved || is_bounded_by_inputs(trial->proof) ? OUTCOME_CEILING
                                                                               : OUTCOME_PROVED;
    if (result->outcome == OUTCOME_PROVED || result->outcome == OUTCOME_CEILING)
        result->assumes = trial->proof->assumes;
    if (result->outcome == OUTCOME_UNCHECKED) {
        causes_add_all(check->judge->arena, &result->why, &trial->proof->why);
        causes_add_all(check->judge->arena, &result->why, &trial->doubts);
    }
    const LaunchResult own = laid_to(trial, false);
    Ceilings ceilings = {0};
    for (size_t i = 0; is_sure && !trial->fails && i < trial->proof->ceilings.count; i++) {
        const LimitCeiling *found = &trial->proof->ceilings.items[i];
        if (!(trial->unknown & groups_of_limit(found->limit_kind)))
            add_ceiling(
                check->judge->arena, &ceilings,
                (Ceiling){found->of, found->most, .rule = rule_of_problem(found->limit_kind, found->cause)});
    }
    result->ceilings = ceilings;
    for (size_t i = 0; i < ceilings.count; i++)
        kernel_check_add(
            check, (Details){RULE_CEILING, FOUND_CEILING, .launch = &own, .ceiling = &ceilings.items[i]});
    if (is_sure && !trial->fails)
        add_floors(trial, &own);
}

LaunchResult *kernel_check_add_launch(const KernelCheck *check, Launch launch) {
    KernelResult *kernel = check->kernel;
    PUSH(check->judge->arena, &kernel->launches,
         (LaunchResult){launch, VERDICT_UNCHECKED, UNKNOWN, 0, UNKNOWN, .max_dynamic_smem = UNKNOWN});
    launch_settle_plainly(LAST(&kernel->launches), &kernel->needs);
    return LAST(&kernel->launches);
}

void kernel_check_judge_launch(const KernelCheck *check, const Claim *claim, const Proof *proof) {
    KernelResult *kernel = check->kernel;
    LaunchResult *result = kernel_check_add_launch(check, *(claim->stated ? claim->stated : claim->source));
    const bool is_doubted = proof->is_doubted && !claim->stated;
    if (!check->compiled && check->choice->kind != CHOICE_HIDDEN && check->choice->gpu.arch &&
        !check->module->relocatable) {
        result->verdict = is_doubted ? VERDICT_UNCHECKED : VERDICT_FAILS;
        kernel->may_need_no_code = is_doubted && (kernel->may_need_no_code || kernel->launches.count == 1);
    }
    result->launch.config = proof->config;
    result->unbound = proof->unbound;
    launch_settle_plainly(result, &kernel->needs);
    const Loss *kernels_loss = loss_of_kernel(check);
    if (!kernel_check_can_judge(check)) {
        if (result->outcome == OUTCOME_UNCHECKED)
            causes_add(check->judge->arena, &result->why, kernels_loss, 0);
        if (kernel->may_need_no_code)
            causes_add_all(check->judge->arena, &result->why, &proof->doubts);
        return;
    }
    Trial trial = {check, claim, proof, result, .unknown = proof->unknown};
    if (kernels_loss)
        doubt(&trial, *kernels_loss, 0);
    if (proof->missing_fact)
        doubt(&trial, (Loss){LOSS_GPU_FACT, .detail = proof->missing_fact}, 0);
    const Attempt attempt = {&check->choice->gpu, kernel->needs, proof->config};
    Problem problems[LIMIT_KIND_COUNT];
    for (LimitKind limit_kind = 0; limit_kind < LIMIT_KIND_COUNT; limit_kind++) {
        problems[limit_kind] = limits_check(&attempt, limit_kind);
        if (problems[limit_kind].cause)
            report(&trial, &(Failure){limit_kind, proof->config, proof->config, proof->reached_by,
                                      .is_confirmed = proof->confirmed & groups_of_limit(limit_kind)});
    }
    result->unproved = proof->unproved;
    for (size_t i = 0; i < proof->failures.count; i++)
        report(&trial, &proof->failures.items[i]);
    if (proof->missing_fact)
        kernel_check_add(check, (Details){RULE_UNCHECKED, FOUND_FACT_UNKNOWN, .launch = result,
                                          .name = proof->missing_fact});
    conclude(&trial);
    fill_figures(&attempt, !problems[LIMIT_THREADS].cause && !problems[LIMIT_SHARED_MEMORY].cause, result);
    if (result->verdict == VERDICT_FITS)
        check_headroom(check, result, problems);
}
