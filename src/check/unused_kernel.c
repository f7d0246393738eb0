#include "check/unused_kernel.h"

#include "kernel/name.h"

static void index_sources(Judge *judge) {
    Arena *arena = judge->arena;
    const LaunchResults strays = judge->results->without_kernel;
    judge->sources = source_index_of(arena, judge->results);
    judge->stray_templates.arena = arena;
    for (size_t i = 0; i < strays.count; i++)
        if (strays.items[i].launch.symbol)
            map_add(&judge->stray_templates,
                    name_of_template(arena, name_demangle(arena, strays.items[i].launch.symbol)));
}

bool kernel_is_unused(Judge *judge, const Module *module, const Kernel *kernel, const Plan *plan) {
    if (plan->launches.count || plan->lost.count || kernel->is_device_launched)
        return false;
    if (!judge->in_compile || !kernel->is_internal || !module->source)
        return kernel->is_unused;
    if (!judge->sources.arena)
        index_sources(judge);
    const SourceResult *source =
        source_index_find(judge->arena, &judge->sources, module->input, module->source);
    // A launch that found no kernel may be of this one, if the host and the device spell its symbol
    // differently.
    return source && source->status == READING_DONE &&
           !map_get(&judge->stray_templates, name_of_template(judge->arena, kernel->name));
}
