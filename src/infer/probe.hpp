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
void nvcc_guard_keep_attributes(const void *table, int max_threads, int registers, int smem) noexcept;
const void *nvcc_guard_kept_kernel(const void *table) noexcept;
int nvcc_guard_resident(int threads, unsigned long smem) noexcept;
int nvcc_guard_if_allowed(int answer, unsigned long smem) noexcept;
int nvcc_guard_smem_limit() noexcept;
const void *nvcc_guard_element(const void *element, int size) noexcept;
void nvcc_guard_class_size(const volatile void *object, unsigned size) noexcept;
int nvcc_guard_lost() noexcept;
void nvcc_guard_describe_field(const void *field, int fact, int offset, int owner_size) noexcept;

void nvcc_guard_describe_answer(int is_42) noexcept;
// It stands for every kernel of a module that is loaded at run time. side_compile.c leaves out its launches.
void nvcc_guard_foreign_kernel();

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

// The tracer takes these for code out of sight.
namespace nvcc_unseen {

void take(const void *);
template <class Function> Function *function();

template <class... Arguments> cudaError_t launch(Arguments... arguments) {
    const void *all[] = {0, (const void *)__builtin_addressof(arguments)...};
    take(all);
    return (cudaError_t)nvcc_guard_lost();
}

} // namespace nvcc_unseen

// Each function's first argument is the number of its site, or 0 if it is no launch.
namespace nvcc_guard {

#define NVCC_GUARD_AXES(dimensions) (dimensions).x, (dimensions).y, (dimensions).z

enum { KERNEL_MAX_THREADS = 200, KERNEL_REGISTERS = 201, KERNEL_SMEM = 202, MAX_ATTRIBUTES = 16 };
enum { OPT_IN_ATTRIBUTE = 8, CLUSTER_WIDTH_ATTRIBUTE = 11 }; // of cudaFuncAttribute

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

// The numbers of cudaLaunchAttributeID and CUlaunchAttributeID, whose names old toolkits lack.
enum { COOPERATIVE_ID = 2, CLUSTER_ID = 4, CLUSTER_MODE_ID = 17, SHARED_MEMORY_MODE_ID = 18 };

// These bear on no limit: the policies for memory, synchronisation and scheduling, the events, the priority,
// the carve-out, and a node that device code may update. The preferred cluster, 11, is not among them.
inline bool is_harmless(int id) noexcept {
    return (id >= 0 && id <= 1) || id == 3 || (id >= 5 && id <= 10) || (id >= 12 && id <= 14) || id == 16;
}

struct Extras {
    long cluster_x, cluster_y, cluster_z;
    int cooperative, shared_memory_mode, cluster_mode;
    bool is_unknown; // it has an attribute that is not understood

    template <class Value> void read(int id, const Value &value) noexcept {
        if (!is_harmless(id) && id != COOPERATIVE_ID && id != CLUSTER_ID && id != CLUSTER_MODE_ID &&
            id != SHARED_MEMORY_MODE_ID)
            is_unknown = true;
        if (id == COOPERATIVE_ID)
            cooperative = value.cooperative;
        if (id == CLUSTER_ID) {
            cluster_x = value.clusterDim.x;
            cluster_y = value.clusterDim.y;
            cluster_z = value.clusterDim.z;
        }
        read_modes(id, &value, 0);
    }

    template <class Value>
    auto read_modes(int id, const Value *value, int) noexcept -> decltype((void)value->sharedMemoryMode) {
        if (id == CLUSTER_MODE_ID)
            cluster_mode = (int)value->portableClusterSizeMode;
        if (id == SHARED_MEMORY_MODE_ID)
            shared_memory_mode = (int)value->sharedMemoryMode;
    }

    void read_modes(int, const void *, long) noexcept {}

    template <class Attribute>
    auto read(const Attribute *of_runtime) noexcept -> decltype((void)of_runtime->val) {
        read((int)of_runtime->id, of_runtime->val);
    }

    template <class Attribute>
    auto read(const Attribute *of_driver) noexcept -> decltype((void)of_driver->value) {
        read((int)of_driver->id, of_driver->value);
    }

    template <class Config> void read_all(const Config *config) noexcept {
        for (unsigned i = 0; i < MAX_ATTRIBUTES && i < config->numAttrs; i++)
            read((decltype(config->attrs))nvcc_guard_element(config->attrs + i, sizeof *config->attrs));
        // An unknown cluster leaves the launch unchecked.
        if (is_unknown || config->numAttrs > MAX_ATTRIBUTES)
            cluster_x = cluster_y = cluster_z = nvcc_guard_lost();
    }
};

#define NVCC_GUARD_EXTRAS(extras)                                                                            \
    extras.cluster_x, extras.cluster_y, extras.cluster_z, extras.cooperative, extras.shared_memory_mode,     \
        extras.cluster_mode
#define NVCC_GUARD_DRIVER_SHAPE(from)                                                                        \
    from->gridDimX, from->gridDimY, from->gridDimZ, from->blockDimX, from->blockDimY, from->blockDimZ,       \
        from->sharedMemBytes

template <class Config>
cudaError_t launch_ex_c(int site, const Config *config, const void *kernel, void **) noexcept {
    Extras extras = Extras();
    extras.read_all(config);
    return (cudaError_t)nvcc_guard_launch(site, NVCC_GUARD_AXES(config->gridDim),
                                          NVCC_GUARD_AXES(config->blockDim), config->dynamicSmemBytes,
                                          NVCC_GUARD_EXTRAS(extras), kernel);
}

template <class Config, class Kernel, class... Arguments>
cudaError_t launch_ex(int site, const Config *config, Kernel kernel, Arguments &&...) noexcept {
    return launch_ex_c(site, config, (const void *)kernel, 0);
}

template <class Kernel> cudaError_t set_attribute(int, Kernel kernel, int attribute, int value) noexcept {
    return (cudaError_t)nvcc_guard_attribute((const void *)kernel, attribute, value);
}

// Here a kernel's handle is its address, so the tracer follows both alike.
template <class Result, class Handle, class Kernel>
Result get_handle(int, Handle *handle, Kernel kernel) noexcept {
    *handle = (Handle)(const void *)kernel;
    return Result();
}

template <class Result, class Handle>
Result get_foreign_handle(int, Handle *handle, const void *, const char *) noexcept {
    *handle = (Handle)(const void *)nvcc_guard_foreign_kernel;
    return (Result)nvcc_guard_lost();
}

template <class Result, int COOPERATIVE>
Result launch_handle(int site, const void *kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                     unsigned block_x, unsigned block_y, unsigned block_z, unsigned smem, cudaStream_t,
                     void **, void ** = 0) noexcept {
    return (Result)nvcc_guard_launch(site, grid_x, grid_y, grid_z, block_x, block_y, block_z, smem, 0, 0, 0,
                                     COOPERATIVE, 0, 0, kernel);
}

template <class Result, class Config>
Result launch_handle_ex(int site, const Config *config, const void *kernel, void **, void **) noexcept {
    Extras extras = Extras();
    extras.read_all(config);
    return (Result)nvcc_guard_launch(site, NVCC_GUARD_DRIVER_SHAPE(config), NVCC_GUARD_EXTRAS(extras),
                                     kernel);
}

// The driver numbers the attributes as the runtime does.
template <class Result>
Result set_handle_attribute(int, const void *kernel, int attribute, int value, int = 0) noexcept {
    return (Result)nvcc_guard_attribute(kernel, attribute, value);
}

template <class Result>
Result set_kernel_attribute(int, int attribute, int value, const void *kernel, int) noexcept {
    return (Result)nvcc_guard_attribute(kernel, attribute, value);
}

// These four are the calls of the driver with which libcu++'s cuda::launch ends. It asks only for the static
// shared memory.
template <class Config>
void launch_configured(int site, const Config &config, const void *kernel, void **, void ** = 0) noexcept {
    launch_handle_ex<int>(site, &config, kernel, 0, 0);
}

inline cudaError_t set_configured(int, const void *kernel, int attribute, int value) noexcept {
    return (cudaError_t)nvcc_guard_attribute(kernel, attribute, value);
}

inline cudaError_t get_configured(int, int &value, int attribute, const void *kernel) noexcept {
    value = nvcc_guard_of_kernel(kernel, nvcc_guard_fact(attribute == 1 ? KERNEL_SMEM : 0));
    return cudaError_t();
}

inline cudaError_t load_configured(int, const void *) noexcept {
    return cudaError_t();
}

// A GPU checks a kernel node when it is made or updated, as it checks a launch.
template <class Parameters>
auto launch_node(int site, const Parameters *of_runtime) noexcept -> decltype((void)of_runtime->gridDim, 0) {
    return nvcc_guard_launch(site, NVCC_GUARD_AXES(of_runtime->gridDim),
                             NVCC_GUARD_AXES(of_runtime->blockDim), of_runtime->sharedMemBytes, 0, 0, 0, 0, 0,
                             0, of_runtime->func);
}

template <class Parameters>
auto launch_node(int site, const Parameters *of_driver) noexcept -> decltype((void)of_driver->gridDimX, 0) {
    const void *kernel = of_driver->func ? (const void *)of_driver->func : (const void *)of_driver->kern;
    return nvcc_guard_launch(site, NVCC_GUARD_DRIVER_SHAPE(of_driver), 0, 0, 0, 0, 0, 0, kernel);
}

template <class Result, class Parameters>
Result set_kernel_node(int site, const void *, const Parameters *parameters) noexcept {
    return (Result)launch_node(site, parameters);
}

template <class Result, class Parameters>
Result set_kernel_node(int site, const void *, const void *, const Parameters *parameters) noexcept {
    return (Result)launch_node(site, parameters);
}

template <class Result, class Node, class Parameters>
Result add_kernel_node(int site, Node *node, const void *, const void *, unsigned long,
                       const Parameters *parameters) noexcept {
    *node = (Node)(long)nvcc_guard_lost();
    return (Result)launch_node(site, parameters);
}

// A kernel node's type is 0. Other nodes may keep a pointer or a callback.
template <class Result, class Parameters> Result set_node(int site, const void *, Parameters *parameters) {
    if ((int)parameters->type == 0)
        return (Result)launch_node(site, &parameters->kernel);
    nvcc_unseen::take(parameters);
    return (Result)nvcc_guard_lost();
}

template <class Result, class Parameters>
Result set_node(int site, const void *, const void *, Parameters *parameters) {
    return set_node<Result>(site, 0, parameters);
}

template <class Result, class Node, class Parameters>
Result add_node(int site, Node *node, const void *, const void *, unsigned long, Parameters *parameters) {
    *node = (Node)(long)nvcc_guard_lost();
    return set_node<Result>(site, 0, parameters);
}

template <class Result, class Node, class Parameters>
Result add_node(int site, Node *node, const void *, const void *, const void *, unsigned long,
                Parameters *parameters) {
    return add_node<Result>(site, node, 0, 0, 0, parameters);
}

// A node does not tell its kernel, and may be any launch that a stream captured. So an attribute that a limit
// depends on makes every kernel's cluster unknown, and with that its launches unchecked.
template <class Result> Result set_node_attribute(int, const void *, int id, const void *) noexcept {
    if (id == SHARED_MEMORY_MODE_ID)
        nvcc_guard_attribute(0, OPT_IN_ATTRIBUTE, nvcc_guard_lost());
    if (!is_harmless(id))
        nvcc_guard_attribute(0, CLUSTER_WIDTH_ATTRIBUTE, nvcc_guard_lost());
    return (Result)nvcc_guard_lost();
}

template <class Result> Result copy_node_attributes(int, const void *, const void *) noexcept {
    return set_node_attribute<Result>(0, 0, CLUSTER_ID, 0);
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
    attributes->maxDynamicSharedSizeBytes =
        nvcc_guard_of_kernel((const void *)kernel, nvcc_guard_smem_limit());
    attributes->localSizeBytes = attributes->constSizeBytes = nvcc_guard_fact(0);
    return cudaError_t();
}

// See attribute_tables.h. Each call has its own, for its one key; the entry is a static, and names the table.
struct AttributeTable {
    cudaFuncAttributes *entry;
    bool has_key;

    explicit AttributeTable(cudaFuncAttributes *own) noexcept : entry(own), has_key(nvcc_guard_lost()) {}
    bool end() const noexcept {
        return false;
    }
    template <class Key> bool find(const Key &) const noexcept {
        return has_key;
    }
    template <class Key> bool count(const Key &) const noexcept {
        return has_key;
    }
    template <class Key> bool contains(const Key &) const noexcept {
        return has_key;
    }

    template <class Key> void emplace(const Key &, const cudaFuncAttributes &kept) noexcept {
        nvcc_guard_keep_attributes(entry, kept.maxThreadsPerBlock, kept.numRegs, (int)kept.sharedSizeBytes);
        has_key = true;
    }
    template <class Key> void try_emplace(const Key &key, const cudaFuncAttributes &kept) noexcept {
        emplace(key, kept);
    }

    // The opt-in may have changed since the entry was made.
    template <class Key> cudaFuncAttributes &at(const Key &) noexcept {
        get_attributes(0, entry, has_key ? nvcc_guard_kept_kernel(entry) : 0);
        entry->maxDynamicSharedSizeBytes = nvcc_guard_fact(0);
        return *entry;
    }
    template <class Key> cudaFuncAttributes &operator[](const Key &key) noexcept {
        return at(key);
    }
};

template <class Kernel>
cudaError_t resident_blocks(int, int *blocks, Kernel kernel, int threads, unsigned long smem,
                            unsigned = 0) noexcept {
    *blocks = nvcc_guard_of_kernel((const void *)kernel, nvcc_guard_resident(threads, smem));
    return cudaError_t();
}

// All that is told of the size is that the kernel can have it.
template <class Kernel>
cudaError_t available_smem(int, unsigned long *smem, Kernel kernel, int, int) noexcept {
    const int most = nvcc_guard_of_kernel((const void *)kernel, nvcc_guard_smem_limit());
    const int room = nvcc_guard_fact(0);
    *smem = room < most ? room : most;
    return cudaError_t();
}

// All that is told of the block is that the kernel can have it.
template <class Kernel>
cudaError_t suggest_block(int, int *grid, int *block, Kernel kernel, unsigned long smem = 0, int limit = 0,
                          unsigned = 0) noexcept {
    const int most = nvcc_guard_of_kernel((const void *)kernel,
                                          nvcc_guard_if_allowed(nvcc_guard_fact(KERNEL_MAX_THREADS), smem));
    const int best = nvcc_guard_fact(0);
    *block = best < most ? best : most;
    *block = limit > 0 && limit < *block ? limit : *block;
    *grid = nvcc_guard_fact(0);
    return cudaError_t();
}

// The same, where a function tells the shared memory for each block.
template <class Kernel, class Function>
cudaError_t suggest_block_for(int, int *grid, int *block, Kernel kernel, Function smem_for, int limit = 0,
                              unsigned = 0) {
    suggest_block(0, grid, block, kernel, 0, limit);
    smem_for(*block);
    return cudaError_t();
}

// whole_objects.c puts this around the pointers that memset and memcpy are given.
template <class Class>
auto sized(Class *object, int) noexcept
    -> decltype((void)sizeof(int Class::*), (void)sizeof(Class), +object) {
    nvcc_guard_class_size(object, sizeof(Class));
    return object;
}
template <class Other> Other &&sized(Other &&other, long) noexcept {
    return static_cast<Other &&>(other);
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
