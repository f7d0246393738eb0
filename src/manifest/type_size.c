#include "manifest/expression.h"

#include <string.h>

#include "util/text.h"

typedef struct {
    int64_t size;
    const char *names;
} Types;

static const Types scalars[] = {
    {1, "bool char int8_t uint8_t char8_t byte __nv_fp8_e4m3 __nv_fp8_e5m2 __nv_fp8_e8m0 __nv_fp6_e2m3 "
        "__nv_fp6_e3m2 __nv_fp4_e2m1 __nv_fp4x2_e2m1 Float8_e4m3fn Float8_e5m2 float_e4m3_t float_e5m2_t"},
    {2, "short int16_t uint16_t char16_t half __half nv_half nv_bfloat16 __nv_bfloat16 bfloat16 _Float16 "
        "__nv_fp8x2_e4m3 __nv_fp8x2_e5m2 Half BFloat16 half_t bfloat16_t"},
    {4,
     "int unsigned signed float int32_t uint32_t char32_t wchar_t half2 __half2 nv_bfloat162 __nv_bfloat162 "
     "__nv_fp8x4_e4m3 __nv_fp8x4_e5m2 tfloat32_t"},
    {8, "long double int64_t uint64_t size_t ptrdiff_t intptr_t uintptr_t cuComplex cuFloatComplex"},
    {12, "dim3"},
    {16, "__int128 __int128_t __uint128_t __float128 cuDoubleComplex"},
};

static const Types vector_elements[] = {{1, "char uchar"},
                                        {2, "short ushort"},
                                        {4, "int uint float"},
                                        {8, "long ulong longlong ulonglong double"}};

static int64_t look_up(const Types *table, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (word_in(name, table[i].names))
            return table[i].size;
    return UNKNOWN;
}

static int64_t word_size(char *word) {
    const int64_t scalar = look_up(scalars, COUNT_OF(scalars), word);
    char *count = word + strcspn(word, "1234");
    if (scalar != UNKNOWN || !*count || (count[1] && !word_in(count + 1, "_16a _32a")))
        return scalar;
    const int64_t elements = *count - '0';
    *count = '\0';
    const int64_t element = look_up(vector_elements, COUNT_OF(vector_elements), word);
    return element == UNKNOWN ? UNKNOWN : element * elements;
}

int64_t expression_type_size(const char *type) {
    const char *star = strrchr(type, '*');
    if (star && !strchr(star, '>'))
        return 8;
    int64_t size = UNKNOWN;
    bool is_long = false;
    while (*(type += strspn(type, " :"))) {
        char word[32] = "";
        const size_t length = strcspn(type, " :");
        if (length >= sizeof word)
            return UNKNOWN;
        memcpy(word, type, length);
        type += length;
        const bool is_filler = word_in(word, "const volatile") ||
                               (*type == ':' && word_in(word, "std cuda c10 at cutlass")) ||
                               (size != UNKNOWN && word_in(word, "int unsigned signed"));
        if (is_filler)
            continue;
        size = is_long && string_equals(word, "double") ? 16 : word_size(word);
        is_long = string_equals(word, "long");
        if (size == UNKNOWN || *type == ':')
            return UNKNOWN;
    }
    return size;
}
