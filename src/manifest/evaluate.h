// Gives expressions their values, for one kernel and one combination of one_of at a time.
#pragma once

#include "formula/domain.h"
#include "manifest/expression.h"
#include "manifest/pattern.h"
#include "manifest/scalar.h"

enum { MAX_COMBINATIONS = 4096, MAX_CHOICES = 64 };

typedef struct {
    Scalar axis[AXES];
    size_t rank;
    bool is_range; // its two axes are the ends
    // Of a difference of numbers, such as 1-4096: its ends, had the first hyphen been meant for `..`.
    struct {
        bool is_set;
        int64_t low;
        int64_t high;
    } hyphenated;
} Value;

typedef struct {
    const Expr *expr;
    uint64_t round; // `value` holds for this round of evaluation
    bool in_progress;
    Value value;
} Constant;

// What all of a manifest's expressions share.
typedef struct {
    Map constants;   // of every file, for names that an expression's own file does not define
    Map input_names; // all that any `inputs` states
    uint64_t round;
    uint64_t steps;
} Environment;

typedef struct {
    Environment *environment;
    const Captures *captures;
    int64_t launch_bounds;
    Error *error;
    Pool *pool; // set it after the start, for formulas; without it, inputs and facts give unknown values
    bool uses_formulas;
    bool lacks_launch_bounds; // set when an expression asks for bounds that the kernel has not got
    bool met_unknown_name;
    size_t depth;
    // The alternative taken at each one_of that evaluation has met, turned like an odometer.
    struct {
        size_t taken;
        size_t count;
    } choices[MAX_CHOICES];
    size_t choice_count;
    size_t choices_met;
} Scope;

// A capture whose text is NULL, and launch bounds that are not positive, give unknown values.
void scope_start(Scope *scope, Environment *environment, const Captures *captures, int64_t launch_bounds,
                 Error *error);
// Moves on to the next combination; false after the last.
bool scope_next_combination(Scope *scope);

// `what` names the key in messages. What is sized at run time gives UNKNOWN.
bool evaluate_number(Scope *scope, const Expr *expr, const char *what, int64_t *number);
bool evaluate_dims(Scope *scope, const Expr *expr, const char *what, Dim3 *dims);
// The same for 1 or 3 axes. It also gives each figure's formula, or FORMULA_ZERO if it is no formula.
bool evaluate_figures(Scope *scope, const Expr *expr, const char *what, size_t axes, int64_t *figures,
                      Formula *formulas);
// One value, or a range, of the input `what`. The scope has a pool, and what is sized at run time is lost.
bool evaluate_interval(Scope *scope, const Expr *expr, const char *what, Interval *interval);
// Finds overflow and division by zero, with the first of any alternatives.
bool evaluate_for_faults(Scope *scope, const Expr *expr);
// Checks the names in every branch, taken or not.
bool evaluate_names(Scope *scope, const Expr *expr);
// False once a manifest has asked for too much work before nvcc starts.
bool evaluate_is_in_budget(const Environment *environment, Place place, Error *error);
