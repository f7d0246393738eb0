// Put into the copy of nvcc's host code, which is compiled and never run. Its functions take the place of the
// runtime's, and hand each launch, opt-in and query to a hook that trace/hook.c knows. It is C++11.

extern "C" {
#define NVCC_GUARD_SHAPE int site, long, long, long, long, long, long, unsigned long smem
// Chevrons configure, call the kernel, and fire.
void nvcc_guard_configure(NVCC_GUARD_SHAPE) noexcept;
void nvcc_guard_fire() noexcept;
int nvcc_guard_launch(NVCC_GUARD_SHAPE, long cluster_x, long cluster_y, long cluster_z, int cooperative,
                      int shared_memory_mode, int cluster_mode, const void *kernel) noexcept;
int nvcc_guard_attribute(const void *kernel, int attribute, int value) noexcept;
int nvcc_guard_fact(int fact) noexcept;
int nvcc_guard_of_kernel(const void *kernel, int value) noexcept;
int nvcc_guard_resident(int threads, unsigned long smem) noexcept;
const void *nvcc_guard_element(const void *element, int size) noexcept;
int nvcc_guard_lost() noexcept;
void nvcc_guard_describe_field(const void *field, int fact, int offset, int owner_size) noexcept;

void nvcc_guard_describe_answer(int is_42) noexcept;

// A release of the compiler whose form is misread is unlikely to get this right.
static int nvcc_guard_try(const dim3 &sides, int turns) {
    dim3 copy = sides;
    while (turns-- > 0)
        copy.y += copy.x;
    return copy.y;
}

// The facts have the numbers of formula/facts.h.
void nvcc_guard_describe(const cudaDeviceProp *device, const dim3 *dimensions) {
#define NVCC_GUARD_FACT(field, fact) nvcc_guard_describe_field(&device->field, fact, 0, 0)
    nvcc_guard_describe_answer(nvcc_guard_try(dim3(20, 2), 2));
    NVCC_GUARD_FACT(maxThreadsPerBlock, 1);
    NVCC_GUARD_FACT(maxThreadsDim, 2);
    NVCC_GUARD_FACT(maxGridSize, 5);
    NVCC_GUARD_FACT(sharedMemPerBlock, 8);
    NVCC_GUARD_FACT(warpSize, 10);
    NVCC_GUARD_FACT(regsPerBlock, 12);
    NVCC_GUARD_FACT(multiProcessorCount, 16);
    NVCC_GUARD_FACT(maxThreadsPerMultiProcessor, 39);
    NVCC_GUARD_FACT(major, 75);
    NVCC_GUARD_FACT(minor, 76);
    NVCC_GUARD_FACT(sharedMemPerMultiprocessor, 81);
    NVCC_GUARD_FACT(regsPerMultiprocessor, 82);
    NVCC_GUARD_FACT(cooperativeLaunch, 95);
    NVCC_GUARD_FACT(sharedMemPerBlockOptin, 97);
    NVCC_GUARD_FACT(maxBlocksPerMultiProcessor, 106);
    NVCC_GUARD_FACT(reservedSharedMemPerBlock, 111);
    nvcc_guard_describe_field(&dimensions->x, 0, 0, sizeof(dim3));
    nvcc_guard_describe_field(&dimensions->y, 0, sizeof(unsigned), sizeof(dim3));
    nvcc_guard_describe_field(&dimensions->z, 0, 2 * sizeof(unsigned), sizeof(dim3));
}
}

// Each function's first argument is the number of its site, or 0 if it is no launch.
namespace nvcc_guard {

#define NVCC_GUARD_AXES(dimensions) (dimensions).x, (dimensions).y, (dimensions).z

enum { KERNEL_MAX_THREADS = 200, KERNEL_REGISTERS = 201, KERNEL_SMEM = 202, MAX_ATTRIBUTES = 16 };

inline void configure(int site, const dim3 &grid, const dim3 &block, unsigned long smem = 0,
                      cudaStream_t = 0) noexcept {
    nvcc_guard_configure(site, NVCC_GUARD_AXES(grid), NVCC_GUARD_AXES(block), smem);
}

template <int COOPERATIVE, class Kernel>
cudaError_t launch(int site, Kernel kernel, const dim3 &grid, const dim3 &block, void **,
                   unsigned long smem = 0, cudaStream_t = 0) noexcept {
    return (cudaError_t)nvcc_guard_launch(site, NVCC_GUARD_AXES(grid), NVCC_GUARD_AXES(block), smem, 0, 0, 0,
                                          COOPERATIVE, 0, 0, (const void *)kernel);
}

struct Extras {
    long cluster_x, cluster_y, cluster_z;
    int cooperative, shared_memory_mode, cluster_mode;

    // The numbers are those of cudaLaunchAttributeID, whose names old toolkits lack.
    template <class Attribute> void read(const Attribute *attribute) noexcept {
        if ((int)attribute->id == 2)
            cooperative = attribute->val.cooperative;
        if ((int)attribute->id == 4) {
            cluster_x = attribute->val.clusterDim.x;
            cluster_y = attribute->val.clusterDim.y;
            cluster_z = attribute->val.clusterDim.z;
        }
        read_modes(attribute, 0);
    }

    template <class Attribute>
    auto read_modes(const Attribute *attribute, int) noexcept
        -> decltype((void)attribute->val.sharedMemoryMode) {
        if ((int)attribute->id == 17)
            cluster_mode = (int)attribute->val.portableClusterSizeMode;
        if ((int)attribute->id == 18)
            shared_memory_mode = (int)attribute->val.sharedMemoryMode;
    }

    void read_modes(const void *, long) noexcept {}
};

template <class Config>
cudaError_t launch_ex_c(int site, const Config *config, const void *kernel, void **) noexcept {
    Extras extras = Extras();
    for (unsigned i = 0; i < MAX_ATTRIBUTES && i < config->numAttrs; i++)
        extras.read((decltype(config->attrs))nvcc_guard_element(config->attrs + i, sizeof *config->attrs));
    return (cudaError_t)nvcc_guard_launch(
        site, NVCC_GUARD_AXES(config->gridDim), NVCC_GUARD_AXES(config->blockDim), config->dynamicSmemBytes,
        extras.cluster_x, extras.cluster_y, extras.cluster_z, extras.cooperative, extras.shared_memory_mode,
        extras.cluster_mode, kernel);
}

template <class Config, class Kernel, class... Arguments>
cudaError_t launch_ex(int site, const Config *config, Kernel kernel, Arguments &&...) noexcept {
    return launch_ex_c(site, config, (const void *)kernel, 0);
}

template <class Kernel> cudaError_t set_attribute(int, Kernel kernel, int attribute, int value) noexcept {
    return (cudaError_t)nvcc_guard_attribute((const void *)kernel, attribute, value);
}

// A handle does not tell its kernel. The driver numbers the attributes as the runtime does.
template <class Result>
Result set_handle_attribute(int, const void *, int attribute, int value, int = 0) noexcept {
    return (Result)nvcc_guard_attribute(0, attribute, value);
}

template <class Result>
Result set_kernel_attribute(int, int attribute, int value, const void *, int) noexcept {
    return (Result)nvcc_guard_attribute(0, attribute, value);
}

template <class Result> Result device_attribute(int, int *value, int attribute, int) noexcept {
    *value = nvcc_guard_fact(attribute);
    return Result();
}

template <class Attributes, class Kernel>
cudaError_t get_attributes(int, Attributes *attributes, Kernel kernel) noexcept {
    attributes->maxThreadsPerBlock =
        nvcc_guard_of_kernel((const void *)kernel, nvcc_guard_fact(KERNEL_MAX_THREADS));
    attributes->numRegs = nvcc_guard_of_kernel((const void *)kernel, nvcc_guard_fact(KERNEL_REGISTERS));
    attributes->sharedSizeBytes = nvcc_guard_of_kernel((const void *)kernel, nvcc_guard_fact(KERNEL_SMEM));
    attributes->ptxVersion = nvcc_guard_fact(0);
    attributes->binaryVersion = nvcc_guard_fact(0);
    attributes->maxDynamicSharedSizeBytes = nvcc_guard_fact(0);
    attributes->localSizeBytes = attributes->constSizeBytes = nvcc_guard_fact(0);
    return cudaError_t();
}

template <class Kernel>
cudaError_t resident_blocks(int, int *blocks, Kernel kernel, int threads, unsigned long smem,
                            unsigned = 0) noexcept {
    *blocks = nvcc_guard_of_kernel((const void *)kernel, nvcc_guard_resident(threads, smem));
    return cudaError_t();
}

// All that is told of the block is that the kernel can have it.
template <class Kernel>
cudaError_t suggest_block(int, int *grid, int *block, Kernel kernel, unsigned long = 0, int limit = 0,
                          unsigned = 0) noexcept {
    const int most = nvcc_guard_of_kernel((const void *)kernel, nvcc_guard_fact(KERNEL_MAX_THREADS));
    const int best = nvcc_guard_fact(0);
    *block = best < most ? best : most;
    *block = limit > 0 && limit < *block ? limit : *block;
    *grid = nvcc_guard_fact(0);
    return cudaError_t();
}

} // namespace nvcc_guard

// The rest stands in for crt/host_runtime.h, in which the stub file is written.
#define __nv_dummy_param_ref(...)
#define __cudaLaunchPrologue(...)
#define __cudaSetupArg(...)
#define __cudaSetupArgSimple(...)
#define __cudaLaunch(...)
#define __cudaRegisterBinary(callback) callback(0)
#define ____cudaRegisterLinkedBinary(callback) callback(0)
#define __cudaRegisterEntry(handle, address, name, ...)                                                      \
    void nvcc_guard_describe_kernel_##name(const void *) __asm__("nvcc_guard_describe_kernel_" #name);       \
    nvcc_guard_describe_kernel_##name((const void *)(address))

// The runtime writes to these variables, so they are no constants.
#define __shadow_var(name, ...) nvcc_guard_element((const void *)__builtin_addressof(__VA_ARGS__), 1)
#define __cudaRegisterVariable(handle, variable, ...) variable
#define __cudaRegisterManagedVariable __cudaRegisterVariable
#define __cudaRegisterGlobalTexture(...)
#define __cudaRegisterGlobalSurface(...)

static char __nv_init_managed_rt_with_module(void **) {
    return (char)nvcc_guard_lost();
}
