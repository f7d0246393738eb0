// Long kernel names, shortened by their structure.
#include "support.h"

#include <string.h>

#include "report/short_names.h"

#define GEMM(tile, stages)                                                                                   \
    "cutlass::Kernel<cutlass::gemm::Gemm<cutlass::gemm::Mma<cutlass::gemm::Shape<128, " tile                 \
    ", 32>, " stages ", float>, cutlass::epilogue::Linear<float, 4>, false> >"

static ShortNames names_of(Strings all) {
    Results *results = NEW(arena, Results, 1);
    for (size_t i = 0; i < all.count; i++)
        PUSH(arena, &results->kernels, (KernelResult){.name = all.items[i]});
    return (ShortNames){arena, .results = results};
}

TEST(scopes_go_first_and_then_the_deepest_arguments) {
    static const struct {
        const char *name;
        size_t width;
        const char *shortened;
    } rows[] = {
        {"a::k<b::T>", 10, "a::k<b::T>"},
        {GEMM("64", "3"), 100,
         "cutlass::Kernel<Gemm<Mma<Shape<128, 64, 32>, 3, float>, Linear<float, 4>, false>>"},
        {GEMM("64", "3"), 44, "Kernel<Gemm<Mma<...>, Linear<...>, false>>"},
        {GEMM("64", "3"), 20, "Kernel<Gemm<...>>"},
        {GEMM("64", "3"), 1, "Kernel<...>"},
        {"(anonymous namespace)::softmax<float, 1024, true>", 26, "softmax<float, 1024, true>"},
        {"scan<float, 1024, true, false>", 24, "scan<float, 1024, ...>"},
        {"each<run(int, long)::{lambda(int)#1}>", 36, "each<run(int, ...)::{lambda(...)#1}>"},
        {"a_kernel_with_a_long_plain_name", 8, "a_kernel_with_a_long_plain_name"},
        {"k<\033[2J, unbalanced>>, ((", 12, "k<...>>, (..."},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(short_name(&(ShortNames){.arena = arena}, rows[i].name, rows[i].width),
                            rows[i].shortened);
}

TEST(what_tells_two_kernels_apart_stays) {
    ShortNames names = names_of(string_split(
        arena, GEMM("64", "3") ";" GEMM("640", "3") ";" GEMM("64", "4") ";one::sum<int>;two::sum<int>", ";"));
    assert_string_equal(short_name(&names, GEMM("64", "3"), 20),
                        "Kernel<Gemm<Mma<Shape<..., 64, ...>, 3, ...>, ...>>");
    assert_string_equal(short_name(&names, GEMM("640", "3"), 20),
                        "Kernel<Gemm<Mma<Shape<..., 640, ...>, ...>, ...>>");
    assert_string_equal(short_name(&names, "two::sum<int>", 8), "two::sum<...>");
}

static void add_random_name(Text *text, int64_t depth) {
    static const char *const words[] = {"Tile", "Tiles", "a::Tile", "b::Tile", "1", "12", "(bool)1"};
    text_add(text, words[random_between(0, depth ? 3 : (int64_t)COUNT_OF(words) - 1)]);
    const int64_t count = depth ? random_between(1, 3) : 0;
    for (int64_t i = 0; i < count; i++) {
        text_add(text, i ? ", " : "<");
        add_random_name(text, random_between(0, depth - 1));
    }
    text_add(text, !count ? "" : string_ends_with(text_string(text), ">") ? " >" : ">");
}

TEST(different_names_never_become_one) {
    for (size_t round = 0; round < 200; round++) {
        Strings all = {0};
        for (size_t i = 0; i < 30; i++) {
            Text name = {.arena = arena};
            add_random_name(&name, 3);
            PUSH(arena, &all, text_string(&name));
        }
        ShortNames names = names_of(all);
        Map wholes = {.arena = arena};
        const size_t width = (size_t)random_between(1, 40);
        for (size_t i = 0; i < all.count; i++) {
            const char *shortened = short_name(&names, all.items[i], width);
            void **whole = map_slot(&wholes, shortened);
            EXPECT(!*whole || string_equals(*whole, all.items[i]), "%s and %s are both %s",
                   (const char *)*whole, all.items[i], shortened);
            *whole = (void *)all.items[i];
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(scopes_go_first_and_then_the_deepest_arguments),
                                       CASE(what_tells_two_kernels_apart_stays),
                                       CASE(different_names_never_become_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
