#include "infer/runtime.h"

#include "util/text.h"

#include <string.h>

// tests/unit/test_runtime.c fails if the toolkit declares a function that takes a kernel and is not here.
static const RuntimeFunction functions[] = {
    {"__cudaPushCallConfiguration", RUNTIME_LAUNCHES, IS_CHEVRONS, "configure"},
    {"cudaLaunchKernel", RUNTIME_LAUNCHES, 0, "launch<0>"},
    {"cudaLaunchCooperativeKernel", RUNTIME_LAUNCHES, 0, "launch<1>"},
    {"cudaLaunchKernelEx", RUNTIME_LAUNCHES, 0, "launch_ex"},
    {"cudaLaunchKernelExC", RUNTIME_LAUNCHES, 0, "launch_ex_c"},
    {"cudaGraphAddKernelNode", RUNTIME_LAUNCHES, 0, "add_kernel_node<cudaError_t>"},
    {"cudaGraphAddNode", RUNTIME_LAUNCHES, 0, "add_node<cudaError_t>"},
    {"cudaGraphKernelNodeSetParams", RUNTIME_LAUNCHES, UPDATES_NODE, "set_kernel_node<cudaError_t>"},
    {"cudaGraphExecKernelNodeSetParams", RUNTIME_LAUNCHES, UPDATES_NODE, "set_kernel_node<cudaError_t>"},
    {"cudaGraphNodeSetParams", RUNTIME_LAUNCHES, UPDATES_NODE, "set_node<cudaError_t>"},
    {"cudaGraphExecNodeSetParams", RUNTIME_LAUNCHES, UPDATES_NODE, "set_node<cudaError_t>"},
    {"cuLaunchKernel", RUNTIME_LAUNCHES, TAKES_HANDLE, "launch_handle<CUresult, 0>"},
    {"cuLaunchCooperativeKernel", RUNTIME_LAUNCHES, TAKES_HANDLE, "launch_handle<CUresult, 1>"},
    {"cuLaunchKernelEx", RUNTIME_LAUNCHES, TAKES_HANDLE, "launch_handle_ex<CUresult>"},
    {"cuGraphAddKernelNode", RUNTIME_LAUNCHES, TAKES_HANDLE, "add_kernel_node<CUresult>"},
    {"cuGraphAddNode", RUNTIME_LAUNCHES, TAKES_HANDLE, "add_node<CUresult>"},
    {"cuGraphKernelNodeSetParams", RUNTIME_LAUNCHES, TAKES_HANDLE | UPDATES_NODE,
     "set_kernel_node<CUresult>"},
    {"cuGraphExecKernelNodeSetParams", RUNTIME_LAUNCHES, TAKES_HANDLE | UPDATES_NODE,
     "set_kernel_node<CUresult>"},
    {"cuGraphNodeSetParams", RUNTIME_LAUNCHES, TAKES_HANDLE | UPDATES_NODE, "set_node<CUresult>"},
    {"cuGraphExecNodeSetParams", RUNTIME_LAUNCHES, TAKES_HANDLE | UPDATES_NODE, "set_node<CUresult>"},
    // These are deprecated. A call of one is an unchecked launch.
    {"cudaLaunchCooperativeKernelMultiDevice", RUNTIME_LAUNCHES, 0, NULL},
    {"cuLaunchCooperativeKernelMultiDevice", RUNTIME_LAUNCHES, TAKES_HANDLE, NULL},
    {"cuLaunch", RUNTIME_LAUNCHES, TAKES_HANDLE, NULL},
    {"cuLaunchGrid", RUNTIME_LAUNCHES, TAKES_HANDLE, NULL},
    {"cuLaunchGridAsync", RUNTIME_LAUNCHES, TAKES_HANDLE, NULL},

    {"__launchKernel", RUNTIME_LAUNCHES, OF_LIBCUDACXX, "launch_configured"},
    {"__functionSetAttributeNoThrow", RUNTIME_INSPECTS_KERNEL, OF_LIBCUDACXX | SETS_ATTRIBUTE,
     "set_configured"},
    {"__functionGetAttributeNoThrow", RUNTIME_INSPECTS_KERNEL, OF_LIBCUDACXX, "get_configured"},
    {"__functionLoadNoThrow", RUNTIME_INSPECTS_KERNEL, OF_LIBCUDACXX, "load_configured"},

    {"cudaFuncSetAttribute", RUNTIME_INSPECTS_KERNEL, SETS_ATTRIBUTE, "set_attribute"},
    {"cudaKernelSetAttributeForDevice", RUNTIME_INSPECTS_KERNEL, SETS_ATTRIBUTE | TAKES_HANDLE,
     "set_handle_attribute<cudaError_t>"},
    {"cuFuncSetAttribute", RUNTIME_INSPECTS_KERNEL, SETS_ATTRIBUTE | TAKES_HANDLE,
     "set_handle_attribute<CUresult>"},
    {"cuKernelSetAttribute", RUNTIME_INSPECTS_KERNEL, SETS_ATTRIBUTE | TAKES_HANDLE,
     "set_kernel_attribute<CUresult>"},
    {"cudaGraphKernelNodeSetAttribute", RUNTIME_OTHER, SETS_ATTRIBUTE, "set_node_attribute<cudaError_t>"},
    {"cuGraphKernelNodeSetAttribute", RUNTIME_OTHER, SETS_ATTRIBUTE, "set_node_attribute<CUresult>"},
    {"cudaGraphKernelNodeCopyAttributes", RUNTIME_OTHER, SETS_ATTRIBUTE, "copy_node_attributes<cudaError_t>"},
    {"cuGraphKernelNodeCopyAttributes", RUNTIME_OTHER, SETS_ATTRIBUTE, "copy_node_attributes<CUresult>"},

    {"cudaGetFuncBySymbol", RUNTIME_OTHER, GIVES_OWN_HANDLE, "get_handle<cudaError_t>"},
    {"cudaGetKernel", RUNTIME_OTHER, GIVES_OWN_HANDLE, "get_handle<cudaError_t>"},
    {"cudaGraphKernelNodeGetParams", RUNTIME_OTHER, GIVES_OWN_HANDLE | READS_NODE, NULL},
    {"cuGraphKernelNodeGetParams", RUNTIME_OTHER, GIVES_OWN_HANDLE | READS_NODE, NULL},
    {"cudaGraphNodeGetParams", RUNTIME_OTHER, GIVES_OWN_HANDLE | READS_NODE, NULL},
    {"cuGraphNodeGetParams", RUNTIME_OTHER, GIVES_OWN_HANDLE | READS_NODE, NULL},
    {"cudaStreamBeginCapture", RUNTIME_OTHER, CAPTURES, NULL},
    {"cuStreamBeginCapture", RUNTIME_OTHER, CAPTURES, NULL},
    {"cudaStreamBeginCaptureToGraph", RUNTIME_OTHER, CAPTURES, NULL},
    {"cuStreamBeginCaptureToGraph", RUNTIME_OTHER, CAPTURES, NULL},
    {"cuKernelGetFunction", RUNTIME_OTHER, 0, "get_handle<CUresult>"},
    {"cuModuleGetFunction", RUNTIME_OTHER, GIVES_FOREIGN_HANDLE, "get_foreign_handle<CUresult>"},
    {"cuLibraryGetKernel", RUNTIME_OTHER, GIVES_FOREIGN_HANDLE, "get_foreign_handle<CUresult>"},
    {"cudaLibraryGetKernel", RUNTIME_OTHER, GIVES_FOREIGN_HANDLE, "get_foreign_handle<cudaError_t>"},
    {"cuModuleEnumerateFunctions", RUNTIME_OTHER, GIVES_FOREIGN_HANDLE, NULL},
    {"cuLibraryEnumerateKernels", RUNTIME_OTHER, GIVES_FOREIGN_HANDLE, NULL},
    {"cudaLibraryEnumerateKernels", RUNTIME_OTHER, GIVES_FOREIGN_HANDLE, NULL},
    // A kernel can be had from its module by name, so these let it out of sight.
    {"cuFuncGetModule", RUNTIME_OTHER, 0, NULL},
    {"cuKernelGetLibrary", RUNTIME_OTHER, 0, NULL},

    {"cudaDeviceGetAttribute", RUNTIME_OTHER, 0, "device_attribute<cudaError_t>"},
    {"cuDeviceGetAttribute", RUNTIME_OTHER, 0, "device_attribute<CUresult>"},
    {"cudaFuncGetAttributes", RUNTIME_INSPECTS_KERNEL, 0, "get_attributes"},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", RUNTIME_INSPECTS_KERNEL, 0, "resident_blocks"},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags", RUNTIME_INSPECTS_KERNEL, 0, "resident_blocks"},
    {"cudaOccupancyMaxPotentialBlockSize", RUNTIME_INSPECTS_KERNEL, 0, "suggest_block"},
    {"cudaOccupancyMaxPotentialBlockSizeWithFlags", RUNTIME_INSPECTS_KERNEL, 0, "suggest_block"},
    {"cudaOccupancyMaxPotentialBlockSizeVariableSMem", RUNTIME_INSPECTS_KERNEL, 0, "suggest_block_for"},
    {"cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags", RUNTIME_INSPECTS_KERNEL, 0,
     "suggest_block_for"},
    {"cudaOccupancyAvailableDynamicSMemPerBlock", RUNTIME_INSPECTS_KERNEL, 0, "available_smem"},
    {"cudaOccupancyMaxActiveClusters", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cudaOccupancyMaxPotentialClusterSize", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cudaFuncGetName", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cudaFuncGetParamCount", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cudaFuncGetParamInfo", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cudaFuncSetCacheConfig", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cudaFuncSetSharedMemConfig", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuOccupancyAvailableDynamicSMemPerBlock", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuOccupancyMaxActiveBlocksPerMultiprocessor", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuOccupancyMaxActiveClusters", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuOccupancyMaxPotentialBlockSize", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuOccupancyMaxPotentialBlockSizeWithFlags", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuOccupancyMaxPotentialClusterSize", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuFuncGetAttribute", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuFuncGetName", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuFuncGetParamCount", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuFuncGetParamInfo", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuFuncIsLoaded", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuFuncLoad", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuFuncSetBlockShape", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuFuncSetCacheConfig", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuFuncSetSharedMemConfig", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuFuncSetSharedSize", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuKernelGetAttribute", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuKernelGetName", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuKernelGetParamCount", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuKernelGetParamInfo", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuKernelSetCacheConfig", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuParamSetf", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuParamSeti", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuParamSetSize", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuParamSetTexRef", RUNTIME_INSPECTS_KERNEL, 0, NULL},
    {"cuParamSetv", RUNTIME_INSPECTS_KERNEL, 0, NULL},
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
    // Thousands of a header's names start with two underscores, so the first letters are compared first.
    enum { LEAST_LENGTH = 8 };
    if ((*name != 'c' && *name != '_') || strnlen(name, LEAST_LENGTH) < LEAST_LENGTH)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        const char *rest = name;
        if (memcmp(name, functions[i].name, LEAST_LENGTH) == 0 && string_skip(&rest, functions[i].name) &&
            is_suffix(rest))
            return &functions[i];
    }
    return NULL;
}

bool runtime_is_declared_in(const char *header) {
    return word_in(header, interface_headers);
}

bool toolkit_has_header(const char *header) {
    static const char *const folders[] = {
        "crt/", "cccl/", "cuda/", "nv/", "cub/", "thrust/", "cooperative_groups/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (string_starts_with(header, folders[i]))
            return true;
    return runtime_is_declared_in(header);
}
