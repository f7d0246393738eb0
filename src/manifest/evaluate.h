// Gives expressions their values, for one kernel and one combination of one_of at a time.
#pragma once

#include "formula/formula.h"
#include "launch/expression.h"
#include "manifest/pattern.h"

enum { MAX_COMBINATIONS = 4096, MAX_CHOICES = 64 };

typedef struct {
    int64_t axis[AXES];
    bool unknown[AXES];
    Formula formula[AXES]; // of an unknown axis that rests on inputs and facts alone; else FORMULA_ZERO
    size_t rank;
    bool is_range; // its two axes are the ends
} Value;

typedef struct {
    const Expr *expr;
    uint64_t round; // `value` holds for this round of evaluation
    bool in_progress;
    Value value;
} Constant;

// The values from one formula to another.
typedef struct {
    Formula low;
    Formula high;
} Span;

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
    bool depends_on_kernel;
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
// Each also gives the formula of each unknown figure that has one, and FORMULA_ZERO for any other.
bool evaluate_number_formula(Scope *scope, const Expr *expr, const char *what, int64_t *number,
                             Formula *formula);
bool evaluate_dims_formulas(Scope *scope, const Expr *expr, const char *what, Dim3 *dims,
                            Formula formulas[AXES]);
// One value, or a range, of the input `what`. The scope has a pool, and what is sized at run time is lost.
bool evaluate_span(Scope *scope, const Expr *expr, const char *what, Span *span);
// Finds overflow and division by zero, with the first of any alternatives.
bool evaluate_for_faults(Scope *scope, const Expr *expr);
// Checks the names in every branch, taken or not.
bool evaluate_names(Scope *scope, const Expr *expr);
// False once a manifest has asked for too much work before nvcc starts.
bool evaluate_is_in_budget(const Environment *environment, Place place, Error *error);
