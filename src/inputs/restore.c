// Saved results have a row for each kernel and target. Rows of one container become a module again, and each
// architecture among them an image, which holds the figures that were saved but no code.
#include "inputs/restore.h"

#include <inttypes.h>

#include "util/map.h"
#include "util/path.h"
#include "util/text.h"

typedef struct {
    Arena *arena;
    Arena *scratch;
    const Policy *policy;
    LaunchIndex inferred;
    ModulesToJudge modules;
    const char *root;
    Map positions; // a module's key -> 1 + its position
    Map seen;      // kernels and launches, which each target repeats
} Restorer;

static void add_inferred(const Restorer *restorer, const char *symbol, ModuleToJudge *item) {
    const Launches launches = launch_index_find(&restorer->inferred, symbol);
    for (size_t i = 0; i < launches.count; i++)
        launch_index_add(&item->launches, launches.items[i]);
}

static ModuleToJudge *module_for(Restorer *restorer, const KernelResult *kernel, size_t *position_out) {
    Arena *arena = restorer->arena;
    const char *key = string_printf(arena, "%" PRId64 "\n%s\n%s", kernel->container, kernel->input,
                                    kernel->source ? kernel->source : "");
    size_t *position = MAP_OBTAIN(&restorer->positions, key, size_t);
    if (!*position) {
        ModuleToJudge item = {.policy = restorer->policy, .launches.arena = arena};
        item.module =
            (Module){.input = kernel->input,
                     .source = kernel->source,
                     .source_path = kernel->source ? path_join(arena, restorer->root, kernel->source) : NULL,
                     .index = (uint32_t)kernel->container,
                     .relocatable = kernel->basis == BASIS_LOWER_BOUND,
                     .may_hide_ptx = kernel->may_jit};
        add_inferred(restorer, NULL, &item);
        PUSH(arena, &restorer->modules, item);
        *position = restorer->modules.count;
    }
    *position_out = *position;
    return &restorer->modules.items[*position - 1];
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

Launches restore_launches(Arena *arena, const KernelResult *kernel) {
    Launches launches = {0};
    for (size_t i = 0; i < kernel->launches.count; i++) {
        Launch launch = kernel->launches.items[i].launch;
        launch.symbol = kernel->symbol;
        if (!origins[launch.origin].is_stated)
            PUSH(arena, &launches, launch);
    }
    PUSH_ALL(arena, &launches, kernel->other_launches);
    return launches;
}

// A compile lists what it read from its own sources. A report or a link has the others only with each kernel.
static void add_launches(Restorer *restorer, const KernelResult *kernel, ModuleToJudge *item) {
    const Launches launches = restore_launches(restorer->scratch, kernel);
    if (!map_get(&item->launches, kernel->symbol))
        add_inferred(restorer, kernel->symbol, item);
    // The kernel's own flag brings back a launch by device code, for the images that have one.
    for (size_t i = 0; i < launches.count; i++)
        if (!launches.items[i].loss || launches.items[i].loss->reason != LOSS_DEVICE_LAUNCH)
            launch_index_add(&item->launches, launches.items[i]);
}

static void restore_kernel(Restorer *restorer, const KernelResult *kernel) {
    Arena *arena = restorer->arena;
    size_t position;
    const bool has_image = kernel->arch || kernel->needs.registers != UNKNOWN || kernel->caveat;
    ModuleToJudge *item = module_for(restorer, kernel, &position);
    add_launches(restorer, kernel, item);
    if (!has_image)
        return;
    Module *module = &item->module;
    const size_t image = image_for(arena, module, kernel);
    if (map_add(&restorer->seen, string_printf(arena, "%zu %zu %s", position, image, kernel->symbol)))
        PUSH(arena, &module->images.items[image].kernels,
             (Kernel){kernel->symbol, kernel->name, kernel->needs, kernel->caveat,
                      .is_interleaved =
                          kernel->caveat && string_starts_with(kernel->caveat, INTERLEAVED_CAVEAT),
                      kernel->is_internal, kernel->is_device_launched, kernel->is_unused});
    if (kernel->lto && !module_has(module, IMAGE_LTO))
        PUSH(arena, &module->images, (Image){.kind = IMAGE_LTO});
}

ModulesToJudge restore_modules(Arena *arena, const Results *saved, const Policy *policy) {
    Arena *scratch = arena_new();
    Restorer restorer = {arena,
                         scratch,
                         policy,
                         launch_index_of(arena, saved->inferred),
                         .root = path_report_root(arena),
                         .positions.arena = arena,
                         .seen.arena = arena};
    for (size_t i = 0; i < saved->kernels.count; i++)
        restore_kernel(&restorer, &saved->kernels.items[i]);
    // A file with no kernel of its own can still have a launch whose kernel is not known.
    if (!saved->kernels.count && launch_index_find(&restorer.inferred, NULL).count) {
        PUSH(arena, &restorer.modules, (ModuleToJudge){.policy = policy, .launches.arena = arena});
        add_inferred(&restorer, NULL, LAST(&restorer.modules));
    }
    arena_free(scratch);
    return restorer.modules;
}
