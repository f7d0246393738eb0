// Kernel names as people type them in a manifest.
#include "support.h"

#include "manifest/pattern_index.h"

static Pattern parse(const char *text) {
    Pattern pattern;
    Error error;
    EXPECT(pattern_parse(arena, text, (Place){0}, &pattern, &error), "%s", error.message);
    return pattern;
}

// "no", or the captures as "T=float N=3". The index must not hide a match.
static const char *match(const char *text, const char *name) {
    const Pattern pattern = parse(text);
    const NameParts parts = name_parts_of(arena, name, "_Z6symbolPf");
    PatternIndex index = {.by_word.arena = arena};
    Captures captures = {0};
    Text result = {.arena = arena};
    if (!pattern_match(arena, &pattern, &parts, &captures))
        return "no";
    pattern_index_add(&index, &pattern);
    EXPECT(pattern_index_find(arena, &index, &parts).count == 1, "the index hides %s from %s", text, name);
    for (size_t i = 0; i < captures.count; i++)
        text_add_item(&result, " ",
                      string_printf(arena, "%s=%s", captures.items[i].name, captures.items[i].text));
    return text_string(&result);
}

typedef struct {
    const char *pattern;
    const char *name;
    const char *result;
} Row;

static void expect_rows(const Row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *result = match(rows[i].pattern, rows[i].name);
        EXPECT(string_equals(result, rows[i].result), "%s against %s gave '%s', not '%s'", rows[i].pattern,
               rows[i].name, result, rows[i].result);
    }
}

TEST(what_is_left_out_matches_anything) {
    static const Row rows[] = {
        {"saxpy", "saxpy", ""},
        {"saxpy", "saxpy2", "no"},
        {"saxpy", "my_saxpy", "no"},
        {"saxpy", "Saxpy", "no"},
        {"saxpy", "a::b::saxpy<float, c::d<3> >", ""},
        {"saxpy", "run<saxpy>", "no"},
        {"saxpy", "saxpy::run", "no"},
        {"saxpy", "(anonymous namespace)::saxpy", ""},
        {"a::saxpy", "a::saxpy<3>", ""},
        {"a::saxpy", "b::saxpy", "no"},
        {"a::saxpy", "a::(anonymous namespace)::saxpy", ""},
        {"::saxpy", "saxpy", ""},
        {"::saxpy", "a::saxpy", "no"},
        {"saxpy<3>", "a::saxpy<3>", ""},
        {"saxpy<3>", "saxpy", "no"},
        {"_Z6symbolPf", "symbol", ""},
        {"_Z6symbolPi", "symbol", "no"},
    };
    expect_rows(rows, COUNT_OF(rows));
}

TEST(spelling_does_not_matter) {
    static const Row rows[] = {
        {"k<float,32>", "k<float, 32u>", ""},
        {" k < float , 32UL > ", "k<float, 32>", ""},
        {"k<a<3>>", "k<a<3> >", ""},
        {"k<true, false>", "k<true, false>", ""},
        {"k<1, 0>", "k<true, false>", ""},
        {"k<true>", "k<false>", "no"},
        {"k<2>", "k<(Layout)2>", ""},
        {"k<2>", "k<((anonymous namespace)::Layout)2>", ""},
        {"k<unsigned>", "k<unsigned int>", ""},
        {"k<unsigned>", "k<unsigned long>", "no"},
        {"k<32>", "k<320>", "no"},
        {"__global__ void k<int>(float *p, int n)", "k<int>", ""},
    };
    expect_rows(rows, COUNT_OF(rows));
}

TEST(a_star_matches_any_text) {
    static const Row rows[] = {
        {"*", "a::k<3>", ""},
        {"gemm_*", "a::gemm_nt<3>", ""},
        {"gemm_*", "run<gemm_nt>", "no"},
        {"*_fwd", "attention_fwd<3>", ""},
        {"*_fwd", "attention_fwd2", "no"},
        {"vendor::*", "vendor::detail::k<3>", ""},
        {"vendor::*", "mine<vendor::type>", "no"},
        {"vendor::*", "my_vendor::k", "no"},
        {"k<*>", "k<int, a<3> >", ""},
        {"k<*, 3>", "k<int, 3>", ""},
        {"k<float*>", "k<float*>", ""},
        {"k<float*>", "k<float4>", "no"},
        {"k<Point*>", "k<Point*>", ""},
        {"k<Point\\*>", "k<Point3>", "no"},
        {"_Z6sym*", "symbol", ""},
    };
    expect_rows(rows, COUNT_OF(rows));
}

TEST(arguments_are_skipped_and_captured_whole) {
    static const Row rows[] = {
        {"gemm<$T, $BM, ...>", "gemm<unsigned char, 64u, 8, true>", "T=unsigned char BM=64"},
        {"gemm<$T, $BM, ...>", "gemm<float, 64>", "T=float BM=64"},
        {"gemm<$T, $BM, ...>", "gemm<float>", "no"},
        {"gemm<$T>", "gemm<float, 64>", "no"},
        {"gemm<6, ...>", "gemm<64, 1>", "no"},
        {"gemm<...>", "gemm<float, 64>", ""},
        {"k<_, $N>", "k<pair<int, float>, -3>", "N=-3"},
        {"k<_, $N>", "k<void (*)(int, int), 7>", "N=7"},
        {"k<_, $N>", "k<main::{lambda(int, int)#1}, 7>", "N=7"},
        {"k<Shape<$M, $N>, _>", "k<Shape<128, 64>, float>", "M=128 N=64"},
        {"k<Shape, $N>", "k<Shape<128, 64>, 2>", "N=2"},
        {"k<$Causal>", "k<true>", "Causal=1"},
        {"*_fwd<$N>", "a::flash_fwd<64>", "N=64"},
        {"*<$N>", "k<Shape<4> >", "N=Shape<4>"},
    };
    expect_rows(rows, COUNT_OF(rows));
}

TEST(a_mistake_is_named) {
    const char *const rows[][2] = {
        {"  ", "it is empty"},
        {"k<float", "do not pair up"},
        {"k>", "do not pair up"},
        {"k<$>", "needs a name"},
        {"k<$1>", "a capture is $ and a name"},
        {"k<$A, $A>", "the same name"},
        {"k<..., 3>", "comes last"},
        {"\u201ck\u201d", "curly quote"},
        {repeated("k", 20000), "limit of 16 KiB"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Pattern pattern;
        Error error;
        EXPECT(!pattern_parse(arena, rows[i][0], (Place){"m", 3, 4}, &pattern, &error), "%s", rows[i][0]);
        EXPECT_CONTAINS(error.message, rows[i][1]);
        assert_int_equal(error.place.line, 3);
    }
}

// A matcher that tried every way to share the name among the stars would never finish this.
TEST(many_stars_are_not_exponential) {
    const char *pattern = string_printf(arena, "%sb", repeated("*a", 200));
    assert_string_equal(match(pattern, repeated("a", 4000)), "no");
    assert_string_equal(match(pattern, string_printf(arena, "%sb", repeated("a", 4000))), "");
}

TEST(the_index_gives_candidates_in_order) {
    const char *const texts[] = {"*", "other", "k<3>", "_Z1kv", "a::k", "unrelated_*"};
    PatternIndex index = {.by_word.arena = arena};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Pattern pattern = parse(texts[i]);
        pattern_index_add(&index, &pattern);
    }
    const NameParts parts = name_parts_of(arena, "a::k<3>", "_Z1kv");
    const Positions found = pattern_index_find(arena, &index, &parts);
    const size_t expected[] = {0, 2, 3, 4};
    assert_int_equal(found.count, COUNT_OF(expected));
    assert_memory_equal(found.items, expected, sizeof expected);
}

TEST(the_index_narrows_instantiations_to_their_own_entries) {
    static const char *const forms[] = {"gemm<float, %d>", "gemm<$T, %d, ...>", "ns::gemm<_, %d>",
                                        "n%d::gemm"};
    PatternIndex index = {.by_word.arena = arena};
    for (size_t i = 0; i < 100 * COUNT_OF(forms); i++) {
        Pattern pattern;
        Error error;
        assert_true(pattern_parse(arena, replaced(forms[i / 100], "%d", string_printf(arena, "%zu", i % 100)),
                                  (Place){0}, &pattern, &error));
        pattern_index_add(&index, &pattern);
    }
    const NameParts parts = name_parts_of(arena, "ns::gemm<float, 7>", "");
    assert_int_equal(pattern_index_find(arena, &index, &parts).count, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_index_narrows_instantiations_to_their_own_entries),
        CASE(what_is_left_out_matches_anything),
        CASE(spelling_does_not_matter),
        CASE(a_star_matches_any_text),
        CASE(arguments_are_skipped_and_captured_whole),
        CASE(a_mistake_is_named),
        CASE(many_stars_are_not_exponential),
        CASE(the_index_gives_candidates_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
