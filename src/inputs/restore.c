#include "inputs/restore.h"

#include <inttypes.h>

#include "util/map.h"
#include "util/path.h"
#include "util/text.h"

typedef struct {
    Arena *arena;
    const Results *saved;
    Modules *modules;
    const char *root;
    Map positions; // a module's key -> 1 + its position
    Map seen;      // kernels and launches, which each target repeats
} Restorer;

static Module *module_for(Restorer *restorer, const KernelResult *kernel, size_t *position_out) {
    Arena *arena = restorer->arena;
    const char *key = string_printf(arena, "%" PRId64 "\n%s\n%s", kernel->container, kernel->input,
                                    kernel->source ? kernel->source : "");
    size_t *position = MAP_OBTAIN(&restorer->positions, key, size_t);
    if (!*position) {
        Module module = {.input = kernel->input,
                         .source = kernel->source,
                         .source_path =
                             kernel->source ? path_join(arena, restorer->root, kernel->source) : NULL,
                         .index = (uint32_t)kernel->container,
                         .relocatable = kernel->basis == BASIS_LOWER_BOUND,
                         .may_hide_ptx = kernel->may_jit,
                         .inferred = restorer->saved->inferred};
        PUSH(arena, restorer->modules, module);
        *position = restorer->modules->count;
    }
    *position_out = *position;
    return &restorer->modules->items[*position - 1];
}

static size_t image_for(Arena *arena, Module *module, const KernelResult *kernel) {
    Image wanted = {.basis = kernel->basis};
    ArchId target = {0};
    if (!kernel->arch || !arch_id_parse(kernel->arch, &wanted.arch))
        wanted.arch = (ArchId){0};
    if (kernel->basis == BASIS_ESTIMATE || (kernel->arch && string_starts_with(kernel->arch, "compute_"))) {
        const bool names_arch = kernel->target && arch_id_parse(kernel->target, &target);
        wanted.kind = IMAGE_PTX;
        wanted.estimated_for = kernel->target_arch > 0 ? (uint32_t)kernel->target_arch
                               : names_arch            ? target.number
                                                       : wanted.arch.number;
        module->may_hide_ptx = true;
    }
    for (size_t i = 0; i < module->images.count; i++) {
        const Image *image = &module->images.items[i];
        if (image->kind == wanted.kind && image->arch.number == wanted.arch.number &&
            image->arch.suffix == wanted.arch.suffix && image->estimated_for == wanted.estimated_for)
            return i;
    }
    PUSH(arena, &module->images, wanted);
    return module->images.count - 1;
}

static void restore_kernel(Restorer *restorer, const KernelResult *kernel) {
    Arena *arena = restorer->arena;
    size_t position;
    // This item says only that a target had no image.
    if (!kernel->arch && kernel->needs.registers == UNKNOWN && !kernel->caveat)
        return;
    Module *module = module_for(restorer, kernel, &position);
    const size_t image = image_for(arena, module, kernel);
    if (map_add(&restorer->seen, string_printf(arena, "%zu %zu %s", position, image, kernel->symbol)))
        PUSH(arena, &module->images.items[image].kernels,
             (Kernel){kernel->symbol, kernel->name, kernel->needs, kernel->caveat});
    if (kernel->lto && !module_has(module, IMAGE_LTO))
        PUSH(arena, &module->images, (Image){.kind = IMAGE_LTO});
    if (restorer->saved->inferred.count || !kernel->launches.count ||
        kernel->launches.items[0].origin != ORIGIN_SOURCE ||
        !map_add(&restorer->seen, string_printf(arena, "%zu launches %s", position, kernel->symbol)))
        return;
    for (size_t i = 0; i < kernel->launches.count; i++)
        PUSH(arena, &module->inferred,
             (SourceLaunch){kernel->symbol, kernel->launches.items[i].place,
                            kernel->launches.items[i].config});
}

void restore_modules(Arena *arena, const Results *saved, Modules *modules) {
    Restorer restorer = {arena, saved, modules, path_report_root(arena), {.arena = arena}, {.arena = arena}};
    for (size_t i = 0; i < saved->kernels.count; i++)
        restore_kernel(&restorer, &saved->kernels.items[i]);
}
