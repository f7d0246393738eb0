// Copies a launch's formulas into the prover's pool, and replaces leaves on the way. A fact becomes the
// target's number. An input that is stated becomes a new leaf with the stated range, and "it is one of its
// stated values" joins the condition under which the launch is made. The pool simplifies as it copies, so on
// sm_80, with `cols: 1..512`, device.major >= 9 ? 2048 : min(cols, 1024) comes out as just cols.
//
// The source may read one input twice, with a call between that could change it. Each reading is its own
// leaf.
#include "prove/prover.h"

#include "formula/facts.h"
#include "gpu/fact_values.h"
#include "util/text.h"

// The first reading of a name, which the manifest's own expressions share with the source.
typedef struct {
    Formula formula;
    uint32_t tag;
    bool is_made;
    bool is_taken; // by the source
} Reading;

typedef struct {
    Prover *prover;
    const Bindings *bindings;
    Map readings;
    uint32_t names;
    uint32_t depth;
    Formula in_domains; // each stated input has one of its values
} Binder;

typedef struct {
    Copier copier;
    Binder *binder;
    bool is_source;
} Importer;

static bool replace(Copier *copier, const Term *term, Formula *copy);

static Importer importer_for(Binder *binder, const Terms *terms, bool is_source) {
    Pool *pool = &binder->prover->pool;
    return (Importer){{pool, terms, {.arena = pool->arena}, .replace = replace}, binder, is_source};
}

static Formula within(Pool *pool, Formula value, Interval interval) {
    if (interval.low == interval.high)
        return formula_apply(pool, OP_EQUAL, value, interval.low);
    const Formula is_below = formula_apply(pool, OP_LESS, value, interval.low);
    return formula_not(pool, formula_or(pool, is_below, formula_apply(pool, OP_LESS, interval.high, value)));
}

// A range with an end that is lost has that value's reason. Otherwise an end is an input that is not stated.
static const Loss *why_open(const Pool *pool, const Interval *intervals, const Domain *domain) {
    for (size_t i = 0; i < 2 * domain->intervals.count; i++) {
        const FormulaList leaves =
            formula_leaves(pool->arena, &pool->terms, i % 2 ? intervals[i / 2].high : intervals[i / 2].low);
        for (size_t j = 0; j < leaves.count; j++)
            if (formula_term(pool, leaves.items[j])->loss)
                return formula_term(pool, leaves.items[j])->loss;
    }
    return loss_keep(pool->arena, &(Loss){LOSS_OPEN_INPUT, .detail = domain->name});
}

static Formula new_reading(Binder *binder, const Domain *domain, uint32_t tag) {
    Pool *pool = &binder->prover->pool;
    const size_t count = domain->intervals.count;
    Importer importer = importer_for(binder, &domain->terms, false);
    Interval *intervals = NEW(pool->arena, Interval, count);
    Range hull = RANGE_EMPTY;
    uint32_t traits = 0;
    for (size_t i = 0; i < count; i++) {
        intervals[i].low = formula_copy(&importer.copier, domain->intervals.items[i].low);
        intervals[i].high = formula_copy(&importer.copier, domain->intervals.items[i].high);
        const Term *low = formula_term(pool, intervals[i].low);
        const Term *high = formula_term(pool, intervals[i].high);
        hull = range_join(hull, (Range){low->range.low, high->range.high});
        traits |= low->traits | high->traits;
    }
    if (range_is_empty(hull))
        binder->prover->proof->empty_input = domain;
    if (count == 1 && intervals[0].low == intervals[0].high)
        return intervals[0].low;
    if (range_is_point(hull))
        return formula_number(pool, hull.low);
    if (range_is_empty(hull) || traits & (HAS_INPUT | HAS_LOST))
        return formula_lost(pool, TYPE_ANY, traits, why_open(pool, intervals, domain));
    const Formula value = formula_input(pool, TYPE_ANY, domain->name, tag, 0);
    formula_term(pool, value)->range = range_meet(hull, range_of_type(TYPE_ANY));
    formula_term(pool, value)->traits = HAS_STATED;
    Formula allowed = FORMULA_ZERO;
    for (size_t i = count; i--;)
        allowed = formula_or(pool, within(pool, value, intervals[i]), allowed);
    binder->in_domains = formula_and(pool, allowed, binder->in_domains);
    // A range with no value would make every launch look as if it were not made.
    const Goals has_value = goals_with((Goals){0}, binder->in_domains, range_of(1));
    if (traits && search_solve(&binder->prover->search, &has_value, value) == ANSWER_NO)
        binder->prover->proof->empty_input = domain;
    return value;
}

// `domain` is NULL for an input that is stated only for other kernels.
static Formula read_name(Binder *binder, const char *name, const Domain *domain, bool is_source) {
    Pool *pool = &binder->prover->pool;
    Reading *first = MAP_OBTAIN(&binder->readings, domain ? domain->name : name, Reading);
    Formula formula = first->formula;
    first->tag = first->tag ? first->tag : UINT32_MAX - binder->names++;
    if (!first->is_made || (is_source && first->is_taken)) {
        // Two entries together can make a circle that neither has alone.
        if (binder->depth == MAX_READING_DEPTH) {
            *first = (Reading){formula_lost(pool, TYPE_ANY, 0, loss_of(LOSS_TOO_LARGE)), first->tag,
                               .is_made = true};
            return first->formula;
        }
        binder->depth++;
        formula = domain ? new_reading(binder, domain, first->tag)
                         : formula_input(pool, TYPE_ANY, name, first->tag, 0);
        binder->depth--;
    }
    *first =
        (Reading){first->is_made ? first->formula : formula, first->tag, true, first->is_taken || is_source};
    return formula;
}

static Formula fact_on_target(const Importer *importer, uint32_t fact) {
    Prover *prover = importer->binder->prover;
    const int64_t value = fact_value(&prover->attempt, fact);
    prover->proof->reads_sms |= fact == FACT_SMS;
    if (value != UNKNOWN)
        return formula_number(&prover->pool, value);
    if (!importer->is_source)
        prover->proof->missing_fact = fact_name(fact);
    const Loss *loss = loss_keep(prover->pool.arena, &(Loss){LOSS_GPU_FACT, .detail = fact_name(fact)});
    return formula_lost(&prover->pool, (IntType){fact == FACT_SMS ? 10 : 31, SIGN_UNSIGNED}, HAS_FACT, loss);
}

static bool replace(Copier *copier, const Term *term, Formula *copy) {
    const Importer *importer = (const Importer *)copier;
    Binder *binder = importer->binder;
    const Attempt *attempt = &binder->prover->attempt;
    if (term->op == OP_FACT) {
        *copy = fact_on_target(importer, term->tag);
    } else if (term->op == OP_RESIDENT && (!attempt->gpu->arch || attempt->needs.registers == UNKNOWN)) {
        *copy = formula_lost(copier->to, (IntType){8, SIGN_UNSIGNED}, HAS_FACT, loss_of(LOSS_KERNEL_FIGURES));
    } else if (term->op == OP_INPUT && !importer->is_source) {
        *copy = read_name(binder, term->name, bindings_find(binder->bindings, term->name), false);
    } else if (term->op == OP_FIT) {
        // An overflow within stated ranges is not left out: it wraps, as it does in the program.
        const Formula operand = formula_copy(copier, term->operands[0]);
        *copy = formula_convert(copier->to, prover_is_all_stated(binder->prover, operand) ? OP_WRAP : OP_FIT,
                                term->type, operand);
    } else {
        return false;
    }
    return true;
}

static void bind(Importer *importer, Formula original, const char *name, bool *is_bound) {
    Binder *binder = importer->binder;
    const Term *term = &importer->copier.from->items[original];
    const Domain *domain = bindings_find(binder->bindings, name);
    if (!domain || is_bound[original] || term->op == OP_NUMBER)
        return;
    const Formula value = read_name(binder, name, domain, true);
    const bool is_typed = term->op == OP_INPUT || operation_arity(term->op) == 1;
    formula_substitute(&importer->copier, original,
                       is_typed ? formula_convert(importer->copier.to, OP_FIT, term->type, value) : value);
    is_bound[original] = true;
}

static void import_source(Binder *binder, const Formulas *formulas) {
    Prover *prover = binder->prover;
    Arena *scratch = prover->pool.arena;
    const Terms *terms = &formulas->terms;
    Importer importer = importer_for(binder, terms, true);
    bool *is_bound = NEW(scratch, bool, terms->count);
    for (size_t i = 0; i < formulas->locals.count; i++)
        if (bindings_find_for_local(scratch, binder->bindings, terms, formulas->locals.items[i]))
            bind(&importer, formulas->locals.items[i].formula, formulas->locals.items[i].name, is_bound);
    for (Formula i = 0; i < terms->count; i++) {
        if (terms->items[i].op == OP_INPUT)
            bind(&importer, i, terms->items[i].name, is_bound);
        for (size_t j = 0; j < operation_arity(terms->items[i].op); j++)
            is_bound[i] |= is_bound[terms->items[i].operands[j]];
    }
    for (Figure i = 0; i < FIGURE_COUNT; i++) {
        prover->figures[i] = formula_copy(&importer.copier, formulas->figures[i]);
        prover->bound_figures |= (uint32_t)is_bound[formulas->figures[i]] << i;
    }
    for (size_t i = 0; i < formulas->locals.count; i++) {
        const uint32_t copied =
            number_map_get(&importer.copier.done, formulas->locals.items[i].formula, 0, 0);
        uint32_t *position = copied ? number_map_slot(&prover->local_of, copied - 1, 0, 0) : NULL;
        if (position && !*position) {
            PUSH(scratch, &prover->locals, (NamedTerm){formulas->locals.items[i].name, copied - 1});
            *position = (uint32_t)prover->locals.count;
        }
    }
    prover->doubts = doubts_copy(scratch, &importer.copier, formulas->doubts);
    prover->is_tested_unseen = formulas->is_tested_unseen;
}

static void import_stated(Binder *binder, const Launch *stated, bool has_source) {
    Prover *prover = binder->prover;
    const StatedKeys *states = &stated->states;
    Importer importer = importer_for(binder, stated->formulas ? &stated->formulas->terms : NULL, false);
    LaunchConfig *config = &prover->attempt.config;
    Formula figures[FIGURE_COUNT];
    formulas_of_launch(&prover->pool, stated, figures);
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++) {
        const uint32_t group = states->groups & 1U << figure_group_of(i);
        const bool is_runtime =
            stated->formulas ? stated->formulas->terms.items[stated->formulas->figures[i]].op == OP_LOST
                             : !formula_is_number(&prover->pool, figures[i]);
        *(is_runtime ? &prover->proof->dismissed : &prover->proof->stated) |= group;
        if (group && !is_runtime)
            prover->figures[i] =
                stated->formulas ? formula_copy(&importer.copier, stated->formulas->figures[i]) : figures[i];
    }
    if (states->opt_in && has_source)
        formulas_set_opt_in(prover->figures, formulas_opt_in(figures));
    if (states->cooperative)
        config->cooperative = stated->config.cooperative;
    if (states->non_portable_cluster)
        config->non_portable_cluster = stated->config.non_portable_cluster;
}

static Formula agreement_of(Pool *pool) {
    NumberMap first_readings = {.arena = pool->arena};
    Formula agreement = FORMULA_ONE;
    for (Formula i = 0, count = (Formula)pool->terms.count; i < count; i++) {
        if (formula_term(pool, i)->op != OP_INPUT)
            continue;
        uint32_t *first = number_map_slot(&first_readings, formula_term(pool, i)->tag, 0, 0);
        *first = *first ? *first : i;
        agreement = formula_and(pool, formula_apply(pool, OP_EQUAL, *first, i), agreement);
    }
    return agreement;
}

void prover_start(Prover *prover, const Claim *claim) {
    Pool *pool = &prover->pool;
    Binder binder = {prover, claim->bindings, {.arena = pool->arena}, .in_domains = FORMULA_ONE};
    prover->local_of.arena = pool->arena;
    const Launch *base = claim->source ? claim->source : claim->stated;
    prover->attempt.config = base->config;
    // The fact of the kernel's limit obeys only a stated opt-in. The source's are in its formulas.
    prover->attempt.config.opt_in = claim->stated && claim->stated->config.opt_in;
    if (claim->source && claim->source->formulas)
        import_source(&binder, claim->source->formulas);
    else
        formulas_of_launch(pool, base, prover->figures);
    prover->source_smem = prover->figures[FIGURE_SMEM];
    if (claim->stated)
        import_stated(&binder, claim->stated, claim->source != NULL);
    prover->figures[FIGURE_WHEN] = formula_and(pool, prover->figures[FIGURE_WHEN], binder.in_domains);
    prover->agreement = agreement_of(pool);
    prover->within = FORMULA_ONE;
}

Formula prover_volume(Prover *prover, Figure first) {
    const Formula *axes = &prover->figures[first];
    return formula_apply(&prover->pool, OP_MULTIPLY,
                         formula_apply(&prover->pool, OP_MULTIPLY, axes[0], axes[1]), axes[2]);
}

Unwrapped prover_unwrapped(Prover *prover, Formula formula) {
    Pool *pool = &prover->pool;
    Unwrapped *done = NEW(pool->arena, Unwrapped, formula + 1);
    const Unwrapped whole = formula_unwrapped(pool, done, formula);
    for (size_t i = 0, count = prover->locals.count; i < count; i++) {
        const NamedTerm local = prover->locals.items[i];
        const Formula own = local.formula <= formula ? done[local.formula].value : FORMULA_ZERO;
        if (own != local.formula && operation_arity(formula_term(pool, own)->op))
            PUSH(pool->arena, &prover->locals, (NamedTerm){local.name, own});
    }
    return whole;
}

// Where the asserts on the way are too many to search, they are taken to pass.
Answer prover_reach(Prover *prover, Goals goals, Formula focus) {
    Search *search = &prover->search;
    const bool focus_only = search->focus_only;
    search->focus_only = false;
    Answer answer = search_solve(search, &goals, focus);
    if (answer == ANSWER_UNDECIDED && goals.items[FIGURE_ASSUMED].formula != FORMULA_ONE) {
        goals.items[FIGURE_ASSUMED].formula = FORMULA_ONE;
        answer = search_solve(search, &goals, focus);
    }
    search->focus_only = focus_only;
    return answer;
}
