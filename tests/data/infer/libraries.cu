// Only the file's own launch counts, not Thrust's or CUB's. forms.cu explains the `// =` comments.
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

template <class Function> __global__ void apply(Function function) {
    function();
}

void set(int *first, int n) {
    apply<<<1, 48>>>([=] __device__() { *first = 2; });
    // = apply 48x1x1 1x1x1 0
    thrust::fill(thrust::device, first, first + n, 1);
}
