// The manifest's values: integer expressions, lists of dimensions, and alternatives.
#pragma once

#include "formula/range.h"
#include "launch/figures.h"
#include "util/map.h"

typedef enum {
    EXPR_NUMBER,
    EXPR_NAME,
    EXPR_SIZEOF,
    EXPR_DIMS,
    EXPR_ONE_OF,
    EXPR_RANGE,
    EXPR_IF,
    EXPR_ROUND_UP,
    EXPR_APPLY, // one of the operations of formulas
} ExprKind;

typedef struct Expr Expr;
struct Expr {
    ExprKind kind;
    Operation op;     // of EXPR_APPLY
    bool is_swapped;  // formulas have only `<`, so `a > b` is that with its operands swapped
    bool is_negation; // nor have they a sign, so `-a` is `0 - a`
    Place place;
    int64_t number;
    const char *name;     // of EXPR_NAME, or the type of EXPR_SIZEOF
    const Map *constants; // those of the file that it is in
    LIST(const Expr *) operands;
};

// Also reads dimensions as people type them: 32x25, "32, 25" and dim3(32, 25). NULL on failure.
const Expr *expression_parse(Arena *arena, const char *text, Place place, const Map *constants, Error *error);
// Reads LOW..HIGH too.
const Expr *expression_parse_range(Arena *arena, const char *text, Place place, const Map *constants,
                                   Error *error);
// Whether it, or an end of its range, is written as several dimensions.
bool expression_has_dims(const Expr *expr);
// The size of a built-in, vector or half type; UNKNOWN for any other.
int64_t expression_type_size(const char *type);
