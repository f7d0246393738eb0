// The ways in which people type an input's values: each is read rightly, or its message has a form that is.
#include "support.h"

#include <inttypes.h>

#include "gpu/gpu.h"
#include "manifest/manifest.h"

static Manifest *parse(const char *text, Error *error) {
    const char *whole = string_printf(arena, "constants: {MAX: 4096, SPAN: 8-64}\n%s", text);
    return manifest_parse(arena, bytes_of_string(whole), "m.yaml", gpu_arch_number, error);
}

static const char *in_block(const char *value) {
    return string_printf(arena, "inputs:\n  n: %s\n", value);
}

static void expect_hint(const char *text, const char *hint) {
    Error error;
    EXPECT(!parse(text, &error), "%s was read", text);
    const char *said = strstr(error.message, "write ");
    said = said ? said + strlen("write ") : "";
    EXPECT(string_equals(said, hint) ||
               string_starts_with(said, string_printf(arena, "%s for a range", hint)),
           "%s: expected '%s' in '%s'", text, hint, error.message);
    const char *other = strstr(hint, " or ");
    EXPECT(parse(in_block(other ? other + strlen(" or ") : hint), &error), "%s: %s", hint, error.message);
}

TEST(a_negative_difference_is_refused) {
    static const char *const rows[][2] = {
        {"1-4096", "1..4096"},   {"0-255", "0..255"},      {"32 - 1024", "32..1024"},
        {"'1-4096'", "1..4096"}, {"-8-8", "-8..8"},        {"-8--1", "-8..-1"},
        {"1-MAX", "1..4096"},    {"1-MAX-1", "1..4095"},   {"1-MAX+1", "1..4097"},
        {"1-4*1024", "1..4096"}, {"1-48 KiB", "1..49152"}, {"1-1<<16", "1..65536"},
        {"(1-64)", "1..64"},     {"SPAN", "8..64"},        {"{one_of: [1, 16-32]}", "16..32"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_hint(in_block(rows[i][0]), rows[i][1]);
    expect_hint("kernels: [{name: k, inputs: {n: 2-9}}]", "2..9");
}

TEST(other_negative_numbers_and_differences_are_read) {
    static const struct {
        const char *text;
        int64_t low, high;
    } rows[] = {{"-1", -1, -1},   {"-MAX", -4096, -4096},        {"-(2+3)", -5, -5},
                {"-2*3", -6, -6}, {"4096-1", 4095, 4095},        {"MAX-MAX", 0, 0},
                {"-1..1", -1, 1}, {"1-MAX..MAX-1", -4095, 4095}, {"(1-1)<<4", 0, 0},
                {"1-4+8", 5, 5},  {"max(1-4, 2)", 2, 2},         {"MAX <= 4096", 1, 1}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Error error;
        const Manifest *manifest = parse(in_block(rows[i].text), &error);
        EXPECT(manifest, "%s: %s", rows[i].text, error.message);
        const Domain *domain = map_get(&manifest->top_domains, "n");
        const Interval *interval = domain->intervals.items;
        EXPECT(domain->terms.items[interval->low].range.low == rows[i].low &&
                   domain->terms.items[interval->high].range.high == rows[i].high,
               "%s is not %" PRId64 "..%" PRId64, rows[i].text, rows[i].low, rows[i].high);
    }
}

TEST(a_refused_range_shows_the_form_that_works) {
    static const char *const rows[][2] = {{"2 to 512", "2..512"},
                                          {"1 TO MAX", "1..MAX"},
                                          {"from 2 to 9", "2..9"},
                                          {"between 2 and 9", "2..9"},
                                          {"2:512", "2..512"},
                                          {"2~512", "2..512"},
                                          {"2\u2013512", "2..512"},
                                          {"2\u2026512", "2..512"},
                                          {"2 -> 512", "2..512"},
                                          {"2...512", "2..512"},
                                          {"2..=512", "2..512"},
                                          {"0..<512", "0..511"},
                                          {"<= 8192", "1..8192"},
                                          {"<8192", "1..8191"},
                                          {"< MAX", "1..MAX - 1"},
                                          {"\u2264 64", "1..64"},
                                          {"up to 64", "1..64"},
                                          {"..64", "1..64"},
                                          {"n <= 64", "1..64"},
                                          {"0 < n <= 64", "1..64"},
                                          {"'>= 2'", "2..2147483647"},
                                          {"n > 2", "3..2147483647"},
                                          {"2..", "2..2147483647"},
                                          {"1..8,192", "1..8192"},
                                          {"1..4,096", "1..4096"},
                                          {"1..1,000,000", "1..1000000"},
                                          {"1..4.096", "1..4096"},
                                          {"1..65 535", "1..65535"},
                                          {"1-4,096", "1..4096"},
                                          {"1 to 4,096", "1..4096"},
                                          {"65,535", "65535"},
                                          {"1..2^16", "1..65536"},
                                          {"1..2**20", "1..1048576"},
                                          {"1..2^31-1", "1..2147483648-1"},
                                          {"2^4..2^10", "16..1024"},
                                          {"1..1e6", "1..1000000"},
                                          {"1..4k", "1..4000 or 1..4096"},
                                          {"2, 4096", "2..4096"},
                                          {"(2, 64)", "2..64"},
                                          {"range(2, 64)", "2..63"},
                                          {"'[0, 64)'", "0..63"},
                                          {"[2, 64]", "2..64 or {one_of: [2, 64]}"},
                                          {"[1, 2, 4]", "{one_of: [1, 2, 4]}"},
                                          {"[2..64]", "2..64"},
                                          {"{min: 2, max: 64}", "2..64"},
                                          {"{max: 64}", "1..64"},
                                          {"{one_of: [1..4,096]}", "1..4096"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_hint(in_block(rows[i][0]), rows[i][1]);
    expect_hint("inputs: {n: 1..4,096}", "1..4096");
    expect_hint("inputs: {n: 1..2,500,000, m: 1}", "1..2500000");
    expect_hint("inputs: {n: 2:64}", "2..64");
}

TEST(no_hint_is_guessed) {
    static const char *const values[] = {"1:64:2",  "1..2^64", "1..2.5",
                                         "1..0100", "32x8",    "1..99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        Error error;
        assert_null(parse(in_block(values[i]), &error));
        EXPECT(!strstr(error.message, "as the input"), "%s: %s", values[i], error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_negative_difference_is_refused),
        CASE(other_negative_numbers_and_differences_are_read),
        CASE(a_refused_range_shows_the_form_that_works),
        CASE(no_hint_is_guessed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
