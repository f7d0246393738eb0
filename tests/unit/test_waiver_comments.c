// The comments `// nvcc-guard: ignore[RULE, ...] reason`, as people type them.
#include "support.h"

#include "compile/waiver_comments.h"

static const char *found_in(const char *source) {
    Waivers waivers = {0};
    Text text = {.arena = arena};
    waiver_comments_find(arena, bytes_of_string(source), "a.cu", &waivers);
    for (size_t i = 0; i < waivers.count; i++) {
        const Waiver *own = &waivers.items[i];
        text_add_item(&text, "; ",
                      own->problem ? string_printf(arena, "%u: %s", own->place.line, own->problem)
                                   : string_printf(arena, "%u [%s] %s", own->place.line,
                                                   strings_join(arena, own->rules, " "), own->reason));
    }
    return text_string(&text);
}

TEST(each_way_to_write_one_gives_the_same) {
    static const char *const sources[] = {
        "\n// nvcc-guard: ignore[block-size, floor] a test",
        "\r\nk<<<1, 2>>>(); //nvcc-guard:ignore[block-size,floor]a test \r\n",
        "\xef\xbb\xbf\n\t/* nvcc-guard: ignore [ block-size floor ] - a test */ k();",
        "/**\n * nvcc-guard: ignore[block-size, floor]: a test\n */",
        "int n = 1'000; char c = '\"';\n/// NVCC-GUARD: IGNORE[block-size, floor] a test",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_string_equal(found_in(sources[i]), "2 [block-size floor] a test");
}

TEST(a_broken_one_says_why_and_other_text_is_none) {
    static const char *const rows[][2] = {
        {"// nvcc-guard: ignore[blocksize] x", "1: unknown rule 'blocksize': did you mean 'block-size'?"},
        {"// nvcc-guard: ignore[] x", "1: it names no rule"},
        {"// nvcc-guard: ignore[floor]", "1: it gives no reason after the ']'"},
        {"// nvcc-guard: ignore[floor x", "1: it is not in a waiver's form"},
        {"// nvcc-guard: ignore floor", "1: it is not in a waiver's form"},
        {"// nvcc-guard: ingore(floor) x", "1: it is not in a waiver's form"},
        {"// nvcc-guard ignore[floor] x", "1: it is not in a waiver's form"},
        {"// nvcc-guard: this needs the opt-in", ""},
        {"// write nvcc-guard: ignore[floor] to accept it", ""},
        {"puts(\"// nvcc-guard: ignore[floor] x\");", ""},
        {"R\"x(\n// nvcc-guard: ignore[floor] x\n)x\";", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(found_in(rows[i][0]), rows[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(each_way_to_write_one_gives_the_same),
                                       CASE(a_broken_one_says_why_and_other_text_is_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
