// The manifest's arithmetic.
#include "support.h"

#include "manifest/evaluate.h"

// The dimensions as text, or the error's message.
static const char *value_of(const char *text) {
    Capture items[] = {{"T", "unsigned short"}, {"BM", "128"}, {"Low", "-4"}, {"Later", NULL}};
    const Captures captures = {items, COUNT_OF(items), COUNT_OF(items)};
    Environment environment = {.constants.arena = arena};
    Error error;
    Scope scope;
    Dim3 dims;
    scope_start(&scope, &environment, &captures, 384, &error);
    const Expr *expr = expression_parse(arena, text, (Place){"m", 3, 4}, NULL, &error);
    if (expr && evaluate_dims(&scope, expr, "block", &dims))
        return dim3_text(arena, dims);
    assert_true(error.place.line == 3 && error.place.column == 4);
    return string_copy(arena, error.message);
}

static void expect_values(const char *const rows[][2], size_t count) {
    for (size_t i = 0; i < count; i++)
        EXPECT(string_equals(value_of(rows[i][0]), rows[i][1]), "%s gave %s, not %s", rows[i][0],
               value_of(rows[i][0]), rows[i][1]);
}

TEST(numbers_and_dimensions_as_people_type_them) {
    static const char *const rows[][2] = {
        {"0", "0"},
        {" 256 ", "256"},
        {"256u", "256"},
        {"256.0", "256"},
        {"0x100", "256"},
        {"49_152", "49152"},
        {"49'152", "49152"},
        {"16 KiB", "16384"},
        {"16kib", "16384"},
        {"1.5 MiB", "1572864"},
        {"80 GiB", "85899345920"},
        {"100 bytes", "100"},
        {"48 * KiB", "49152"},
        {"BM KiB", "131072"},
        {"32x25", "32x25"},
        {"32 X 25", "32x25"},
        {"8\u00d78\u00d74", "8x8x4"},
        {"32, 25", "32x25"},
        {"(32, 25)", "32x25"},
        {"dim3(BM / 4, 2)", "32x2"},
        {"9223372036854775807", "9223372036854775807"},
    };
    expect_values(rows, COUNT_OF(rows));
}

TEST(operators_bind_as_in_c) {
    static const char *const rows[][2] = {
        {"2 + 3 * 4", "14"},
        {"(2 + 3) * 4", "20"},
        {"20 - 5 - 3", "12"},
        {"100 / 7 / 2", "7"},
        {"17 % 5", "2"},
        {"1 << 2 + 3", "32"},
        {"BM >> 2", "32"},
        {"-Low", "4"},
        {"$BM + Low", "124"},
        {"3 < 4", "1"},
        {"4 <= 4", "1"},
        {"4 > 4", "0"},
        {"3 >= 4", "0"},
        {"1 == 3 < 4", "1"},
        {"3 != 3", "0"},
        {"1 || 0 && 0", "1"},
        {"5 && 7", "1"},
        {"!5", "0"},
        {"min(9, 4, 6)", "4"},
        {"max(9, 4, 16)", "16"},
        {"round_up(33, 32)", "64"},
        {"round_up(64, 32)", "64"},
        {"-round_up(-33, 32)", "32"},
        {"-round_up(-64, 32)", "64"},
        {"if(BM > 64, 256, 1 / 0)", "256"},
        {"if(0, 1, dim3(4, 4))", "4x4"},
        {"0 && 1 / 0", "0"},
        {"launch_bounds / 2", "192"},
    };
    expect_values(rows, COUNT_OF(rows));
}

TEST(sizeof_knows_built_in_vector_and_half_types) {
    static const char *const rows[][2] = {
        {"sizeof(T)", "2"},
        {"sizeof($T)", "2"},
        {"sizeof( float )", "4"},
        {"sizeof(unsigned char)", "1"},
        {"sizeof(unsigned)", "4"},
        {"sizeof(long long int)", "8"},
        {"sizeof(const double)", "8"},
        {"sizeof(std::uint16_t)", "2"},
        {"sizeof(float3)", "12"},
        {"sizeof(uchar4)", "4"},
        {"sizeof(double4_32a)", "32"},
        {"sizeof(__half2)", "4"},
        {"sizeof(__nv_bfloat16)", "2"},
        {"sizeof(Point *)", "8"},
    };
    expect_values(rows, COUNT_OF(rows));
}

TEST(what_is_unknown_stays_unknown) {
    static const char *const rows[][2] = {
        {"runtime", "?x?x?"},         {"runtime * 4 + 1", "?x?x?"}, {"32 x runtime", "32x?"},
        {"if(Later, 1, 2)", "?x?x?"}, {"sizeof(Later)", "?x?x?"},
    };
    expect_values(rows, COUNT_OF(rows));
}

TEST(a_mistake_is_named) {
    const char *const rows[][2] = {
        {"9223372036854775808", "does not fit in 64 bits"},
        {"9000000000 GiB", "does not fit in 64 bits"},
        {"9223372036854775807 + 1", "overflow"},
        {"4294967296 * 4294967296", "overflow"},
        {"(-9223372036854775807 - 1) / -1", "overflow"},
        {"9223372036854775807 * 9223372036854775807", "overflow"},
        {"1 << 64", "overflow"},
        {"1 >> -1", "overflow"},
        {"round_up(5, -2)", "overflow"},
        {"round_up(9223372036854775807, 2)", "overflow"},
        {"1 / 0", "division by zero"},
        {"runtime % (BM - 128)", "division by zero"},
        {"round_up(1, 0)", "division by zero"},
        {"-1", "cannot be negative, and is -1"},
        {"BN", "unknown name 'BN': did you mean 'BM'"},
        {"WIDTH", "unknown name 'WIDTH'"},
        {"T", "not a 64-bit number"},
        {"sizeof(Point)", "the size of 'Point' is unknown"},
        {"sizeof(mine::float4)", "is unknown"},
        {"sizeof(float5)", "is unknown"},
        {"ceil(3)", "unknown function 'ceil'"},
        {"if(1, 2)", "if takes 3 arguments"},
        {"min(1", "a ')' is missing"},
        {"2 +", "ends too soon"},
        {"2 3", "unexpected '3'"},
        {"48 KB", "write KiB"},
        {"1.5", "not a whole number"},
        {"1.024", "no separator"},
        {"1,024", "no separator"},
        {"1x2x3x4", "a fourth dimension"},
        {"dim3(1, 2) + 1", "expected one number"},
        {repeated("(", 1000), "limit of 64 levels"},
        {repeated("1+", 3000), "limit of 4096 characters"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        EXPECT_CONTAINS(value_of(rows[i][0]), rows[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(numbers_and_dimensions_as_people_type_them),
        CASE(operators_bind_as_in_c),
        CASE(sizeof_knows_built_in_vector_and_half_types),
        CASE(what_is_unknown_stays_unknown),
        CASE(a_mistake_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
