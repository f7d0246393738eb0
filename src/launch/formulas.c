#include "launch/formulas.h"

#include <string.h>

#include "formula/formula_text.h"
#include "util/text.h"

enum { FULL_WIDTH = 2000 };

const char *const figure_names[FIGURE_COUNT] = {
    "when",         "assumed",   "grid.x",    "grid.y",    "grid.z", "block.x",      "block.y",     "block.z",
    "dynamic_smem", "cluster.x", "cluster.y", "cluster.z", "opt_in", "opt_in_least", "opt_in_stage"};

FigureGroup figure_group_of(Figure figure) {
    return figure < FIGURE_BLOCK   ? GROUP_GRID
           : figure < FIGURE_SMEM  ? GROUP_BLOCK
           : figure == FIGURE_SMEM ? GROUP_SMEM
                                   : GROUP_CLUSTER;
}

int64_t *config_figure(LaunchConfig *config, Figure figure) {
    if (figure == FIGURE_SMEM)
        return &config->dynamic_smem;
    return figure < FIGURE_BLOCK  ? &config->grid.axis[figure - FIGURE_GRID]
           : figure < FIGURE_SMEM ? &config->block.axis[figure - FIGURE_BLOCK]
                                  : &config->cluster.axis[figure - FIGURE_CLUSTER];
}

OptIn formulas_opt_in(const Formula figures[FIGURE_COUNT]) {
    return (OptIn){figures[FIGURE_OPT_IN], figures[FIGURE_OPT_IN_LEAST], figures[FIGURE_OPT_IN_STAGE]};
}

void formulas_set_opt_in(Formula figures[FIGURE_COUNT], OptIn opt_in) {
    figures[FIGURE_OPT_IN] = opt_in.most;
    figures[FIGURE_OPT_IN_LEAST] = opt_in.least;
    figures[FIGURE_OPT_IN_STAGE] = opt_in.stage;
}

Goals formulas_reached(const Formula figures[FIGURE_COUNT]) {
    return (Goals){
        {{range_of(1), .formula = figures[FIGURE_WHEN]}, {range_of(1), .formula = figures[FIGURE_ASSUMED]}},
        2};
}

static int64_t number_in(Range range) {
    return range_is_point(range) && range.low >= 0 ? (int64_t)wide_min(range.low, INT64_MAX) : UNKNOWN;
}

bool formulas_settle(Search *search, const Formula figures[FIGURE_COUNT], LaunchConfig *config) {
    const Goals reached = formulas_reached(figures);
    if (!search_narrow(search, &reached))
        return false;
    for (Figure figure = FIGURE_GRID; figure < FIGURE_OPT_IN; figure++)
        *config_figure(config, figure) = number_in(search->values[figures[figure]]);
    const Range opt_in = search->values[figures[FIGURE_OPT_IN]];
    // A negative amount is refused, and so is as good as none.
    config->opt_in = opt_in.high >= 0;
    config->opt_in_bytes = opt_in.high < OPT_IN_ENOUGH ? number_in(opt_in) : UNKNOWN;
    return true;
}

void formulas_of_launch(Pool *pool, const Launch *launch, Formula figures[FIGURE_COUNT]) {
    LaunchConfig config = launch->config;
    figures[FIGURE_WHEN] = figures[FIGURE_ASSUMED] = FORMULA_ONE;
    for (Figure figure = FIGURE_GRID; figure < FIGURE_OPT_IN; figure++) {
        const int64_t number = *config_figure(&config, figure);
        figures[figure] = number == UNKNOWN
                              ? formula_lost(pool, (IntType){32, SIGN_UNSIGNED}, 0,
                                             launch_why_unknown(launch, figure_group_of(figure)))
                              : formula_number(pool, number);
    }
    const int64_t amount = !config.opt_in                   ? OPT_IN_NONE
                           : config.opt_in_bytes == UNKNOWN ? OPT_IN_ENOUGH
                                                            : config.opt_in_bytes;
    formulas_set_opt_in(figures, opt_in_of_amount(pool, formula_number(pool, amount)));
}

void formulas_of_config(Pool *pool, LaunchConfig config, Formula figures[FIGURE_COUNT]) {
    formulas_of_launch(pool, &(Launch){ORIGIN_SOURCE, .config = config}, figures);
}

static bool terms_equal(const Term *a, const Term *b) {
    return a->op == b->op && a->range.low == b->range.low && a->range.high == b->range.high &&
           a->tag == b->tag && a->traits == b->traits &&
           memcmp(a->operands, b->operands, sizeof a->operands) == 0 && string_equals(a->name, b->name);
}

Formulas formulas_copy(Arena *arena, Pool *pool, const Formulas *formulas) {
    Copier copier = {pool, &formulas->terms, .done.arena = pool->arena};
    Formulas copy = {.is_tested_unseen = formulas->is_tested_unseen};
    for (size_t i = 0; i < FIGURE_COUNT; i++)
        copy.figures[i] = formula_copy(&copier, formulas->figures[i]);
    copy.doubts = doubts_copy(arena, &copier, formulas->doubts);
    for (size_t i = 0; i < formulas->locals.count; i++) {
        const NamedTerm local = formulas->locals.items[i];
        PUSH(arena, &copy.locals, (NamedTerm){local.name, formula_copy(&copier, local.formula)});
    }
    return copy;
}

bool formulas_equal(const Formulas *a, const Formulas *b) {
    if (!a || !b || a == b)
        return a == b;
    bool is_equal = a->terms.count == b->terms.count && a->locals.count == b->locals.count &&
                    a->is_tested_unseen == b->is_tested_unseen && doubts_equal(a->doubts, b->doubts) &&
                    memcmp(a->figures, b->figures, sizeof a->figures) == 0;
    for (size_t i = 0; is_equal && i < a->terms.count; i++)
        is_equal = terms_equal(&a->terms.items[i], &b->terms.items[i]);
    for (size_t i = 0; is_equal && i < a->locals.count; i++)
        is_equal = a->locals.items[i].formula == b->locals.items[i].formula &&
                   string_equals(a->locals.items[i].name, b->locals.items[i].name);
    return is_equal;
}

const char *formulas_text(Arena *arena, const Formulas *formulas) {
    Text text = {.arena = arena};
    for (size_t i = 0; formulas && i < FIGURE_COUNT; i++) {
        const char *own = formula_text(arena, &formulas->terms, formulas->figures[i], FULL_WIDTH);
        if (formulas->terms.items[formulas->figures[i]].op != OP_NUMBER)
            text_printf(&text, "  %s = %s\n", figure_names[i], own ? own : "(too long to show)");
    }
    return text_string(&text);
}
