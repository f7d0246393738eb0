#include "check/other_attributes.h"

#include "launch/formulas.h"
#include "util/text.h"

// The size that needs no opt-in, on every architecture with clusters.
enum { PORTABLE_CLUSTER = 8 };

// A launch whose formulas are being changed.
typedef struct {
    Arena *arena;
    Launch launch;
    Pool pool;
    Formulas formulas;
} Edit;

static void edit_begin(Edit *edit, Arena *arena, Launch launch) {
    *edit = (Edit){arena, launch, .pool = pool_new(arena_new())};
    if (launch.formulas)
        edit->formulas = formulas_copy(arena, &edit->pool, launch.formulas);
    else
        formulas_of_launch(&edit->pool, &launch, edit->formulas.figures);
}

static Launch edit_end(Edit *edit) {
    Launch launch = edit->launch;
    edit->formulas.terms = formula_keep_terms(edit->arena, &edit->pool);
    arena_free(edit->pool.arena);
    launch.formulas = COPY(edit->arena, &edit->formulas);
    return edit->formulas.terms.count <= MAX_FORMULA_TERMS
               ? launch
               : launch_lost(edit->arena, launch.symbol, (Loss){LOSS_TOO_LARGE, .place = launch.place});
}

static Formula lost_attribute(Edit *edit, const char *attribute) {
    const Loss loss = {LOSS_OTHER_FILE, edit->launch.place, attribute};
    return formula_lost(&edit->pool, (IntType){32, SIGN_SIGNED}, 0, COPY(edit->arena, &loss));
}

static bool needs_larger_cluster(const Launch *launch, const Needs *needs) {
    const int64_t cluster = dim3_volume(launch->config.cluster);
    return !launch->config.non_portable_cluster &&
           (cluster == UNKNOWN || figure_max(cluster, dim3_volume(needs->cluster_dims)) > PORTABLE_CLUSTER);
}

// A header's code is in each source that includes it, so the records at a line of the launch's own source are
// no other file's, and equal records of several files count once.
static Launches records_of_others(Arena *scratch, Launches records, const char *source) {
    Map own_lines = {.arena = scratch};
    Map latest = {.arena = scratch};
    Launches others = {0};
    for (size_t i = 0; source && i < records.count; i++)
        if (string_equals(records.items[i].source, source))
            map_add(&own_lines, place_line_key(scratch, NULL, records.items[i].place));
    for (size_t i = 0; i < records.count; i++) {
        Launch *record = &records.items[i];
        const char *key = place_line_key(scratch, NULL, record->place);
        void **earlier = map_slot(&latest, key);
        if (!map_get(&own_lines, key) && !(*earlier && launches_equal(*earlier, record)))
            PUSH(scratch, &others, *record);
        *earlier = record;
    }
    return others;
}

// An opt-in on the way to the launch is the last one, whatever came before it.
static void add_opt_in(Edit *edit, const Launch *record) {
    Pool *pool = &edit->pool;
    Formula *figures = edit->formulas.figures;
    const Formulas other = formulas_copy(pool->arena, pool, record->formulas);
    const OptIn own = opt_in_if_granted(pool, formulas_opt_in(figures));
    const Formula is_made = formula_apply(pool, OP_EQUAL, own.stage, formula_number(pool, OPT_IN_MADE));
    formulas_set_opt_in(
        figures,
        opt_in_if(pool, is_made, own,
                  opt_in_either(pool, own, opt_in_if_granted(pool, formulas_opt_in(other.figures)))));
}

Launch launch_with_other_attributes(Arena *arena, Launch launch, const Needs *needs, Launches records) {
    if (launch.loss || !records.count)
        return launch;
    Edit edit;
    bool is_changed = false;
    edit_begin(&edit, arena, launch);
    const Launches others = records_of_others(edit.pool.arena, records, launch.source);
    for (size_t i = 0; i < others.count; i++) {
        const Launch *record = &others.items[i];
        const bool opts_in = launch.config.dynamic_smem && record->config.opt_in && record->formulas;
        const bool sets_cluster = !dim3_equals(record->config.cluster, DIM3_NONE);
        edit.launch.config.non_portable_cluster |=
            record->config.non_portable_cluster && needs_larger_cluster(&launch, needs);
        if (opts_in)
            add_opt_in(&edit, record);
        if (sets_cluster)
            edit.formulas.figures[FIGURE_CLUSTER] = lost_attribute(&edit, "cluster");
        is_changed |= opts_in || sets_cluster;
    }
    if (is_changed)
        return edit_end(&edit);
    arena_free(edit.pool.arena);
    return edit.launch;
}

Launch launch_with_unknown_attributes(Arena *arena, Launch launch, const Needs *needs) {
    const bool needs_cluster = needs_larger_cluster(&launch, needs);
    if (launch.loss || (!launch.config.dynamic_smem && !needs_cluster))
        return launch;
    Edit edit;
    edit_begin(&edit, arena, launch);
    Pool *pool = &edit.pool;
    Formula *figures = edit.formulas.figures;
    const Formula opt_in = figures[FIGURE_OPT_IN];
    if (formula_is_number(pool, opt_in) || formula_term(pool, opt_in)->op == OP_IF) {
        const Formula is_none = formula_apply(pool, OP_LESS, opt_in, FORMULA_ZERO);
        const Formula allowed = formula_if(pool, is_none, opt_in_default(pool), opt_in);
        const Formula needs_more = formula_apply(pool, OP_LESS, allowed, figures[FIGURE_SMEM]);
        const OptIn unknown = opt_in_unknown(pool, lost_attribute(&edit, "opt_in"));
        formulas_set_opt_in(figures, opt_in_if(pool, needs_more, unknown, formulas_opt_in(figures)));
    }
    if (needs_cluster) {
        figures[FIGURE_CLUSTER] = lost_attribute(&edit, "non_portable_cluster");
        edit.launch.config.non_portable_cluster = true;
    }
    return edit_end(&edit);
}
