// The conditions under which code runs, as ordered decision diagrams over the tests that it makes. Equal
// conditions are one node, so the two arms of an `if` join into the condition that led to it.
#pragma once

#include "formula/formula.h"

typedef uint32_t Condition;

enum { NEVER, ALWAYS };

typedef struct {
    uint32_t test; // earlier tests are nearer the top
    Condition then;
    Condition otherwise;
    Formula formula; // 1 + its formula, once that is made
} Decision;

typedef struct Recalled Recalled;

typedef struct {
    Pool *pool;
    Recalled *recalled;
    LIST(Decision) decisions;
    NumberMap shared;
    FormulaList tests;
    LIST(Condition) of_formula; // by formula: 1 + its condition, once that is made
    NumberMap known;
    int64_t *steps_left; // once there are none, the answers mean nothing
} Conditions;

Conditions conditions_new(Pool *pool, int64_t *steps_left);
// That the formula is not zero.
Condition condition_of(Conditions *all, Formula formula);
Condition condition_and(Conditions *all, Condition a, Condition b);
Condition condition_or(Conditions *all, Condition a, Condition b);
Condition condition_but_not(Conditions *all, Condition a, Condition b);
bool condition_meets(Conditions *all, Condition a, Condition b);
bool condition_implies(Conditions *all, Condition a, Condition b);
// A condition, mostly a simpler one, that agrees with it wherever `given` holds.
Condition condition_given(Conditions *all, Condition condition, Condition given);
// That it holds for some outcome of the tests which have these traits.
Condition condition_forget(Conditions *all, Condition condition, uint32_t traits);
Formula condition_formula(Conditions *all, Condition condition);
// `a` where it holds, else `b`.
Formula condition_choose(Conditions *all, Condition condition, Formula a, Formula b);
