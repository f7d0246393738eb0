#include "report/formula_wording.h"

#include <inttypes.h>

#include "report/edge_wording.h"
#include "report/launch_wording.h"
#include "report/loss_wording.h"
#include "report/outcome_wording.h"
#include "util/text.h"

#define SAY(...) string_printf(arena, __VA_ARGS__)

static const char *joint(size_t index, size_t count) {
    return index + 1 < count ? ", " : " and ";
}

static const char *values_text(Arena *arena, const Witness *witness, size_t first, size_t end) {
    Text text = {.arena = arena};
    for (size_t i = first; i < end; i++) {
        const InputValue *input = &witness->values.items[i];
        text_add_item(
            &text, joint(i, end),
            SAY("%s is %s", string_quotable(arena, input->name),
                input->value < 0 ? SAY("%" PRId64, input->value) : number_grouped(arena, input->value)));
    }
    return text_string(&text);
}

const char *wording_of_witness(Arena *arena, const Witness *witness) {
    const char *values = values_text(arena, witness, 0, witness->of_figure);
    return !*values ? "" : witness->holds_onward ? SAY(" once %s or more", values) : SAY(" when %s", values);
}

const char *wording_of_choice(Arena *arena, const Witness *witness) {
    const char *values = values_text(arena, witness, witness->of_figure, witness->of_choice);
    return *values ? SAY("the launch is made when %s", values) : "";
}

const char *wording_of_cap(Arena *arena, const Witness *witness) {
    const InputValue *input = witness->values.items;
    return witness->fits_below
               ? SAY("keep %s at most %" PRId64, string_quotable(arena, input->name), input->value - 1)
               : "";
}

static const char *figure_phrase(Arena *arena, const char *figure) {
    const char *axis = strchr(figure, '.');
    return axis ? SAY("the %.*s's %s", (int)(axis - figure), figure, axis + 1)
           : string_equals(figure, "dynamic_smem") ? "the dynamic shared memory"
                                                   : SAY("the %s", figure);
}

const char *wording_of_failure(Arena *arena, const Details *details) {
    const Witness *witness = &details->launch->witness;
    const Attempt attempt = {details->gpu, details->kernel->needs, *details->at_witness};
    const char *figure = figure_phrase(arena, witness->figure);
    const char *formula =
        witness->formula
            ? SAY("%s is %s", figure, string_printable(arena, witness->formula))
            : SAY("%s depends on %s", figure, witness->of_figure == 1 ? "that input" : "those inputs");
    switch (details->problem.cause) {
    case CAUSE_BLOCK_REGISTERS:
        return SAY("%s, and at %" PRId64 " registers it may have %" PRId64 " threads", formula,
                   attempt.needs.registers, details->kernel->max_threads);
    case CAUSE_LAUNCH_BOUNDS:
        return SAY("%s, and the kernel has __launch_bounds__(%" PRId64 ")", formula, details->problem.limit);
    case CAUSE_BLOCK_THREADS:
        return SAY("%s, and it may have %" PRId64 " threads", formula, details->problem.limit);
    case CAUSE_BLOCK_AXIS:
    case CAUSE_GRID_AXIS:
        return SAY("%s, and the most is %s", formula, number_grouped(arena, details->problem.limit));
    case CAUSE_BLOCK_ZERO:
    case CAUSE_GRID_ZERO:
        return SAY("%s, and it must be at least 1", formula);
    default:
        return SAY("%s: %s", formula, wording_of_problem(arena, &attempt, details->problem));
    }
}

const char *wording_of_open_block(Arena *arena, const LaunchResult *result) {
    Text text = {.arena = arena};
    for (size_t i = 0; result && i < result->ceilings.count; i++)
        if (figure_group_of_rule(result->ceilings.items[i].rule) == GROUP_BLOCK)
            text_add_item(&text, " and ", wording_of_ceiling(arena, result->ceilings.items[i]));
    return text.length ? SAY("the block fits while %s", text_string(&text)) : "";
}

const char *wording_of_unbound(Arena *arena, const LaunchResult *result) {
    Text text = {.arena = arena};
    for (size_t i = 0; result && i < result->unbound.count; i++)
        text_add_item(&text, joint(i, result->unbound.count),
                      string_quotable(arena, result->unbound.items[i]));
    return text.length ? SAY("state %s under 'inputs' in nvcc-guard.yaml", text_string(&text)) : "";
}

const char *wording_of_unproved(Arena *arena, const LaunchResult *result) {
    uint32_t unknown = result->unproved;
    for (size_t i = 0; i < result->ceilings.count; i++)
        unknown &= ~(1U << figure_group_of_rule(result->ceilings.items[i].rule));
    return unknown && !result->launch.loss ? SAY("%s could not be proved", wording_of_figures(arena, unknown))
                                           : "";
}

const char *wording_of_unknown_kernel(Arena *arena, const Details *details) {
    const char *kernel =
        details->name ? SAY("'%s'", short_name(&(ShortNames){.arena = arena}, details->name, QUOTED_WIDTH))
                      : "any kernel";
    return details->problem.cause
               ? SAY("it could fail for %s: %s", kernel, cause_words[details->problem.cause].reason)
               : SAY("it is not proved for %s", kernel);
}
