// An operator that only the standard library's streams call makes a launch.
#include <iterator>
#include <ostream>

__global__ void k() {}
struct Result {};

inline std::ostream &operator<<(std::ostream &out, const Result &) {
    k<<<1, 2048>>>();
    // = k block=2048
    return out;
}

void run(std::ostream &out) {
    std::ostream_iterator<Result> printer(out);
    *printer = Result();
}
