#include "check/plan.h"

#include "kernel/name.h"
#include "util/text.h"

// CUB, Thrust and the device runtime pick their own blocks at run time, to suit the device.
static bool is_library_kernel(const Kernel *kernel) {
    return string_starts_with(kernel->name, "cub::") || string_starts_with(kernel->name, "thrust::") ||
           strstr(kernel->symbol, "_cuda_device_runtime_cu_");
}

// A wildcard that happens to match a library's kernel does not name it.
static bool names_library_kernel(const Pattern *pattern) {
    return pattern->is_symbol || !strchr(pattern->parts.base, '*') ||
           string_starts_with(pattern->parts.bare, "cub::") ||
           string_starts_with(pattern->parts.bare, "thrust::");
}

static bool is_ignored(Arena *scratch, const Policy *policy, const NameParts *parts) {
    const Positions candidates = pattern_index_find(scratch, &policy->ignore_index, parts);
    for (size_t i = 0; i < candidates.count; i++)
        if (pattern_match(scratch, &policy->manifest->ignore.items[candidates.items[i]], parts, NULL))
            return true;
    return false;
}

static void raise_origin(Plan *plan, Origin origin) {
    if (origins[origin].precedence > origins[plan->origin].precedence)
        plan->origin = origin;
}

static void set_lost_apart(Arena *scratch, Plan *plan) {
    const Launches all = plan->launches;
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].loss)
            PUSH(scratch, &plan->lost, all.items[i]);
    if (plan->lost.count)
        plan->launches = (Launches){0};
    for (size_t i = 0; plan->lost.count && i < all.count; i++)
        if (!all.items[i].loss)
            PUSH(scratch, &plan->launches, all.items[i]);
}

Plan plan_kernel(Arena *scratch, const ModuleToJudge *item, const Kernel *kernel) {
    const Policy *policy = item->policy;
    const Module *module = &item->module;
    const Manifest *manifest = policy->manifest;
    Plan plan = {.origin = ORIGIN_SOURCE, .launches = launch_index_find(&item->launches, kernel->symbol)};
    for (size_t i = 0; i < plan.launches.count; i++)
        raise_origin(&plan, plan.launches.items[i].origin);
    set_lost_apart(scratch, &plan);
    const bool from_library = plan.ignored = is_library_kernel(kernel) && !origins[plan.origin].is_stated;
    if (!manifest->entries.count && !manifest->ignore.count)
        return plan;
    const NameParts parts = name_parts_of(scratch, kernel->name, kernel->symbol);
    const Positions candidates = pattern_index_find(scratch, &policy->entry_index, &parts);
    for (size_t i = 0; i < candidates.count; i++) {
        const Entry *entry = &manifest->entries.items[candidates.items[i]];
        Match match = {.entry = entry, .file_is_unknown = entry->file && !module->source_path};
        if ((from_library && !names_library_kernel(&entry->name)) ||
            !pattern_match(scratch, &entry->name, &parts, &match.captures) ||
            (entry->file && module->source_path && !entry_admits_file(entry, module->source_path)))
            continue;
        if (entry->launches.count)
            raise_origin(&plan, ORIGIN_MANIFEST);
        PUSH(scratch, &plan.matches, match);
    }
    plan.ignored = (from_library && !plan.matches.count) || is_ignored(scratch, policy, &parts);
    return plan;
}

bool plan_ignores(Arena *scratch, const Policy *policy, const char *symbol) {
    const Kernel kernel = {symbol, .name = name_demangle(scratch, symbol)};
    return plan_kernel(scratch, &(ModuleToJudge){.policy = policy}, &kernel).ignored;
}
