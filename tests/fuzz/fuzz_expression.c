// An expression on the first line; the constant C on the second, and what T captured on the third.
#include "fuzz.h"
#include "manifest/evaluate.h"

static void evaluate_every_way(const Expr *expr, Environment *environment, const char *captured) {
    Capture items[] = {{"T", captured}, {"N", "32"}, {"U", NULL}};
    const Captures captures = {items, COUNT_OF(items), COUNT_OF(items)};
    Scope scope;
    Error error;
    Dim3 dims;
    int64_t number;
    scope_start(&scope, environment, &captures, 256, &error);
    evaluate_names(&scope, expr);
    scope_start(&scope, environment, &captures, 256, &error);
    if (evaluate_dims(&scope, expr, "block", &dims))
        assert(dims.axis[0] >= UNKNOWN && dims.axis[1] >= UNKNOWN && dims.axis[2] >= UNKNOWN);
    scope_start(&scope, environment, &captures, 0, &error);
    if (evaluate_number(&scope, expr, "dynamic_smem", &number))
        assert(number >= UNKNOWN);
    assert(scope.depth == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const Strings lines = string_split(arena, string_slice(arena, (const char *)data, size), "\n");
    Environment environment = {.constants.arena = arena};
    Error error;
    const Expr *expr = lines.count ? expression_parse(arena, lines.items[0], (Place){0}, NULL, &error) : NULL;
    const Expr *constant =
        lines.count > 1 ? expression_parse(arena, lines.items[1], (Place){0}, NULL, &error) : NULL;
    if (constant)
        MAP_OBTAIN(&environment.constants, "C", Constant)->expr = constant;
    if (expr)
        evaluate_every_way(expr, &environment, lines.count > 2 ? lines.items[2] : "float");
    arena_free(arena);
    return 0;
}
