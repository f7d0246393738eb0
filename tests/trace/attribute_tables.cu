// A function's table of its kernel's attributes, by device.
#include <map>

__global__ void k() {}
__global__ void first() {}
__global__ void second() {}
__global__ void changed() {}
__global__ void unfilled() {}
__global__ void given() {}

template <int TABLE> static const cudaFuncAttributes &attributes_of(void (*kernel)(), int device) {
    static std::map<int, cudaFuncAttributes> table;
    if (table.find(device) == table.end()) {
        cudaFuncAttributes found;
        cudaFuncGetAttributes(&found, kernel);
        found.maxThreadsPerBlock *= TABLE == 2 ? 2 : 1;
        if (TABLE != 3 || device > 0)
            table.emplace(device, found);
        // = first unchecked=memory
        // = given unchecked=memory
    }
    return table[device];
}

void one_kernel(int device) {
    k<<<1, attributes_of<0>(k, device).maxThreadsPerBlock>>>();
    // = k block=kernel.maxThreadsPerBlock
}

void two_kernels_share_a_table(int device) {
    first<<<1, attributes_of<1>(first, device).maxThreadsPerBlock>>>();
    // = first block=kernel.maxThreadsPerBlock
    second<<<1, attributes_of<1>(second, device).maxThreadsPerBlock>>>();
    // = second block=?
}

void entry_is_changed(int device) {
    changed<<<1, attributes_of<2>(changed, device).maxThreadsPerBlock>>>();
    // = changed block=?
}

void entry_may_be_missing(int device) {
    unfilled<<<1, attributes_of<3>(unfilled, device).maxThreadsPerBlock>>>();
    // = unfilled block=?
}

void own_kernel(int device) {
    given<<<1, attributes_of<4>(given, device).maxThreadsPerBlock>>>();
    // = given block=kernel.maxThreadsPerBlock
}

int any_kernel(void (*kernel)(), int device) {
    return attributes_of<4>(kernel, device).numRegs;
}

static cudaFuncAttributes &writable(int device) {
    static std::map<int, cudaFuncAttributes> table;
    cudaFuncAttributes found;
    cudaFuncGetAttributes(&found, k);
    table.emplace(device, found);
    return table[device];
}

static cudaFuncAttributes of_another_key(int device, int other) {
    static std::map<int, cudaFuncAttributes> table;
    cudaFuncAttributes found;
    cudaFuncGetAttributes(&found, k);
    table.emplace(device, found);
    return table[other];
}

static cudaFuncAttributes through_a_lambda(int device) {
    static std::map<int, cudaFuncAttributes> table;
    cudaFuncAttributes found;
    cudaFuncGetAttributes(&found, k);
    table.emplace(device, found);
    return [device]() { return table[device]; }();
}

void other_uses(int device, int other) {
    k<<<4, through_a_lambda(device).maxThreadsPerBlock>>>();
    // = k block=? grid=4
    k<<<2, writable(device).maxThreadsPerBlock>>>();
    // = k block=? grid=2
    k<<<3, of_another_key(device, other).maxThreadsPerBlock>>>();
    // = k block=? grid=3
}
