// Launches and kernels in different files, and launches that were lost, from saved results made here.
#include "support.h"

#include <stdlib.h>

#include "check/gaps.h"
#include "check/module_check.h"
#include "inputs/saved.h"
#include "launch/formulas.h"
#include "report/report.h"
#include "report/wording.h"
#include "results/json.h"
#include "results/json_loss.h"
#include "results/summary.h"

// The files are a.cu, b.cu and so on, with | between them. Each word in one is
//
//     k, static, heavy   it defines the kernel k: plainly, with internal linkage, or with 896 threads at most
//     device             device code launches k
//     skipped, failed    its launches were not read
//     old                its results are an early release's
//     256, 32+65536      it launches k with this block, and dynamic shared memory
//     allows+65536       it opts k in to this many bytes
//     allows+clusters    it lets k have non-portable clusters
//     cluster            it launches k with clusters of 16
//     erf, escape        it launches k with a block that is lost, or lets k's address out of sight
//     unread             it has a launch of which not even the kernel is known
typedef struct {
    const char *files;
    const char *outcome; // each kernel's, then "|", the launches without a kernel, and the findings
    const char *says;    // in the text report, or NULL
    const char *manifest;
} Row;

static const Policy *policy_of(const char *text) {
    Error error;
    Manifest *manifest =
        text ? manifest_parse(arena, bytes_of_string(text), "nvcc-guard.yaml", gpu_arch_number, &error)
             : NULL;
    const Policy *policy = manifest || !text ? policy_new(arena, manifest, (Overrides){0}, &error) : NULL;
    EXPECT(policy, "%s: %s", text, error.message);
    return policy;
}

static const Formulas *with_lost_block(Launch launch) {
    Formulas *formulas = NEW(arena, Formulas, 1);
    Pool pool = pool_new(arena);
    const Loss loss = {LOSS_FLOATING_POINT, {launch.place.file, 40, 0}, "erf"};
    formulas_of_config(&pool, launch.config, formulas->figures);
    formulas->figures[FIGURE_BLOCK] =
        formula_lost(&pool, (IntType){32, SIGN_UNSIGNED}, 0, COPY(arena, &loss));
    formulas->terms = pool.terms;
    return formulas;
}

static void add_launch(const char *word, Place place, Launches *launches) {
    Launch launch = {ORIGIN_SOURCE, place, "k",
                     .config = {{{32, 1, 1}}, {{16, 1, 1}}, .opt_in_bytes = UNKNOWN}};
    char *rest;
    if (is_digit(*word)) {
        launch.config.block.axis[0] = strtol(word, &rest, 10);
        launch.config.dynamic_smem = strtol(rest, NULL, 10);
    } else if (string_equals(word, "cluster")) {
        launch.config.cluster = (Dim3){{16, 1, 1}};
    } else if (string_equals(word, "erf")) {
        launch.formulas = with_lost_block(launch);
        launch.config.block.axis[0] = UNKNOWN;
    } else if (string_equals(word, "escape")) {
        launch = launch_lost(arena, "k", (Loss){LOSS_KERNEL_ESCAPED, .place = place});
    } else if (string_equals(word, "unread")) {
        launch = launch_lost(arena, NULL, (Loss){LOSS_UNREAD, .place = place});
    } else {
        return;
    }
    PUSH(arena, launches, launch);
}

static void add_attributes(const char *word, Place place, Launches *records) {
    if (!string_skip(&word, "allows+"))
        return;
    Launch record = {ORIGIN_SOURCE,
                     place,
                     "k",
                     .config = {{{1, 1, 1}}, {{1, 1, 1}}, .opt_in_bytes = UNKNOWN},
                     .source = place.file,
                     .only_sets_attributes = true};
    record.config.non_portable_cluster = !is_digit(*word);
    if (is_digit(*word)) {
        Formulas *formulas = NEW(arena, Formulas, 1);
        Pool pool = pool_new(arena);
        const Formula amount = formula_number(&pool, strtol(word, NULL, 10));
        record.config.opt_in = true;
        formulas_of_config(&pool, record.config, formulas->figures);
        formulas_set_opt_in(formulas->figures,
                            (OptIn){amount, amount, formula_number(&pool, OPT_IN_RAN_FIRST)});
        formulas->terms = pool.terms;
        record.formulas = formulas;
    }
    PUSH(arena, records, record);
}

static const char *json_of(const Results *results) {
    Text text = {.arena = arena};
    FILE *out = text_open_stream(&text);
    json_write_results(out, results);
    fclose(out);
    return text_string(&text);
}

static Results read_back(const Results *results) {
    Results saved;
    Error error;
    EXPECT(json_read_results(arena, bytes_of_string(json_of(results)), "saved", &saved, &error), "%s",
           error.message);
    return saved;
}

// What a compile with no manifest would save.
static Results compile(const char *words, char letter) {
    const Strings each = string_split(arena, words, " ");
    const char *source = string_printf(arena, "%c.cu", letter);
    const char *object = string_printf(arena, "%c.o", letter);
    const bool is_heavy = strings_contain(&each, "heavy");
    const Kernel kernel = {"k",
                           "k",
                           {.registers = is_heavy ? 72 : 8},
                           .is_internal = strings_contain(&each, "static"),
                           .is_device_launched = strings_contain(&each, "device")};
    const bool has_kernel = is_heavy || kernel.is_internal || strings_contain(&each, "k");
    Results results = {0};
    Error error;
    Judge judge = {arena, &results, &error, .in_compile = true};
    Join join = {.arena = arena};
    ModuleToJudge item = {{.input = object, .source = source}, policy_of(NULL), {.arena = arena}};
    PUSH(arena, &item.module.images,
         (Image){.arch.number = 90, .kernels = {COPY(arena, &kernel), has_kernel, 0}});
    for (size_t i = 0; i < each.count; i++) {
        add_launch(each.items[i], (Place){source, (uint32_t)i + 1, 0}, &results.inferred);
        add_attributes(each.items[i], (Place){source, (uint32_t)i + 1, 0}, &results.attributes);
    }
    for (size_t i = 0; i < results.inferred.count; i++) {
        results.inferred.items[i].source = results.attributes.count ? source : NULL;
        const Launch launch = results.inferred.items[i];
        if (has_kernel || !launch.symbol)
            launch_index_add(&item.launches, launch);
        if (!has_kernel || !launch.symbol)
            join_add_launch(&join, item.policy, launch);
    }
    assert_true(judge_module(&judge, &item));
    if (!strings_contain(&each, "old")) {
        join_finish(&join, &judge);
        PUSH(arena, &results.sources,
             (SourceResult){source, object,
                            .status = strings_contain(&each, "skipped")  ? READING_SKIPPED
                                      : strings_contain(&each, "failed") ? READING_FAILED
                                                                         : READING_DONE});
    }
    wording_apply(arena, &results);
    return read_back(&results);
}

typedef LIST(Results) Saved;

// With no manifest the saved verdicts are taken over.
static Results check(Saved saved, const char *manifest) {
    const Policy *policy = policy_of(manifest);
    Results results = {0};
    Error error;
    Judge judge = {arena, &results, .error = &error};
    Join join = {.arena = arena};
    for (size_t i = 0; i < saved.count; i++)
        join_add_saved_launches(&join, policy, &saved.items[i]);
    for (size_t i = 0; i < saved.count; i++)
        for (size_t j = 0; j < saved.items[i].kernels.count; j++)
            join_add_kernel(&join, definition_of_saved(&saved.items[i].kernels.items[j]));
    for (size_t i = 0; i < saved.count; i++) {
        const ModulesToJudge modules =
            manifest ? saved_modules(&join, &saved.items[i], policy) : (ModulesToJudge){0};
        PUSH_ALL(arena, &results.sources, saved.items[i].sources);
        if (!manifest)
            saved_adopt(&judge, &join, policy, &saved.items[i], NULL);
        for (size_t j = 0; j < modules.count; j++)
            EXPECT(judge_module(&judge, &modules.items[j]), "%s", error.message);
    }
    join_finish(&join, &judge);
    judge_finish(&judge);
    gaps_report_unlinked(&judge, policy);
    wording_apply(arena, &results);
    results_sort_kernels(&results);
    results_sort_findings(&results);
    return results;
}

static Saved build(const char *files) {
    const Strings each = string_split(arena, files, "|");
    Saved saved = {0};
    for (size_t i = 0; i < each.count; i++)
        PUSH(arena, &saved, compile(each.items[i], (char)('a' + i)));
    return saved;
}

static const char *outcome_of(const Results *results) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < results->kernels.count; i++) {
        const LaunchResult *launch = kernel_explained_launch(&results->kernels.items[i]);
        text_printf(&text, "%s ",
                    launch ? loss_reason_names[launch->why.items[0].loss->reason]
                           : outcome_names[kernel_outcome(&results->kernels.items[i])]);
    }
    text_add(&text, "|");
    for (size_t i = 0; i < results->without_kernel.count; i++)
        text_printf(&text, " %s",
                    loss_reason_names[results->without_kernel.items[i].why.items[0].loss->reason]);
    for (size_t i = 0; i < results->findings.count; i++) {
        const Finding *finding = &results->findings.items[i];
        text_printf(&text, " %s %s %s", severity_names[finding->severity], rules[finding->rule].name,
                    finding->place.file);
    }
    return text_string(&text);
}

static const char *report_of(const Results *results, void (*write)(const Report *report)) {
    Text text = {.arena = arena};
    const Report report = {.arena = arena, .out = text_open_stream(&text), .results = results};
    write(&report);
    fclose(report.out);
    return text_string(&text);
}

// A row with no manifest must come out the same whether its verdicts are taken over or judged afresh. Every
// row must come out the same when its report is checked again.
static void expect_rows(const Row *rows, size_t count) {
    size_t wrong = 0;
    for (const Row *row = rows; row < rows + count; row++) {
        const char *manifest = row->manifest ? row->manifest : "version: 1";
        const Results first = check(build(row->files), row->manifest);
        const Results afresh = check(build(row->files), manifest);
        Results report = read_back(&first);
        const Results again = check((Saved){&report, .count = 1}, manifest);
        const char *text = report_of(&first, report_text);
        if (string_equals(outcome_of(&first), row->outcome) &&
            string_equals(outcome_of(&afresh), row->outcome) &&
            string_equals(outcome_of(&again), row->outcome) && strstr(text, row->says ? row->says : ""))
            continue;
        print_error("'%s' gives '%s', afresh '%s', and again '%s'\n%s", row->files, outcome_of(&first),
                    outcome_of(&afresh), outcome_of(&again), text);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

#define ROWS(name, ...)                                                                                      \
    TEST(name) {                                                                                             \
        static const Row rows[] = {__VA_ARGS__};                                                             \
        expect_rows(rows, COUNT_OF(rows));                                                                   \
    }
#define COMPLETE "coverage: complete\n"

// clang-format off
ROWS(a_launch_is_judged_on_the_kernel_of_another_file,
    {"k 32 | 2048", .outcome = "fails | warning block-size b.cu", "the kernel was compiled from a.cu"},
    {"2048 | k 32", .outcome = "fails | warning block-size a.cu"},
    {"k | 256", .outcome = "proved |", "1 kernel, 1 launch: 0 errors"},
    {"k | 256 | 64", .outcome = "proved |", "1 kernel, 2 launches: 0 errors"},
    {"heavy | 256", .outcome = "proved |"},
    {"heavy | 1024", .outcome = "fails | warning registers b.cu"},
    {"k 32 | escape", .outcome = "kernel-escaped |", "unchecked: its address goes out of sight at b.cu:1"},
    {"k 32 old | 2048 old", .outcome = "fails | warning block-size b.cu"},
    {"k 32 old | 64 old", .outcome = "proved |"},
    {"k 32 | 2048", "fails | error block-size nvcc-guard.yaml", .manifest = "kernels: [{name: k, block: 2048}]"})

ROWS(a_launch_is_joined_only_where_its_kernel_is_beyond_doubt,
    {"k 32 | static 2048", .outcome = "proved fails | warning block-size b.cu"},
    {"static 32 | 2048", .outcome = "proved | no-kernel", "b.cu:1 launches 'k', which none of these files defines"},
    {"static 32 | 2048", .outcome = "proved | no-kernel", "1 kernel, 2 launches (1 unchecked)"},
    {"static 32 | k 32 | 2048", .outcome = "proved fails | warning block-size c.cu"},
    {"k 32 | k 32 | 2048", .outcome = "several-kernels several-kernels |", "check the results of each program"},
    {"static 32 | 64", "proved | no-kernel error unlisted b.cu", "list 'k' under 'ignore'", COMPLETE},
    {"static 32 | 64", "unchecked |", .manifest = COMPLETE "ignore: [k]"})

ROWS(the_kernels_own_file_may_opt_in,
    {"k | 32+49152", .outcome = "proved |"},
    {"k | 32+65536", .outcome = "fails | warning shared-memory b.cu"},
    {"k allows+65536 | 32+65536", .outcome = "proved |", "opt-in-ran-first for 1 kernel"},
    {"k allows+60000 | 32+65536", .outcome = "fails | warning shared-memory b.cu"},
    {"k skipped | 32+65536", .outcome = "other-file |", "set the attribute in the file that makes the launch"},
    {"k skipped | 2048+65536", .outcome = "fails | warning block-size b.cu"},
    {"k skipped | 32+300000", .outcome = "fails | warning shared-memory b.cu"},
    {"k 32 old | 32+65536", .outcome = "other-file |"},
    {"k 32+65536", .outcome = "fails | warning shared-memory a.cu"},
    {"k | cluster", .outcome = "fails | warning cluster b.cu"},
    {"k allows+clusters | cluster", .outcome = "proved |"},
    {"k skipped | cluster", .outcome = "other-file |"})

ROWS(an_opt_in_counts_for_the_kernel_of_another_file,
    {"k 32+65536 | allows+65536", .outcome = "proved |"},
    {"allows+65536 | k 32+65536", .outcome = "proved |"},
    {"k | allows+65536 | 32+65536", .outcome = "proved |"},
    {"k 32+65536 2048 | allows+65536", .outcome = "fails | warning block-size a.cu"},
    {"k 32+65536 | allows+65536 | allows+50000", .outcome = "opt-in |"},
    {"k 32+2048 | allows+1024", .outcome = "fails | warning shared-memory a.cu"},
    {"k cluster | allows+clusters", .outcome = "proved |"},
    {"static 32+65536 | allows+65536", .outcome = "fails | warning shared-memory a.cu"},
    {"k 32+65536 | k | allows+65536", .outcome = "other-file unchecked |"},
    // A launch's formulas have its own file's opt-ins, and here none of those comes first.
    {"k 32+65536 allows+65536", .outcome = "fails | warning shared-memory a.cu"},
    {"k | 32+65536 allows+65536", .outcome = "fails | warning shared-memory b.cu"})

ROWS(a_file_that_was_not_read_proves_nothing,
    {"k skipped | 256", .outcome = "file-skipped |", "from the source: build with NVCC_GUARD_INFER=always\n"},
    {"k skipped | 2048", .outcome = "fails | warning block-size b.cu"},
    {"k old | 256", .outcome = "file-skipped |"},
    {"k 32 | failed unread", .outcome = "proved | unread", "0 warnings; the launches in 1 file could not be read"},
    {"k 32 | unread", .outcome = "proved | unread", "the launch at b.cu:1 could not be read"})

ROWS(a_lost_launch_takes_away_the_proof_and_warns_of_nothing,
    {"k 32 escape", .outcome = "kernel-escaped |", "add an entry with the block and grid of 'k'"},
    {"heavy 32 escape unread", .outcome = "kernel-escaped | unread"},
    {"heavy 32 device", .outcome = "device-launch |", "'k': device code can launch it"},
    {"k 32 escape", "kernel-escaped |", .manifest = "coverage: all"},
    {"k 32 escape", "kernel-escaped |", .manifest = "kernels: [{name: k, min_occupancy: 1%}]"},
    {"k 32 escape", "kernel-escaped |", .manifest = "kernels: [{name: k, dynamic_smem: 16}]"},
    {"k 32 escape", "kernel-escaped |", .manifest = "kernels: [{name: k, block: 32}]"},
    {"heavy escape", .outcome = "kernel-escaped | warning unlisted a.cu", "no launch is known for 'k'"},
    {"k 32 escape", "kernel-escaped | error unlisted a.cu", "{name: \"k\", block: 32, grid: 1}", COMPLETE},
    {"k 32 escape", "proved |", .manifest = COMPLETE "kernels: [{name: k, block: 64, grid: 1}]"},
    {"k 32 escape", "kernel-escaped |", .manifest = "kernels: [{name: k, only: sm_120, block: 32, grid: 1}]"},
    {"k 32 escape", "kernel-escaped |", .manifest = "kernels: [{name: k, launches: [{only: sm_120, block: 32, grid: 1}]}]"},
    {"k 2048 escape", "fails | warning block-size a.cu warning stale-entry nvcc-guard.yaml", .manifest = "kernels: [{name: k, block: 64, grid: 1}]"},
    {"k erf", .outcome = "floating-point |", "unchecked: the block comes from erf() at a.cu:40"},
    {"k | erf", .outcome = "floating-point |", "'k': the block comes from erf() at b.cu:40"})
// clang-format on

TEST(the_entry_in_the_message_restores_the_proof) {
    static const char *const builds[] = {
        "k escape",          "k 256 escape",      "heavy 896 32 device",  "k erf",
        "k 512 erf escape",  "k skipped | 256",   "k skipped | 32+65536", "k skipped | cluster",
        "k 32 | k 64 | 128", "k 32 escape unread"};
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        const Results before = check(build(builds[i]), COMPLETE);
        Text manifest = {.arena = arena};
        text_add(&manifest, COMPLETE "kernels:\n");
        EXPECT(results_fail(&before), "'%s' passes", builds[i]);
        for (size_t j = 0; j < before.findings.count; j++) {
            const char *entry =
                strstr(strings_join(arena, before.findings.items[j].wording.fixes, "\n"), "{name:");
            EXPECT(entry, "no entry in: %s", report_of(&before, report_text));
            text_printf(&manifest, "  - %.*s\n", (int)strcspn(entry, "\n"), entry);
        }
        const Results after = check(build(builds[i]), text_string(&manifest));
        EXPECT(!results_fail(&after) &&
                   summary_of(arena, &after).outcomes[OUTCOME_PROVED] == (int64_t)after.kernels.count,
               "'%s' under\n%s%s", builds[i], text_string(&manifest), report_of(&after, report_text));
    }
}

TEST(advice_names_no_setting_that_is_in_force) {
    Results read = check(build("k"), NULL);
    Results skipped = check(build("k skipped"), NULL);
    Results old = check(build("k old"), NULL);
    assert_null(strstr(report_of(&read, report_text), "NVCC_GUARD"));
    assert_null(strstr(report_of(&skipped, report_text), "NVCC_GUARD_SAVE"));
    skipped.infers_always = old.infers_always = true;
    EXPECT_CONTAINS(report_of(&skipped, report_text), "from the source: build again");
    EXPECT_CONTAINS(report_of(&old, report_text), "from the source: build with NVCC_GUARD_SAVE");
}

TEST(every_reason_has_a_name_words_and_a_row_in_the_manual) {
    const char *manual = read_text("docs/results.md");
    const char *schema = read_text("config/results.schema.json");
    for (LossReason reason = 0; reason < LOSS_COUNT; reason++) {
        EXPECT(loss_reason_names[reason], "reason %d has no name", reason);
        EXPECT_CONTAINS(manual, string_printf(arena, "`%s`", loss_reason_names[reason]));
        EXPECT_CONTAINS(schema, string_printf(arena, "\"%s\"", loss_reason_names[reason]));
        Results results = check(build("k escape"), NULL);
        results.kernels.items[0].launches.items[0].why.items[0].loss =
            &(Loss){reason, {"`a|\033.cu", 3, 0}, "<b>\n::x"};
        const char *markdown = report_of(&results, report_markdown);
        const char *text = report_of(&results, report_text);
        EXPECT_CONTAINS(text, "unchecked:\n  'k': ");
        EXPECT(!strchr(text, '\033') && !strstr(text, "\n::") && !strstr(markdown, "a|"), "%s%s", text,
               markdown);
    }
}

TEST(damaged_reasons_and_joined_data_are_refused) {
    static const char *const damages[][3] = {
        {"\"why\": [{\"reason\": \"kernel-escaped\"", "\"why\": [{\"reason\": \"whim\"",
         "'why' is not valid"},
        {"\"why\": [", "\"why\": [7, ", "'why' is not valid"},
        {"\"why\": [", "\"why\": 7, \"was\": [", "'why' is not valid"},
        {"\"why\": [{\"reason\": \"no-kernel\", \"file\": \"b.cu\"",
         "\"why\": [{\"reason\": \"no-kernel\", \"file\": 1", "'why' is not valid"},
        {"\"figures\": [\"block\"]", "\"figures\": [\"colour\"]", "'why' is not valid"},
        {"\"line\": 40", "\"line\": -1", "'why' is not valid"},
        {"\"loss\": {\"reason\": \"kernel-escaped\"", "\"loss\": {\"reason\": null", "'loss' is not valid"},
        {"\"line\":40", "\"line\":\"40\"", "'formulas' is not valid"},
        {"\"reading\": \"done\"", "\"reading\": true", "'reading' is not valid"},
        {"\"internal\": true", "\"internal\": 1", "'internal' is not valid"},
        {"\"sources\": [", "\"sources\": 1, \"was\": [", "no list of 'sources'"},
        {"\"launches_without_kernel\": [", "\"launches_without_kernel\": [1, ", "not an object"}};
    const Results results = check(build("static escape erf | 64"), NULL);
    const char *whole = json_of(&results);
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        Error error;
        EXPECT_CONTAINS(whole, damages[i][0]);
        const char *text = replaced(whole, damages[i][0], damages[i][1]);
        EXPECT(!json_read_results(arena, bytes_of_string(text), "saved", &(Results){0}, &error), "%s passes",
               damages[i][1]);
        EXPECT_CONTAINS(error.message, damages[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_launch_is_judged_on_the_kernel_of_another_file),
        CASE(a_launch_is_joined_only_where_its_kernel_is_beyond_doubt),
        CASE(the_kernels_own_file_may_opt_in),
        CASE(an_opt_in_counts_for_the_kernel_of_another_file),
        CASE(a_file_that_was_not_read_proves_nothing),
        CASE(a_lost_launch_takes_away_the_proof_and_warns_of_nothing),
        CASE(the_entry_in_the_message_restores_the_proof),
        CASE(advice_names_no_setting_that_is_in_force),
        CASE(every_reason_has_a_name_words_and_a_row_in_the_manual),
        CASE(damaged_reasons_and_joined_data_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
