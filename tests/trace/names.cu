// Formulas use the source's own names.
#include <algorithm>
#include <vector>

__global__ void k() {}
struct Image { int size[2]; };
long length(int axis);

void run(const Image &image, const std::vector<int> &items) {
    const long rows = length(0);
    k<<<dim3(items.size(), rows), std::min(image.size[0], 256)>>>();
    // = k block=min(image.size[0], 256) grid=dim3(items.size(), rows)
}
