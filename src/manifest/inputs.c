#include "manifest/inputs.h"

#include "formula/facts.h"
#include "util/text.h"

enum { MAX_INTERVALS = 256, MAX_CHAIN = 16 };

typedef struct {
    const Manifest *manifest;
    Map own;                // a name -> the entry's StatedInput
    const Domain **domains; // by input, with unknown captures
    uint8_t *heights;       // by input: the longest chain from it, 0 before it is seen, or IN_PROGRESS
    Error *error;
} Chains;

enum { IN_PROGRESS = UINT8_MAX };

static bool read_values(Reader *reader, const Node *value, void *expr) {
    const Node *list = value->keys.count == 1 ? node_get(value, "one_of") : NULL;
    if (list && list->kind == NODE_LIST)
        return fields_read_operands(reader, list, EXPR_ONE_OF, read_values, expr);
    return fields_expect(reader, value, NODE_TEXT, "a value, a range such as 1..4096, or {one_of: [...]}") &&
           (*(const Expr **)expr = expression_parse_range(reader->arena, value->text, value->place,
                                                          reader->constants, reader->error));
}

bool field_inputs(Reader *reader, const Node *value, void *inputs) {
    Manifest *manifest = reader->manifest;
    if (value->kind != NODE_EMPTY &&
        !fields_expect(reader, value, NODE_MAP, "a mapping, such as {rows: 1..4096}"))
        return false;
    for (size_t i = 0; i < value->keys.count; i++) {
        const Node *name = value->keys.items[i];
        const bool is_cut =
            name->in_flow && value->items.items[i]->kind == NODE_EMPTY && name->text[word_length(name->text)];
        if (!*name->text || is_digit(*name->text) || is_cut || word_in(name->text, "runtime launch_bounds") ||
            fact_find(name->text))
            return FAIL_AT(reader->error, name->place, "'%.80s' cannot name an input%s", name->text,
                           is_cut ? "; if it is the rest of a value that a comma cut, quote the value" : "");
        StatedInput *input = NEW(reader->arena, StatedInput, 1);
        *input = (StatedInput){{name->text, name->place}, .number = manifest->inputs.count};
        reader->key = name->text;
        if (!read_values(reader, value->items.items[i], &input->expr))
            return false;
        map_add(&manifest->environment.input_names, name->text);
        PUSH(reader->arena, &manifest->inputs, input);
        PUSH(reader->arena, (StatedInputs *)inputs, input);
    }
    return true;
}

const Domain *input_domain(Arena *arena, const StatedInput *input, Scope *scope) {
    Pool pool = pool_new(arena_new());
    Domain *domain = NEW(arena, Domain, 1);
    *domain = (Domain){input->name.text, input->name.place, .number = input->number};
    bool ok;
    scope->pool = &pool;
    do {
        PUSH(arena, &domain->intervals, (Interval){0});
        ok = domain->intervals.count <= MAX_INTERVALS
                 ? evaluate_interval(scope, input->expr, input->name.text, LAST(&domain->intervals))
                 : FAIL_AT(scope->error, input->name.place,
                           "this input has more than the limit of %d alternatives", MAX_INTERVALS);
    } while (ok && scope_next_combination(scope));
    domain->terms = formula_keep_terms(arena, &pool);
    scope->pool = NULL;
    arena_free(pool.arena);
    return ok ? domain : NULL;
}

static bool follow_chain(Chains *chains, const StatedInput *input, size_t length) {
    uint8_t *height = &chains->heights[input->number];
    const Terms *terms = &chains->domains[input->number]->terms;
    if (*height == IN_PROGRESS)
        return FAIL_AT(chains->error, input->name.place, "the input '%.80s' depends on itself",
                       input->name.text);
    if (length + *height > MAX_CHAIN)
        return FAIL_AT(chains->error, input->name.place,
                       "inputs depend on each other more deeply than the limit of %d levels", MAX_CHAIN);
    if (*height)
        return true;
    uint8_t longest = 0;
    *height = IN_PROGRESS;
    for (size_t i = 0; i < terms->count; i++) {
        const char *name = terms->items[i].name;
        const StatedInput *next = name ? map_get(&chains->own, name) : NULL;
        next = next || !name ? next : map_get(&chains->manifest->top_inputs, name);
        if (next && !follow_chain(chains, next, length + 1))
            return false;
        longest = next && chains->heights[next->number] > longest ? chains->heights[next->number] : longest;
    }
    *height = longest + 1;
    return true;
}

static bool check_input(Arena *arena, Manifest *manifest, Chains *chains, const StatedInput *input,
                        const Captures *captures) {
    Scope scope;
    scope_start(&scope, &manifest->environment, captures ? captures : &(Captures){0}, UNKNOWN, chains->error);
    if (!evaluate_names(&scope, input->expr))
        return false;
    if (scope.lacks_launch_bounds && !captures)
        return FAIL_AT(chains->error, input->name.place, "only an entry's own inputs may use launch_bounds");
    scope_next_combination(&scope);
    const Domain *domain = chains->domains[input->number] = input_domain(arena, input, &scope);
    if (map_get(&manifest->top_inputs, input->name.text) == input)
        *map_slot(&manifest->top_domains, input->name.text) = (void *)domain;
    return domain && evaluate_is_in_budget(&manifest->environment, input->name.place, chains->error);
}

static bool check_entry(Arena *arena, Manifest *manifest, Chains *chains, const Entry *entry) {
    chains->own = (Map){.arena = arena};
    for (size_t i = 0; i < entry->inputs.count; i++) {
        *map_slot(&chains->own, entry->inputs.items[i]->name.text) = entry->inputs.items[i];
        if (!check_input(arena, manifest, chains, entry->inputs.items[i], &entry->name.captures))
            return false;
    }
    // A chain may run through the top's inputs and back to the entry's.
    if (entry->inputs.count)
        memset(chains->heights, 0, manifest->inputs.count);
    for (size_t i = 0; i < entry->inputs.count; i++)
        if (!follow_chain(chains, entry->inputs.items[i], 0))
            return false;
    return true;
}

bool inputs_check(Arena *arena, Manifest *manifest, Error *error) {
    const StatedInputs *all = &manifest->inputs;
    Chains chains = {manifest, .domains = (const Domain **)arena_alloc(arena, all->count, sizeof(void *)),
                     NEW(arena, uint8_t, all->count), error};
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->is_top && !check_input(arena, manifest, &chains, all->items[i], NULL))
            return false;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->is_top && !follow_chain(&chains, all->items[i], 0))
            return false;
    for (size_t i = 0; i < manifest->entries.count; i++)
        if (!check_entry(arena, manifest, &chains, &manifest->entries.items[i]))
            return false;
    return true;
}
