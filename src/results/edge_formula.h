// What a launch's formulas tell of one of its ceilings or floors. `of` is the input or the formula that it is
// on.
#pragma once
#include "launch/formulas.h"
#include "results/results.h"

// The figures that it limits, as in "grid.y = (rows + 7) / 8". NULL if none can be shown.
const char *edge_formula(Arena *arena, const Launch *launch, const char *of, RuleId rule);
// An input takes the name of the first variable that holds it, which its function's callers never see. This
// gives where each came from, as in "rows is x.size(0)", or NULL.
const char *edge_callers_names(Arena *arena, const Launch *launch, const char *of);
// Whether the text has the name, as a whole word.
bool formula_text_mentions(const char *text, const char *name);
// Whether the launch has an input or a local that the text mentions.
bool launch_has_name_in(const Launch *launch, const char *text);
// The figure in the source's own words. NULL if it is too long to show.
const char *figure_text(Arena *arena, const Formulas *formulas, Figure figure);
