// With these flags the headers have definitions that compile only when they are optimised.
// flags: -O2 -D_FORTIFY_SOURCE=2
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

__global__ void k() {}

int run(const char *data) {
    const int sizes[] = {64, 2048};
    char text[8];
    memcpy(text, data, sizeof text);
    printf("%s\n", text);
#ifdef __x86_64__
    _mm_prefetch(data, _MM_HINT_T0);
#endif
    k<<<1, sizes[1]>>>();
    // = k block=2048
    return open("log", O_WRONLY | O_CREAT, 0644);
}
