#include "infer/runtime.h"

#include "util/text.h"

// tests/unit/test_runtime.c fails if the toolkit declares a function that takes a kernel and is not here.
static const RuntimeFunction functions[] = {
    {"__cudaPushCallConfiguration", RUNTIME_LAUNCHES, "configure"},
    {"cudaLaunchKernel", RUNTIME_LAUNCHES, "launch<0>"},
    {"cudaLaunchCooperativeKernel", RUNTIME_LAUNCHES, "launch<1>"},
    {"cudaLaunchKernelEx", RUNTIME_LAUNCHES, "launch_ex"},
    {"cudaLaunchKernelExC", RUNTIME_LAUNCHES, "launch_ex_c"},
    {"cudaLaunchCooperativeKernelMultiDevice", RUNTIME_LAUNCHES, NULL},
    {"cuLaunchKernel", RUNTIME_LAUNCHES, NULL},
    {"cuLaunchCooperativeKernel", RUNTIME_LAUNCHES, NULL},
    {"cuLaunchKernelEx", RUNTIME_LAUNCHES, NULL},
    {"cuLaunchCooperativeKernelMultiDevice", RUNTIME_LAUNCHES, NULL},
    {"cuLaunch", RUNTIME_LAUNCHES, NULL},
    {"cuLaunchGrid", RUNTIME_LAUNCHES, NULL},
    {"cuLaunchGridAsync", RUNTIME_LAUNCHES, NULL},
    {"cudaGraphAddKernelNode", RUNTIME_LAUNCHES, NULL},
    {"cudaGraphKernelNodeSetParams", RUNTIME_LAUNCHES, NULL},
    {"cudaGraphExecKernelNodeSetParams", RUNTIME_LAUNCHES, NULL},
    {"cudaGraphAddNode", RUNTIME_LAUNCHES, NULL},
    {"cudaGraphNodeSetParams", RUNTIME_LAUNCHES, NULL},
    {"cudaGraphExecNodeSetParams", RUNTIME_LAUNCHES, NULL},
    {"cuGraphAddKernelNode", RUNTIME_LAUNCHES, NULL},
    {"cuGraphKernelNodeSetParams", RUNTIME_LAUNCHES, NULL},
    {"cuGraphExecKernelNodeSetParams", RUNTIME_LAUNCHES, NULL},
    {"cuGraphAddNode", RUNTIME_LAUNCHES, NULL},
    {"cuGraphNodeSetParams", RUNTIME_LAUNCHES, NULL},
    {"cuGraphExecNodeSetParams", RUNTIME_LAUNCHES, NULL},

    {"cudaFuncSetAttribute", RUNTIME_INSPECTS_KERNEL, "set_attribute"},
    {"cudaKernelSetAttributeForDevice", RUNTIME_INSPECTS_KERNEL, "set_handle_attribute<cudaError_t>"},
    {"cuFuncSetAttribute", RUNTIME_INSPECTS_KERNEL, "set_handle_attribute<CUresult>"},
    {"cuKernelSetAttribute", RUNTIME_INSPECTS_KERNEL, "set_kernel_attribute<CUresult>"},
    {"cudaFuncGetAttributes", RUNTIME_INSPECTS_KERNEL, "get_attributes"},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", RUNTIME_INSPECTS_KERNEL, "resident_blocks"},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags", RUNTIME_INSPECTS_KERNEL, "resident_blocks"},
    {"cudaOccupancyMaxPotentialBlockSize", RUNTIME_INSPECTS_KERNEL, "suggest_block"},
    {"cudaOccupancyMaxPotentialBlockSizeWithFlags", RUNTIME_INSPECTS_KERNEL, "suggest_block"},
    {"cudaOccupancyAvailableDynamicSMemPerBlock", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cudaOccupancyMaxActiveClusters", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cudaOccupancyMaxPotentialClusterSize", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cudaFuncGetName", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cudaFuncGetParamCount", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cudaFuncGetParamInfo", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cudaFuncSetCacheConfig", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cudaFuncSetSharedMemConfig", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuOccupancyAvailableDynamicSMemPerBlock", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuOccupancyMaxActiveBlocksPerMultiprocessor", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuOccupancyMaxActiveClusters", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuOccupancyMaxPotentialBlockSize", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuOccupancyMaxPotentialBlockSizeWithFlags", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuOccupancyMaxPotentialClusterSize", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuFuncGetAttribute", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuFuncGetName", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuFuncGetParamCount", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuFuncGetParamInfo", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuFuncIsLoaded", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuFuncLoad", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuFuncSetBlockShape", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuFuncSetCacheConfig", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuFuncSetSharedMemConfig", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuFuncSetSharedSize", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuKernelGetAttribute", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuKernelGetName", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuKernelGetParamCount", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuKernelGetParamInfo", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuKernelSetCacheConfig", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuParamSetf", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuParamSeti", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuParamSetSize", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuParamSetTexRef", RUNTIME_INSPECTS_KERNEL, NULL},
    {"cuParamSetv", RUNTIME_INSPECTS_KERNEL, NULL},

    // These give the kernel back in another form, or its module, from which it can be had by name.
    {"cudaGetFuncBySymbol", RUNTIME_OTHER, NULL},
    {"cudaGetKernel", RUNTIME_OTHER, NULL},
    {"cuKernelGetFunction", RUNTIME_OTHER, NULL},
    {"cuFuncGetModule", RUNTIME_OTHER, NULL},
    {"cuKernelGetLibrary", RUNTIME_OTHER, NULL},

    {"cudaDeviceGetAttribute", RUNTIME_OTHER, "device_attribute<cudaError_t>"},
    {"cuDeviceGetAttribute", RUNTIME_OTHER, "device_attribute<CUresult>"},
};

// Not crt/, which declares the C library's functions again for device code.
static const char interface_headers[] =
    "cuda.h cuda_runtime.h cuda_runtime_api.h cuda_device_runtime_api.h cuda_profiler_api.h cudaProfiler.h "
    "cuda_gl_interop.h cudaGL.h cuda_egl_interop.h cudaEGL.h cuda_vdpau_interop.h cudaVDPAU.h";

static bool is_suffix(const char *rest) {
    if (string_skip(&rest, "_v"))
        rest += strspn(rest, "0123456789");
    return !*rest || word_in(rest, "_ptsz _ptds");
}

const RuntimeFunction *runtime_function(const char *name) {
    if (!string_starts_with(name, "cu") && !string_starts_with(name, "__cu"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        const char *rest = name;
        if (string_skip(&rest, functions[i].name) && is_suffix(rest))
            return &functions[i];
    }
    return NULL;
}

bool runtime_is_declared_in(const char *header) {
    return word_in(header, interface_headers);
}
