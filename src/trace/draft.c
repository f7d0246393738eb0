#include "trace/draft.h"

#include "trace/arithmetic.h"
#include "trace/attributes.h"
#include "trace/doubts.h"
#include "trace/export.h"
#include "trace/opt_in.h"
#include "trace/trails.h"

typedef struct {
    const LaunchCall *call;
    Draft draft;
    Arena *arena;
    Launches *launches;
} Finisher;

static Formula has_mode(Tracer *tracer, Formula mode, int64_t wanted) {
    return value_equal(tracer, mode, formula_number(&tracer->pool, wanted), TYPE_ANY);
}

static OptIn opt_in_of(Tracer *tracer, const LaunchCall *call, Formula kernel) {
    Pool *pool = &tracer->pool;
    const Formula mode = value_here(tracer, call->arguments[ARGUMENT_OPT_IN]);
    const Formula none = formula_number(pool, OPT_IN_NONE);
    const Formula enough = formula_number(pool, OPT_IN_ENOUGH);
    if (has_mode(tracer, mode, 0) == FORMULA_ONE)
        return opt_in_at(tracer, &call->moment, kernel, call->arguments[ARGUMENT_SMEM]);
    if (has_mode(tracer, mode, REQUIRE_PORTABLE) == FORMULA_ONE)
        return (OptIn){none, enough, formula_number(pool, OPT_IN_MADE)};
    if (has_mode(tracer, mode, ALLOW_NON_PORTABLE) == FORMULA_ONE)
        return opt_in_of_amount(pool, enough);
    // A mode that is not known may allow anything, or no more than the default or the kernel's opt-in.
    return (OptIn){enough, opt_in_at(tracer, &call->moment, kernel, call->arguments[ARGUMENT_SMEM]).least,
                   formula_number(pool, OPT_IN_NOT_MADE)};
}

static Formula finish(Tracer *tracer, Formula cooperative, const void *context) {
    const Finisher *finisher = context;
    const Formula *arguments = finisher->call->arguments;
    Pool *pool = &tracer->pool;
    Draft draft = finisher->draft;
    const KernelSettings settings = attributes_of(tracer, draft.kernel);
    const Formula portability = value_here(tracer, arguments[ARGUMENT_NON_PORTABLE]);
    const Formula sets_cluster = formula_not(pool, has_mode(tracer, arguments[ARGUMENT_CLUSTER], 0));
    draft.figures[FIGURE_WHEN] = condition_formula(&tracer->conditions, tracer->path);

    for (size_t i = 0; i < FIGURE_CLUSTER - FIGURE_GRID; i++)
        draft.figures[FIGURE_GRID + i] = arguments[ARGUMENT_GRID + i];
    for (size_t i = 0; i < AXES; i++)
        draft.figures[FIGURE_CLUSTER + i] =
            settings.cluster[i]
                ? formula_if(pool, sets_cluster, arguments[ARGUMENT_CLUSTER + i], settings.cluster[i])
                : arguments[ARGUMENT_CLUSTER + i];
    formulas_set_opt_in(draft.figures, opt_in_of(tracer, finisher->call, draft.kernel));
    draft.figures[FIGURE_ASSUMED] = assumptions_for(tracer, finisher->call->assumed,
                                                    &draft.figures[FIGURE_GRID], FIGURE_COUNT - FIGURE_GRID);
    draft.launch.config.non_portable_cluster =
        has_mode(tracer, portability, 0) == FORMULA_ONE
            ? settings.non_portable_cluster
            : has_mode(tracer, portability, REQUIRE_PORTABLE) != FORMULA_ONE;
    draft.launch.config.cooperative = cooperative && formula_is_number(pool, cooperative);
    for (size_t i = 0; !formula_is_number(pool, cooperative) && i < AXES; i++)
        draft.figures[FIGURE_CLUSTER + i] =
            value_lost(tracer, TYPE_ANY, BECAUSE(LOSS_OPERATION, NULL), FORMULA_ZERO);
    draft.launch.trail = trails_finish(tracer, finisher->arena, finisher->call->trail, draft.figures);
    draft.is_tested_unseen = !doubts_for(tracer, finisher->call, draft.kernel, draft.figures, &draft.doubts);
    draft_export(tracer, &draft, finisher->arena, finisher->launches);
    return FORMULA_ZERO;
}

// The first open choice in a block that the program makes from its own inputs, or NEVER.
static Condition choice_in(Tracer *tracer, const Formula block[AXES]) {
    for (size_t i = 0; i < AXES; i++) {
        Term term = tracer_term(tracer, value_here(tracer, block[i]));
        while (operation_arity(term.op) == 1 ||
               (term.op == OP_MULTIPLY && formula_is_number(&tracer->pool, term.operands[1])))
            term = tracer_term(tracer, value_here(tracer, term.operands[0]));
        if (term.op == OP_IF && !formula_has(&tracer->pool, term.operands[0],
                                             HAS_LOST | HAS_CALL_RESULT | HAS_FACT | HAS_GPU_INPUT))
            return condition_of(&tracer->conditions, term.operands[0]);
    }
    return NEVER;
}

static Formula finish_for_kernel(Tracer *tracer, Formula kernel, const void *context) {
    Finisher finisher = *(const Finisher *)context;
    const Formula *arguments = finisher.call->arguments;
    const Symbol *symbol = symbol_in(tracer, kernel);
    const Condition path = tracer->path;
    Condition parts[MAX_BLOCK_CHOICES + 1] = {path};
    size_t count = 1;
    for (size_t i = 0; i < count && count <= MAX_BLOCK_CHOICES;) {
        tracer->path = parts[i];
        const Condition choice = choice_in(tracer, &arguments[ARGUMENT_BLOCK]);
        if (choice) {
            parts[count++] = condition_but_not(&tracer->conditions, parts[i], choice);
            parts[i] = condition_and(&tracer->conditions, parts[i], choice);
        }
        i += !choice;
    }
    finisher.draft.kernel = kernel;
    // A kernel that is not registered here is another file's, and so has one name on both sides.
    if (symbol)
        finisher.draft.launch.symbol =
            tracer->usages[symbol->number].kernel ? tracer->usages[symbol->number].kernel : symbol->name;
    for (size_t i = 0; kernel && i < (count > MAX_BLOCK_CHOICES ? 1 : count); i++) {
        tracer->path = count > MAX_BLOCK_CHOICES ? path : parts[i];
        value_each(tracer, arguments[ARGUMENT_COOPERATIVE], finish, &finisher);
    }
    tracer->path = path;
    return FORMULA_ZERO;
}

void draft_launches(Tracer *tracer, const LaunchCall *call, Place place, Arena *arena, Launches *launches) {
    const Finisher finisher = {call, {.launch = {ORIGIN_SOURCE, .place = place}}, arena, launches};
    tracer->path = call->when;
    value_each(tracer, call->arguments[ARGUMENT_KERNEL], finish_for_kernel, &finisher);
}

void draft_attribute_records(Tracer *tracer, Arena *arena, Launches *launches) {
    // A call in another file is in none of this file's roots.
    const Moment elsewhere = {.root = SIZE_MAX};
    Formula kernel;
    Place place;
    tracer->path = ALWAYS;
    for (size_t i = 0; attributes_first_for(tracer, i, &kernel, &place); i++) {
        const Symbol *symbol = symbol_in(tracer, kernel);
        const char *name = tracer->usages[symbol->number].kernel;
        if (!name || symbol->is_internal)
            continue;
        const KernelSettings settings = attributes_of(tracer, kernel);
        const Dim3 one = {{1, 1, 1}};
        const LaunchConfig config = {one, one, .non_portable_cluster = settings.non_portable_cluster};
        Draft draft = {{ORIGIN_SOURCE, place, name, .config = config, .only_sets_attributes = true},
                       .kernel = kernel};
        formulas_of_config(&tracer->pool, config, draft.figures);
        memcpy(&draft.figures[FIGURE_CLUSTER], settings.cluster, sizeof settings.cluster);
        formulas_set_opt_in(draft.figures, opt_in_at(tracer, &elsewhere, kernel, FORMULA_ZERO));
        draft_export(tracer, &draft, arena, launches);
    }
}
