// A stand-in for the CUDA runtime and driver. It records each launch, and gpus.py says which a GPU would
// refuse. The stream, the graph or the node that a launch is given is really the number of its line.
#include "runtime.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>
#include <vector>

#include <cuda.h>

#include "unseen.h"

namespace {
enum { NO_OPT_IN = -1 };

struct Launch {
    const void *kernel;
    const void *site; // null for an opt-in that was refused
    dim3 grid, block;
    size_t smem;
    int opt_in;
    dim3 cluster;
    int cooperative;
};

struct State {
    std::map<const void *, const char *> symbols;
    std::map<const void *, int> opt_ins;
    std::vector<Launch> launches;
};

int64_t facts[FACTS];
cudaError_t last_error;
thread_local struct {
    uint3 grid, block;
    size_t smem;
    cudaStream_t stream;
} pushed;

// Static objects launch before this file's variables are made, and after they are destroyed.
State &state() {
    static State *const only = new State;
    return *only;
}

cudaError_t record(const void *kernel, const void *site, dim3 grid, dim3 block, size_t smem,
                   dim3 cluster = {0, 0, 0}, int cooperative = 0) {
    const auto opt_in = state().opt_ins.find(kernel);
    state().launches.push_back({kernel, site, grid, block, smem,
                                opt_in == state().opt_ins.end() ? NO_OPT_IN : opt_in->second, cluster,
                                cooperative});
    mapped = setting();
    return cudaSuccess;
}

template <class Node> cudaError_t record_node(const void *site, const Node &node) {
    return record(node.func, site, node.gridDim, node.blockDim, node.sharedMemBytes);
}

template <class Shape> CUresult record_driver(const void *kernel, const void *site, const Shape &shape) {
    return CUresult(record(kernel, site, {shape.gridDimX, shape.gridDimY, shape.gridDimZ},
                           {shape.blockDimX, shape.blockDimY, shape.blockDimZ}, shape.sharedMemBytes));
}
} // namespace

void runtime_start(const int64_t given[FACTS]) {
    std::copy_n(given, FACTS, facts);
}

void runtime_print() {
    for (const Launch &each : state().launches) {
        const char *symbol = state().symbols.at(each.kernel);
        if (each.site)
            printf("launch %s %zu %u %u %u %u %u %u %u %u %u %zu %d %d\n", symbol,
                   reinterpret_cast<size_t>(each.site), each.grid.x, each.grid.y, each.grid.z, each.block.x,
                   each.block.y, each.block.z, each.cluster.x, each.cluster.y, each.cluster.z, each.smem,
                   each.opt_in, each.cooperative);
        else
            printf("refused %s\n", symbol);
    }
    state().launches.clear();
}

extern "C" {
void **__cudaRegisterFatBinary(void *) {
    return nullptr;
}
void __cudaRegisterFatBinaryEnd(void **) {}
void __cudaUnregisterFatBinary(void **) {}
char __cudaInitModule(void **) {
    return 1;
}

void __cudaRegisterFunction(void **, const char *stub, char *, const char *symbol, int, uint3 *, uint3 *,
                            dim3 *, dim3 *, int *) {
    state().symbols[stub] = symbol;
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t smem, cudaStream_t stream) {
    pushed = {grid, block, smem, stream};
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *smem, cudaStream_t *stream) {
    *grid = pushed.grid, *block = pushed.block, *smem = pushed.smem, *stream = pushed.stream;
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **, size_t smem,
                             cudaStream_t site) {
    return record(kernel, site, grid, block, smem);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **, size_t smem,
                                        cudaStream_t site) {
    return record(kernel, site, grid, block, smem, {0, 0, 0}, 1);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel, void **) {
    dim3 cluster = {0, 0, 0};
    int cooperative = 0;
    for (const cudaLaunchAttribute *each = config->attrs; each < config->attrs + config->numAttrs; each++)
        if (each->id == cudaLaunchAttributeClusterDimension)
            cluster = {each->val.clusterDim.x, each->val.clusterDim.y, each->val.clusterDim.z};
        else if (each->id == cudaLaunchAttributeCooperative)
            cooperative = each->val.cooperative;
    return record(kernel, config->stream, config->gridDim, config->blockDim, config->dynamicSmemBytes,
                  cluster, cooperative);
}

// Since CUDA 13, a kernel's stub launches through these two.
cudaError_t __cudaGetKernel(const void **handle, const void *kernel) {
    *handle = kernel;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **, size_t smem,
                               cudaStream_t site) {
    return record(kernel, site, grid, block, smem);
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *, cudaGraph_t site, const cudaGraphNode_t *, size_t,
                                   const cudaKernelNodeParams *node) {
    return record_node(site, *node);
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t site, const cudaKernelNodeParams *node) {
    return record_node(site, *node);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t, cudaGraphNode_t site,
                                             const cudaKernelNodeParams *node) {
    return record_node(site, *node);
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t site, cudaGraphNodeParams *node) {
    return record_node(site, node->kernel);
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel) {
    *function = (cudaFunction_t)kernel;
    return cudaSuccess;
}

cudaError_t cudaGetKernel(cudaKernel_t *handle, const void *kernel) {
    *handle = (cudaKernel_t)kernel;
    return cudaSuccess;
}

CUresult cuLaunchKernel(CUfunction kernel, unsigned x, unsigned y, unsigned z, unsigned width,
                        unsigned height, unsigned depth, unsigned smem, CUstream site, void **, void **) {
    return CUresult(record(kernel, site, {x, y, z}, {width, height, depth}, smem));
}

CUresult cuLaunchCooperativeKernel(CUfunction kernel, unsigned x, unsigned y, unsigned z, unsigned width,
                                   unsigned height, unsigned depth, unsigned smem, CUstream site, void **) {
    return CUresult(record(kernel, site, {x, y, z}, {width, height, depth}, smem, {0, 0, 0}, 1));
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction kernel, void **, void **) {
    return record_driver(kernel, config->hStream, *config);
}

CUresult cuGraphAddKernelNode(CUgraphNode *, CUgraph site, const CUgraphNode *, size_t,
                              const CUDA_KERNEL_NODE_PARAMS *node) {
    return record_driver(node->func, site, *node);
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute, int bytes) {
    if (bytes >= 0 && bytes <= facts[SMEM_OPT_IN]) {
        state().opt_ins[kernel] = bytes;
        return cudaSuccess;
    }
    record(kernel, nullptr, 0, 0, 0);
    return last_error = cudaErrorInvalidValue;
}

cudaError_t cudaGetLastError() {
    const cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
    const char *symbol = state().symbols.at(kernel);
    *attributes = {};
    attributes->maxThreadsPerBlock = strstr(symbol, "heavy") ? 512 : strstr(symbol, "bounded") ? 256 : 1024;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    *device = 0;
    mapped = setting();
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int) {
    *properties = {};
    properties->major = facts[MAJOR];
    properties->minor = facts[MINOR];
    properties->multiProcessorCount = facts[SMS];
    properties->maxThreadsPerMultiProcessor = facts[THREADS_SM];
    properties->sharedMemPerBlockOptin = facts[SMEM_OPT_IN];
    properties->sharedMemPerBlock = 49152;
    properties->maxThreadsPerBlock = 1024;
    properties->maxGridSize[1] = 65535;
    properties->warpSize = 32;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int) {
    const std::map<cudaDeviceAttr, int64_t> values = {
        {cudaDevAttrComputeCapabilityMajor, facts[MAJOR]},
        {cudaDevAttrMultiProcessorCount, facts[SMS]},
        {cudaDevAttrMaxSharedMemoryPerBlockOptin, facts[SMEM_OPT_IN]},
        {cudaDevAttrMaxThreadsPerBlock, 1024}};
    *value = values.at(attribute);
    return cudaSuccess;
}
}
