// Reading nvcc-guard.yaml: its forms, its mistakes, its limits and its includes.
#include "support.h"

#include <inttypes.h>

#include "check/policy.h"
#include "util/file.h"
#include "util/path.h"

static Error error;
static const char *folder;

// With every name resolved, as a command would have it. NULL on failure.
static Policy *try_bytes(Bytes text) {
    Manifest *manifest = manifest_parse(arena, text, "nvcc-guard.yaml", gpu_arch_number, &error);
    return manifest ? policy_new(arena, manifest, (Overrides){0}, &error) : NULL;
}

static const Policy *accepted(const Policy *policy) {
    EXPECT(policy, "%u:%u: %s", error.place.line, error.place.column, error.message);
    return policy;
}

static Manifest *parse(const char *text) {
    return accepted(try_bytes(bytes_of_string(text)))->manifest;
}

static Launches expanded(Manifest *manifest, const Entry *entry, size_t index) {
    Launches launches = {0};
    Scope scope;
    scope_start(&scope, &manifest->environment, &entry->name.captures, UNKNOWN, &error);
    EXPECT(launch_expand(arena, &entry->launches.items[index], &scope, &launches), "%s", error.message);
    return launches;
}

// "sm_90 | k 32x25 16384 opt-in": the targets, then each launch, with its captures unknown.
static const char *summary(const Policy *policy) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < accepted(policy)->targets.count; i++)
        text_add_item(&text, " ", policy->targets.items[i].name);
    for (size_t i = 0; i < policy->manifest->entries.count; i++) {
        const Entry *entry = &policy->manifest->entries.items[i];
        for (size_t j = 0; j < entry->launches.count; j++) {
            const Launches all = expanded(policy->manifest, entry, j);
            for (const Launch *launch = all.items; launch && launch <= LAST(&all); launch++)
                text_add_item(&text, " | ",
                              string_printf(arena, "%s %s %" PRId64 "%s", entry->name.typed,
                                            dim3_text(arena, launch->config.block),
                                            launch->config.dynamic_smem,
                                            launch->config.opt_in ? " opt-in" : ""));
        }
    }
    return text_string(&text);
}

static const char *summary_of(const char *text) {
    return summary(try_bytes(bytes_of_string(text)));
}

TEST(forms_as_people_type_them_read_alike) {
    static const char clean[] = "targets: [sm_90]\nkernels:\n  - name: k\n    block: [32, 25]\n"
                                "    dynamic_smem: 16384\n    opt_in: true\n";
    static const char expected[] = "sm_90 | k 32x25 16384 opt-in";
    static const char *const edits[][2] = {
        {"targets", "\xef\xbb\xbftargets"},
        {"targets", "---\nversion: 1\n# the GPUs\ntargets"},
        {"\n", "\r\n"},
        {"\n", "  # why\n\n"},
        {"\n  ", "\n"},
        {" ", "\u00a0"},
        {"[sm_90]", "sm_90"},
        {"[sm_90]", "\n  - SM_90"},
        {"sm_90", "90"},
        {"sm_90", "9.0"},
        {"sm_90", "'9.0', sm_90"},
        {"sm_90", "{arch: 9.0, sms: 132, memory: 80 GiB}"},
        {"[32, 25]", "32x25"},
        {"[32, 25]", "32, 25"},
        {"[32, 25]", "[\"32\", '25', 1]"},
        {"[32, 25]", "\n      - 32\n      - 25"},
        {"16384", "\"16384\""},
        {"16384", "16 KiB"},
        {"16384", "4096 * sizeof(float)"},
        {"true", "yes"},
        {"true\n", "True\n...\n"},
        {"true\n", "true\n---\n"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_string_equal(summary_of(replaced(clean, edits[i][0], edits[i][1])), expected);
    assert_string_equal(summary(try_bytes(as_utf16(clean))), expected);
    assert_string_equal(summary_of("{\"targets\": [90], \"kernels\": [{\"name\": \"k\", \"block\": [32, 25], "
                                   "\"dynamic_smem\": 16384, \"opt_in\": true}]}"),
                        expected);
}

TEST(an_empty_manifest_is_valid) {
    static const char *const texts[] = {"", "\n", "# nothing yet\n", "---\n", "{}", "kernels:\ntargets:\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_string_equal(summary_of(texts[i]), "");
}

TEST(anchors_and_merges_yield_to_an_entrys_own_keys) {
    assert_string_equal(summary_of("x-big: &big {block: 1024, opt_in: true}\n"
                                   "kernels:\n"
                                   "  - &a {name: a, block: &side 16, dynamic_smem: 8}\n"
                                   "  - {block: [*side, *side], <<: *a, name: b}\n"
                                   "  - {<<: [*big, *a], name: c}\n"),
                        "a 16 8 | b 16x16 8 | c 1024 8 opt-in");
}

TEST(launches_take_their_entrys_defaults) {
    assert_string_equal(summary_of("kernels:\n"
                                   "  - name: k\n"
                                   "    launches: [{block: 64}, {opt_in: false, dynamic_smem: 1}]\n"
                                   "    block: 32\n"
                                   "    opt_in: true\n"
                                   "  - {name: budget_alone, max_registers: 64}\n"
                                   "  - {name: later, block: runtime}\n"
                                   "  - {name: finding, block: [0, 5000]}\n"),
                        "k 64 0 opt-in | k 32 1 | later ?x?x? 0 | finding 0x5000 0");
}

TEST(a_constant_takes_one_alternative_at_a_time) {
    assert_string_equal(summary_of("kernels: [{name: k, block: [N, {one_of: [1, 2]}], dynamic_smem: BYTES}]\n"
                                   "constants: {BYTES: N * 4, N: {one_of: [32, 64]}}\n"),
                        "k 32 128 | k 32x2 128 | k 64 256 | k 64x2 256");
}

TEST(captures_wait_for_a_kernel) {
    Manifest *manifest = parse("constants: {CELLS: N * N}\n"
                               "kernels: [{name: 'k<$T, $N>', block: CELLS, dynamic_smem: N * sizeof(T)}]");
    const Entry *entry = manifest->entries.items;
    const NameParts parts = name_parts_of(arena, "k<double, 16u>", "");
    Captures captures = {0};
    Launches launches = {0};
    Scope scope;
    assert_int_equal(expanded(manifest, entry, 0).items->config.dynamic_smem, UNKNOWN);
    assert_true(pattern_match(arena, &entry->name, &parts, &captures));
    scope_start(&scope, &manifest->environment, &captures, 0, &error);
    EXPECT(launch_expand(arena, entry->launches.items, &scope, &launches) && launches.count == 1,
           "no launch");
    assert_int_equal(launches.items->config.block.axis[0], 256);
    assert_int_equal(launches.items->config.dynamic_smem, 128);
}

TEST(only_admits_targets_and_ranges) {
    static const char *const rows[][2] = {
        {"sm_80", "80"},   {"[7.5, H100]", "75 90"}, {"'>=sm_86'", "86 90"},
        {"'> 8.6'", "90"}, {"<sm_80", "75"},         {"<=A100", "75 80"},
    };
    static const uint32_t archs[] = {75, 80, 86, 90};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Entry *entry =
            parse(string_printf(arena, "kernels:\n- name: k\n  only: %s", rows[i][0]))->entries.items;
        for (size_t j = 0; j < COUNT_OF(archs); j++)
            assert_int_equal(only_admits(&entry->only, archs[j]),
                             word_in(number_grouped(arena, archs[j]), rows[i][1]));
    }
}

TEST(file_matches_the_end_of_a_path) {
    const Entry *entries =
        parse("kernels: [{name: k, file: '*/back.cu'}, {name: k, file: src/back.cu}]")->entries.items;
    for (size_t i = 0; i < 2; i++) {
        assert_true(entry_admits_file(&entries[i], "/project/src/back.cu"));
        assert_false(entry_admits_file(&entries[i], "/project/src/feedback.cu"));
    }
    assert_false(entry_admits_file(&entries[1], "/project/mysrc/back.cu"));
}

#define ENTRY "kernels:\n  - name: k\n    "

static void expect_refused(const Policy *policy, const char *place, const char *cause) {
    EXPECT(!policy, "accepted, though it should give: %s", cause);
    EXPECT_CONTAINS(error.message, cause);
    const char *found =
        string_printf(arena, "%s:%u:%u", path_name(error.place.file), error.place.line, error.place.column);
    EXPECT(string_ends_with(found, place), "'%s' is at %s, not %s", error.message, found, place);
}

TEST(each_mistake_has_its_line_column_and_cause) {
    static const char *const rows[][3] = {
        {"kernals: []", ":1:1", "unknown key 'kernals' in the manifest: did you mean 'kernels'?"},
        {ENTRY "blok: 1", ":3:5", "did you mean 'block'?"},
        {ENTRY "launches: [{dynamic_shmem: 1}]", ":3:17", "in a launch: did you mean 'dynamic_smem'?"},
        {ENTRY "name: j", ":3:5", "repeated key 'name': it is already on line 2"},
        {ENTRY "block: -32", ":3:12", "'block' cannot be negative"},
        {ENTRY "block: [1, 2, 3, 4]", ":3:22", "a fourth dimension"},
        {ENTRY "block: 99999999999999999999", ":3:12", "does not fit in 64 bits"},
        {ENTRY "block:", ":3:11", "'block' takes a number, and has nothing"},
        {ENTRY "block: []", ":3:12", "empty list"},
        {ENTRY "block: {oneof: [1]}", ":3:13", "did you mean 'one_of'?"},
        {ENTRY "block: {one_of: [1, 1 / 0]}", ":3:25", "division by zero"},
        {ENTRY "block: if(1, 2, TILE)", ":3:12", "unknown name 'TILE'"},
        {ENTRY "dynamic_smem: [1, 2]", ":3:19", "expected one number"},
        {ENTRY "dynamic_smem: 49,152", ":3:19", "thousands with no separator"},
        {ENTRY "opt_in: maybe", ":3:13", "'opt_in' takes true or false, and has 'maybe'"},
        {ENTRY "max_stack: {one_of: [1, 2]}", ":3:25", "not alternatives"},
        {ENTRY "min_occupancy: 50", ":3:20", "with its % sign"},
        {ENTRY "only: H1000", ":3:11", "unknown GPU 'H1000'"},
        {ENTRY "only: >=sm_80", ":3:12", "quote a value that starts with * or >"},
        {ENTRY "only: ['>70', '<90']", ":3:11", "'only' takes one target"},
        {ENTRY "launches: [256]", ":3:16", "a launch must be a mapping"},
        {ENTRY "  block: 1", ":3:12", "check the indentation"},
        {"kernels:\n\t- name: k", ":2:1", "not tabs"},
        {"kernels:\n  - name: *_fwd", ":2:11", "quote a value that starts with *"},
        {"kernels:\n  - name: *", ":2:12", "quote a value that starts with *"},
        {"kernels:\n  - {name: k<float, 32>, block: 1}", ":2:21", "a comma cut, quote the value"},
        {"kernels:\n  - {name: k, block: min(1, 2)}", ":2:29", "a comma cut, quote the value"},
        {"kernels:\n  - name: k<float", ":2:11", "do not pair up"},
        {"kernels:\n  - block: 1", ":2:5", "this entry has no 'name'"},
        {"kernels:\n  saxpy: {block: 1}", ":2:3", "a list of entries"},
        {"kernels:\n  - saxpy: {block: 1}", ":2:5", "write '- name: saxpy'"},
        {"kernels: [{name: k", ":2:1", "that starts on line 1"},
        {"- name: k", ":1:1", "the manifest must be a mapping"},
        {"```yaml\nmode: warn\n```", ":1:1", "remove the ``` lines"},
        {ENTRY "block: [1,024]", ":3:15", "thousands with no separator"},
        {ENTRY "grid: 65,535", ":3:11", "one number or two"},
        {"version: 2", ":1:10", "unknown version '2'"},
        {"version: 2\nlater_key: 1", ":1:10", "unknown version '2'"},
        {"targets: 12", ":1:10", "could be 12.0 or 1.2"},
        {"kernels:\n- name: k\n\tblock: 1", ":3:1", "indent with spaces"},
        {"targets: [sm_80, H1O0]", ":1:18", "did you mean 'H100'?"},
        {"targets: {sms: 4}", ":1:10", "has no 'arch'"},
        {"targets: {arch: 90, sms: 0}", ":1:26", "above 0"},
        {"targets: {arch: 90, memory: 80}", ":1:29", "needs a unit"},
        {"mode: lenient", ":1:7", "'mode' takes enforce, strict, warn or off"},
        {"coverage: [all]", ":1:11", "has a list"},
        {"headroom: 150%", ":1:11", "from 0% to 100%"},
        {"rules: {unlited: off}", ":1:9", "'unlisted'"},
        {"rules: {unlisted: loud}", ":1:19", "takes error, warning or off"},
        {"constants: {A: B, B: A}", ":1:22", "defined by itself"},
        {"constants: {runtime: 1}", ":1:13", "cannot name a constant"},
        {"constants: {UNUSED: 1 << 70}", ":1:21", "overflow"},
        {"inputs:\n  n: 9..1", ":2:6", "the range of 'n' is empty: it starts at 9 and ends at 1"},
        {"inputs:\n  n: 1..2..3", ":2:6", "a range has two ends"},
        {"inputs:\n  n: 1...4", ":2:6", "write 1..4"},
        {"inputs:\n  n:", ":2:5", "'n' takes a value, a range"},
        {"inputs: {n: []}", ":1:13", "or {one_of: [...]}, and has a list"},
        {"inputs: {rows: }", ":1:16", "'rows' takes a value, a range"},
        {"inputs: {n: 32x8}", ":1:13", "takes a value, a range"},
        {"inputs: {n: {one_of: []}}", ":1:22", "empty list"},
        {"inputs: {n: min(1, 2)}", ":1:13", "quote a value that holds a comma"},
        {"inputs: {n: m}", ":1:13", "unknown name 'm'"},
        {"inputs: {cc: device.majr}", ":1:14", "unknown fact 'device.majr': did you mean 'device.major'?"},
        {"inputs: {device.major: 8}", ":1:10", "cannot name an input"},
        {"inputs: {n: launch_bounds}", ":1:10", "only an entry's own"},
        {"inputs: {n: n + 1}", ":1:10", "the input 'n' depends on itself"},
        {"inputs: {n: 1..m, m: 1..n}", ":1:10", "the input 'n' depends on itself"},
        {"inputs: {n: m, m: 1}\n" ENTRY "inputs: {m: n}", ":4:14", "the input 'm' depends on itself"},
        {ENTRY "block: kernel.registers", ":3:12", "unknown fact"},
        {ENTRY "block: 1..4", ":3:12", "unexpected"},
        {"<<: 3", ":1:5", "<< takes a mapping"},
        {"mode: warn\n---\nmode: off", ":3:1", "a second YAML document"},
        {"mode: warn\n# caf\xe9 noir", ":2:7", "save the file as UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_refused(try_bytes(bytes_of_string(rows[i][0])), rows[i][1], rows[i][2]);
}

static void expect_past_limit(const char *text, const char *limit) {
    assert_null(try_bytes(bytes_of_string(text)));
    EXPECT_CONTAINS(error.message, limit);
    assert_true(error.place.line > 0);
}

TEST(limits_are_stated_when_passed) {
    Text aliases = {.arena = arena};
    Text chain = {.arena = arena};
    text_add(&aliases, "x-0: &a0 [1, 1]\n");
    for (int i = 1; i < 60; i++)
        text_printf(&aliases, "x-%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    text_add(&chain, "constants:\n");
    for (int i = 0; i < 5000; i++)
        text_printf(&chain, "  C%d: C%d\n", i, i + 1);
    expect_past_limit(text_string(&aliases), "limit of 1,000,000 values");
    expect_past_limit(text_string(&chain), "limit of 4096 levels");
    expect_past_limit(repeated("[", 100000), "limit of 64 levels");
    expect_past_limit(string_printf(arena, "mode: warn\n%s", repeated("# padding\n", 900000)), "8 MiB");
    const char *choice = string_printf(arena, "{one_of: [%s1]}", repeated("1, ", 63));
    expect_past_limit(string_printf(arena, ENTRY "block: [%s, %s, %s]", choice, choice, choice),
                      "limit of 4096 combinations");
    expect_past_limit(string_printf(arena, "x-k: &k {name: k, block: [%s, %s]}\nkernels: [%s]", choice,
                                    choice, repeated("*k, ", 1000)),
                      "limit of 2,000,000 steps");
}

TEST(ten_thousand_launches_are_within_the_limits) {
    Text text = {.arena = arena};
    text_add(&text, "constants: {TILE: 32}\nkernels:\n");
    for (int i = 0; i < 10000; i++)
        text_printf(&text,
                    "  - name: kernel_%d\n    label: launch %d\n    block: [TILE, 8, 1]\n"
                    "    grid: [%d, 64, 1]\n    dynamic_smem: TILE * TILE * sizeof(float)\n"
                    "    cluster: [2, 1, 1]\n    opt_in: true\n    only: '>=sm_80'\n",
                    i, i, i);
    Manifest *manifest = parse(text_string(&text));
    assert_int_equal(manifest->entries.count, 10000);
    assert_int_equal(expanded(manifest, LAST(&manifest->entries), 0).items->config.grid.axis[0], 9999);
}

static const char *put(const char *name, const char *text) {
    const char *path = path_join(arena, folder, name);
    assert_true(folder_make(arena, path_folder(arena, path), &error));
    assert_true(file_write(path, bytes_of_string(text), &error));
    return path;
}

static Policy *try_file(const char *path) {
    Manifest *manifest = manifest_load(arena, path, gpu_arch_number, &error);
    return manifest ? policy_new(arena, manifest, (Overrides){0}, &error) : NULL;
}

TEST(includes_are_relative_read_once_and_overridden) {
    put("lib/a.yaml", "include: ../common.yaml\ntargets: sm_70\nmode: warn\nrules: {unlisted: error}\n"
                      "constants: {N: 64}\nkernels: [{name: a, block: N, dynamic_smem: SHARED}]");
    put("common.yaml", "constants: {SHARED: 8}\nkernels: [{name: common, block: N}]");
    const Policy *policy = accepted(
        try_file(put("top.yaml", "include: [lib/a.yaml, common.yaml]\ntargets: sm_90\nconstants: {N: 32}\n"
                                 "rules: {unlisted: false}\nkernels: [{name: top, block: N}]")));
    assert_string_equal(summary(policy), "sm_90 | top 32 0 | a 64 8 | common 32 0");
    assert_int_equal(policy->enforcement.mode, MODE_WARN);
    assert_int_equal(policy->enforcement.severities[RULE_UNLISTED], SEVERITY_OFF);
    assert_int_equal(policy->manifest->paths.count, 3);
}

TEST(a_bad_include_is_blamed_where_it_stands) {
    put("loop.yaml", "\ninclude: ./top.yaml");
    put("typo.yaml", "\n\nkernel: []");
    expect_refused(try_file(put("top.yaml", "include: loop.yaml")), "loop.yaml:2:10", "include loop");
    expect_refused(try_file(put("top.yaml", "include: typo.yaml")), "typo.yaml:3:1", "unknown key");
    expect_refused(try_file(put("top.yaml", "include: [gone.yaml]")), "top.yaml:1:11", "no such file");
    for (int i = 40; i > 0; i--)
        put(string_printf(arena, "%d.yaml", i), string_printf(arena, "include: %d.yaml", i + 1));
    expect_refused(try_file(put("top.yaml", "include: 1.yaml")), "32.yaml:1:10", "32 levels");
}

TEST(the_nearest_manifest_within_the_repository_is_found) {
    put("nvcc-guard.yaml", "");
    put("repository/.git/HEAD", "");
    const char *source_folder = path_folder(arena, put("repository/lib/src/k.cu", ""));
    assert_null(manifest_find(arena, source_folder));
    const char *top = put("repository/nvcc-guard.yaml", "");
    assert_true(file_is_same(manifest_find(arena, source_folder), top));
    const char *nearer = put("repository/lib/nvcc-guard.yml", "");
    assert_true(file_is_same(manifest_find(arena, source_folder), nearer));
}

static int start_with_folder(void **state) {
    start_test(state);
    folder = folder_make_temporary(arena, &error);
    return !folder;
}

static int end_with_folder(void **state) {
    folder_remove_tree(folder);
    return end_test(state);
}

#define CASE_WITH_FOLDER(name) cmocka_unit_test_setup_teardown(name, start_with_folder, end_with_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(forms_as_people_type_them_read_alike),
        CASE(an_empty_manifest_is_valid),
        CASE(anchors_and_merges_yield_to_an_entrys_own_keys),
        CASE(launches_take_their_entrys_defaults),
        CASE(a_constant_takes_one_alternative_at_a_time),
        CASE(captures_wait_for_a_kernel),
        CASE(only_admits_targets_and_ranges),
        CASE(file_matches_the_end_of_a_path),
        CASE(each_mistake_has_its_line_column_and_cause),
        CASE(limits_are_stated_when_passed),
        CASE(ten_thousand_launches_are_within_the_limits),
        CASE_WITH_FOLDER(includes_are_relative_read_once_and_overridden),
        CASE_WITH_FOLDER(a_bad_include_is_blamed_where_it_stands),
        CASE_WITH_FOLDER(the_nearest_manifest_within_the_repository_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
