#include "manifest/inputs.h"

#include "formula/facts.h"
#include "manifest/range_hint.h"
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

static bool fail_with_hint(Reader *reader, Place place, const char *text, const char *hint) {
    return FAIL_AT(reader->error, place, "cannot read '%.100s' as the input '%.80s': write %s", text,
                   reader->key, hint);
}

// Dimensions, and an input that names itself, are refused later if there is no hint for them.
static bool read_text(Reader *reader, const Node *value, const Expr **expr) {
    Arena *arena = reader->arena;
    *expr = expression_parse_range(arena, value->text, value->place, reader->constants, reader->error);
    if (*expr && !expression_has_dims(*expr) && !range_hint_is_comparison(arena, reader->key, value->text))
        return true;
    const char *hint = range_hint_for_text(arena, reader->key, value->text);
    return hint ? fail_with_hint(reader, value->place, value->text, hint) : *expr != NULL;
}

// Within {} or [] a comma ends a value, so 1..4,096 arrives as 1..4 and then 096. Gives the value as it was
// typed, or NULL if the nodes do not start with such a rest.
static const char *rejoined(Arena *arena, const Node *value, const Node *const *rest, size_t count) {
    Text text = {.arena = arena};
    text_add(&text, value->text);
    size_t i = 0;
    for (; i < count && rest[i]->in_flow && is_digit(*rest[i]->text) &&
           rest[i]->place.line == value->place.line &&
           rest[i]->place.column == value->place.column + text.length + 1;
         i++)
        text_printf(&text, ",%s", rest[i]->text);
    return i && value->in_flow ? text_string(&text) : NULL;
}

// Fails if a comma has cut the value, and it is plain what was meant.
static bool expect_whole(Reader *reader, const Node *value, const Node *const *rest, size_t count) {
    const char *typed = rejoined(reader->arena, value, rest, count);
    const char *hint = typed ? range_hint_for_text(reader->arena, reader->key, typed) : NULL;
    return !hint || fail_with_hint(reader, value->place, typed, hint);
}

static bool read_values(Reader *reader, const Node *value, void *expr) {
    const Node *list = value->keys.count == 1 ? node_get(value, "one_of") : NULL;
    if (list && list->kind == NODE_LIST) {
        // [64,128] is two values, and only a leading 0 shows that one was cut.
        const Node *const *items = list->items.items;
        for (size_t i = 1; i < list->items.count; i++) {
            if (items[i]->text[0] != '0' || !is_digit(items[i]->text[1]))
                continue;
            if (!expect_whole(reader, items[i - 1], items + i, list->items.count - i))
                return false;
            break;
        }
        return fields_read_operands(reader, list, EXPR_ONE_OF, read_values, expr);
    }
    if (fields_expect(reader, value, NODE_TEXT, "a value, a range such as 1..4096, or {one_of: [...]}"))
        return read_text(reader, value, expr);
    const char *hint = range_hint_for_node(reader->arena, reader->key, value);
    return hint && FAIL_AT(reader->error, value->place, "the input '%.80s' cannot be a %s: write %s",
                           reader->key, value->kind == NODE_LIST ? "list" : "mapping of these keys", hint);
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
        if (!expect_whole(reader, value->items.items[i], value->keys.items + i + 1,
                          value->keys.count - i - 1) ||
            !read_values(reader, value->items.items[i], &input->expr))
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
