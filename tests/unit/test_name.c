// From symbols to names, whatever ids the compiler put in them.
#include "support.h"

#include "kernel/name.h"

static const char *in_namespace(const char *space, const char *rest) {
    return string_printf(arena, "_ZN%zu%s%s", strlen(space), space, rest);
}

TEST(a_name_has_no_return_type_or_parameters) {
    static const char *const rows[][2] = {
        {"saxpy", "saxpy"},
        {"_Z5saxpyifPfS_", "saxpy"},
        {"_Z4blurILi5EEvPf", "blur<5>"},
        {"_ZN2ns4gemmIfLj64ELb1EEEvPT_", "ns::gemm<float, 64u, true>"},
        {"void blur<5>(float*, void (*)(int))", "blur<5>"},
        {"_Znot a symbol", "_Znot a symbol"},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(name_demangle(arena, rows[i][0]), rows[i][1]);
    assert_string_equal(name_of_template(arena, "ns::gemm<a<1>, 2>"), "ns::gemm");
}

TEST(a_symbol_tells_the_types_of_its_parameters) {
    static const char *const rows[][2] = {
        {"_Z5saxpyjfPfS_", "unsigned int|float|float*|float*"},
        {"_ZNK5Layer7forwardEm", "unsigned long"},
        {"_Z1fSt4pairIiiEPFviiEl", "std::pair<int, int>|void (*)(int, int)|long"},
        {"_Z1fv", ""},
        {"main", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(strings_join(arena, name_parameters(arena, rows[i][0]), "|"), rows[i][1]);
}

TEST(ids_change_neither_name_nor_identity) {
    const char *const rows[][3] = {
        {"__nv_static_25__0a1b2c3d_4_a_cu_11223344__Z1kPf",
         "__nv_static_26__99887766_5_ab_cu_55667788__Z1kPf", "k"},
        {in_namespace("_GLOBAL__N__0a1b2c3d_4_a_cu_main", "1kEPf"),
         in_namespace("_GLOBAL__N__99887766_4_a_cu_5566_77", "1kEPf"), "(anonymous namespace)::k"},
        {in_namespace("_INTERNAL_0a1b2c3d_4_a_cu_main", "1kEPf"),
         in_namespace("_INTERNAL_99887766_4_a_cu_5566", "1kEPf"), "k"},
        {"_ZN3cub17CUB_300001_SM_7501kEPf", "_ZN3cub21CUB_200301_800_900_NS1kEPf", "cub::k"},
        {"_ZN6thrust23THRUST_300001_SM_750_NS1kEPf", "_ZN6thrust20THRUST_200301_800_NS1kEPf", "thrust::k"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_string_equal(name_demangle(arena, rows[i][0]), rows[i][2]);
        assert_string_equal(name_demangle(arena, rows[i][1]), rows[i][2]);
        assert_string_equal(name_identity(arena, rows[i][0]), name_identity(arena, rows[i][1]));
    }
    assert_string_equal(name_demangle(arena, "_ZN8CUB_mine1kEPf"), "CUB_mine::k");
    assert_string_equal(name_demangle(arena, "__nv_static_999_short"), "__nv_static_999_short");
}

TEST(overloads_have_different_identities) {
    assert_string_not_equal(name_identity(arena, "_Z1kPf"), name_identity(arena, "_Z1kPi"));
    assert_string_not_equal(name_identity(arena, in_namespace("_GLOBAL__N__1", "1kEPf")),
                            name_identity(arena, in_namespace("_GLOBAL__N__1", "1kEPi")));
}

TEST(symbols_of_thousands_of_characters_demangle) {
    const char *wide = string_printf(arena, "_Z1kI%sEvv", repeated("Li7E", 800));
    assert_string_equal(name_demangle(arena, wide), string_printf(arena, "k<%s7>", repeated("7, ", 799)));
    const char *deep = string_printf(arena, "_Z1kI%si%sEvv", repeated("4WrapI", 300), repeated("E", 300));
    assert_string_equal(name_demangle(arena, deep),
                        string_printf(arena, "k<%sint>%s", repeated("Wrap<", 300), repeated(" >", 300)));
}

TEST(a_symbol_that_cannot_be_demangled_safely_stands_as_it_is) {
    Text doubling = {.arena = arena};
    text_add(&doubling, "_Z1kI1aIiE");
    for (const char *digit = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *digit; digit++)
        text_printf(&doubling, "S0_IS%c_S%c_E", *digit, *digit);
    text_add(&doubling, "Evv");
    const char *const symbols[] = {string_printf(arena, "_Z1kI%siEvv", repeated("P", 200000)),
                                   string_printf(arena, "_Z1kI%siEvv", repeated("P", 16000)),
                                   text_string(&doubling)};
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        assert_true(string_equals(name_demangle(arena, symbols[i]), symbols[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_name_has_no_return_type_or_parameters),
        CASE(a_symbol_tells_the_types_of_its_parameters),
        CASE(ids_change_neither_name_nor_identity),
        CASE(overloads_have_different_identities),
        CASE(symbols_of_thousands_of_characters_demangle),
        CASE(a_symbol_that_cannot_be_demangled_safely_stands_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
