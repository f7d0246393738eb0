#include "check/kernel_launch.h"

#include "util/text.h"

static Details problem_details(const LaunchResult *result, const Attempt *attempt, LimitKind limit_kind,
                               Problem problem) {
    const RuleId rule = rule_of_problem(limit_kind, problem.cause);
    const bool is_doubt = rules[rule].stops_launch && !cause_is_failure(problem.cause);
    return (Details){rule,
                     FOUND_PROBLEM,
                     is_doubt ? WEIGHT_WARNING : WEIGHT_USUAL,
                     .launch = result,
                     .problem = problem,
                     .fixes = advice_for(attempt, limit_kind)};
}

static void check_headroom(const KernelCheck *check, const LaunchResult *result, const Problem *problems) {
    static const LimitKind aspects[] = {LIMIT_THREADS, LIMIT_SHARED_MEMORY, LIMIT_STACK, LIMIT_PARAMETERS,
                                        LIMIT_COOPERATIVE};
    const double headroom = check->policy->manifest->headroom.fraction;
    for (size_t i = 0; headroom > 0 && i < COUNT_OF(aspects); i++) {
        const LimitKind limit_kind = aspects[i];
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
    bool is_in_doubt;
} Trial;

// A failure of what the entry does not state is the source's, at the source's line.
static LaunchResult laid_to(const Trial *trial, bool is_entrys) {
    LaunchResult result = *trial->result;
    if (!is_entrys && trial->claim->source) {
        result.launch.origin = trial->claim->source->origin;
        result.launch.place = trial->claim->source->place;
    }
    return result;
}

static bool is_entrys_problem(const Trial *trial, const Attempt *attempt, LimitKind limit_kind,
                              Problem problem) {
    if (!trial->claim->stated || !trial->claim->source)
        return trial->claim->stated;
    const Attempt alone = {attempt->gpu, attempt->needs, trial->claim->stated->config};
    const Cause cause = limits_check(&alone, limit_kind).cause;
    const bool has_formula = trial->claim->stated->formulas && trial->proof &&
                             trial->proof->stated & 1U << figure_group_of_limit(limit_kind);
    return has_formula || (cause && cause_is_failure(cause) == cause_is_failure(problem.cause));
}

// A loop, or several callers, can lead to one failure at one line in many ways.
static bool was_said(const Trial *trial) {
    const LaunchResult *own = trial->result;
    for (const LaunchResult *other = trial->check->kernel->launches.items;
         other < own && !origins[own->launch.origin].is_stated; other++)
        if (other->verdict == VERDICT_FAILS && other->launch.place.line == own->launch.place.line &&
            string_equals(other->launch.place.file, own->launch.place.file) &&
            configs_equal(&other->launch.config, &own->launch.config) &&
            string_equals(other->witness.figure, own->witness.figure) &&
            string_equals(other->witness.formula, own->witness.formula))
            return true;
    return false;
}

static void try_numbers(Trial *trial, const Attempt *attempt, LimitKind limit_kind, Problem problem) {
    const Proof *proof = trial->proof;
    const bool is_entrys = is_entrys_problem(trial, attempt, limit_kind, problem);
    const bool is_kernels = limit_kind == LIMIT_STACK || limit_kind == LIMIT_PARAMETERS;
    const uint32_t part = is_kernels ? 0 : 1U << figure_group_of_limit(limit_kind);
    const bool is_failure = cause_is_failure(problem.cause);
    if (is_failure && !is_entrys && proof && (proof->is_doubted || proof->dismissed & part)) {
        trial->unknown |= part;
        trial->is_in_doubt = true;
        return;
    }
    *(is_failure ? &trial->fails : &trial->is_in_doubt) = true;
    if (is_failure && proof && !is_entrys)
        trial->result->witness = proof->reached_by;
    const LaunchResult result = laid_to(trial, is_entrys);
    // A doubt waits for the device link, and is not raised about a launch that nobody asked to have checked.
    if (!is_failure &&
        (!origins[result.launch.origin].is_stated || trial->check->kernel->basis == BASIS_LOWER_BOUND))
        return;
    Details details = problem_details(&result, attempt, limit_kind, problem);
    details.is_confirmed = proof && proof->confirmed & part;
    if (details.is_confirmed || !was_said(trial))
        kernel_check_add(trial->check, details);
}

static void report_failure(Trial *trial, const Failure *failure) {
    const KernelCheck *check = trial->check;
    const Attempt at_witness = {&check->choice->gpu, check->kernel->needs, failure->at_witness};
    const Attempt at_worst = {at_witness.gpu, at_witness.needs, failure->at_worst};
    trial->fails = true;
    trial->result->witness = failure->witness;
    LaunchResult result =
        laid_to(trial, trial->proof->stated & 1U << figure_group_of_limit(failure->limit_kind));
    result.launch.config = failure->at_worst;
    Details details = problem_details(&result, &at_worst, failure->limit_kind,
                                      limits_check(&at_witness, failure->limit_kind));
    details.at_witness = &failure->at_witness;
    if (failure->is_empty)
        details.fixes = (Fixes){{{.kind = FIX_SKIP_EMPTY}}, 1};
    details.is_confirmed = failure->is_confirmed;
    details.weight =
        failure->is_confirmed || check->policy->coverage == COVERAGE_COMPLETE ? WEIGHT_USUAL : WEIGHT_LIGHT;
    if (details.is_confirmed || !was_said(trial))
        kernel_check_add(check, details);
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
    const bool is_sure = !trial->is_in_doubt && check->kernel->basis != BASIS_LOWER_BOUND &&
                         check->choice->kind == CHOICE_IMAGE;
    result->unproved |= trial->unknown;
    result->verdict = trial->fails                                ? VERDICT_FAILS
                      : is_sure && !(result->unproved & ~excused) ? VERDICT_FITS
                                                                  : VERDICT_UNCHECKED;
    result->outcome = trial->fails                 ? OUTCOME_FAILS
                      : !is_sure || trial->unknown ? OUTCOME_UNCHECKED
                      : result->unproved           ? OUTCOME_CEILING
                                                   : OUTCOME_PROVED;
    const LaunchResult own = laid_to(trial, false);
    for (size_t i = 0; trial->proof && is_sure && !trial->fails && i < trial->proof->ceilings.count; i++) {
        const Ceiling *ceiling = &trial->proof->ceilings.items[i];
        if (trial->unknown & 1U << figure_group_of_rule(ceiling->rule))
            continue;
        PUSH(check->judge->arena, &result->ceilings, *ceiling);
        kernel_check_add(check, (Details){RULE_CEILING, FOUND_CEILING, .launch = &own, .ceiling = ceiling});
    }
}

void kernel_check_judge_launch(const KernelCheck *check, const Claim *claim, const Proof *proof) {
    KernelResult *kernel = check->kernel;
    PUSH(check->judge->arena, &kernel->launches,
         (LaunchResult){*(claim->stated ? claim->stated : claim->source), VERDICT_UNCHECKED, UNKNOWN, 0,
                        UNKNOWN, .max_dynamic_smem = UNKNOWN});
    LaunchResult *result = LAST(&kernel->launches);
    if (proof)
        result->launch.config = proof->config;
    const bool is_doubted = proof && proof->is_doubted && !claim->stated;
    if (!check->compiled && check->choice->kind != CHOICE_HIDDEN && check->choice->gpu.arch &&
        !check->module->relocatable) {
        result->verdict = is_doubted ? VERDICT_UNCHECKED : VERDICT_FAILS;
        kernel->may_need_no_code = is_doubted && (kernel->may_need_no_code || kernel->launches.count == 1);
    }
    result->unbound = proof ? proof->unbound : (Strings){0};
    launch_settle_plainly(result, &kernel->needs);
    if (!kernel_check_can_judge(check))
        return;
    Trial trial = {check, claim, proof, result, .unknown = proof ? proof->unknown : result->unproved};
    const Attempt attempt = {&check->choice->gpu, kernel->needs, result->launch.config};
    Problem problems[LIMIT_KIND_COUNT];
    for (LimitKind limit_kind = 0; limit_kind < LIMIT_KIND_COUNT; limit_kind++) {
        problems[limit_kind] = limits_check(&attempt, limit_kind);
        if (problems[limit_kind].cause)
            try_numbers(&trial, &attempt, limit_kind, problems[limit_kind]);
    }
    if (proof) {
        result->unproved = proof->unproved;

        for (size_t i = 0; i < proof->failures.count; i++)
            report_failure(&trial, &proof->failures.items[i]);
        trial.is_in_doubt |= proof->missing_fact != NULL;
        if (proof->missing_fact)
            kernel_check_add(check, (Details){RULE_UNCHECKED, FOUND_FACT_UNKNOWN, .launch = result,
                                              .name = proof->missing_fact});
    }
    conclude(&trial);
    fill_figures(&attempt, !problems[LIMIT_THREADS].cause && !problems[LIMIT_SHARED_MEMORY].cause, result);
    if (result->verdict == VERDICT_FITS)
        check_headroom(check, result, problems);
}
