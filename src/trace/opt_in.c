// The state at a launch is made in two steps. First comes what other calls may have left: each opt-in of the
// file, with its inputs renamed, since those were another call's. Then come the opt-ins on the way to the
// launch, in order, each of which replaces the state where it is made and granted.
//
// Whatever is left may lower the limit. Whether it may also raise it depends on where it is:
//
//     in another function, or behind a flag that outlives the call    it is taken to have run first
//     after the launch, or skipped by a test of the launch's size     no: a first call has the default
//     skipped by some other test                                      it may have run, or not
#include "trace/opt_in.h"

#include "trace/attribute_log.h"
#include "trace/test_kinds.h"

// No GPU gives more without an opt-in.
enum { LARGEST_DEFAULT = 48 * 1024 };

// An opt-in as another call has left it.
typedef struct Leftover {
    Formula amount;
    Formula may_be; // the tests on its way that bear on the amount or the GPU allow it, and it is granted
    Formula on_gpu; // those that bear only on the GPU allow it
    Formula granted;
    bool is_skippable; // a test of that call's inputs is on its way
} Leftover;

typedef struct {
    Tracer *tracer;
    Arena *scratch;
    const Moment *moment;
    Formula kernel;
    Formula smem;
    AttributeList all;  // that may be the kernel's opt-ins
    bool is_later_call; // so that whatever is left may raise the limit
} Question;

static bool is_sure(const Tracer *tracer, const Attribute *attribute, Formula kernel) {
    return attribute->kernel == kernel && formula_is_number(&tracer->pool, attribute->attribute);
}

static Condition forget(const Question *question, Condition condition, Formula size, uint32_t kinds) {
    return tests_forget(question->tracer, question->scratch, condition, size, kinds);
}

// Another call's inputs keep their names, so that what the manifest states holds for them too.
static Formula renamed(Tracer *tracer, NumberMap *done, Formula formula) {
    Pool *pool = &tracer->pool;
    formula = formula_low_word(pool, formula);
    Term term = tracer_term(tracer, formula);
    if (!(term.traits & (HAS_INPUT | HAS_LOST)) ||
        (!operation_arity(term.op) && formula_has(pool, formula, HAS_GPU_INPUT)))
        return formula;
    uint32_t *slot = number_map_slot(done, formula, 0, 0);
    if (!*slot) {
        for (size_t i = 0; i < operation_arity(term.op); i++)
            term.operands[i] = renamed(tracer, done, term.operands[i]);
        term.tag = term.op == OP_INPUT ? UINT32_MAX / 2 - ++tracer->time : term.tag;
        *slot = formula_rebuild(pool, &term) + 1;
    }
    return *slot - 1;
}

// Puts what the GPU answers in the place of the statuses of the kernel's other opt-ins to definite amounts.
static Condition with_statuses(const Question *question, const Attribute *attribute) {
    Tracer *tracer = question->tracer;
    Conditions *all = &tracer->conditions;
    Condition guard = attribute->guard;
    const FormulaList leaves =
        formula_leaves(question->scratch, &tracer->pool.terms, condition_formula(all, guard));
    for (size_t i = 0; i < leaves.count; i++) {
        const Attribute *other = attribute_of_status(tracer, leaves.items[i]);
        if (!other || other->kernel != attribute->kernel ||
            other->attribute != formula_number(&tracer->pool, MAX_DYNAMIC_SHARED_MEMORY_SIZE) ||
            formula_has(&tracer->pool, other->value, HAS_INPUT | HAS_LOST))
            continue;
        const Condition failed = condition_of(all, other->status);
        const Condition if_granted = condition_given(all, guard, condition_but_not(all, ALWAYS, failed));
        const Condition refused = condition_of(all, opt_in_is_refused(&tracer->pool, other->value));
        // A program that only gives up on a refusal has failed, and is judged as if it went on.
        if (!condition_implies(all, condition_given(all, guard, failed), if_granted))
            guard = condition_or(all, condition_and(all, refused, condition_given(all, guard, failed)),
                                 condition_but_not(all, if_granted, refused));
    }
    return guard;
}

static const Leftover *leftover_of(const Question *question, Attribute *attribute) {
    Tracer *tracer = question->tracer;
    Conditions *all = &tracer->conditions;
    Pool *pool = &tracer->pool;
    if (attribute->leftover)
        return attribute->leftover;
    NumberMap done = {.arena = question->scratch};
    const Condition of_amount =
        forget(question, with_statuses(question, attribute), attribute->value, TEST_OF_FLAG | TEST_OTHER);
    Leftover left = {.amount = renamed(tracer, &done, attribute->value)};
    left.granted = formula_not(pool, opt_in_is_refused(pool, left.amount));
    left.may_be = formula_and(pool, renamed(tracer, &done, condition_formula(all, of_amount)), left.granted);
    left.on_gpu = condition_formula(all, forget(question, of_amount, attribute->value, TEST_OF_SIZE));
    const Condition past_flags = forget(question, attribute->guard, attribute->value, TEST_OF_FLAG);
    left.is_skippable = formula_has(pool, condition_formula(all, past_flags), HAS_INPUT | HAS_LOST);
    return attribute->leftover = COPY(tracer->arena, &left);
}

// With one definite amount in all, a refusal leaves the default, which is what a refused amount stands for.
static bool has_one_amount(const Question *question) {
    for (size_t i = 0; i < question->all.count; i++)
        if (question->all.items[i]->value != question->all.items[0]->value ||
            formula_has(&question->tracer->pool, question->all.items[i]->value, HAS_INPUT | HAS_LOST))
            return false;
    return !question->tracer->attributes->may_miss_some;
}

// The larger arm of each choice that another call's inputs make.
static Formula largest_arm(Pool *pool, Formula amount) {
    const Term term = *formula_term(pool, formula_low_word(pool, amount));
    if (term.op != OP_IF || term.size > MAX_OPT_IN_CHOICES ||
        !formula_has(pool, term.operands[0], HAS_INPUT | HAS_LOST))
        return amount;
    const Formula first = largest_arm(pool, term.operands[1]);
    return formula_apply(pool, OP_MAX, first, largest_arm(pool, term.operands[2]));
}

// Where an opt-in may not have been made, one below the default is no ground for a failure.
static Formula at_least_default(Pool *pool, Formula amount) {
    return formula_term(pool, amount)->range.low >= LARGEST_DEFAULT
               ? amount
               : formula_apply(pool, OP_MAX, amount, opt_in_default(pool));
}

// Adds one that may be in force. It may raise the limit where `may_count`, and is taken as made where `ran`.
static OptIn with_leftover(const Question *question, OptIn state, Attribute *attribute, bool is_alone,
                           Condition may_count, Condition ran) {
    Tracer *tracer = question->tracer;
    Conditions *all = &tracer->conditions;
    Pool *pool = &tracer->pool;
    const Leftover *left = leftover_of(question, attribute);
    const OptIn none = opt_in_of_amount(pool, formula_number(pool, OPT_IN_NONE));
    const bool is_definite = !formula_has(pool, left->amount, HAS_INPUT | HAS_LOST);
    const Formula is_made = is_alone ? left->on_gpu : formula_and(pool, left->on_gpu, left->granted);
    // No witness may choose another call's inputs, so `most` has no test of them.
    const Formula largest =
        is_definite ? left->amount
                    : formula_apply(pool, OP_MIN, largest_arm(pool, left->amount), opt_in_most(pool));
    const Formula most =
        formula_if(pool, is_definite ? is_made : left->on_gpu,
                   is_definite && !left->is_skippable ? largest : at_least_default(pool, largest), none.most);
    const Formula stage = formula_if(pool, is_made, formula_number(pool, OPT_IN_RAN_FIRST), none.stage);
    tracer->steps_left--;
    return opt_in_either(
        pool, state,
        (OptIn){condition_choose(all, may_count, most, none.most),
                formula_if(pool, is_alone ? is_made : left->may_be, left->amount, none.least),
                condition_choose(all, ran, stage, none.stage)});
}

static bool is_running(const Moment *moment, size_t function) {
    for (size_t i = 0; i < moment->calls.count; i++)
        if (moment->calls.items[i]->number == function)
            return true;
    return false;
}

// Another root's opt-in is no other function's if that root only calls the code in hand, or is called by it.
static bool is_own_code(const Question *question, const Attribute *attribute, const NumberMap *called) {
    const Moment *moment = question->moment;
    if (number_map_get(called, attribute->moment.root, 0, 0))
        return true;
    if (moment->site && !number_map_get(&question->tracer->attributes->launching_roots,
                                        attribute->moment.root, moment->site, 0))
        return false;
    for (size_t i = 0; i < moment->calls.count; i++)
        if (is_running(&attribute->moment, moment->calls.items[i]->number))
            return true;
    return false;
}

// Where an opt-in of this root may count though this call has not made it, and where it is taken as made.
static void weigh_own(const Question *question, const Attribute *attribute, Condition *may_count,
                      Condition *ran) {
    Tracer *tracer = question->tracer;
    Conditions *all = &tracer->conditions;
    const bool is_on_path = condition_meets(all, attribute->guard, tracer->path);
    const Condition guard =
        is_on_path ? condition_given(all, attribute->guard, tracer->path) : attribute->guard;
    *may_count = *ran = NEVER;
    if (is_on_path && attribute->moment.attributes >= question->moment->attributes)
        return;
    *may_count = forget(question, guard, question->smem, TEST_OF_FLAG | TEST_OTHER);
    *ran = forget(question, guard, question->smem, TEST_OF_FLAG);
    // Where the guard itself holds, the opt-in is on the way.
    if (!attribute->is_one_time && *may_count == guard)
        *may_count = NEVER;
    if (!attribute->is_one_time && *ran == guard)
        *ran = NEVER;
    *may_count = condition_given(all, *may_count, tracer->path);
    *ran = condition_given(all, *ran, tracer->path);
}

static OptIn state_before(const Question *question, bool is_alone) {
    Tracer *tracer = question->tracer;
    Pool *pool = &tracer->pool;
    OptIn state = opt_in_of_amount(pool, formula_number(pool, OPT_IN_NONE));
    NumberMap called = {.arena = question->scratch};
    NumberMap added = {.arena = question->scratch};
    for (size_t i = 0; i < question->all.count; i++) {
        const Moment *own = &question->all.items[i]->moment;
        for (size_t j = 0; own->root == question->moment->root && j < own->calls.count; j++)
            *number_map_slot(&called, own->calls.items[j]->number, 0, 0) = true;
    }
    for (size_t i = 0; i < question->all.count && !tracer_is_spent(tracer); i++) {
        Attribute *attribute = question->all.items[i];
        Condition may_count = ALWAYS;
        Condition ran = ALWAYS;
        if (attribute->moment.root == question->moment->root)
            weigh_own(question, attribute, &may_count, &ran);
        else if (is_own_code(question, attribute, &called))
            may_count = ran = NEVER;
        may_count = question->is_later_call ? ALWAYS : may_count;
        ran = is_sure(tracer, attribute, question->kernel) ? ran : NEVER;
        const Leftover *left = leftover_of(question, attribute);
        if (!(*number_map_slot(&added, (uint64_t)left->amount << 32 | left->may_be, may_count, ran))++)
            state = with_leftover(question, state, attribute, is_alone, may_count, ran);
    }
    return tracer->attributes->may_miss_some
               ? opt_in_either(pool, state,
                               opt_in_unknown(pool, value_lost(tracer, TYPE_ANY,
                                                               BECAUSE(LOSS_TOO_LARGE, NULL), FORMULA_ZERO)))
               : state;
}

// An opt-in on the way, and where no later one to the same amount hides it.
typedef struct {
    Attribute *attribute;
    Condition guard;
} Step;

typedef LIST(Step) Steps;

static bool is_in_order(const Question *question, const Attribute *attribute) {
    return is_sure(question->tracer, attribute, question->kernel) && !attribute->is_one_time;
}

// The launch fails if this one is refused, so what came before does not matter.
static bool is_for_launch(const Question *question, const Attribute *attribute) {
    const Pool *pool = &question->tracer->pool;
    return question->smem && formula_low_words_equal(pool, attribute->value, question->smem);
}

// The newest first, of those before `end`. True if they settle the state whatever it was before them.
static bool find_steps(const Question *question, size_t end, Steps *steps) {
    Tracer *tracer = question->tracer;
    Conditions *all = &tracer->conditions;
    NumberMap hidden = {.arena = question->scratch}; // by amount
    for (size_t i = question->all.count; i-- && !tracer_is_spent(tracer);) {
        Attribute *attribute = question->all.items[i];
        tracer->steps_left -= i % 16 == 0;
        if (attribute->moment.root != question->moment->root || attribute->moment.attributes >= end)
            continue;
        const bool counts = is_in_order(question, attribute);
        Condition *later = number_map_slot(&hidden, attribute->value, counts, 0);
        const Condition guard = condition_and(all, attribute->guard, tracer->path);
        if (condition_implies(all, guard, *later) && !attribute->moment.may_repeat)
            continue;
        *later = condition_or(all, *later, guard);
        const Attribute *next = steps->count ? LAST(steps)->attribute : NULL;
        if (next && next->value == attribute->value && counts == is_in_order(question, next) &&
            (next->moment.may_repeat || !attribute->moment.may_repeat))
            LAST(steps)->guard = condition_or(all, LAST(steps)->guard, guard);
        else
            PUSH(question->scratch, steps, (Step){attribute, guard});
        if (counts && LAST(steps)->guard == tracer->path && is_for_launch(question, attribute))
            return true;
    }
    return false;
}

// For one that may have been made at this point, or not.
static OptIn after_possible(const Question *question, OptIn state, Attribute *attribute, bool is_alone) {
    return with_leftover(question, state, attribute, is_alone, ALWAYS, NEVER);
}

static OptIn after_step(const Question *question, OptIn state, Step step, bool is_alone) {
    Tracer *tracer = question->tracer;
    Conditions *all = &tracer->conditions;
    Pool *pool = &tracer->pool;
    const Formula amount = value_here(tracer, step.attribute->value);
    const Formula none = formula_number(pool, OPT_IN_NONE);
    const Condition guard = step.guard ? condition_given(all, step.guard, tracer->path) : NEVER;
    OptIn made = {amount, amount, formula_number(pool, OPT_IN_MADE)};
    if (is_for_launch(question, step.attribute)) {
        made.least = formula_number(pool, OPT_IN_ENOUGH);
        made.most = question->moment->site ? amount : made.least;
    } else if (!is_alone) {
        made = opt_in_if(pool, opt_in_is_refused(pool, amount), state, made);
        made.most = state.most == none ? amount : made.most;
    }
    // A test that skips it may well follow what decides the launch, in a way that does not show.
    if (step.guard && guard != ALWAYS && state.most != none) {
        const Condition may_count = forget(question, guard, question->smem, TEST_OTHER);
        if (may_count != guard)
            state.most = with_leftover(question, state, step.attribute, is_alone, may_count, NEVER).most;
    }
    return (OptIn){condition_choose(all, guard, made.most, state.most),
                   condition_choose(all, guard, made.least, state.least),
                   condition_choose(all, guard, made.stage, state.stage)};
}

// A widened turn stands for many, so what comes later in it may have come earlier too.
static OptIn after_earlier_turns(const Question *question, OptIn state, bool is_alone) {
    const Moment *moment = question->moment;
    for (size_t i = 0; moment->may_repeat && i < question->all.count; i++) {
        Attribute *attribute = question->all.items[i];
        if (attribute->moment.root == moment->root && attribute->moment.may_repeat &&
            attribute->moment.attributes >= moment->attributes)
            state = after_possible(question, state, attribute, is_alone);
    }
    return state;
}

static OptIn state_of(const Question *question) {
    Pool *pool = &question->tracer->pool;
    const bool is_alone = has_one_amount(question);
    Steps steps = {0};
    const bool is_settled = find_steps(question, question->moment->attributes, &steps);
    OptIn state = is_settled ? opt_in_of_amount(pool, formula_number(pool, OPT_IN_NONE))
                             : state_before(question, is_alone);
    bool is_in_last_turn = false;
    while (steps.count--) {
        const Step step = steps.items[steps.count];
        const bool counts = is_in_order(question, step.attribute);
        if (!is_in_last_turn && step.attribute->moment.widened_turns == question->moment->widened_turns) {
            state = after_earlier_turns(question, state, is_alone);
            is_in_last_turn = true;
        }
        if (!counts || step.attribute->moment.may_repeat)
            state = after_possible(question, state, step.attribute, is_alone);
        if (counts)
            state = after_step(question, state, step, is_alone);
    }
    return is_in_last_turn ? state : after_earlier_turns(question, state, is_alone);
}

static Question question_about(Tracer *tracer, const Moment *moment, Formula kernel, Formula smem) {
    Arena *scratch = arena_new();
    return (Question){tracer, scratch,
                      moment, kernel,
                      smem,   .all = attributes_on(tracer, scratch, kernel, MAX_DYNAMIC_SHARED_MEMORY_SIZE)};
}

OptIn opt_in_at_query(Tracer *tracer, const Moment *moment, Formula kernel, Formula smem,
                      bool is_later_call) {
    Question question = question_about(tracer, moment, kernel, value_here(tracer, smem));
    question.is_later_call = is_later_call;
    const OptIn state = state_of(&question);
    arena_free(question.scratch);
    return state;
}

OptIn opt_in_at(Tracer *tracer, const Moment *moment, Formula kernel, Formula smem) {
    Pool *pool = &tracer->pool;
    if (!tracer->attributes->has_hook)
        return opt_in_of_amount(pool, formula_number(pool, OPT_IN_NONE));
    OptIn state = opt_in_at_query(tracer, moment, kernel, smem, false);
    // A lone number that this call has set is the same as a stated one, and needs no formulas.
    if (state.least == state.most && formula_is_number(pool, state.most) &&
        state.stage == formula_number(pool, OPT_IN_MADE))
        state = opt_in_of_amount(pool, state.most);
    return state;
}

static Formula is_unchanged_for(Tracer *tracer, Formula kernel, const void *moment) {
    const Question question = question_about(tracer, moment, kernel, FORMULA_ZERO);
    Steps then = {0};
    Steps now = {0};
    find_steps(&question, question.moment->attributes, &then);
    find_steps(&question, SIZE_MAX, &now);
    bool is_same = then.count == now.count;
    for (size_t i = 0; is_same && i < now.count; i++)
        is_same =
            then.items[i].guard == now.items[i].guard &&
            then.items[i].attribute->value == now.items[i].attribute->value &&
            is_in_order(&question, then.items[i].attribute) == is_in_order(&question, now.items[i].attribute);
    arena_free(question.scratch);
    return is_same ? FORMULA_ONE : FORMULA_ZERO;
}

bool opt_in_is_unchanged(Tracer *tracer, const Moment *moment, Formula kernel) {
    return moment->attributes == tracer->attributes->list.count ||
           value_each(tracer, kernel, is_unchanged_for, moment) == FORMULA_ONE;
}
