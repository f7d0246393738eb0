#include "manifest/entry.h"

#include <fnmatch.h>

#include "launch/formulas.h"
#include "manifest/inputs.h"
#include "util/path.h"
#include "util/text.h"

const char *const budget_keys[BUDGET_COUNT] = {"max_registers", "max_static_smem", "max_stack",
                                               "max_spill_bytes"};

// A path that starts with ./ or ../ is the manifest's own way to one file.
static bool field_file(Reader *reader, const Node *value, void *file) {
    const char **path = file;
    if (!field_text(reader, value, file))
        return false;
    if (string_starts_with(*path, "./") || string_starts_with(*path, "../"))
        *path = path_absolute(reader->arena, path_join(reader->arena, reader->folder, *path));
    return true;
}

static const Field launch_fields[] = {
    {"block", field_expression, .offset = offsetof(EntryLaunch, figures[GROUP_BLOCK])},
    {"grid", field_expression, .offset = offsetof(EntryLaunch, figures[GROUP_GRID])},
    {"cluster", field_expression, .offset = offsetof(EntryLaunch, figures[GROUP_CLUSTER])},
    {"dynamic_smem", field_expression, .offset = offsetof(EntryLaunch, figures[GROUP_SMEM])},
    {"opt_in", field_flag, .offset = offsetof(EntryLaunch, launch.config.opt_in)},
    {"non_portable_cluster", field_flag, .offset = offsetof(EntryLaunch, launch.config.non_portable_cluster)},
    {"cooperative", field_flag, .offset = offsetof(EntryLaunch, launch.config.cooperative)},
    {"label", field_text, .offset = offsetof(EntryLaunch, launch.label)},
    {"only", field_only, .offset = offsetof(EntryLaunch, only)},
    {0},
};

static const Field entry_fields[] = {
    {"name", field_pattern, .offset = offsetof(Entry, name)},
    {"file", field_file, .offset = offsetof(Entry, file)},
    {"optional", field_flag, .offset = offsetof(Entry, optional)},
    {"only", field_only, .offset = offsetof(Entry, only)},
    {.key = "launches"},
    {"inputs", field_inputs, .offset = offsetof(Entry, inputs)},
    {"max_registers", field_expression, .offset = offsetof(Entry, budgets[BUDGET_REGISTERS])},
    {"max_static_smem", field_expression, .offset = offsetof(Entry, budgets[BUDGET_STATIC_SMEM])},
    {"max_stack", field_expression, .offset = offsetof(Entry, budgets[BUDGET_STACK])},
    {"max_spill_bytes", field_expression, .offset = offsetof(Entry, budgets[BUDGET_SPILL_BYTES])},
    {"min_occupancy", field_percentage, .offset = offsetof(Entry, min_occupancy)},
    {0},
};

typedef struct {
    Entry entry;
    EntryLaunch defaults;
} Draft;

// A launch's keys add to those of its entry.
static void note_keys(EntryLaunch *written, const Node *map) {
    StatedKeys *states = &written->launch.states;
    for (FigureGroup group = 0; group < GROUP_COUNT; group++)
        states->groups |= written->figures[group] ? 1U << group : 0;
    states->opt_in |= node_get(map, "opt_in") != NULL;
    states->non_portable_cluster |= node_get(map, "non_portable_cluster") != NULL;
    states->cooperative |= node_get(map, "cooperative") != NULL;
    written->launch.place = map->place;
}

static bool read_launch(Reader *reader, const Node *value, void *draft_pointer) {
    Draft *draft = draft_pointer;
    EntryLaunch written = draft->defaults;
    if (!fields_read(reader, value, "a launch", &(FieldSet){launch_fields, &written, NULL}))
        return false;
    note_keys(&written, value);
    PUSH(reader->arena, &draft->entry.launches, written);
    return true;
}

bool entry_read(Reader *reader, const Node *value, void *unused) {
    (void)unused;
    Draft draft = {.entry.place = value->place,
                   .defaults.launch = {ORIGIN_MANIFEST, .config = launch_config_default()}};
    const Launch *own = &draft.defaults.launch;
    const FieldSet launch_keys = {launch_fields, &draft.defaults, NULL};
    if (value->kind == NODE_MAP && value->keys.count && !node_get(value, "name") &&
        value->items.items[0]->kind == NODE_MAP)
        return FAIL_AT(reader->error, value->place, "'kernels' is a list of entries: write '- name: %.80s'",
                       value->keys.items[0]->text);
    if (!fields_read(reader, value, "a kernel's entry",
                     &(FieldSet){entry_fields, &draft.entry, &launch_keys}))
        return false;
    if (!draft.entry.name.typed)
        return FAIL_AT(reader->error, value->place, "this entry has no 'name'");
    note_keys(&draft.defaults, value);
    const Node *launches = node_get(value, "launches");
    if (launches && !fields_read_each(reader, launches, read_launch, &draft))
        return false;
    // An entry may hold budgets or inputs alone.
    if (!draft.entry.launches.count && (own->states.groups || own->config.cooperative))
        PUSH(reader->arena, &draft.entry.launches, draft.defaults);
    if (!draft.entry.launches.count && (own->config.opt_in || own->config.non_portable_cluster))
        draft.entry.attributes = COPY(reader->arena, own);
    PUSH(reader->arena, &reader->manifest->entries, draft.entry);
    return true;
}

bool only_admits(const Only *only, uint32_t arch) {
    for (size_t i = 0; i < only->count; i++)
        if (arch >= only->items[i].lowest && arch <= only->items[i].highest)
            return true;
    return !only->count;
}

bool entry_admits_file(const Entry *entry, const char *source_path) {
    if (fnmatch(entry->file, source_path, 0) == 0)
        return true;
    for (const char *slash = source_path; (slash = strchr(slash, '/')); slash++)
        if (fnmatch(entry->file, slash + 1, 0) == 0)
            return true;
    return false;
}

// In the order of evaluation, which is also that of the combinations.
static const struct {
    const char *key;
    Figure first;
    size_t axes;
} figure_keys[GROUP_COUNT] = {{"block", FIGURE_BLOCK, AXES},
                              {"grid", FIGURE_GRID, AXES},
                              {"cluster", FIGURE_CLUSTER, AXES},
                              {"dynamic_smem", FIGURE_SMEM, 1}};

static bool evaluate_launch(Arena *arena, const EntryLaunch *written, Scope *scope, Launch *launch) {
    Formula figures[FIGURE_COUNT] = {0};
    for (size_t i = 0; i < GROUP_COUNT; i++) {
        const Figure first = figure_keys[i].first;
        const Expr *expr = written->figures[figure_group_of(first)];
        if (expr && !evaluate_figures(scope, expr, figure_keys[i].key, figure_keys[i].axes,
                                      config_figure(&launch->config, first), &figures[first]))
            return false;
    }
    launch->states.lacks_launch_bounds = scope->lacks_launch_bounds;
    if (!scope->pool)
        return true;
    Formulas *formulas = NEW(arena, Formulas, 1);
    formulas_of_launch(scope->pool, launch, formulas->figures);
    for (size_t i = 0; i < FIGURE_COUNT; i++)
        formulas->figures[i] = figures[i] ? figures[i] : formulas->figures[i];
    formulas->terms = formula_keep_terms(arena, scope->pool);
    launch->formulas = formulas;
    return true;
}

bool launch_expand(Arena *arena, const EntryLaunch *written, Scope *scope, Launches *launches) {
    size_t combinations = 0;
    bool ok;
    do {
        if (++combinations > MAX_COMBINATIONS)
            return FAIL_AT(scope->error, written->launch.place,
                           "this launch has more than the limit of %d combinations of one_of",
                           MAX_COMBINATIONS);
        Pool pool = written->uses_formulas ? pool_new(arena_new()) : (Pool){0};
        scope->pool = pool.arena ? &pool : NULL;
        PUSH(arena, launches, written->launch);
        ok = evaluate_launch(arena, written, scope, LAST(launches));
        scope->pool = NULL;
        if (pool.arena)
            arena_free(pool.arena);
    } while (ok && scope_next_combination(scope));
    return ok;
}

static bool check_launch(Arena *arena, const Entry *entry, EntryLaunch *written, Environment *environment,
                         Error *error) {
    Scope scope;
    scope_start(&scope, environment, &entry->name.captures, UNKNOWN, error);
    for (size_t i = 0; i < GROUP_COUNT; i++) {
        const Expr *expr = written->figures[figure_group_of(figure_keys[i].first)];
        if (expr && !evaluate_names(&scope, expr))
            return false;
    }
    written->uses_formulas = scope.uses_formulas;
    scope_next_combination(&scope);
    return launch_expand(arena, written, &scope, &(Launches){0}) &&
           evaluate_is_in_budget(environment, entry->place, error);
}

bool entry_check(Arena *arena, Entry *entry, Environment *environment, Error *error) {
    for (size_t i = 0; i < entry->launches.count; i++)
        if (!check_launch(arena, entry, &entry->launches.items[i], environment, error))
            return false;
    for (size_t i = 0; i < BUDGET_COUNT; i++) {
        Scope scope;
        int64_t limit;
        if (!entry->budgets[i])
            continue;
        scope_start(&scope, environment, &entry->name.captures, UNKNOWN, error);
        if (!evaluate_names(&scope, entry->budgets[i]))
            return false;
        scope_start(&scope, environment, &entry->name.captures, UNKNOWN, error);
        if (!evaluate_number(&scope, entry->budgets[i], budget_keys[i], &limit))
            return false;
        if (scope_next_combination(&scope))
            return FAIL_AT(error, entry->budgets[i]->place, "'%s' takes one number, not alternatives",
                           budget_keys[i]);
    }
    return true;
}
