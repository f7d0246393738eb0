#include "kernel/module.h"

#include "util/path.h"

const char *const basis_names[BASIS_COUNT] = {"final", "lower-bound", "estimate", "log", "arguments"};

bool module_has(const Module *module, ImageKind kind) {
    for (size_t i = 0; i < module->images.count; i++)
        if (module->images.items[i].kind == kind)
            return true;
    return false;
}

bool module_has_kernels(const Module *module) {
    for (size_t i = 0; i < module->images.count; i++)
        if (module->images.items[i].kernels.count)
            return true;
    return false;
}

void module_list_symbols(const Module *module, Map *seen, Strings *symbols) {
    for (size_t i = 0; i < module->images.count; i++) {
        const Kernels *kernels = &module->images.items[i].kernels;
        for (size_t j = 0; j < kernels->count; j++)
            if (map_add(seen, kernels->items[j].symbol))
                PUSH(seen->arena, symbols, kernels->items[j].symbol);
    }
}

void module_set_source(Arena *arena, Module *module, const char *path) {
    module->source_path = path_absolute(arena, path);
    module->source = path_for_report(arena, path);
}

const char *image_arch_text(Arena *arena, const Image *image) {
    static const char *const prefixes[] = {
        [IMAGE_CUBIN] = "sm", [IMAGE_PTX] = "compute", [IMAGE_LTO] = "lto"};
    return image->arch.number ? arch_id_text(arena, prefixes[image->kind], image->arch) : NULL;
}
