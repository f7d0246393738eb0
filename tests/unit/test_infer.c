// The text work of inference. tests/cli/inference.bats runs it against real compilers.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "infer/assembly.h"
#include "infer/front_end.h"
#include "util/text.h"

#define TOOLKIT                                                                                              \
    "# 9 \"/cuda/include/crt/device_functions.h\"\n"                                                         \
    "extern \"C\" unsigned __cudaPushCallConfiguration(dim3, dim3 = 1, size_t = 0, void * = 0);\n"
#define USER "# 1 \"main.cu\"\n"
#define LAUNCH(figures, call) "(__cudaPushCallConfiguration(" figures ")) ? (void)0 : " call
#define MAIN(statements) USER "int main() { " statements " " LAUNCH("1, 2", "k()") "; }\n"

static Arena *arena;

static ProbeProgram rewrite(const char *host_code, RewriteDepth depth) {
    ProbeProgram program;
    Error error;
    assert_true(infer_rewrite(arena, bytes_of_string(host_code), bytes_of_string("int from_stub;\n"), depth,
                              &program, &error));
    return program;
}

// How often the text occurs, whatever the white space in either.
static size_t occurrences(const char *code, const char *text) {
    Text squeezed[] = {{.arena = arena}, {.arena = arena}};
    const char *const originals[] = {code, text};
    for (size_t i = 0; i < COUNT_OF(originals); i++)
        for (const char *at = originals[i]; *at; at++)
            if (!is_space(*at))
                text_add_char(&squeezed[i], *at);
    size_t count = 0;
    for (const char *at = text_string(&squeezed[0]); (at = strstr(at, text_string(&squeezed[1]))); at++)
        count++;
    return count;
}

static void chevrons_become_one_probe(void **state) {
    (void)state;
    const ProbeProgram program =
        rewrite(TOOLKIT USER "void f() { " LAUNCH(
                    "g, dim3(8, 8)", "k< 1, (2 > 1)> (a, \")\")") ", other(); }\n"
                                                                  "#include \"main.cudafe1.stub.c\"\n",
                REWRITE_PLAIN);
    assert_int_equal(occurrences(program.code, "(::nvcc_guard::Site<0>::configure(g, dim3(8, 8)))"
                                               ".fire(0, (k<1, (2 > 1)>(a, \")\"), 0)), other();"),
                     1);
    assert_int_equal(occurrences(program.code, "int from_stub;"), 1);
}

static void places_follow_the_line_markers(void **state) {
    (void)state;
    const ProbeProgram program =
        rewrite(TOOLKIT "# 10 \"a \\\"b\\\"/\\303\\251.cu\"\nvoid f() { /* one\n two */\n" //
                LAUNCH("1, 2", "k()") ";\n#if 0\n#if 0\n{\n#endif\n}\n#endif\n"            //
                LAUNCH("1, 2", "k()") ";\n# 70\ncudaLaunchKernel(k, 1, 2, 0); }\n",
                REWRITE_PLAIN);
    assert_int_equal(program.sites.count, 3);
    assert_string_equal(program.sites.items[0].file, "a \"b\"/\303\251.cu");
    assert_int_equal(program.sites.items[0].line, 12);
    assert_int_equal(program.sites.items[1].line, 19);
    assert_int_equal(program.sites.items[2].line, 70);
}

static void only_the_users_launches_count(void **state) {
    (void)state;
    static const char *const sources[] = {
        TOOLKIT "void f() { cudaLaunchKernel(k, 1, 2, 0); }",
        TOOLKIT "# 1 \"/usr/include/x.h\" 3\nvoid f() { " LAUNCH("1, 2", "k()") "; }",
        TOOLKIT USER "namespace wrapped { namespace cub { void f() { " LAUNCH("1, 2", "k()") "; } } }",
        TOOLKIT USER "void f() { mock.cudaLaunchKernel(1); own::cudaLaunchKernel(1); }",
        TOOLKIT USER "cudaError_t cudaLaunchKernel(int);",
        TOOLKIT USER "const char *s = R\"x(\" cudaLaunchKernel(1) )x\"; // cudaLaunchKernel(1)",
        TOOLKIT USER "template <int N> void __wrapper__device_stub_k() { ::cudaLaunchKernel(0, 0, 0, 0); }",
        TOOLKIT USER "void f() { cudaFuncSetAttribute(k, 8, 1); }",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_null(rewrite(sources[i], REWRITE_FULL_FOR_GCC).code);
}

static void broken_host_code_is_an_error(void **state) {
    (void)state;
    static const char *const sources[] = {TOOLKIT MAIN("") "}", TOOLKIT MAIN("{"), MAIN("")};
    ProbeProgram program;
    Error error;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_false(infer_rewrite(arena, bytes_of_string(sources[i]), (Bytes){0}, REWRITE_FULL_FOR_GCC,
                                   &program, &error));
}

static void unused_library_code_is_dropped(void **state) {
    (void)state;
    const char *code =
        rewrite(TOOLKIT "# 1 \"/usr/include/x.h\" 3\n"
                        "int indirect(); inline int wanted() { return indirect(); } int unwanted();\n"
                        "struct Box __final { int open() { return 1; } int shut(); virtual void hook(); };\n"
                        "int Box::shut() { return 2; }\n"
                        "struct Other {}; bool operator==(Other, Other);\n"
                        "struct Tag {} instance{};\n" USER "static void idle() {}\n"
                        "void exported() {}\n" MAIN("Box().open() + wanted();"),
                REWRITE_FULL_FOR_GCC)
            .code;
    static const char *const kept[] = {"int indirect();", "int open()", "hook()", "instance{}", "exported()"};
    static const char *const dropped[] = {"unwanted", "shut", "Other", "idle"};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        assert_int_equal(occurrences(code, kept[i]), 1);
    for (size_t i = 0; i < COUNT_OF(dropped); i++)
        assert_int_equal(occurrences(code, dropped[i]), 0);
}

static void helpers_are_inlined_unless_recursive(void **state) {
    (void)state;
    const char *code = rewrite(TOOLKIT USER "template <int N> void helper(int b) { " LAUNCH("1, b", "k()") //
                               "; }\nvoid again(int b) { " LAUNCH("1, b", "k()") "; again(b / 2); }\n",
                               REWRITE_FULL_FOR_GCC)
                           .code;
    assert_int_equal(occurrences(code, "<int N> __attribute__((always_inline)) void helper"), 1);
    assert_int_equal(occurrences(code, "} void again"), 1);
}

static size_t copies_of(const char *statements) {
    const char *source = string_printf(arena, TOOLKIT USER "void f(int n) { %s }", statements);
    return occurrences(rewrite(source, REWRITE_FULL_FOR_GCC).code, "takes_copy(0,");
}

static void choices_split_only_in_a_straight_line(void **state) {
    (void)state;
    assert_int_equal(copies_of(LAUNCH("1, (n > 5) ? 1024 : 256", "k()") ";"), 2);
    assert_int_equal(copies_of("int t = n ? 1 : ((n < 9) ? 2 : 3); dim3 b(t); " LAUNCH("1, b", "k()") ";"),
                     3);
    assert_int_equal(copies_of("int g = n ? 1 : 2; " LAUNCH("g, 32", "k()") ";"), 0);
    assert_int_equal(copies_of("int t = n ? 1 : 2; if (m) { " LAUNCH("1, t", "k()") "; }"), 0);
    assert_int_equal(copies_of("int t = n ? 1 : 2; if (m) { return; } " LAUNCH("1, t", "k()") ";"), 0);
    assert_int_equal(copies_of("int t = n ? 1 : 2; m ? (" LAUNCH("1, t", "k()") ") : g();"), 0);
}

static Launches read_assembly(const char *assembly) {
    Places sites = {0};
    PUSH(arena, &sites, (Place){.file = "/b.cu", .line = 7});
    PUSH(arena, &sites, (Place){.file = "/a.cu", .line = 9});
    Launches launches = {0};
    infer_read_assembly(arena, bytes_of_string(assembly), &sites, &launches);
    return launches;
}

static void both_assembly_dialects_read_alike(void **state) {
    (void)state;
    static const char *const listings[] = {
        "\t#nvcc-guard launch $0,$0,$_ZL1kv,%rax,$2,$1,$32,%r8,$1,$4096,$2,$1,$1,$1\n"
        "\t#nvcc-guard kernel $_ZL1kv,_Z1kv\n",
        "\t#nvcc-guard launch 0,x3,_ZL1kv,x0,#2,1,32,x12,1,4096,2,1,1,1\n\t#nvcc-guard kernel "
        "_ZL1kv,_Z1kv\n"};
    for (size_t i = 0; i < COUNT_OF(listings); i++) {
        const Launches launches = read_assembly(listings[i]);
        assert_int_equal(launches.count, 1);
        const Launch *launch = &launches.items[0];
        assert_string_equal(launch->symbol, "_Z1kv");
        assert_int_equal(launch->place.line, 7);
        assert_true(dim3_equals(launch->config.grid, (Dim3){{UNKNOWN, 2, 1}}));
        assert_true(dim3_equals(launch->config.block, (Dim3){{32, UNKNOWN, 1}}));
        assert_true(dim3_equals(launch->config.cluster, (Dim3){{2, 1, 1}}));
        assert_int_equal(launch->config.dynamic_smem, 4096);
        assert_true(launch->config.cooperative);
        assert_false(launch->config.opt_in);
    }
}

#define RECORD(site, kernel, block) "#nvcc-guard launch " site "," kernel ",0,1,1,1," block ",1,1,0,0,0,0,0\n"

static void launches_are_sorted_and_distinct(void **state) {
    (void)state;
    const Launches launches =
        read_assembly(RECORD("0", "k", "64") RECORD("0", "k", "32") RECORD("1", "x7", "8") //
                      RECORD("0", "k", "64") RECORD("2", "k", "1") "#nvcc-guard launch 0,k\n");
    assert_int_equal(launches.count, 3);
    assert_string_equal(launches.items[0].place.file, "/a.cu");
    assert_null(launches.items[0].symbol);
    assert_int_equal(launches.items[1].config.block.axis[0], 32);
    assert_int_equal(launches.items[2].config.block.axis[0], 64);
}

static void opt_ins_add_up(void **state) {
    (void)state;
    static const struct {
        const char *first, *second;
        int64_t bytes;
        bool opt_in, non_portable;
    } cases[] = {
        {"k,8,70000", "k,8,50000", 70000, true, false}, {"k,8,%rax", "k,8,50000", UNKNOWN, true, false},
        {"%rdx,8,100", "k,14,0", UNKNOWN, true, false}, {"other,8,70000", "k,9,50", UNKNOWN, false, false},
        {"k,14,1", "other,8,1", UNKNOWN, false, true},  {"k,%rcx,5", "k,8,9", UNKNOWN, true, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Launches launches = read_assembly(
            string_printf(arena, RECORD("0", "k", "1") "#nvcc-guard attribute %s\n#nvcc-guard attribute %s\n",
                          cases[i].first, cases[i].second));
        assert_int_equal(launches.count, 1);
        assert_int_equal(launches.items[0].config.opt_in, cases[i].opt_in);
        assert_int_equal(launches.items[0].config.opt_in_bytes, cases[i].bytes);
        assert_int_equal(launches.items[0].config.non_portable_cluster, cases[i].non_portable);
    }
}

static const char *joined(Strings words) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < words.count; i++)
        text_add_item(&text, "|", words.items[i]);
    return text_string(&text);
}

static bool parse_listing(const char *listing, FrontEnd *steps, Error *error) {
    return front_end_parse(arena, dry_run_read(arena, listing, (Variables){0}).steps, steps, error);
}

static void a_dry_run_gives_the_steps(void **state) {
    (void)state;
    FrontEnd steps;
    Error error;
    assert_true(parse_listing(
        "#$ CICC_PATH=/my cuda\n"
        "#$ \"/my gcc\"/g++ -E -D \"A=\\\"a b\\\"\" -MD -MF user.d -Wp,-MD,x.d t.cu -o \"k/4.ii\"\n"
        "#$ cudafe++ --gen_c_file_name \"k/t.cpp\" --stub_file_name \"t.90.stub.c\" \"k/4.ii\"\n"
        "#$ g++ -E t.cu -o \"k/90.ii\"\n"
        "#$ \"$CICC_PATH/cicc\" --stub_file_name \"k/t.90.stub.c\" \"k/90.ii\"\n"
        "#$ g++ -E t.cu -o \"k/80.ii\"\n"
        "#$ \"$CICC_PATH/cicc\" --stub_file_name \"k/t.80.stub.c\" \"k/80.ii\"\n"
        "#$ g++ -c -std=c++17 -O0 -flto -Werror -masm=intel -mavx2 -isystem \"s t\" \"k/t.cpp\" -o t.o\n",
        &steps, &error));
    assert_string_equal(joined(steps.host_preprocess), "/my gcc/g++|-E|-D|A=\"a b\"|t.cu|-o|k/4.ii");
    assert_string_equal(joined(steps.device_preprocess), "g++|-E|t.cu|-o|k/90.ii");
    assert_string_equal(steps.write_stub.items[0], "/my cuda/cicc");
    assert_string_equal(steps.stub_path, "k/t.90.stub.c");
    assert_string_equal(joined(steps.host_compiler), "g++|-std=c++17|-mavx2|-isystem|s t");
    assert_false(parse_listing("#$ gcc -c t.c -o t.o\n", &steps, &error));
}

static bool can_keep(const char *command) {
    const Invocation invocation = invocation_parse(arena, string_split(arena, command, " "));
    return front_end_can_keep(arena, &invocation);
}

static void keep_is_added_only_where_it_is_invisible(void **state) {
    (void)state;
    static const char *const invisible[] = {"-c a.cu b.cu", "-dc a.cu -Xcompiler --coverage", "a.cu a.o"};
    static const char *const visible[] = {
        "-c a.cu --verbose", "-c a.cu --keep", "-c x/a.cu y/a.cu",
        "a.cu a.cpp",        "-ptx a.cu",      "-cubin a.cu",
        "-lib a.cu",         "a.o b.o",        "a.cu -Xcompiler --coverage"};
    for (size_t i = 0; i < COUNT_OF(invisible); i++)
        assert_true(can_keep(invisible[i]));
    for (size_t i = 0; i < COUNT_OF(visible); i++)
        assert_false(can_keep(visible[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chevrons_become_one_probe),
        cmocka_unit_test(places_follow_the_line_markers),
        cmocka_unit_test(only_the_users_launches_count),
        cmocka_unit_test(broken_host_code_is_an_error),
        cmocka_unit_test(unused_library_code_is_dropped),
        cmocka_unit_test(helpers_are_inlined_unless_recursive),
        cmocka_unit_test(choices_split_only_in_a_straight_line),
        cmocka_unit_test(both_assembly_dialects_read_alike),
        cmocka_unit_test(launches_are_sorted_and_distinct),
        cmocka_unit_test(opt_ins_add_up),
        cmocka_unit_test(a_dry_run_gives_the_steps),
        cmocka_unit_test(keep_is_added_only_where_it_is_invisible),
    };
    arena = arena_new();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
