// The judge, as rows: kernels, launches and targets in; verdicts and findings out.
#include "support.h"

#include "check/coverage.h"
#include "check/gaps.h"
#include "check/module_check.h"
#include "report/annotation.h"
#include "report/wording.h"

typedef struct {
    const char *kernels;  // names from kernel_named
    const char *manifest; // NULL if the project has none
    const char *outcome;  // the launches' verdicts, then "|" and the findings
    const char *says;     // part of a finding's text, or NULL
    const char *built;    // sm_80 unless given
    int64_t source_block; // the source launches every kernel with this, unless it is 0
    Basis basis;
    bool in_compile;
} Row;

static Kernel kernel_named(const char *name) {
    Kernel kernel = {name, name, .needs = {.registers = 8, .spill_bytes = UNKNOWN}};
    Needs *needs = &kernel.needs;
    needs->registers = string_starts_with(name, "heavy") || strstr(name, "::") ? 128 : 8;
    needs->static_smem = string_equals(name, "tiled") ? 4096 : 0;
    needs->launch_bounds = strstr(name, "bounded") ? 192 : 0;
    needs->stack = string_equals(name, "deep") ? 400000 : 0;
    return kernel;
}

static const Policy *policy_of(const char *text) {
    Error error;
    Manifest *manifest =
        text ? manifest_parse(arena, bytes_of_string(text), "nvcc-guard.yaml", gpu_arch_number, &error)
             : NULL;
    const Policy *policy = manifest || !text ? policy_new(arena, manifest, (Overrides){0}, &error) : NULL;
    EXPECT(policy, "%s: %s", text, error.message);
    return policy;
}

static ModuleToJudge module_of(const Row *row, const Policy *policy) {
    ModuleToJudge item = {{.input = "k.o",
                           .relocatable = row->basis == BASIS_LOWER_BOUND,
                           .may_hide_ptx = row->basis == BASIS_LOG},
                          policy,
                          {.arena = arena}};
    const Strings names = string_split(arena, row->kernels, " ");
    Image image = {.basis = row->basis};
    arch_id_parse(row->built ? row->built : "sm_80", &image.arch);
    for (size_t i = 0; i < names.count; i++) {
        Launch launch = {ORIGIN_SOURCE, {"k.cu", 7, 0}, names.items[i], .config = launch_config_default()};
        launch.config.block = (Dim3){{row->source_block, 1, 1}};
        if (row->source_block)
            launch_index_add(&item.launches, launch);
        PUSH(arena, &image.kernels, kernel_named(names.items[i]));
    }
    PUSH(arena, &item.module.images, image);
    return item;
}

// Each input is judged as `check` judges a file. The first row's manifest governs them all.
static Results judge_rows(const Row *rows, size_t count) {
    Results results = {0};
    Error error;
    const Policy *policy = policy_of(rows->manifest);
    Judge judge = {arena, &results, &error, .in_compile = rows->in_compile};
    for (size_t i = 0; i < count; i++) {
        ModuleToJudge item = module_of(&rows[i], policy);
        const size_t first_kernel = results.kernels.count;
        EXPECT(judge_module(&judge, &item), "%s", error.message);
        gaps_report_targets(&judge, policy, first_kernel);
    }
    judge_finish(&judge);
    wording_apply(arena, &results);
    results_sort_findings(&results);
    return results;
}

static const char *outcome_of(const Results *results) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < results->kernels.count; i++)
        for (size_t j = 0; j < results->kernels.items[i].launches.count; j++)
            text_printf(&text, "%s ", verdict_names[results->kernels.items[i].launches.items[j].verdict]);
    text_add(&text, "|");
    for (size_t i = 0; i < results->findings.count; i++) {
        const Finding *finding = &results->findings.items[i];
        text_printf(&text, "%s %s %s %s %s", i ? "," : "", severity_names[finding->severity],
                    rules[finding->rule].name, finding->kernel ? finding->kernel : "-",
                    finding->target ? finding->target : "-");
    }
    return text_string(&text);
}

static void expect_rows(const Row *rows, size_t count) {
    for (const Row *row = rows; row < rows + count; row++) {
        const Results results = judge_rows(row, 1);
        Text said = {.arena = arena};
        for (size_t i = 0; i < results.findings.count; i++)
            text_printf(&said, "%s\n", annotation_text(arena, &results.findings.items[i]));
        EXPECT(string_equals(outcome_of(&results), row->outcome), "%s under '%s' gives '%s'", row->kernels,
               row->manifest, outcome_of(&results));
        EXPECT_CONTAINS(text_string(&said), row->says ? row->says : "");
    }
}

#define ROWS(name, ...)                                                                                      \
    TEST(name) {                                                                                             \
        const Row rows[] = {__VA_ARGS__};                                                                    \
        expect_rows(rows, COUNT_OF(rows));                                                                   \
    }
#define ENTRY(keys) "kernels: [{" keys "}]\n"

// clang-format off
ROWS(each_limit_has_its_rule,
    {"heavy", ENTRY("name: heavy, block: 512"), .outcome = "fits |"},
    {"heavy", ENTRY("name: heavy, block: 513"), "fails | error registers heavy sm_80", .says = "at most 512 threads"},
    {"light", ENTRY("name: light, block: 1025"), .outcome = "fails | error block-size light sm_80"},
    {"light", ENTRY("name: light, block: 32, grid: [1, 65536]"), .outcome = "fails | error grid-size light sm_80"},
    {"bounded", ENTRY("name: bounded, block: 193"), .outcome = "fails | error launch-bounds bounded sm_80"},
    {"tiled", ENTRY("name: tiled, block: 32, dynamic_smem: 45 KiB"), "fails | error shared-memory tiled sm_80",
     .says = "46080), and add 'opt_in: true' here"},
    {"light", ENTRY("name: light, block: 32, cluster: 2"), .outcome = "fails | error cluster light sm_80"},
    {"deep", "targets: A100\n" ENTRY("name: deep, block: 32"), .outcome = "fails | error local-memory deep A100"},
    {"deep", ENTRY("name: deep, block: 32"), "unchecked | warning unchecked deep sm_80", .says = "name a GPU"},
    {"light", "targets: A100\n" ENTRY("name: light, block: 1024, grid: 217, cooperative: true"),
     "fails | error cooperative light A100", .says = "at most 216 blocks"},
    {"light", "targets: RTX 3050\n" ENTRY("name: light, block: 1024, grid: 20, cooperative: true"),
     "unchecked | warning cooperative light RTX 3050", .says = "the largest has 20 SMs"},
    {"light", "targets: RTX 3050\n" ENTRY("name: light, block: 1024, grid: 21, cooperative: true"),
     .outcome = "fails | error cooperative light RTX 3050"},
    {"light", ENTRY("name: light, block: 32, grid: 0"), "fails | error grid-size light sm_80", .says = "help: skip the launch"})

ROWS(rules_ignore_only_runtime_and_coverage_each_silence_a_finding,
    {"heavy light", "", "| warning unlisted heavy sm_80", .says = "at most 512 threads per block"},
    {"heavy light", "rules: {registers: off}\n" ENTRY("name: heavy, block: 1024"), .outcome = "fails |"},
    {"heavy light", "ignore: ['hea*']\n" ENTRY("name: heavy, block: 1024"), .outcome = "|"},
    {"heavy light", ENTRY("name: heavy, block: 1024, only: '>=sm_90'"), .outcome = "|"},
    {"heavy light", ENTRY("name: heavy, block: runtime"), .outcome = "unchecked |"},
    {"heavy light", "coverage: none", .outcome = "|"},
    {"heavy light", "coverage: all\n" ENTRY("name: heavy, block: 512"), .outcome = "fits | error unlisted light sm_80"},
    {"heavy_bounded cub::sort thrust::scan", "", .outcome = "|"},
    {"heavy heavy2 light", NULL, "| warning unlisted - -", .says = "no launch is known for 2 kernels"},
    {"heavy light", NULL, .outcome = "| warning unlisted heavy sm_80"})

ROWS(an_entry_may_leave_figures_open,
    {"bounded", ENTRY("name: bounded, block: launch_bounds"), .outcome = "fits |"},
    {"bounded", ENTRY("name: bounded, block: launch_bounds + 1"), "fails | error launch-bounds bounded sm_80",
     .says = "193 threads"},
    {"light", ENTRY("name: light, block: launch_bounds"), "unchecked | warning unchecked light sm_80",
     .says = "it has none"},
    {"light", ENTRY("name: light, block: launch_bounds"), "unchecked | warning unchecked light sm_80",
     "which a log cannot show", .basis = BASIS_LOG},
    {"light", ENTRY("name: light, block: runtime, dynamic_smem: 1 MiB"),
     .outcome = "fails | error shared-memory light sm_80"},
    {"light", ENTRY("name: light, grid: 4"), "unchecked | warning unchecked light sm_80", .says = "has no block"},
    {"light", ENTRY("name: light, block: 32, cooperative: true"), "unchecked | warning unchecked light sm_80",
     .says = "has no grid"},
    {"light", ENTRY("name: light, block: 32, file: k.cu"), "unchecked | warning unchecked light sm_80",
     .says = "path is unknown"},
    // A constant has one value within a launch: 64 threads never get 64 KiB.
    {"light", "constants: {C: {one_of: [64, 2048]}}\n"
              ENTRY("name: light, block: C, dynamic_smem: C * 32, grid: {one_of: [1, [2, 2]]}"),
     .outcome = "fits fits fails fails | error shared-memory light sm_80, error block-size light sm_80"})

ROWS(a_launch_from_the_source_warns_and_yields_to_an_entry,
    {"heavy", "", "fits |", .source_block = 512},
    {"heavy", "", "fails | warning registers heavy sm_80", "read from the source", .source_block = 1024},
    {"heavy", "rules: {registers: off}", "fails |", .source_block = 1024},
    {"heavy", "rules: {registers: error}", "fails | error registers heavy sm_80", .source_block = 1024},
    {"deep", "", "unchecked |", .source_block = 32},
    {"light", "targets: sm_90", "fails | warning no-image light sm_90", .source_block = 32},
    {"heavy", ENTRY("name: heavy, block: 512"), "fits |", .source_block = 256},
    {"heavy", ENTRY("name: heavy, block: 256"), "fits | warning stale-entry heavy sm_80",
     "k.cu:7 launches 512, and the entry states at most 256", .source_block = 512})

ROWS(targets_have_their_own_limits_and_images,
    {"light", "targets: [sm_80, sm_86]\n" ENTRY("name: light, block: 32, dynamic_smem: 128 KiB, opt_in: true"),
     "fits fails | error shared-memory light sm_86", .says = "add 'only: [sm_80]'"},
    {"light", "targets: [sm_80, sm_86]\n"
              ENTRY("name: light, block: 32, dynamic_smem: 128 KiB, opt_in: true, only: [sm_80]"), .outcome = "fits |"},
    {"light", "targets: sm_90\n" ENTRY("name: light, block: 32"), "fails | error no-image light sm_90",
     .says = "-gencode arch=compute_90,code=sm_90"},
    {"light", "targets: sm_90\n" ENTRY("name: light, block: 32"), "fails | warning no-image light sm_90",
     .in_compile = true},
    {"light", "targets: sm_90\n" ENTRY("name: light, block: 32"), "unchecked | warning unchecked light sm_90",
     .basis = BASIS_LOG},
    {"light", "targets: sm_87\n" ENTRY("name: light, block: 32"), "unchecked | warning no-image light sm_87",
     .says = "another kind of GPU"},
    {"light", "targets: sm_90", "| warning no-image - sm_90", .says = "k.o has no code in sight"},
    {"light heavy", "targets: sm_990\n" ENTRY("name: '*', block: 32"),
     .outcome = "unchecked unchecked | warning unchecked - sm_990"})

ROWS(lower_bounds_can_only_fail,
    {"heavy", ENTRY("name: heavy, block: 512"), "unchecked |", .basis = BASIS_LOWER_BOUND, true},
    {"heavy", ENTRY("name: heavy, block: 1024"), "fails | error registers heavy sm_80", "lower bounds",
     .basis = BASIS_LOWER_BOUND, true},
    {"heavy", "", "|", .basis = BASIS_LOWER_BOUND, true})

#define BUDGET(keys) "coverage: none\n" ENTRY(keys)

ROWS(a_budget_holds_to_the_unit,
    {"heavy", BUDGET("name: heavy, max_registers: 128"), .outcome = "|"},
    {"heavy", BUDGET("name: heavy, max_registers: 127"), "| error budget heavy sm_80",
     .says = "accept it with 'max_registers: 128'"},
    {"tiled", BUDGET("name: tiled, max_static_smem: 4 KiB"), .outcome = "|"},
    {"tiled", BUDGET("name: tiled, max_static_smem: 4 KiB - 1"), "| error budget tiled sm_80",
     .says = "max_static_smem"},
    {"light", BUDGET("name: light, max_spill_bytes: 0"), "| warning unchecked light sm_80", .says = "ptxas's text"},
    {"light", BUDGET("name: light, max_stack: runtime"), "| warning unchecked light sm_80", .says = "has no value"},
    // 128 registers leave room for 16 of an SM's 64 warps.
    {"heavy", ENTRY("name: heavy, block: 256, min_occupancy: 25%"), .outcome = "fits |"},
    {"heavy", ENTRY("name: heavy, block: 256, min_occupancy: 50%"), "fits | error budget heavy sm_80",
     .says = "help: use at most 64 registers"},
    {"heavy", ENTRY("name: heavy, block: runtime, min_occupancy: 50%"),
     .outcome = "unchecked | warning unchecked heavy sm_80"},
    {"heavy light tiled", "kernels: [{name: heavy, block: 256}, {name: light, block: 256},"
                          "          {name: '*', max_registers: 64, max_static_smem: 0}]",
     .outcome = "fits fits | error budget heavy sm_80, error budget tiled sm_80"},
    {"heavy", "targets: [sm_80, sm_86]\nrules: {budget: warning}\n"
              BUDGET("name: heavy, max_registers: 64, only: '>sm_80'"), .outcome = "| warning budget heavy sm_86"})

#define NEAR_LIMITS "kernels: [{name: heavy, block: {one_of: [256, 512]}}," \
                    "          {name: light, block: 32, dynamic_smem: {one_of: [45 KiB, 47 KiB]}}]"

ROWS(headroom_warns_near_a_limit_only_when_it_is_set,
    {"heavy light", NEAR_LIMITS, .outcome = "fits fits fits fits |"},
    {"heavy light", "headroom: 5%\n" NEAR_LIMITS,
     "fits fits fits fits | warning headroom heavy sm_80, warning headroom light sm_80",
     .says = "use at most 46694 bytes of shared memory"})

ROWS(an_entry_that_matches_nothing_is_stale,
    {"blur<5>", ENTRY("name: 'blur<_, _>', block: 256"), .outcome = "| warning stale-entry - -"},
    {"light", ENTRY("name: absent, block: 32, optional: true"), .outcome = "|"},
    {"light", ENTRY("name: absent, block: 32"), "|", .in_compile = true},
    {"light", ENTRY("name: ligth, block: 32"), "| warning stale-entry - -", "the nearest is 'light'",
     .in_compile = true})
// clang-format on

TEST(one_input_does_not_change_the_findings_of_another) {
    const char *manifest = "targets: sm_90\n" ENTRY("name: light, block: 32");
    const Row rows[] = {{"light", manifest, .built = "sm_90"},
                        {"tiled", manifest, .built = "sm_80"},
                        {"light", manifest, .built = "sm_90"}};
    for (size_t first = 0; first < 2; first++) {
        const Results results = judge_rows(&rows[first], 2);
        assert_string_equal(outcome_of(&results), "fits | warning no-image - sm_90");
    }
}

static bool wants_launches(Row row) {
    ModuleToJudge item = module_of(&row, policy_of(row.manifest));
    return coverage_wants_launches(&(Judge){.arena = arena, .in_compile = true}, &item);
}

TEST(the_source_is_read_for_an_unlisted_kernel_at_risk) {
    assert_true(wants_launches((Row){.kernels = "light heavy"}));
    assert_true(wants_launches((Row){"light", .manifest = "coverage: all"}));
    assert_false(wants_launches((Row){.kernels = "light heavy_bounded cub::sort"}));
    assert_false(wants_launches((Row){"light heavy", .manifest = ENTRY("name: heavy, block: runtime")}));
    assert_true(wants_launches((Row){"heavy", .manifest = ENTRY("name: heavy, block: 256, only: sm_90")}));
    assert_false(wants_launches((Row){"heavy", .manifest = ENTRY("name: heavy, block: 256, only: sm_80")}));
}

TEST(every_kind_of_finding_has_words) {
    const Gpu gpu = gpu_of_arch(arena, 80);
    const KernelResult kernel = {.name = "k", .target = gpu.name};
    const LaunchResult result = {.launch = {.place.file = "k.cu"}};
    const Ceiling ceiling = {.of = "n"};
    const Floor floor = {.of = "n"};
    const Details hidden = {.launch = &result};
    Results results = {0};
    for (FindingKind kind = 0; kind < FOUND_COUNT; kind++)
        finding_add(arena, &results, &(Enforcement){0},
                    (Details){.kind = kind,
                              .kernel = &kernel,
                              .launch = &result,
                              .gpu = &gpu,
                              .name = "name",
                              .text = "text",
                              .problem.cause = CAUSE_BLOCK_ZERO,
                              .entry = policy_of(ENTRY("name: k"))->manifest->entries.items,
                              .other_launch = &result.launch,
                              .ceiling = &ceiling,
                              .floor = &floor,
                              .hidden = &hidden,
                              .loss = &(Loss){0}});
    wording_apply(arena, &results);
    assert_int_equal(results.findings.count, FOUND_COUNT);
    for (size_t i = 0; i < FOUND_COUNT; i++)
        EXPECT(!strpbrk(annotation_text(arena, &results.findings.items[i]), "{}"), "kind %zu", i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_limit_has_its_rule),
        CASE(rules_ignore_only_runtime_and_coverage_each_silence_a_finding),
        CASE(an_entry_may_leave_figures_open),
        CASE(a_launch_from_the_source_warns_and_yields_to_an_entry),
        CASE(targets_have_their_own_limits_and_images),
        CASE(lower_bounds_can_only_fail),
        CASE(a_budget_holds_to_the_unit),
        CASE(headroom_warns_near_a_limit_only_when_it_is_set),
        CASE(an_entry_that_matches_nothing_is_stale),
        CASE(one_input_does_not_change_the_findings_of_another),
        CASE(the_source_is_read_for_an_unlisted_kernel_at_risk),
        CASE(every_kind_of_finding_has_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
