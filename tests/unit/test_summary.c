// How much is proved: the summary, each format's words for it, baselines and `init`, from results made here.
#include "support.h"

#include <stdlib.h>

#include "report/report.h"
#include "report/starter.h"
#include "report/wording.h"
#include "results/baseline.h"
#include "results/summary.h"

#define EXPECT_LACKS(text, part) EXPECT(!strstr(text, part), "did not expect '%s' in '%s'", part, text)

static LaunchResult launch_of(Outcome outcome, Verdict verdict, uint32_t unproved) {
    return (LaunchResult){{ORIGIN_SOURCE, {"k.cu", 7, 0}, .config = launch_config_default()},
                          verdict,
                          UNKNOWN,
                          0,
                          UNKNOWN,
                          UNKNOWN,
                          .outcome = outcome,
                          .unproved = unproved};
}

static LaunchResult up_to(const char *of, int64_t most) {
    LaunchResult launch = launch_of(OUTCOME_CEILING, VERDICT_FITS, 1U << GROUP_GRID);
    PUSH(arena, &launch.ceilings, (Ceiling){of, most, .rule = RULE_GRID_SIZE});
    launch.unbound = string_split(arena, of, "*");
    return launch;
}

// Each word is a launch: proved, fails, grid (unknown), ?INPUT (unchecked for want of it) or INPUT<=N.
static KernelResult kernel_of(const char *name, const char *target, const char *launches) {
    KernelResult kernel = {name,
                           name,
                           "k.o",
                           "k.cu",
                           "sm_75",
                           target,
                           .target_arch = *target == 'T' ? 75 : 90,
                           .needs = {.registers = 8},
                           .max_threads = 1024};
    const Strings words = string_split(arena, launches, " ");
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const char *sign = strstr(word, "<=");
        LaunchResult launch = launch_of(OUTCOME_PROVED, VERDICT_FITS, 0);
        if (sign)
            launch = up_to(string_slice(arena, word, (size_t)(sign - word)), strtol(sign + 2, NULL, 10));
        else if (string_equals(word, "fails"))
            launch = launch_of(OUTCOME_FAILS, VERDICT_FAILS, 0);
        else if (string_equals(word, "grid"))
            launch = launch_of(OUTCOME_UNCHECKED, VERDICT_FITS, 1U << GROUP_GRID);
        else if (*word == '?')
            launch = launch_of(OUTCOME_UNCHECKED, VERDICT_UNCHECKED, 1U << GROUP_BLOCK | 1U << GROUP_SMEM);
        if (*word == '?')
            PUSH(arena, &launch.unbound, word + 1);
        launch.launch.place.line += (uint32_t)i;
        PUSH(arena, &kernel.launches, launch);
    }
    return kernel;
}

static Results results_of(KernelResult kernel) {
    Results results = {.records_proofs = true};
    PUSH(arena, &results.kernels, kernel);
    return results;
}

static const char *written(const Results *results, const char *format, size_t width) {
    Text text = {.arena = arena};
    Error error;
    const Report report = {arena, text_open_stream(&text), results, .width = width};
    format_find(arena, format, &error)->write(&report);
    fclose(report.out);
    return text_string(&text);
}

static Results project(void) {
    static const char *const rows[][3] = {{"copy", "proved", "proved"},
                                          {"norm", "proved fails", "proved cols<=896"},
                                          {"rope", "rows<=524280", "rows<=524280"},
                                          {"tile<1>", "?cc", "?cc"},
                                          {"tile<2>", "?cc rows<=9", "proved"},
                                          {"plugin", "", ""},
                                          {"hopper", "", "proved"},
                                          {"scan", "?n", "?n"}};
    Results results = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        PUSH(arena, &results.kernels, kernel_of(rows[i][0], "T4", rows[i][1]));
        LAST(&results.kernels)->not_launched = string_equals(rows[i][0], "hopper");
        PUSH(arena, &results.kernels, kernel_of(rows[i][0], "H100", rows[i][2]));
        LAST(&results.kernels)->basis = BASIS_ESTIMATE;
    }
    PUSH(arena, &results.kernels, kernel_of("cub::sort", "T4", ""));
    LAST(&results.kernels)->ignored = true;
    results_sort_kernels(&results);
    return results;
}

TEST(no_table_says_a_bare_fits_of_what_is_unproved) {
    static const char *const rows[][2] = {
        {"proved", "fits"},
        {"proved rows<=524280", "fits while rows <= 524,280"},
        {"a<=9 b<=5 a<=7", "fits while b <= 5 and a <= 7"},
        {"a<=1 b<=2 c<=3 d<=4", "fits while a <= 1 and b <= 2 and c <= 3 and 1 more"},
        {"rows<=5 grid", "fits, grid unchecked"},
        {"rows<=5 ?n", "unchecked: block and dynamic_smem"},
        {"rows<=5 fails", "fails"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Results results = results_of(kernel_of("k", "T4", rows[i][0]));
        const char *words = rows[i][1];
        const char *tick = strchr(words, '<') ? "`" : "";
        EXPECT_CONTAINS(written(&results, "text", 0), string_printf(arena, "1024  %s\n", words));
        EXPECT_CONTAINS(written(&results, "markdown", 0),
                        string_printf(arena, "| %s%s%s |\n", tick, words, tick));
        if (i && i + 1 < COUNT_OF(rows))
            EXPECT_CONTAINS(written(&results, "junit", 0),
                            string_printf(arena, "<system-out>%.*s", (int)strcspn(words, "<"), words));
    }
}

TEST(each_kernel_counts_once_on_each_target_by_its_worst_launch) {
    const Results results = project();
    const char *json = written(&results, "json", 0);
    EXPECT_CONTAINS(
        json,
        "{\"target\": \"T4\", \"kernels\": 8, \"proved\": 1, \"with_ceilings\": 1, \"unchecked\": 4, "
        "\"failing\": 1, \"not_launched\": 1, \"native\": 8, \"jit\": 0, \"no_code\": 0, \"waived\": 0},\n  "
        "{\"target\": \"H100\", \"kernels\": 8, \"proved\": 3, \"with_ceilings\": 2, \"unchecked\": 3, "
        "\"failing\": 0, \"not_launched\": 0, \"native\": 0, \"jit\": 8, \"no_code\": 0, \"waived\": 0}");
    EXPECT_CONTAINS(
        written(&results, "markdown", 0),
        "## nvcc-guard: passed (2 of 8 kernels proved, 1 with ceilings, 4 unchecked, 1 failing)\n");
}

TEST(under_it_are_the_lowest_ceilings_and_what_would_close_most) {
    const Results results = project();
    EXPECT_CONTAINS(written(&results, "summary", 0),
                    "grid-size ceilings:\n"
                    "  'tile<2>' fits only while rows <= 9 on T4 (k.cu:8) [grid-size]\n"
                    "  'norm' fits only while cols <= 896 on H100 (k.cu:8) [grid-size]\n"
                    "  'rope' fits only while rows <= 524,280 (k.cu:7) [grid-size]\n\n"
                    "to check more:\n"
                    "  give 'inputs' for 'cc' (2 kernels), 'n'\n"
                    "  add an entry with the block and grid of 'plugin'\n");
}

TEST(a_cooperative_launch_on_an_architecture_asks_for_a_gpu) {
    Results results = results_of(kernel_of("k", "sm_90", "?n"));
    results.kernels.items[0].launches.items[0].launch.config.cooperative = true;
    EXPECT_CONTAINS(written(&results, "summary", 0), "name GPUs as the targets");
    results.kernels.items[0].target = "H100";
    EXPECT_LACKS(written(&results, "summary", 0), "name GPUs");
}

TEST(a_kernel_is_counted_once_however_often_it_was_built) {
    Results results = results_of(kernel_of("k", "T4", "proved"));
    PUSH(arena, &results.kernels, kernel_of("k", "T4", "fails"));
    PUSH(arena, &results.kernels, kernel_of("k", "T4", "?n"));
    LAST(&results.kernels)->basis = BASIS_LOWER_BOUND;
    LAST(&results.kernels)->input = "unlinked.o";
    const Summary summary = summary_of(arena, &results);
    assert_int_equal(summary.targets.items[0].kernels, 1);
    assert_int_equal(summary.targets.items[0].outcomes[OUTCOME_FAILS], 1);
    assert_int_equal(summary.inputs.count, 0);
}

TEST(a_huge_library_is_one_screen_at_any_width) {
    Results results = {0};
    for (int32_t i = 0; i < 3000; i++) {
        const char *name = string_printf(arena, "k%d_%s", i, repeated("long", 100));
        PUSH(arena, &results.kernels,
             kernel_of(name, "T4", string_printf(arena, i % 2 ? "?n%d" : "n<=%d", i)));
        Finding finding = {RULE_REGISTERS, .kernel = name, .place = {"k.cu", 7, 0}};
        PUSH(arena, &finding.wording.lines, name);
        PUSH(arena, &results.findings, finding);
    }
    EXPECT(string_split(arena, written(&results, "summary", 0), "\n").count <= 20, "too many lines");
    results.findings.count = 0;
    for (size_t width = 80; width <= 120; width += 20) {
        const Strings lines = string_split(arena, written(&results, "text", width), "\n");
        for (size_t i = 0; i < lines.count; i++)
            EXPECT(strlen(lines.items[i]) <= width, "over %zu: %s", width, lines.items[i]);
    }
}

TEST(the_names_of_inputs_stay_text) {
    const Results results = results_of(kernel_of("k", "T4", "\033[2J<i>|`<=5 ?\033]0;x"));
    static const char *const formats[] = {"text", "summary", "markdown", "junit", "github"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        EXPECT_LACKS(written(&results, formats[i], 0), "\033");
    EXPECT_LACKS(starter_text(arena, &(Starter){.results = &results}), "\033");
    const Results ceiling = results_of(kernel_of("k", "T4", "<i>|<=5"));
    EXPECT_LACKS(written(&ceiling, "junit", 0), "<i>");
    EXPECT_CONTAINS(written(&ceiling, "markdown", 0), "| `fits while <i>\\| <= 5` |");
}

static const char *change_from(const Results *before, const char *launches) {
    Results now = results_of(kernel_of("k", "T4", launches));
    baseline_compare(arena, &now, &(Enforcement){0}, before);
    wording_apply(arena, &now);
    if (!now.changes.count)
        return "";
    assert_int_equal(results_fail(&now), now.changes.items[0].kind == CHANGE_REGRESSED);
    return string_printf(arena, "%s: %s", change_names[now.changes.items[0].kind],
                         now.changes.items[0].detail);
}

TEST(a_baseline_shows_a_lost_proof_and_fails_on_a_lower_ceiling) {
    static const char *const rows[][3] = {
        {"n<=9", "n<=9", ""},
        {"n<=9", "n<=8", "regressed: ceiling of n 9 -> 8"},
        {"n<=9", "n<=10", "improved: ceiling of n 9 -> 10"},
        {"n<=5 n<=9", "n<=9 n<=5", ""},
        {"n<=5 n<=9", "n<=5 n<=7", "regressed: ceiling of n 9 -> 7"},
        {"n<=9", "n<=9 n<=4", "regressed: ceiling of n 9 -> 4"},
        {"a<=1 n<=9", "n<=8 z<=1", "regressed: ceiling of n 9 -> 8"},
        {"n<=9", "m<=9", ""},
        {"n<=9", "m<=8", "regressed: ceiling of m (once n) 9 -> 8"},
        {"proved", "n<=9", "changed: no longer proved at k.cu:7"},
        {"?n proved", "?n grid", "changed: no longer proved at k.cu:8"},
        {"proved", "proved ?n", "changed: no longer proved at k.cu:8"},
        {"proved", "", "changed: no longer proved"},
        {"n<=9", "?n", "changed: no longer has a ceiling at k.cu:7"},
        {"proved n<=9", "?m n<=10", "changed: no longer proved at k.cu:7, ceiling of n 9 -> 10"},
        {"n<=9", "proved", "improved: now proved"},
        {"?n", "n<=9", "improved: now has a ceiling"},
        {"?n", "?n ?m", ""}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Results before = results_of(kernel_of("k", "T4", rows[i][0]));
        assert_string_equal(change_from(&before, rows[i][1]), rows[i][2]);
        before.records_proofs = false;
        assert_string_equal(change_from(&before, rows[i][1]), "");
    }
}

TEST(init_lists_each_open_input_with_its_lowest_ceiling) {
    const Results results = results_of(kernel_of("k<1>", "T4", "n*in<=5 n<=9 n<=7 ?cc"));
    EXPECT_CONTAINS(starter_text(arena, &(Starter){.results = &results}),
                    "# inputs:\n"
                    "#   cc: # 'k' is unchecked without it\n"
                    "#   in: # 'k' fits only while n*in <= 5\n"
                    "#   n: # 'k' fits only while n <= 7\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(no_table_says_a_bare_fits_of_what_is_unproved),
        CASE(each_kernel_counts_once_on_each_target_by_its_worst_launch),
        CASE(under_it_are_the_lowest_ceilings_and_what_would_close_most),
        CASE(a_cooperative_launch_on_an_architecture_asks_for_a_gpu),
        CASE(a_kernel_is_counted_once_however_often_it_was_built),
        CASE(a_huge_library_is_one_screen_at_any_width),
        CASE(the_names_of_inputs_stay_text),
        CASE(a_baseline_shows_a_lost_proof_and_fails_on_a_lower_ceiling),
        CASE(init_lists_each_open_input_with_its_lowest_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
