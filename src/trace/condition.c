// A decision asks one test, and has a condition for each answer. `a && b` is "if a, then (if b, then ALWAYS,
// else NEVER), else NEVER". Tests are always asked in one order, so each condition has just one such form.
#include "trace/condition.h"

#include "trace/limits.h"

// Each kind of answer is remembered under its own key, as one more than its value.
enum { KNOWN_FORGOTTEN, KNOWN_VALUE };

static uint32_t *known(Conditions *all, uint32_t kind, uint32_t a, uint32_t b, uint32_t c) {
    return number_map_slot(&all->known, (uint64_t)kind << 32 | a, b, c);
}

// Recent answers are those that are asked for again, so a newer one may take an older one's place.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { RECALLED_BITS = 6 }; // clearing the full table would take most of a fuzzer's time
#else
enum { RECALLED_BITS = 17 };
#endif

struct Recalled {
    Condition question[3];
    Condition answer;
};

static Recalled *recall(const Conditions *all, Condition a, Condition b, Condition c) {
    const uint32_t hash = a * 0x9e3779b1U + b * 0x85ebca77U + c * 0xc2b2ae3dU;
    return &all->recalled[hash >> (32 - RECALLED_BITS)];
}

static bool answers(const Recalled *recalled, Condition a, Condition b, Condition c) {
    return recalled->question[0] == a && recalled->question[1] == b && recalled->question[2] == c;
}

Conditions conditions_new(Pool *pool, int64_t *steps_left) {
    Conditions all = {pool, NEW(pool->arena, Recalled, 1 << RECALLED_BITS), .shared.arena = pool->arena,
                      .known.arena = pool->arena};
    all.steps_left = steps_left;
    PUSH(pool->arena, &all.decisions, (Decision){UINT32_MAX, NEVER, NEVER, 0});
    PUSH(pool->arena, &all.decisions, (Decision){UINT32_MAX, ALWAYS, ALWAYS, 0});
    return all;
}

static Condition decide(Conditions *all, uint32_t test, Condition then, Condition otherwise) {
    if (then == otherwise)
        return then;
    uint32_t *slot = number_map_slot(&all->shared, test, then, otherwise);
    if (!*slot) {
        PUSH(all->pool->arena, &all->decisions, (Decision){test, then, otherwise, 0});
        *slot = (uint32_t)all->decisions.count;
        *all->steps_left = *slot > MAX_DECISIONS ? -1 : *all->steps_left;
    }
    return *slot - 1;
}

static uint32_t earlier_test(const Conditions *all, Condition condition, uint32_t test) {
    return all->decisions.items[condition].test < test ? all->decisions.items[condition].test : test;
}

static Decision split_on(const Conditions *all, Condition condition, uint32_t test) {
    const Decision own = all->decisions.items[condition];
    return own.test == test ? own : (Decision){test, condition, condition, 0};
}

static Condition choice(Conditions *all, Condition condition, Condition a, Condition b) {
    a = a == condition ? ALWAYS : a;
    b = b == condition ? NEVER : b;
    if (condition <= ALWAYS || a == b || *all->steps_left < 0)
        return condition ? a : b;
    if (a == ALWAYS && b == NEVER)
        return condition;
    Recalled *recalled = recall(all, condition, a, b);
    if (!answers(recalled, condition, a, b)) {
        --*all->steps_left;
        const uint32_t test =
            earlier_test(all, a, earlier_test(all, b, all->decisions.items[condition].test));
        const Decision parts[] = {split_on(all, condition, test), split_on(all, a, test),
                                  split_on(all, b, test)};
        const Condition then = choice(all, parts[0].then, parts[1].then, parts[2].then);
        const Condition otherwise = choice(all, parts[0].otherwise, parts[1].otherwise, parts[2].otherwise);
        *recalled = (Recalled){{condition, a, b}, decide(all, test, then, otherwise)};
    }
    return recalled->answer;
}

Condition condition_and(Conditions *all, Condition a, Condition b) {
    return choice(all, a, b, NEVER);
}

Condition condition_or(Conditions *all, Condition a, Condition b) {
    return choice(all, a, ALWAYS, b);
}

Condition condition_but_not(Conditions *all, Condition a, Condition b) {
    return choice(all, b, NEVER, a);
}

// Whether `a` can hold while `b` is as wanted. It stops at the first way, and makes no node.
static bool can_be(Conditions *all, Condition a, Condition b, bool wanted) {
    if (!a || b <= ALWAYS || a == b)
        return a && (b != NEVER) == wanted;
    if (a == ALWAYS || *all->steps_left < 0)
        return true;
    const Condition kind = UINT32_MAX - 1 - wanted;
    Recalled *recalled = recall(all, a, b, kind);
    if (!answers(recalled, a, b, kind)) {
        const uint32_t test = earlier_test(all, a, all->decisions.items[b].test);
        const Decision parts[] = {split_on(all, a, test), split_on(all, b, test)};
        const bool can = can_be(all, parts[0].then, parts[1].then, wanted) ||
                         can_be(all, parts[0].otherwise, parts[1].otherwise, wanted);
        *all->steps_left -= a % 8 == 0;
        *recalled = (Recalled){{a, b, kind}, can};
    }
    return recalled->answer;
}

bool condition_meets(Conditions *all, Condition a, Condition b) {
    return can_be(all, a, b, true);
}

bool condition_implies(Conditions *all, Condition a, Condition b) {
    return !can_be(all, a, b, false);
}

// The pointer lasts until the next call.
static Condition *of_formula(Conditions *all, Formula formula) {
    while (all->of_formula.count <= formula)
        PUSH(all->pool->arena, &all->of_formula, 0);
    return &all->of_formula.items[formula];
}

Condition condition_of(Conditions *all, Formula formula) {
    if (formula_is_number(all->pool, formula))
        return formula != FORMULA_ZERO;
    if (*of_formula(all, formula))
        return *of_formula(all, formula) - 1;
    const Term term = *formula_term(all->pool, formula);
    Condition result;
    if (!range_within(term.range, (Range){0, 1})) {
        result = condition_but_not(all, ALWAYS, condition_of(all, formula_not(all->pool, formula)));
    } else if (term.op == OP_IF) {
        const Condition test = condition_of(all, term.operands[0]);
        const Condition then = condition_of(all, term.operands[1]);
        result = choice(all, test, then, condition_of(all, term.operands[2]));
    } else if (term.op == OP_EQUAL && term.operands[1] == FORMULA_ZERO &&
               range_within(formula_term(all->pool, term.operands[0])->range, (Range){0, 1})) {
        result = condition_but_not(all, ALWAYS, condition_of(all, term.operands[0]));
    } else {
        PUSH(all->pool->arena, &all->tests, formula);
        result = decide(all, (uint32_t)all->tests.count - 1, ALWAYS, NEVER);
    }
    *of_formula(all, formula) = result + 1;
    return result;
}

Condition condition_given(Conditions *all, Condition condition, Condition given) {
    if (condition <= ALWAYS || given <= ALWAYS || *all->steps_left < 0)
        return condition;
    if (condition == given)
        return ALWAYS;
    Recalled *recalled = recall(all, condition, given, UINT32_MAX);
    if (answers(recalled, condition, given, UINT32_MAX))
        return recalled->answer;
    --*all->steps_left;
    const uint32_t test = earlier_test(all, given, all->decisions.items[condition].test);
    const Decision own = split_on(all, condition, test);
    const Decision care = split_on(all, given, test);
    Condition result;
    if (!care.then || !care.otherwise) {
        result = care.then ? condition_given(all, own.then, care.then)
                           : condition_given(all, own.otherwise, care.otherwise);
    } else if (own.then == own.otherwise) {
        result = condition_given(all, condition, condition_or(all, care.then, care.otherwise));
    } else {
        const Condition then = condition_given(all, own.then, care.then);
        result = decide(all, test, then, condition_given(all, own.otherwise, care.otherwise));
    }
    *recalled = (Recalled){{condition, given, UINT32_MAX}, result};
    return result;
}

Condition condition_forget(Conditions *all, Condition condition, uint32_t traits) {
    if (condition <= ALWAYS)
        return condition;
    uint32_t *slot = known(all, KNOWN_FORGOTTEN, condition, traits, 0);
    if (!*slot) {
        const Decision own = all->decisions.items[condition];
        const Condition then = condition_forget(all, own.then, traits);
        const Condition otherwise = condition_forget(all, own.otherwise, traits);
        *slot = 1 + (formula_has(all->pool, all->tests.items[own.test], traits)
                         ? condition_or(all, then, otherwise)
                         : decide(all, own.test, then, otherwise));
    }
    return *slot - 1;
}

Formula condition_formula(Conditions *all, Condition condition) {
    if (condition <= ALWAYS)
        return condition ? FORMULA_ONE : FORMULA_ZERO;
    const Decision own = all->decisions.items[condition];
    if (own.formula)
        return own.formula - 1;
    const Formula then = condition_formula(all, own.then);
    const Formula formula =
        formula_if(all->pool, all->tests.items[own.test], then, condition_formula(all, own.otherwise));
    Condition *back = of_formula(all, formula);
    *back = *back ? *back : condition + 1;
    all->decisions.items[condition].formula = formula + 1;
    return formula;
}

static Formula arm_of(const Pool *pool, Formula formula, Formula test, size_t arm) {
    const Term *term = formula_term(pool, formula);
    return term->op == OP_IF && term->operands[0] == test ? term->operands[arm] : formula;
}

// Where a value already depends on the first test, the choice goes inside it, so that a chain stays a chain.
Formula condition_choose(Conditions *all, Condition condition, Formula a, Formula b) {
    Pool *pool = all->pool;
    if (condition <= ALWAYS || a == b)
        return condition ? a : b;
    const Decision own = all->decisions.items[condition];
    const Formula test = all->tests.items[own.test];
    if (arm_of(pool, a, test, 1) == a && arm_of(pool, b, test, 1) == b)
        return formula_if(pool, condition_formula(all, condition), a, b);
    uint32_t *slot = known(all, KNOWN_VALUE, condition, a, b);
    if (!*slot) {
        const Formula then =
            condition_choose(all, own.then, arm_of(pool, a, test, 1), arm_of(pool, b, test, 1));
        const Formula otherwise =
            condition_choose(all, own.otherwise, arm_of(pool, a, test, 2), arm_of(pool, b, test, 2));
        *slot = formula_if(pool, test, then, otherwise) + 1;
    }
    return *slot - 1;
}
