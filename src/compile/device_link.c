// nvlink makes one module of many sources. Their sidecars say which kernel came from where.
#include "compile/build.h"

#include "util/path.h"

typedef struct {
    const Results *sidecar;
    LIST(const KernelResult *) records; // one for each architecture and target
} Provenance;

static Map index_sidecars(Arena *arena, const Sidecars *sidecars) {
    Map by_symbol = {.arena = arena};
    for (size_t i = 0; i < sidecars->count; i++) {
        const Results *sidecar = &sidecars->items[i];
        for (size_t j = 0; j < sidecar->kernels.count; j++) {
            Provenance *provenance = MAP_OBTAIN(&by_symbol, sidecar->kernels.items[j].symbol, Provenance);
            provenance->sidecar = provenance->sidecar ? provenance->sidecar : sidecar;
            PUSH(arena, &provenance->records, &sidecar->kernels.items[j]);
        }
    }
    return by_symbol;
}

static bool accounts_for(const Map *by_symbol, const Module *module) {
    for (size_t i = 0; i < module->images.count; i++)
        for (size_t j = 0; j < module->images.items[i].kernels.count; j++)
            if (!map_get(by_symbol, module->images.items[i].kernels.items[j].symbol))
                return false;
    return true;
}

static void carry_spills(const Provenance *provenance, ArchId arch, Kernel *kernel) {
    for (size_t i = 0; provenance && kernel->needs.spill_bytes == UNKNOWN && i < provenance->records.count;
         i++) {
        const KernelResult *record = provenance->records.items[i];
        ArchId compiled;
        if (record->arch && !record->lto && arch_id_parse(record->arch, &compiled) &&
            compiled.number == arch.number)
            kernel->needs.spill_bytes = record->needs.spill_bytes;
    }
}

static bool start_module(Build *build, const Output *output, const Module *linked,
                         const Provenance *provenance, DeviceCode *code) {
    Arena *arena = build->arena;
    ModuleToJudge item = {*linked, .policy = code->policy};
    item.module.images.items = NEW(arena, Image, linked->images.count);
    item.module.images.capacity = linked->images.count;
    for (size_t i = 0; i < linked->images.count; i++) {
        item.module.images.items[i] = linked->images.items[i];
        item.module.images.items[i].kernels = (Kernels){0};
    }
    if (provenance) {
        const Results *sidecar = provenance->sidecar;
        const char *shown = provenance->records.items[0]->source;
        const char *source = sidecar->source_path ? sidecar->source_path
                             : shown              ? path_join(arena, path_report_root(arena), shown)
                                                  : NULL;
        if (source)
            module_set_source(arena, &item.module, source);
        if (source || sidecar->manifest_path)
            item.policy = sidecar->manifest_path ? project_policy_of(&build->project, sidecar->manifest_path)
                                                 : project_policy_near(&build->project, source);
        item.module.may_hide_ptx = provenance->records.items[0]->may_jit;
    } else if (output->sources.count == 1 &&
               invocation_count_inputs(&build->invocation, INPUT_BINARY) == build->sidecars.count) {
        module_set_source(arena, &item.module, output->sources.items[0]);
    }
    PUSH(arena, &code->modules, item);
    return item.policy != NULL;
}

bool build_split_linked(Build *build, const Output *output, const Module *linked, DeviceCode *code) {
    Arena *arena = build->arena;
    Map by_symbol = index_sidecars(arena, &build->sidecars);
    if (!accounts_for(&by_symbol, linked)) {
        sidecar_search_archives(arena, &build->invocation, &build->sidecars, &build->unread);
        by_symbol = index_sidecars(arena, &build->sidecars);
    }
    Map positions = {.arena = arena}; // a sidecar and a source -> 1 + its module's position
    if (!module_has_kernels(linked))
        return start_module(build, output, linked, NULL, code);
    for (size_t i = 0; i < linked->images.count; i++) {
        const Image *image = &linked->images.items[i];
        for (size_t j = 0; j < image->kernels.count; j++) {
            Kernel kernel = image->kernels.items[j];
            const Provenance *provenance = map_get(&by_symbol, kernel.symbol);
            const char *source = provenance ? provenance->records.items[0]->source : NULL;
            const char *key =
                provenance ? string_printf(arena, "%td %s", provenance->sidecar - build->sidecars.items,
                                           source ? source : "")
                           : "";
            size_t *position = MAP_OBTAIN(&positions, key, size_t);
            if (!*position && !start_module(build, output, linked, provenance, code))
                return false;
            *position = *position ? *position : code->modules.count;
            carry_spills(provenance, image->arch, &kernel);
            PUSH(arena, &code->modules.items[*position - 1].module.images.items[i].kernels, kernel);
        }
    }
    return true;
}
