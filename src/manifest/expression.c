// Reads an expression by precedence climbing. The tree has only the operations that formulas have, so the
// others are spelled out: `a != b` becomes `(a == b) == 0`, and `a && b` becomes `if(a, b != 0, 0)`.
#include "manifest/expression.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "util/text.h"

enum { MAX_EXPRESSION_BYTES = 4096, MAX_NESTING = 64 };

typedef struct {
    Arena *arena;
    const char *text;
    const char *at;
    Place place;
    const Map *constants;
    Error *error;
    size_t nesting;
} Parser;

typedef struct {
    const char *mark;
    Operation op;
    int32_t precedence;
    bool swaps;
    bool negates;
} Operator;

// Longer marks come before their prefixes.
static const Operator operators[] = {
    {"||", OP_OR, .precedence = 1},
    {"&&", OP_AND, .precedence = 2},
    {"==", OP_EQUAL, .precedence = 3},
    {"!=", OP_EQUAL, .precedence = 3, .negates = true},
    {"<<", OP_SHIFT_LEFT, .precedence = 5},
    {">>", OP_SHIFT_RIGHT, .precedence = 5},
    {"<=", OP_LESS, .precedence = 4, .swaps = true, .negates = true},
    {">=", OP_LESS, .precedence = 4, .negates = true},
    {"<", OP_LESS, .precedence = 4},
    {">", OP_LESS, .precedence = 4, .swaps = true},
    {"+", OP_ADD, .precedence = 6},
    {"-", OP_SUBTRACT, .precedence = 6},
    {"*", OP_MULTIPLY, .precedence = 7},
    {"/", OP_DIVIDE, .precedence = 7},
    {"%", OP_REMAINDER, .precedence = 7},
};

static const struct {
    const char *name;
    size_t least_operands;
    size_t most_operands;
    ExprKind kind;
    Operation op;
} functions[] = {{"if", 3, 3, .kind = EXPR_IF},
                 {"min", 2, SIZE_MAX, EXPR_APPLY, OP_MIN},
                 {"max", 2, SIZE_MAX, EXPR_APPLY, OP_MAX},
                 {"round_up", 2, 2, .kind = EXPR_ROUND_UP},
                 {"dim3", 1, SIZE_MAX, .kind = EXPR_DIMS}};

static const struct {
    const char *name;
    int64_t bytes;
} units[] = {{"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}, {"bytes", 1}, {"B", 1}};

static Expr *fail(Parser *parser, const char *cause) {
    error_set(parser->error, parser->place, "cannot read '%.100s': %s", parser->text, cause);
    return NULL;
}

static void skip_spaces(Parser *parser) {
    while (is_space(*parser->at) || string_skip(&parser->at, "\u00a0"))
        parser->at += is_space(*parser->at);
}

static bool take(Parser *parser, const char *mark) {
    skip_spaces(parser);
    return string_skip(&parser->at, mark);
}

static Expr *make(Parser *parser, Expr expr) {
    expr.place = parser->place;
    expr.constants = parser->constants;
    return COPY(parser->arena, &expr);
}

static Expr *make_number(Parser *parser, int64_t number) {
    return make(parser, (Expr){EXPR_NUMBER, .number = number});
}

// NULL if either operand is, so that a failure passes up.
static Expr *make_pair(Parser *parser, Expr expr, const Expr *left, const Expr *right) {
    PUSH(parser->arena, &expr.operands, left);
    PUSH(parser->arena, &expr.operands, right);
    return left && right ? make(parser, expr) : NULL;
}

static Expr *make_not(Parser *parser, const Expr *operand) {
    return make_pair(parser, (Expr){EXPR_APPLY, .op = OP_EQUAL}, operand, make_number(parser, 0));
}

static Expr *make_operator(Parser *parser, const Operator *found, const Expr *left, const Expr *right) {
    if (found->op != OP_AND && found->op != OP_OR) {
        Expr *expr =
            make_pair(parser, (Expr){EXPR_APPLY, found->op, .is_swapped = found->swaps}, left, right);
        return found->negates ? make_not(parser, expr) : expr;
    }
    const Expr *truth = make_not(parser, make_not(parser, right));
    Expr choice = {.kind = EXPR_IF};
    PUSH(parser->arena, &choice.operands, left);
    return found->op == OP_AND ? make_pair(parser, choice, truth, make_number(parser, 0))
                               : make_pair(parser, choice, make_number(parser, 1), truth);
}

// The bytes in the unit that comes next, or 1 if none does.
static int64_t take_unit(Parser *parser) {
    skip_spaces(parser);
    const size_t length = word_length(parser->at);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strlen(units[i].name) == length && strncasecmp(parser->at, units[i].name, length) == 0) {
            parser->at += length;
            return units[i].bytes;
        }
    }
    return 1;
}

static bool take_digits(Parser *parser, int64_t base, int64_t *number, int64_t *scale) {
    for (; isxdigit((uint8_t)*parser->at) || *parser->at == '_' || *parser->at == '\''; parser->at++) {
        const int digit = tolower((uint8_t)*parser->at);
        if (!isxdigit(digit))
            continue;
        const int64_t value = isdigit(digit) ? digit - '0' : digit - 'a' + 10;
        if (value >= base)
            break;
        if (__builtin_mul_overflow(*number, base, number) || __builtin_add_overflow(*number, value, number) ||
            (scale && __builtin_mul_overflow(*scale, base, scale)))
            return false;
    }
    return true;
}

static Expr *parse_number(Parser *parser) {
    const bool is_hex = string_skip(&parser->at, "0x") || string_skip(&parser->at, "0X");
    int64_t number = 0;
    int64_t scale = 1;
    if (is_hex && !isxdigit((uint8_t)*parser->at))
        return fail(parser, "0x needs digits after it");
    // It could be octal, or what a comma left of 1,024.
    if (!is_hex && parser->at[0] == '0' && is_digit(parser->at[1]))
        return fail(parser, "a number may not start with 0; write thousands with no separator");
    bool fits = take_digits(parser, is_hex ? 16 : 10, &number, NULL);
    const bool has_fraction = fits && !is_hex && string_skip(&parser->at, ".");
    fits = fits && (!has_fraction || take_digits(parser, 10, &number, &scale));
    parser->at += strspn(parser->at, "uUlL");
    const int64_t unit = take_unit(parser);
    if (!fits || __builtin_mul_overflow(number, unit, &number))
        return fail(parser, "the number does not fit in 64 bits");
    if (number % scale || (scale == 1000 && unit == 1))
        return fail(parser, "it is not a whole number; write thousands with no separator");
    if (word_in(string_slice(parser->arena, parser->at, word_length(parser->at)),
                "K k KB kB kb Kb M MB Mb mb G GB Gb gb"))
        return fail(parser, "that unit could mean 1000 or 1024: write KiB, MiB or GiB");
    return make_number(parser, number / scale);
}

static Expr *parse_binary(Parser *parser, int32_t least_precedence);

// One or more operands, separated by commas.
static Expr *parse_operands(Parser *parser, Expr empty) {
    Expr *expr = make(parser, empty);
    do {
        const Expr *operand = parse_binary(parser, 0);
        if (!operand)
            return NULL;
        PUSH(parser->arena, &expr->operands, operand);
    } while (take(parser, ","));
    return expr;
}

static Expr *closed(Parser *parser, Expr *expr) {
    if (!expr || take(parser, ")"))
        return expr;
    return fail(parser, "a ')' is missing; within {} or [], quote a value that holds a comma");
}

static Expr *parse_call(Parser *parser, const char *name) {
    if (string_equals(name, "sizeof")) {
        take(parser, "$");
        size_t length = strcspn(parser->at, ")");
        while (length && is_space(parser->at[length - 1]))
            length--;
        Expr *expr =
            make(parser, (Expr){EXPR_SIZEOF, .name = string_slice(parser->arena, parser->at, length)});
        parser->at += length;
        return closed(parser, expr);
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!string_equals(name, functions[i].name))
            continue;
        Expr *expr = closed(parser, parse_operands(parser, (Expr){functions[i].kind, .op = functions[i].op}));
        if (expr && (expr->operands.count < functions[i].least_operands ||
                     expr->operands.count > functions[i].most_operands))
            return fail(parser, string_printf(parser->arena, "%s takes %zu arguments", name,
                                              functions[i].least_operands));
        return expr;
    }
    return fail(parser,
                string_printf(parser->arena,
                              "unknown function '%.40s': there are if, min, max, round_up and sizeof", name));
}

// A name may go on as a field's does: device.major, args->rows, shape[1].
static size_t name_length(const char *start) {
    const char *at = start + word_length(start);
    while (at != start) {
        const size_t mark = *at == '.' ? 1 : string_starts_with(at, "->") ? 2 : 0;
        const size_t digits = *at == '[' ? strspn(at + 1, "0123456789") : 0;
        if (mark && word_length(at + mark) && !is_digit(at[mark]))
            at += mark + word_length(at + mark);
        else if (digits && at[digits + 1] == ']')
            at += digits + 2;
        else
            break;
    }
    return (size_t)(at - start);
}

static Expr *parse_word(Parser *parser) {
    take(parser, "$");
    const char *name = string_slice(parser->arena, parser->at, name_length(parser->at));
    if (!*name)
        return fail(parser, *parser->at ? "expected a number or a name" : "it ends too soon");
    if (word_in(name, "KiB MiB GiB"))
        return make_number(parser, take_unit(parser));
    parser->at += strlen(name);
    return take(parser, "(") ? parse_call(parser, name) : make(parser, (Expr){EXPR_NAME, .name = name});
}

static Expr *parse_operand(Parser *parser) {
    if (++parser->nesting > MAX_NESTING)
        return fail(parser, "it is nested more deeply than the limit of 64 levels");
    Expr *expr;
    if (take(parser, "-")) {
        expr = make_pair(parser, (Expr){EXPR_APPLY, OP_SUBTRACT, .is_negation = true}, make_number(parser, 0),
                         parse_operand(parser));
    } else if (take(parser, "+")) {
        expr = parse_operand(parser);
    } else if (take(parser, "!")) {
        expr = make_not(parser, parse_operand(parser));
    } else if (is_digit(*parser->at)) {
        expr = parse_number(parser);
    } else {
        expr = take(parser, "(") ? closed(parser, parse_operands(parser, (Expr){.kind = EXPR_DIMS}))
                                 : parse_word(parser);
        const int64_t unit = take_unit(parser);
        if (unit != 1)
            expr = make_pair(parser, (Expr){EXPR_APPLY, .op = OP_MULTIPLY}, expr, make_number(parser, unit));
    }
    parser->nesting--;
    return expr;
}

static Expr *parse_binary(Parser *parser, int32_t least_precedence) {
    Expr *left = parse_operand(parser);
    while (left) {
        const Operator *found = NULL;
        skip_spaces(parser);
        for (size_t i = 0; *parser->at && !found && i < COUNT_OF(operators); i++)
            found = string_starts_with(parser->at, operators[i].mark) ? &operators[i] : NULL;
        if (!found || found->precedence < least_precedence)
            break;
        take(parser, found->mark);
        left = make_operator(parser, found, left, parse_binary(parser, found->precedence + 1));
    }
    return left;
}

const Expr *expression_parse(Arena *arena, const char *text, Place place, const Map *constants,
                             Error *error) {
    Parser parser = {arena, text, text, place, constants, error, 0};
    if (strlen(text) > MAX_EXPRESSION_BYTES)
        return fail(&parser, "it is longer than the limit of 4096 characters");
    Expr *dims = make(&parser, (Expr){.kind = EXPR_DIMS});
    do {
        const Expr *dim = parse_binary(&parser, 0);
        if (!dim)
            return NULL;
        PUSH(arena, &dims->operands, dim);
    } while (take(&parser, "x") || take(&parser, "X") || take(&parser, "\u00d7") || take(&parser, ","));
    if (*parser.at)
        return fail(&parser, string_printf(arena, "unexpected '%.20s'", parser.at));
    return dims->operands.count == 1 ? dims->operands.items[0] : dims;
}

const Expr *expression_parse_range(Arena *arena, const char *text, Place place, const Map *constants,
                                   Error *error) {
    Parser parser = {arena, text, text, place, constants, error, 0};
    const char *dots = strstr(text, "..");
    if (!dots)
        return expression_parse(arena, text, place, constants, error);
    if (dots == text || !dots[2] || strstr(dots + 1, ".."))
        return fail(&parser, "a range has two ends, as in 1..4096");
    const Expr *low =
        expression_parse(arena, string_slice(arena, text, (size_t)(dots - text)), place, constants, error);
    return low ? make_pair(&parser, (Expr){.kind = EXPR_RANGE}, low,
                           expression_parse(arena, dots + 2, place, constants, error))
               : NULL;
}

bool expression_has_dims(const Expr *expr) {
    if (expr->kind == EXPR_RANGE)
        return expression_has_dims(expr->operands.items[0]) || expression_has_dims(expr->operands.items[1]);
    return expr->kind == EXPR_DIMS && expr->operands.count > 1;
}
