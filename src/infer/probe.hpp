// Put into the copy of nvcc's host code, which is compiled to assembly and never run. Each launch becomes one
// asm statement that holds the kernel and all its figures, so that the optimiser cannot mix two launches up.
// An operand that folds is printed as a number or a symbol, and any other as a register.
// It is C++11 for GCC and Clang, and assembly.c reads what it writes.

#define NVCC_GUARD_INLINE inline __attribute__((always_inline))
#define NVCC_GUARD_FIGURE(value) "ir"((long)(value))
#ifdef __aarch64__
#define NVCC_GUARD_SYMBOL(address) "Sr"((const void *)(address))
#else
#define NVCC_GUARD_SYMBOL(address) "ir"((const void *)(address))
#endif

namespace nvcc_guard {

// A kernel's stub leaves its address here. Any call that is not inlined makes it unknown again.
extern const void *called_kernel;

// Defined nowhere, so their values are unknown. They are const so that they disturb nothing else.
long unknown() noexcept __attribute__((const));
bool takes_copy(int site, int arm) noexcept __attribute__((const));
// This one is not: a call of the runtime may fail where the one before did not, and writes memory.
int status() noexcept;

// Ends the paths on which the condition is not as wanted. A constant stays a constant.
NVCC_GUARD_INLINE constexpr bool only_if(bool wanted, bool condition) {
#if defined(__clang__) || __GNUC__ >= 9
    return __builtin_is_constant_evaluated() ? condition
                                             : (condition == wanted || (__builtin_trap(), true), wanted);
#else
    return condition == wanted || (__builtin_trap(), true), wanted;
#endif
}

// The address of what a launch calls, or null where only the arguments can choose among overloads.
#if __cplusplus >= 201402L
struct AddressTaker {
    template <class... Parameters> static NVCC_GUARD_INLINE const void *of(void (*kernel)(Parameters...)) {
        return (const void *)kernel;
    }
};
template <class Ask> NVCC_GUARD_INLINE auto address(Ask ask, int) -> decltype(ask(AddressTaker())) {
    return ask(AddressTaker());
}
template <class Ask> NVCC_GUARD_INLINE const void *address(Ask, long) {
    return 0;
}
#define NVCC_GUARD_ADDRESS(...)                                                                              \
    ::nvcc_guard::address(                                                                                   \
        [&](auto nvcc_guard_taker) __attribute__((always_inline))                                            \
            ->decltype(nvcc_guard_taker.of(__VA_ARGS__)) { return nvcc_guard_taker.of(__VA_ARGS__); },       \
        0)
#else
#define NVCC_GUARD_ADDRESS(...) 0
#endif

struct Extras {
    long cluster_x, cluster_y, cluster_z, cooperative;

    template <class Config> NVCC_GUARD_INLINE void read(const Config *config, unsigned index) {
        // cudaLaunchAttributeCooperative and cudaLaunchAttributeClusterDimension, which old toolkits lack.
        enum { COOPERATIVE = 2, CLUSTER = 4 };
        if (index >= config->numAttrs)
            return;
        if ((int)config->attrs[index].id == COOPERATIVE)
            cooperative = config->attrs[index].val.cooperative;
        if ((int)config->attrs[index].id == CLUSTER) {
            cluster_x = config->attrs[index].val.clusterDim.x;
            cluster_y = config->attrs[index].val.clusterDim.y;
            cluster_z = config->attrs[index].val.clusterDim.z;
        }
    }
};

// Each dim3 is passed by reference: by value Clang packs x and y into one word, known only if both are.
template <int NUMBER> struct Site {
    static NVCC_GUARD_INLINE void report(const void *kernel, const void *called, const dim3 &grid,
                                         const dim3 &block, unsigned long smem, const Extras &extras) {
        __asm__ __volatile__("#nvcc-guard launch %0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13"
                             :
                             : NVCC_GUARD_FIGURE(NUMBER), NVCC_GUARD_SYMBOL(kernel),
                               NVCC_GUARD_SYMBOL(called), NVCC_GUARD_FIGURE(grid.x),
                               NVCC_GUARD_FIGURE(grid.y), NVCC_GUARD_FIGURE(grid.z),
                               NVCC_GUARD_FIGURE(block.x), NVCC_GUARD_FIGURE(block.y),
                               NVCC_GUARD_FIGURE(block.z), NVCC_GUARD_FIGURE(smem),
                               NVCC_GUARD_FIGURE(extras.cluster_x), NVCC_GUARD_FIGURE(extras.cluster_y),
                               NVCC_GUARD_FIGURE(extras.cluster_z), NVCC_GUARD_FIGURE(extras.cooperative));
    }

    struct Configuration {
        dim3 grid, block;
        unsigned long smem;

        // The second argument is the call of the kernel, which has to come first.
        NVCC_GUARD_INLINE void fire(const void *kernel, int) const {
            report(kernel, called_kernel, grid, block, smem, Extras());
        }
    };

    static NVCC_GUARD_INLINE Configuration configure(const dim3 &grid, const dim3 &block,
                                                     unsigned long smem = 0, cudaStream_t = 0) {
        return Configuration{grid, block, smem};
    }

    template <class Kernel>
    static NVCC_GUARD_INLINE cudaError_t launch(Kernel kernel, const dim3 &grid, const dim3 &block, void **,
                                                unsigned long smem = 0, cudaStream_t = 0) {
        report((const void *)kernel, 0, grid, block, smem, Extras());
        return (cudaError_t)status();
    }

    template <class Kernel>
    static NVCC_GUARD_INLINE cudaError_t launch_cooperative(Kernel kernel, const dim3 &grid,
                                                            const dim3 &block, void **,
                                                            unsigned long smem = 0, cudaStream_t = 0) {
        report((const void *)kernel, 0, grid, block, smem, Extras{0, 0, 0, 1});
        return (cudaError_t)status();
    }

    template <class Config>
    static NVCC_GUARD_INLINE cudaError_t launch_ex_c(const Config *config, const void *kernel, void **) {
        // Written out, since a loop may be unrolled too late for its reads to fold.
        Extras extras = Extras();
        extras.read(config, 0);
        extras.read(config, 1);
        extras.read(config, 2);
        extras.read(config, 3);
        extras.read(config, 4);
        extras.read(config, 5);
        if (config->numAttrs > 6)
            extras = Extras{unknown(), unknown(), unknown(), unknown()};
        report(kernel, 0, config->gridDim, config->blockDim, config->dynamicSmemBytes, extras);
        return (cudaError_t)status();
    }

    template <class Config, class Kernel, class... Arguments>
    static NVCC_GUARD_INLINE cudaError_t launch_ex(const Config *config, Kernel kernel, Arguments &&...) {
        return launch_ex_c(config, (const void *)kernel, 0);
    }

    template <class Kernel>
    static NVCC_GUARD_INLINE cudaError_t set_attribute(Kernel kernel, int attribute, int value) {
        __asm__ __volatile__("#nvcc-guard attribute %0,%1,%2"
                             :
                             : NVCC_GUARD_SYMBOL(kernel), NVCC_GUARD_FIGURE(attribute),
                               NVCC_GUARD_FIGURE(value));
        return (cudaError_t)status();
    }

    // A handle does not tell its kernel. The driver numbers the attributes as the runtime does.
    template <class Result>
    static NVCC_GUARD_INLINE Result set_handle_attribute(const void *, int attribute, int value, int = 0) {
        return (Result)set_attribute(unknown(), attribute, value);
    }

    template <class Result>
    static NVCC_GUARD_INLINE Result set_kernel_attribute(int attribute, int value, const void *, int) {
        return (Result)set_attribute(unknown(), attribute, value);
    }
};

} // namespace nvcc_guard

// The rest stands in for crt/host_runtime.h, in which the stub file is written.
#define __nv_dummy_param_ref(...)
#define __cudaLaunchPrologue(...)
#define __cudaSetupArg(...)
#define __cudaSetupArgSimple(...)
#define NVCC_GUARD_FIRST(first, ...) first
#define __cudaLaunch(...) ::nvcc_guard::called_kernel = NVCC_GUARD_FIRST(__VA_ARGS__, 0)
#define __cudaRegisterBinary(callback) callback(0)
#define ____cudaRegisterLinkedBinary(callback) callback(0)
#define __cudaRegisterEntry(handle, address, name, ...)                                                      \
    __asm__ __volatile__("#nvcc-guard kernel %0," #name : : NVCC_GUARD_SYMBOL(address))

// The runtime writes to these variables, so the compiler must not take them for constants.
#define __shadow_var(name, ...) __asm__ __volatile__("" : : "r"(__builtin_addressof(__VA_ARGS__)) : "memory")
#define __cudaRegisterVariable(handle, variable, ...) variable
#define __cudaRegisterManagedVariable __cudaRegisterVariable
#define __cudaRegisterGlobalTexture(...)
#define __cudaRegisterGlobalSurface(...)

static char __nv_init_managed_rt_with_module(void **) {
    return (char)::nvcc_guard::status();
}
