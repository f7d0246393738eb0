// The pruner knows Thrust by its namespace and its folder.
namespace thrust {

template <class Function> void repeat(int threads, Function function) {
    function(threads);
}

template <class Object> void dereference(Object object) {
    object.advance();
}

template <class T> __global__ void own_kernel(T *) {}

template <class T> void fill(T *data) {
    own_kernel<<<1, 2048>>>(data);
}

} // namespace thrust
