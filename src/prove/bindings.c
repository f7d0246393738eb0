#include "prove/bindings.h"

#include "util/text.h"

bool bindings_add(Bindings *bindings, Manifest *manifest, const Match *match, int64_t launch_bounds,
                  Error *error) {
    for (size_t i = 0; i < match->entry->inputs.count; i++) {
        const StatedInput *input = match->entry->inputs.items[i];
        Binding *binding = MAP_OBTAIN(&bindings->own, input->name.text, Binding);
        Scope scope;
        if (binding->input)
            continue;
        scope_start(&scope, &manifest->environment, &match->captures, launch_bounds, error);
        *binding = (Binding){input, input->domain ? input->domain
                                                  : input_domain(bindings->own.arena, input, &scope)};
        if (!binding->domain)
            return false;
    }
    return true;
}

static const char *last_field(const char *name) {
    const char *field = name;
    for (const char *at = name; *at; at++)
        if (*at == '.' || (*at == '>' && at > name && at[-1] == '-'))
            field = at + 1;
    return field;
}

Binding bindings_find(const Bindings *bindings, const char *name) {
    Binding found = {0};
    if (!bindings || !bindings->manifest->inputs.count)
        return found;
    const char *const names[] = {last_field(name), name};
    // What is hidden by a closer statement is no mistake, so it counts as used too.
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        const Binding *own = i >= COUNT_OF(names) ? map_get(&bindings->own, names[i % 2]) : NULL;
        const StatedInput *top =
            i < COUNT_OF(names) ? map_get(&bindings->manifest->top_inputs, names[i]) : NULL;
        found = own ? *own : top ? (Binding){top, top->domain} : found;
        if (found.input)
            bindings->used[found.input->number] = true;
    }
    return found;
}
