// A kernel that another file defines is a kernel here too, and a host function of its name is not.
namespace other {
__global__ void launched(int);
__global__ void handed_out(int);
template <int N> __global__ void tiled();
void launched(int *);
}
extern "C" __global__ void returned();
void enqueue(const void *kernel);
void host_function();
struct Task { static void handed_out(int); };

void run() {
    int threads = 32;
    other::launched<<<1, threads>>>(0);
    // = other::launched block=32
    other::launched(&threads);
    other::tiled<2><<<1, threads>>>();
    // = other::tiled<2> block=?
    enqueue((const void *)host_function);
    enqueue((const void *)Task::handed_out);
    enqueue((const void *)other::handed_out);
    // = other::handed_out unchecked=kernel-escaped(enqueue)
}

const void *get() {
    return (const void *)returned;
    // = returned unchecked=kernel-escaped
}
