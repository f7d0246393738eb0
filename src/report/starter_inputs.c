#include "report/starter.h"

#include <string.h>

#include "kernel/name.h"
#include "report/edge_wording.h"
#include "report/outcome_wording.h"
#include "results/edge_formula.h"

enum { NAME_WIDTH = 40 };

typedef struct {
    const char *name;
    const Ceiling *ceiling; // the lowest that is on it alone, else the lowest on a formula of it
    const Floor *floor;     // the highest that is on it or on a formula of it
    const char *kernel;     // that has the ceiling or else the floor, or that is unchecked without it
    bool is_needed;         // it has no ceiling, and a launch is unchecked without it
} OpenInput;

typedef struct {
    Arena *arena;
    Map by_name;
    LIST(OpenInput *) all;
} OpenInputs;

static bool is_tighter(const OpenInput *input, const Ceiling *ceiling) {
    const bool is_own = string_equals(ceiling->of, input->name);
    if (!input->ceiling || is_own != string_equals(input->ceiling->of, input->name))
        return is_own || (!input->ceiling && formula_text_mentions(ceiling->of, input->name));
    return ceiling->most < input->ceiling->most && formula_text_mentions(ceiling->of, input->name);
}

static void note_input(OpenInputs *inputs, const char *name, const KernelResult *kernel,
                       const LaunchResult *launch) {
    OpenInput *input = MAP_OBTAIN(&inputs->by_name, name, OpenInput);
    if (!input->name) {
        *input = (OpenInput){name, .kernel = kernel->name};
        PUSH(inputs->arena, &inputs->all, input);
    }
    for (size_t i = 0; i < launch->ceilings.count; i++)
        if (is_tighter(input, &launch->ceilings.items[i]))
            *input = (OpenInput){name, &launch->ceilings.items[i], .kernel = kernel->name};
    if (!input->ceiling && !input->is_needed && launch->outcome == OUTCOME_UNCHECKED)
        *input = (OpenInput){name, .kernel = kernel->name, .is_needed = true};
    for (size_t i = 0; !input->ceiling && !input->is_needed && i < launch->floors.count; i++) {
        const Floor *floor = &launch->floors.items[i];
        if (formula_text_mentions(floor->of, name) && (!input->floor || floor->least > input->floor->least))
            *input = (OpenInput){name, .floor = floor, kernel->name};
    }
}

// Those that leave a kernel unchecked come first.
static int compare_inputs(const void *left, const void *right) {
    const OpenInput *a = *(const OpenInput *const *)left;
    const OpenInput *b = *(const OpenInput *const *)right;
    const int order = (a->ceiling || a->floor) - (b->ceiling || b->floor);
    return order ? order : strcmp(a->name, b->name);
}

static void add_input(Text *text, const OpenInput *input) {
    Arena *arena = text->arena;
    const char *kernel =
        short_name(&(ShortNames){.arena = arena}, name_of_template(arena, input->kernel), NAME_WIDTH);
    text_printf(text, "#   %s:", string_printable(arena, input->name));
    if (input->ceiling)
        text_printf(text, " # '%s' fits only while %s\n", kernel, wording_of_ceiling(arena, *input->ceiling));
    else if (input->floor)
        text_printf(text, " # '%s' fits only while %s\n", kernel, wording_of_floor(arena, *input->floor));
    else
        text_printf(text, " # '%s' is unchecked without it\n", kernel);
}

void starter_add_inputs(Text *text, const Results *results) {
    OpenInputs inputs = {text->arena, .by_name.arena = text->arena};
    for (size_t i = 0; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        for (size_t j = 0; !kernel->ignored && j < kernel->launches.count; j++)
            for (size_t k = 0; k < kernel->launches.items[j].unbound.count; k++)
                note_input(&inputs, kernel->launches.items[j].unbound.items[k], kernel,
                           &kernel->launches.items[j]);
    }
    list_sort((void *)inputs.all.items, inputs.all.count, sizeof(void *), compare_inputs);
    if (inputs.all.count)
        text_add(text,
                 "# What the source cannot know. Give each a range (1..4096),\n"
                 "# {one_of: [768, 4096]}, or an expression of the GPU's facts (device.major).\n# inputs:\n");
    for (size_t i = 0; i < inputs.all.count; i++)
        add_input(text, inputs.all.items[i]);
}
