// The text work of inference. tests/cli/inference.bats runs it against real compilers.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "infer/audit.h"
#include "infer/front_end.h"
#include "infer/limits.h"
#include "infer/rewrite.h"
#include "util/text.h"

#define TOOLKIT                                                                                              \
    "# 9 \"/cuda/include/crt/device_functions.h\"\n"                                                         \
    "extern \"C\" unsigned __cudaPushCallConfiguration(dim3, dim3 = 1, size_t = 0, void * = 0);\n"
#define USER "# 1 \"main.cu\"\n"
#define LAUNCH(figures, call) "(__cudaPushCallConfiguration(" figures ")) ? (void)0 : " call
#define MAIN(statements) USER "int main() { " statements " " LAUNCH("1, 2", "k()") "; }\n"

static Arena *arena;

static ProbeProgram rewrite(const char *host_code, RewriteOptions options) {
    ProbeProgram program;
    Error error;
    assert_true(infer_rewrite(
        arena, &(HostCode){bytes_of_string(host_code), .stub = bytes_of_string("int from_stub;\n")}, options,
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
                REWRITE_WHOLE);
    assert_int_equal(occurrences(program.code, "(::nvcc_guard::configure(1, g, dim3(8, 8)), k<1, (2 > 1)>(a, "
                                               "\")\"), ::nvcc_guard_fire()), other();"),
                     1);
    assert_int_equal(occurrences(program.code, "int from_stub;"), 1);
}

static void chevrons_in_a_template_with_a_dependent_base_are_a_site(void **state) {
    (void)state;
    const char *code =
        rewrite(TOOLKIT USER "void f() { (::__cudaPushCallConfiguration(1, 2)) ? (void)0 : ::k(); }",
                REWRITE_WHOLE)
            .code;
    assert_int_equal(occurrences(code, "{ (::nvcc_guard::configure(1, 1, 2), ::k(), ::nvcc_guard_fire()); }"),
                     1);
}

static void places_follow_the_line_markers(void **state) {
    (void)state;
    const ProbeProgram program =
        rewrite(TOOLKIT "# 10 \"a \\\"b\\\"/\\303\\251.cu\"\nvoid f() { /* one\n two */\n" //
                LAUNCH("1, 2", "k()") ";\n#if 0\n#if 0\n{\n#endif\n}\n#endif\n"            //
                LAUNCH("1, 2", "k()") ";\n# 70\ncudaLaunchKernel(k, 1, 2, 0); }\n",
                REWRITE_WHOLE);
    assert_int_equal(program.map.sites.count, 3);
    assert_string_equal(program.map.sites.items[0].file, "a \"b\"/\303\251.cu");
    assert_int_equal(program.map.sites.items[0].line, 12);
    assert_int_equal(program.map.sites.items[1].line, 19);
    assert_int_equal(program.map.sites.items[2].line, 70);
}

static void an_unnamed_namespace_stays_on_its_line(void **state) {
    (void)state;
    const ProbeProgram program =
        rewrite(TOOLKIT "# 2 \"a.cu\"\nnamespace _GLOBAL__N_1 { }; using namespace ::_GLOBAL__N_1;\n"
                        "#pragma GCC diagnostic ignored \"-Wattributes\"\n"
                        "namespace _GLOBAL__N_1 { void f() { " LAUNCH("1, 2", "k()") "; } }\n",
                REWRITE_WHOLE);
    assert_int_equal(program.map.sites.items[0].line, 2);
}

static void only_the_programs_launches_count(void **state) {
    (void)state;
    static const char *const sources[] = {
        TOOLKIT "void f() { cudaLaunchKernel(k, 1, 2, 0); }",
        TOOLKIT "# 1 \"third/cub/x.cuh\"\nnamespace wrapped { namespace cub { void f() { " LAUNCH(
            "1, 2", "k()") "; } } }",
        TOOLKIT USER "void f() { mock.cudaLaunchKernel(1); }",
        TOOLKIT USER "cudaError_t cudaLaunchKernel(int);",
        TOOLKIT USER "const char *s = R\"x(\" cudaLaunchKernel(1) )x\"; // cudaLaunchKernel(1)",
        TOOLKIT USER "template <int N> void __wrapper__device_stub_k() { ::cudaLaunchKernel(0, 0, 0, 0); }",
        TOOLKIT USER "void f() { cudaFuncSetAttribute(k, 8, 1); }",
        TOOLKIT USER "void f(CUfunction loaded) { cuLaunchKernel(loaded); }",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_null(rewrite(sources[i], REWRITE_PRUNED).code);
    assert_int_equal(
        rewrite(TOOLKIT USER "void f() { own::cudaLaunchKernel(1); }", REWRITE_PRUNED).map.sites.count, 0);
}

static void a_launch_counts_wherever_else_it_is(void **state) {
    (void)state;
    static const char *const openings[] = {
        "# 1 \"/usr/include/x.h\" 3\nnamespace a {",
        "# 1 \"/cuda/include/other_library.h\" 3\nnamespace a {",
        "# 1 \"/home/thrust/main.cu\"\nnamespace a {",
        USER "namespace thrust {",
    };
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        const char *code =
            string_printf(arena, TOOLKIT "%s void f() { " LAUNCH("1, 2", "k()") "; } }", openings[i]);
        assert_int_equal(occurrences(rewrite(code, REWRITE_PRUNED).code, "configure(1, 1, 2)"), 1);
    }
    // Past the depth to which the outline goes.
    Text deep = {.arena = arena};
    text_add(&deep, TOOLKIT USER);
    for (size_t i = 0; i <= MAX_SCOPE_DEPTH; i++)
        text_add(&deep, "namespace a {");
    text_add(&deep, "void f() { " LAUNCH("1, 2", "k()") "; }");
    for (size_t i = 0; i <= MAX_SCOPE_DEPTH; i++)
        text_add(&deep, "}");
    assert_int_equal(occurrences(rewrite(text_string(&deep), REWRITE_PRUNED).code, "configure(1, 1, 2)"), 1);
}

static void pruning_that_erases_a_used_launch_fails_its_audit(void **state) {
    (void)state;
    ProbeProgram program =
        rewrite(TOOLKIT USER "inline void idle() { " LAUNCH(
                    "1, 2", "k()") "; }\n"
                                   "inline void busy() { " LAUNCH("1, 2", "k()") "; }\n"
                                                                                 "void f() { busy(); }",
                REWRITE_PRUNED);
    Reading *reading = &program.reading;
    assert_int_equal(occurrences(program.code, "idle"), 0);
    assert_true(audit_pruning(reading));
    tokens_erase(&reading->tokens, outline_find(&reading->outline, reading->sites.items[1].name)->span);
    assert_false(audit_pruning(reading));
}

static const char *unread_of(const char *code) {
    const HostCode host_code = {
        bytes_of_string(string_printf(
            arena,
            TOOLKIT USER "void a(); template <int> void b(); void idle();\n%s\n#include \"x.stub.c\"\n",
            code)),
        bytes_of_string("void r(void **h) { __cudaRegisterEntry(h, ((void (*)(void))a), _Z1av, (-1));"
                        "__cudaRegisterEntry(h, ((void (*)(void))b<1>), _Z1bILi1EEvv, (-1));"
                        "__cudaRegisterEntry(h, ((void (*)(void))idle), _Z4idlev, (-1)); }\n"),
        bytes_of_string(
            "__attribute__((global)) void a(); template <int> __attribute__((global))\n# 1 \"x(\"\n"
            "void __attribute__((launch_bounds(f(1)))) b() {} __attribute__((global)) void idle();")};
    Reading reading;
    Error error;
    Launches launches = {0};
    Text text = {.arena = arena};
    host_code_read(arena, &host_code, &reading, &error);
    if (reading_needs_trace(&reading))
        launches = audit_unread_launches(arena, &reading);
    for (size_t i = 0; i < launches.count; i++) {
        assert_int_equal(launches.items[i].loss->reason, LOSS_UNREAD);
        text_printf(&text, "%s:%d ", launches.items[i].symbol ? launches.items[i].symbol : "?",
                    (int)launches.items[i].place.line);
    }
    return text_string(&text);
}

static void what_cannot_be_read_is_unchecked_at_its_line(void **state) {
    (void)state;
    assert_string_equal(unread_of("void f() { " LAUNCH("1, 2", "a()") ";\ncudaLaunchKernel(b<1>); } }"),
                        "?:2 ?:3 _Z1av:2 _Z1bILi1EEvv:3 ");
    assert_string_equal(unread_of("void *f() { return (void *)a; }"), "_Z1av:2 ");
    assert_string_equal(unread_of("void a(int) { keep((void (*)())a); }"), "_Z1av:2 ");
    assert_string_equal(unread_of("template void b<1>();"), "");
}

static void broken_host_code_is_an_error(void **state) {
    (void)state;
    static const char *const sources[] = {TOOLKIT MAIN("") "}", TOOLKIT MAIN("{"), MAIN("")};
    ProbeProgram program;
    Error error;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_false(infer_rewrite(arena, &(HostCode){.code = bytes_of_string(sources[i])}, REWRITE_PRUNED,
                                   &program, &error));
}

static void unused_library_code_is_dropped(void **state) {
    (void)state;
    const char *code =
        rewrite(TOOLKIT "# 1 \"/usr/include/x.h\" 3\n"
                        "int indirect(); inline int wanted() { return indirect(); } int unwanted();\n"
                        "struct Box __final { int open() { return 1; } int shut(); virtual void hook(); };\n"
                        "int Box::shut() { return 2; }\n"
                        "struct Apart {}; bool operator==(Apart, Apart);\n"
                        "struct Tag {} instance{};\n" USER "static void idle() {}\n"
                        "void exported() {}\n" MAIN("Box().open() + wanted();"),
                REWRITE_PRUNED)
            .code;
    static const char *const kept[] = {"int indirect();", "int open()", "hook()", "instance{}", "exported()"};
    static const char *const dropped[] = {"unwanted", "shut", "Apart", "idle"};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        assert_int_equal(occurrences(code, kept[i]), 1);
    for (size_t i = 0; i < COUNT_OF(dropped); i++)
        assert_int_equal(occurrences(code, dropped[i]), 0);
}

static void a_launcher_draws_in_only_what_may_lead_to_it(void **state) {
    (void)state;
    const char *code =
        rewrite(
            TOOLKIT
            "# 1 \"/usr/include/x.h\" 3\n"
            "struct Early { int size(); }; static const int before = Early().size();\n" USER
            "struct Op { Op(); void size() const; }; void Op::size() const { " LAUNCH(
                "1, 2", "k()") "; }\n"
                               "# 1 \"/usr/include/y.h\" 3\nstatic const int after = unrelated(); static Op "
                               "object(1);\n"
                               "# 1 \"thrust/z.h\" 3\nnamespace thrust { void sort() { costly(); } }\n" USER
                               "struct Plain { Plain() {} void go() { Op().size(); } }; void f() { "
                               "Plain().go(); thrust::sort(); }",
            REWRITE_PRUNED)
            .code;
    assert_int_equal(occurrences(code, "object(1)"), 1);
    static const char *const dropped[] = {"Early", "unrelated", "costly"};
    for (size_t i = 0; i < COUNT_OF(dropped); i++)
        assert_int_equal(occurrences(code, dropped[i]), 0);
}

static void the_users_code_stays_if_it_would_be_emitted(void **state) {
    (void)state;
    const char *code =
        rewrite(TOOLKIT USER
                "struct Api { int called(); int spare() { return 1; } int outside(); int inlined(); };\n"
                "int Api::outside() { return 2; } inline int Api::inlined() { return 3; }\n"
                "template <class T> void generic() {} template <class T> void special() {}\n"
                "template <> void special<int>() { from_special(); } struct Lonely { void act() {} };\n"
                "template <class T> struct Whole { void member() {} }; template struct Whole<int>;\n"
                "struct Starter { static inline int done = start(); };\n" MAIN("Api().called();"),
                REWRITE_PRUNED)
            .code;
    static const char *const kept[] = {"int called()", "Api::outside", "from_special", "member() {}",
                                       "= start()"};
    static const char *const dropped[] = {"spare", "inlined", "generic", "Lonely"};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        assert_int_equal(occurrences(code, kept[i]), 1);
    for (size_t i = 0; i < COUNT_OF(dropped); i++)
        assert_int_equal(occurrences(code, dropped[i]), 0);
}

static void unions_are_told_by_their_members(void **state) {
    (void)state;
    const ProbeProgram program =
        rewrite(TOOLKIT USER "union U { int whole[2]; struct { int low, high; }; };\n"
                             "union { float real; } u; union U *other; struct S { int plain; } s;\n" MAIN(""),
                REWRITE_PRUNED);
    const char *const names[] = {"whole", "low", "high", "real"};
    Membership of[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        of[i] = ((const Memberships *)map_get(&program.facts.members, names[i]))->items[0];
    assert_true(of[0].owner == of[1].owner && of[0].member != of[1].member);
    assert_true(of[1].owner == of[2].owner && of[1].member == of[2].member);
    assert_true(of[3].owner != of[0].owner);
    const Membership plain = ((const Memberships *)map_get(&program.facts.members, "plain"))->items[0];
    assert_true(plain.owner != of[0].owner && plain.owner != of[3].owner);
}

static void typedefs_are_told_where_one_name_means_one_built_in_type(void **state) {
    (void)state;
    const ProbeProgram program = rewrite(
        TOOLKIT USER
        "typedef unsigned Count; using Byte = const std::uint8_t; typedef short Both;\n"
        "struct S { typedef int Both; typedef T Other; typedef int Kind; }; enum class Kind {};\n" MAIN(""),
        REWRITE_WHOLE);
    static const char *const meanings[][2] = {
        {"Count", "unsigned int"}, {"Byte", "uint8_t"}, {"Both", ""}, {"Other", ""}, {"Kind", ""}};
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        assert_string_equal(map_get(&program.facts.typedefs, meanings[i][0]), meanings[i][1]);
}

static void the_runtime_is_told_by_its_headers(void **state) {
    (void)state;
    const ProbeProgram program = rewrite(
        TOOLKIT
        "# 1 \"/cuda/include/cuda.h\"\n"
        "extern \"C\" { int cuInit(int); int cuLaunchKernel_ptsz(); } extern \"C\" int cuFuncLoad();\n"
        "int cuOverload(int);\n"
        "# 1 \"/cuda/include/crt/math_functions.h\"\nextern \"C\" double frexp(double, int *);\n"
        "# 1 \"/cuda/include/cuda_tools.h\" 3\nextern \"C\" void cudaToolsStart();\n"
        "# 1 \"/mine/cuda.h\"\nextern \"C\" void cuda_configure();\n" MAIN(""),
        REWRITE_PRUNED);
    const Map *functions = &program.facts.runtime_functions;
    assert_int_equal(*(RuntimeKind *)map_get(functions, "cuInit"), RUNTIME_OTHER);
    assert_int_equal(*(RuntimeKind *)map_get(functions, "cuLaunchKernel_ptsz"), RUNTIME_LAUNCHES);
    assert_int_equal(*(RuntimeKind *)map_get(functions, "__cudaPushCallConfiguration"), RUNTIME_LAUNCHES);
    assert_int_equal(*(RuntimeKind *)map_get(functions, "cuFuncLoad"), RUNTIME_INSPECTS_KERNEL);
    static const char *const others[] = {"cuOverload", "frexp", "cudaToolsStart", "cuda_configure"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_null(map_get(functions, others[i]));
}

static void explicit_instantiations_are_told_by_name(void **state) {
    (void)state;
    const ProbeProgram program = rewrite(
        TOOLKIT USER "template void a::run< float> (float *, int); template struct Box< int> ;\n"
                     "template void Op< int> ::go(int); template void F::operator()< int> (int);\n"
                     "extern template void away< int> (); template <> void special< int> () {}\n" MAIN(""),
        REWRITE_PRUNED);
    static const char *const names[] = {"run", "Box", "go", "operator"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_non_null(map_get(&program.facts.explicit_instantiations, names[i]));
    assert_null(map_get(&program.facts.explicit_instantiations, "away"));
    assert_null(map_get(&program.facts.explicit_instantiations, "special"));
}

static void a_kernel_is_left_empty_and_its_stubs_go(void **state) {
    (void)state;
    const char *code =
        rewrite(TOOLKIT USER
                "void __device_stub__Z1kv() { launch_it(); } void k() { __device_stub__Z1kv(); }\n"
                "template <int N> void __wrapper__device_stub_t() {} template <int N> void t() { "
                "::a::__wrapper__device_stub_t<N>(); return; }\n" MAIN("t<1>();"),
                REWRITE_PRUNED)
            .code;
    assert_int_equal(occurrences(code, "void k() {}") + occurrences(code, "void t() {}"), 2);
    assert_int_equal(occurrences(code, "device_stub"), 0);
}

static void what_a_used_macro_names_stays(void **state) {
    (void)state;
    const char *code =
        rewrite(TOOLKIT
                "# 1 \"/usr/include/x.h\" 3\n"
                "template <class T> struct Wanted {}; template <class T> struct Spare {};\n"
                "#define IS(X) Wanted< X>::value\n#define IDLE(X) Spare< X>::value\n" MAIN("IS(int);"),
                REWRITE_PRUNED)
            .code;
    assert_int_equal(occurrences(code, "struct Wanted"), 1);
    assert_int_equal(occurrences(code, "struct Spare"), 0);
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
        "#$ g++ -c -std=c++17 -O0 -flto -Werror -masm=intel -mavx2 -Xassembler -mx -isystem \"s t\" "
        "\"k/t.cpp\" -o t.o\n",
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
        cmocka_unit_test(chevrons_in_a_template_with_a_dependent_base_are_a_site),
        cmocka_unit_test(places_follow_the_line_markers),
        cmocka_unit_test(an_unnamed_namespace_stays_on_its_line),
        cmocka_unit_test(only_the_programs_launches_count),
        cmocka_unit_test(a_launch_counts_wherever_else_it_is),
        cmocka_unit_test(pruning_that_erases_a_used_launch_fails_its_audit),
        cmocka_unit_test(what_cannot_be_read_is_unchecked_at_its_line),
        cmocka_unit_test(broken_host_code_is_an_error),
        cmocka_unit_test(unused_library_code_is_dropped),
        cmocka_unit_test(a_launcher_draws_in_only_what_may_lead_to_it),
        cmocka_unit_test(the_users_code_stays_if_it_would_be_emitted),
        cmocka_unit_test(unions_are_told_by_their_members),
        cmocka_unit_test(what_a_used_macro_names_stays),
        cmocka_unit_test(typedefs_are_told_where_one_name_means_one_built_in_type),
        cmocka_unit_test(the_runtime_is_told_by_its_headers),
        cmocka_unit_test(explicit_instantiations_are_told_by_name),
        cmocka_unit_test(a_kernel_is_left_empty_and_its_stubs_go),
        cmocka_unit_test(a_dry_run_gives_the_steps),
        cmocka_unit_test(keep_is_added_only_where_it_is_invisible),
    };
    arena = arena_new();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(arena);
    return failures;
}
