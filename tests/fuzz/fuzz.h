// What the fuzz targets share.
#pragma once

#include <assert.h>

#include "kernel/module.h"
#include "util/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The arithmetic that follows a reader relies on these.
static inline void check_kernels(const Kernels *kernels) {
    for (size_t i = 0; i < kernels->count; i++) {
        const Kernel *kernel = &kernels->items[i];
        const Needs *needs = &kernel->needs;
        assert(kernel->symbol && kernel->name);
        assert(needs->registers >= UNKNOWN && needs->static_smem >= UNKNOWN && needs->stack >= UNKNOWN);
        assert(needs->barriers >= UNKNOWN && needs->launch_bounds >= UNKNOWN);
    }
}
