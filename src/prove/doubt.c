// A witness has to be clear of two things. One is the launch's own doubts, which launch/doubts.h describes.
// The other is any value that may describe the GPU, since the target would settle it and the search cannot:
//
//     if (cc >= 80) k<<<1, 32, 100000>>>              may never run on sm_75: unchecked
//     if (cc >= 80 || force) k<<<1, 32, 100000>>>     fails with `force`, whatever cc is
//     if (cc >= 80) k<<<1, 2048>>>                    no GPU runs that, so a name is no excuse
//
// A value that came of a query always counts as such. One that is only named so counts where the name is
// about the limit that is broken.
#include "prove/doubt.h"

#include "formula/gpu_words.h"
#include "formula/independence.h"
#include "prove/unknown.h"
#include "prove/witness.h"

// What a name in a condition has to be about, to excuse a failure of each limit.
static const uint32_t topics_of_limit[LIMIT_KIND_COUNT] = {
    [LIMIT_THREADS] = TOPIC_ARCHITECTURE | TOPIC_THREADS,
    [LIMIT_SHARED_MEMORY] = TOPIC_ARCHITECTURE | TOPIC_SHARED_MEMORY,
    [LIMIT_STACK] = TOPIC_ARCHITECTURE,
    [LIMIT_PARAMETERS] = TOPIC_ARCHITECTURE,
    [LIMIT_CLUSTER] = TOPIC_ARCHITECTURE | TOPIC_BLOCKS,
    [LIMIT_COOPERATIVE] = TOPIC_ANY,
};

// One failure, and what may excuse it.
typedef struct {
    Prover *prover;
    uint32_t groups; // 0 if no figure decides it
    uint32_t topics;
    Formula figures;    // a term that has the failing ones under it
    Formula is_beyond;  // no GPU would run it
    const Goals *works; // of a launch that keeps the limit; NULL if none does
    Causes causes;
} Question;

typedef struct {
    Question *question;
    uint32_t topics; // the names that count
} Excuses;

static bool is_guess(const Term *term) {
    return (term->traits & (HAS_GPU_INPUT | HAS_QUERY)) == HAS_GPU_INPUT;
}

// A leaf that was computed from a guess has no such name of its own, and may be about anything.
static bool counts(const Excuses *excuses, const Term *leaf) {
    const uint32_t topics =
        leaf->name ? gpu_topics_of_name(excuses->question->prover->pool.arena, leaf->name) : 0;
    return !is_guess(leaf) || (topics ? topics : TOPIC_ANY) & excuses->topics;
}

// Whatever a figure of the GPU is, it is positive: to test that says nothing of which GPU it is.
static bool tests_sign(const Pool *pool, const Term *test) {
    const Term *left = formula_term(pool, test->operands[0]);
    return test->op == OP_LESS && !operation_arity(left->op) && is_guess(left) &&
           formula_is_number(pool, test->operands[1]) &&
           formula_term(pool, test->operands[1])->range.low <= 1;
}

static bool settles(Independence *independence, Formula formula, Formula *where) {
    const Excuses *excuses = independence->context;
    Prover *prover = excuses->question->prover;
    const Term *term = formula_term(&prover->pool, formula);
    *where = FORMULA_ONE;
    if (!(term->traits & (excuses->topics ? HAS_GPU_INPUT : HAS_QUERY)))
        return true;
    if (tests_sign(&prover->pool, term)) {
        *where = formula_not(&prover->pool, formula);
        return true;
    }
    if (!operation_arity(term->op) && counts(excuses, term)) {
        *where = FORMULA_ZERO;
        unknown_blame_leaves(prover, &excuses->question->causes, formula, HAS_GPU_INPUT, 0);
    }
    return !operation_arity(term->op);
}

static Formula where_independent(Question *question, Formula formula, uint32_t topics) {
    Pool *pool = &question->prover->pool;
    Independence independence = {pool, settles, &(Excuses){question, topics}, {.arena = pool->arena}};
    return formula_where_independent(&independence, formula);
}

// Where neither the way nor the figures rest on a query's result, or on a name with one of the topics. In a
// figure, a name of any topic counts.
static Formula where_unexcused(Question *question, Formula way, uint32_t topics) {
    const Formula on_the_way = where_independent(question, way, topics);
    return formula_surely_both(&question->prover->pool, on_the_way,
                               where_independent(question, question->figures, topics ? TOPIC_ANY : 0));
}

// A call that every working launch has been through does return.
static bool must_return(const Question *question, const Doubt *doubt) {
    Search *search = &question->prover->search;
    if (doubt->kind != DOUBTED_CALL || !question->works)
        return false;
    const Goals avoided = goals_with(*question->works, doubt->where, range_of(0));
    const Formula focus = formula_apply(&question->prover->pool, OP_ADD, question->figures, doubt->where);
    return search_solve(search, &avoided, focus) == ANSWER_NO &&
           search_solve(search, question->works, focus) == ANSWER_YES;
}

// The condition under which the failure is beyond doubt.
static Formula where_sure(Question *question) {
    Prover *prover = question->prover;
    Pool *pool = &prover->pool;
    Formula clear = FORMULA_ONE;
    for (size_t i = 0; i < prover->doubts.count; i++) {
        const Doubt *doubt = &prover->doubts.items[i];
        const bool bears =
            question->groups ? doubt->groups & question->groups : doubt->kind == DOUBTED_GPU_CALL;
        if (!bears || must_return(question, doubt))
            continue;
        clear = formula_surely_both(pool, formula_not(pool, doubt->where), clear);
        unknown_blame_leaves(prover, &question->causes, doubt->why, HAS_LOST, question->groups);
    }
    const Formula reached = formula_and(pool, prover->figures[FIGURE_WHEN], prover->figures[FIGURE_ASSUMED]);
    const Formula way = formula_and(pool, clear, reached);
    const Formula by_query = where_unexcused(question, way, 0);
    const Formula by_name =
        question->is_beyond == FORMULA_ONE ? by_query : where_unexcused(question, way, question->topics);
    return formula_surely_both(pool, clear, formula_if(pool, question->is_beyond, by_query, by_name));
}

static Goals reached_where(const Prover *prover, Formula sure) {
    const Goals reached = formulas_reached(prover->figures);
    return goals_with(goals_with(reached, prover->agreement, range_of(1)), sure, range_of(1));
}

// An answer that is clear of doubt stays in place.
static bool is_reached_where(Prover *prover, Formula sure) {
    return sure == FORMULA_ONE ||
           (sure && prover_reach(prover, reached_where(prover, sure), FORMULA_ZERO) == ANSWER_YES);
}

static bool is_beyond_every_gpu(LimitKind limit_kind, Cause cause) {
    return limit_kind == LIMIT_GRID || cause == CAUSE_BLOCK_ZERO || cause == CAUSE_BLOCK_THREADS ||
           cause == CAUSE_BLOCK_AXIS;
}

static void excuse_numbers(Prover *prover, LimitKind limit_kind) {
    const Cause cause = limits_check(&prover->attempt, limit_kind).cause;
    if (!cause_is_failure(cause))
        return;
    const bool has_figures = limit_kind != LIMIT_STACK && limit_kind != LIMIT_PARAMETERS;
    Question question = {prover, has_figures ? 1U << figure_group_of_limit(limit_kind) : 0,
                         topics_of_limit[limit_kind], .is_beyond = is_beyond_every_gpu(limit_kind, cause)};
    if (is_reached_where(prover, where_sure(&question)))
        return;
    prover->proof->excused |= 1U << limit_kind;
    causes_add_all(prover->arena, &prover->proof->doubts, &question.causes);
}

// What stands in the way of any witness at all.
static void find_general_doubts(Prover *prover, Answer answer) {
    Causes *doubts = &prover->proof->doubts;
    if (answer != ANSWER_YES)
        causes_add(prover->arena, doubts, loss_of(answer == ANSWER_NO ? LOSS_CLOBBERED : LOSS_GAVE_UP), 0);
    else if (!witness_is_exact(prover, FORMULA_ZERO))
        causes_add(prover->arena, doubts, loss_of(LOSS_WRAP), 0);
    if (prover->is_tested_unseen)
        causes_add(prover->arena, doubts, loss_of(LOSS_TESTED_UNSEEN), 0);
    prover->has_no_witness = doubts->count;
}

void doubt_find(Prover *prover, Answer answer) {
    Proof *proof = prover->proof;
    const bool can_judge = prover->attempt.gpu->arch && prover->attempt.needs.registers != UNKNOWN;
    find_general_doubts(prover, answer);
    if (prover->has_no_witness) {
        proof->is_doubted = true;
        proof->excused = (1U << LIMIT_KIND_COUNT) - 1;
        for (Figure i = 0; i < FIGURE_GRID; i++)
            unknown_blame_leaves(prover, &proof->doubts, prover->figures[i], HAS_GPU_INPUT, 0);
        return;
    }
    // A target with no code for the kernel fails if the launch is made at all, and that is worth a search.
    Question whole = {prover, .topics = TOPIC_ARCHITECTURE | TOPIC_SHARED_MEMORY};
    const Formula sure = where_sure(&whole);
    proof->is_doubted = can_judge ? !sure : !is_reached_where(prover, sure);
    if (proof->is_doubted && !can_judge)
        proof->doubts = whole.causes;
    for (LimitKind limit_kind = 0; can_judge && limit_kind < LIMIT_KIND_COUNT; limit_kind++)
        excuse_numbers(prover, limit_kind);
}

static Formula where_beyond_every_gpu(Prover *prover, const Bound *bound) {
    const bool is_of_block = bound->limit_kind == LIMIT_THREADS;
    if (bound->limit_kind == LIMIT_GRID || (is_of_block && bound->end - bound->first == 1))
        return FORMULA_ONE;
    const Formula most = formula_number(&prover->pool, prover->attempt.gpu->arch->max_threads_block);
    return is_of_block ? formula_apply(&prover->pool, OP_LESS, most, bound->value) : FORMULA_ZERO;
}

void doubt_narrow(Counterexamples *examples) {
    Prover *prover = examples->prover;
    const Bound *bound = examples->bound;
    Question question = {
        prover,        1U << figure_group_of_limit(bound->limit_kind), topics_of_limit[bound->limit_kind],
        examples->all, where_beyond_every_gpu(prover, bound),          .works = &examples->kept};
    examples->sure = prover->has_no_witness ? FORMULA_ZERO : where_sure(&question);
    examples->doubts = prover->has_no_witness ? prover->proof->doubts : question.causes;
    if (examples->sure != FORMULA_ONE)
        examples->failing = goals_with(examples->failing, examples->sure, range_of(1));
}

bool doubt_clouds(const Counterexamples *examples) {
    return formula_has(&examples->prover->pool, examples->all, HAS_GPU_INPUT);
}

bool doubt_excuses(const Counterexamples *examples) {
    return examples->sure != FORMULA_ONE && examples->doubts.count;
}

void doubt_leave_unknown(const Counterexamples *examples, FigureGroup group) {
    Proof *proof = examples->prover->proof;
    proof->unproved |= 1U << group;
    proof->unknown |= 1U << group;
    causes_add_all(examples->prover->arena, &proof->why, &examples->doubts);
}
