// The outcomes of launches with formulas, and the manifest's part in them, as rows.
#include "support.h"

#include <inttypes.h>
#include <stdlib.h>

#include "check/gaps.h"
#include "check/module_check.h"
#include "formula/facts.h"
#include "gpu/fact_values.h"
#include "inputs/restore.h"
#include "launch/formulas.h"
#include "report/annotation.h"
#include "report/wording.h"
#include "results/json.h"

typedef struct {
    const char *kernel; // "light", "heavy" (896 threads at most), "paired" (2 blocks) or "sized" (64 threads)
    const char *launches; // "block: n; when: n > 0", with | between launches
    const char *outcome;  // each launch's, then "|" and the findings
    const char *says;     // part of a finding's text, or NULL
    const char *manifest;
} Row;

static const char input_names[] = "n m rows a.heads cc lost size u8 s16 u32 s64 u64";

static const Loss erf_loss = {LOSS_FLOATING_POINT, {"k.cu", 40, 0}, "erf"};

// Expressions have no casts, so `x * u8` stands for one. `size` is a size_t, and the other inputs are ints.
static bool make_leaf(Copier *copier, const Term *term, Formula *copy) {
    const char *cast = term->op == OP_MULTIPLY ? copier->from->items[term->operands[1]].name : NULL;
    if (cast && word_in(cast, "u8 s16 u32 s64 u64")) {
        const IntType to = {(uint8_t)strtol(cast + 1, NULL, 10), *cast == 'u' ? SIGN_UNSIGNED : SIGN_SIGNED};
        *copy = formula_convert(copier->to, OP_WRAP, to, formula_copy(copier, term->operands[0]));
        return true;
    }
    const IntType type =
        string_equals(term->name, "size") ? (IntType){64, SIGN_UNSIGNED} : (IntType){32, SIGN_SIGNED};
    if (term->op != OP_INPUT)
        return false;
    Formula *leaf = MAP_OBTAIN(copier->context, term->name, Formula);
    if (!*leaf)
        *leaf = string_equals(term->name, "lost")
                    ? formula_lost(copier->to, type, 0, &erf_loss)
                    : formula_input(copier->to, type, term->name, (uint32_t)copier->to->terms.count,
                                    string_equals(term->name, "cc") ? HAS_GPU_INPUT : 0);
    *copy = *leaf;
    return true;
}

// The manifest's expressions serve to write the source's formulas.
static Formula parse(Pool *pool, Map *leaves, const char *text) {
    const Strings names = string_split(arena, input_names, " ");
    Environment environment = {.input_names.arena = arena};
    Pool parsed = pool_new(arena);
    Error error;
    Scope scope;
    Interval interval;
    for (size_t i = 0; i < names.count; i++)
        map_add(&environment.input_names, names.items[i]);
    scope_start(&scope, &environment, &(Captures){0}, UNKNOWN, &error);
    scope.pool = &parsed;
    const Expr *expr = expression_parse(arena, text, (Place){0}, NULL, &error);
    EXPECT(expr && evaluate_interval(&scope, expr, text, &interval), "%s", error.message);
    return formula_copy(&(Copier){pool, &parsed.terms, {.arena = arena}, make_leaf, leaves}, interval.low);
}

static Launch launch_of(const char *kernel, const char *text, uint32_t line) {
    static const char *const keys[FIGURE_COUNT] = {
        "when",  "assumed", "grid",    "grid.y", "grid.z",
        "block", "block.y", "block.z", "smem",   [FIGURE_OPT_IN] = "opt_in",
        "least", "stage"};
    const Strings settings = string_split(arena, text, ";");
    Launch launch = {ORIGIN_SOURCE,
                     {"k.cu", line, 0},
                     kernel,
                     .config = {{{32, 1, 1}}, {{1, 1, 1}}, .opt_in_bytes = UNKNOWN}};
    Formulas *formulas = NEW(arena, Formulas, 1);
    Pool pool = pool_new(arena);
    Map leaves = {.arena = arena};
    formulas_of_config(&pool, launch.config, formulas->figures);
    for (size_t i = 0; i < settings.count; i++) {
        const Strings words = string_split(arena, settings.items[i], ":");
        const char *key = words.items[0];
        launch.config.cooperative |= string_equals(key, "cooperative");
        launch.symbol = string_equals(key, "stray") ? NULL : launch.symbol;
        formulas->is_tested_unseen |= string_equals(key, "tested");
        if (words.count < 2)
            continue;
        const Formula formula = parse(&pool, &leaves, words.items[1]);
        if (string_equals(key, "opt_in"))
            formulas_set_opt_in(formulas->figures, opt_in_of_amount(&pool, formula));
        if (string_equals(key, "local"))
            PUSH(arena, &formulas->locals, (NamedTerm){"width", formula});
        for (Figure j = 0; j < FIGURE_COUNT; j++)
            if (string_equals(key, keys[j]))
                formulas->figures[j] =
                    j >= FIGURE_GRID && j < FIGURE_SMEM
                        ? formula_convert(&pool, OP_WRAP, (IntType){32, SIGN_UNSIGNED}, formula)
                        : formula;
    }
    formulas->terms = pool.terms;
    launch.formulas = formulas;
    return launch;
}

static const Policy *policy_of(const char *text) {
    Error error;
    Manifest *manifest =
        manifest_parse(arena, bytes_of_string(text ? text : ""), "nvcc-guard.yaml", gpu_arch_number, &error);
    const Policy *policy = manifest ? policy_new(arena, manifest, (Overrides){0}, &error) : NULL;
    EXPECT(policy, "%s: %s", text, error.message);
    return policy;
}

static ModuleToJudge module_of(const Row *row) {
    ModuleToJudge item = {{.input = "k.o"}, policy_of(row->manifest), {.arena = arena}};
    const Strings launches = string_split(arena, row->launches, "|");
    Image image = {.arch.number = 80};
    Needs needs = {.registers = string_equals(row->kernel, "heavy") ? 72 : 8};
    needs.cluster_dims = string_equals(row->kernel, "paired") ? (Dim3){{2, 1, 1}} : DIM3_NONE;
    needs.required_block = string_equals(row->kernel, "sized") ? (Dim3){{64, 1, 1}} : DIM3_NONE;
    image.arch.number = dim3_is_set(needs.cluster_dims) || dim3_is_set(needs.required_block) ? 90 : 80;
    PUSH(arena, &image.kernels, (Kernel){row->kernel, row->kernel, .needs = needs});
    PUSH(arena, &item.module.images, image);
    for (size_t i = 0; i < launches.count; i++)
        launch_index_add(&item.launches, launch_of(row->kernel, launches.items[i], (uint32_t)i + 1));
    return item;
}

static Results judge(ModuleToJudge item) {
    Results results = {0};
    Error error;
    Judge judge = {arena, &results, .error = &error};
    EXPECT(judge_module(&judge, &item), "%s", error.message);
    gaps_report_targets(&judge, item.policy, 0);
    judge_finish(&judge);
    wording_apply(arena, &results);
    results_sort_findings(&results);
    return results;
}

// A launch has causes just when it is unchecked.
static void expect_causes(const Results *results) {
    for (size_t i = 0; i < results->kernels.count; i++)
        for (size_t j = 0; j < results->kernels.items[i].launches.count; j++) {
            const LaunchResult *result = &results->kernels.items[i].launches.items[j];
            assert_int_equal(result->outcome == OUTCOME_UNCHECKED, result->why.count > 0);
        }
}

static void describe_launch(Text *text, const LaunchResult *result) {
    text_printf(text, "%s ", outcome_names[result->outcome]);
    for (size_t i = 0; i < result->ceilings.count; i++)
        text_printf(text, "%s<=%d ", result->ceilings.items[i].of, (int)result->ceilings.items[i].most);
    for (size_t i = 0; i < result->witness.values.count; i++)
        text_printf(text, "%s=%" PRId64 " ", result->witness.values.items[i].name,
                    result->witness.values.items[i].value);
    for (size_t i = 0; result->outcome == OUTCOME_UNCHECKED && i < result->unbound.count; i++)
        text_printf(text, "%s? ", result->unbound.items[i]);
}

static const char *outcome_of(const Results *results) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        text_add(&text, kernel->not_launched ? "not-launched " : "");
        for (size_t j = 0; j < kernel->launches.count; j++)
            describe_launch(&text, &kernel->launches.items[j]);
    }
    text_add(&text, "|");
    for (size_t i = 0; i < results->findings.count; i++) {
        const Finding *finding = &results->findings.items[i];
        text_printf(&text, "%s %s %s", i ? "," : "", severity_names[finding->severity],
                    rules[finding->rule].name);
        if (string_equals(finding->place.file, "k.cu"))
            text_printf(&text, " @%d", (int)finding->place.line);
    }
    return text_string(&text);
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

// Each launch's outcome with its floors and what it assumes, and then "|" and the findings.
static const char *premises_of(const Results *results) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < results->kernels.items[0].launches.count; i++) {
        const LaunchResult *result = &results->kernels.items[0].launches.items[i];
        describe_launch(&text, result);
        for (size_t j = 0; j < result->floors.count; j++)
            text_printf(&text, "%s>=%d ", result->floors.items[j].of, (int)result->floors.items[j].least);
        for (Premise premise = 0; premise < ASSUMES_COUNT; premise++)
            if (result->assumes & 1U << premise)
                text_printf(&text, "%s ", premise_names[premise]);
    }
    return string_printf(arena, "%s%s", text_string(&text), strchr(outcome_of(results), '|'));
}

// Each must come out the same as it was judged, as it was saved, and as it is judged afresh from that.
static void expect_rows(const Row *rows, size_t count, const char *(*describe)(const Results *)) {
    size_t wrong = 0;
    for (const Row *row = rows; row < rows + count; row++) {
        const ModuleToJudge item = module_of(row);
        const Results results = judge(item);
        const Results saved = read_back(&results);
        const Results afresh = judge(restore_modules(arena, &saved, item.policy).items[0]);
        Text said = {.arena = arena};
        expect_causes(&results);
        expect_causes(&afresh);
        for (size_t i = 0; i < results.findings.count; i++)
            text_printf(&said, "%s\n", annotation_text(arena, &results.findings.items[i]));
        if (string_equals(describe(&results), row->outcome) &&
            string_equals(describe(&saved), row->outcome) && string_equals(describe(&afresh), row->outcome) &&
            strstr(text_string(&said), row->says ? row->says : ""))
            continue;
        print_error("'%s' under '%s' gives '%s', and afresh '%s'\n%s", row->launches,
                    row->manifest ? row->manifest : "", describe(&results), describe(&afresh),
                    text_string(&said));
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

#define ROWS_OF(describe, name, ...)                                                                         \
    TEST(name) {                                                                                             \
        const Row rows[] = {__VA_ARGS__};                                                                    \
        expect_rows(rows, COUNT_OF(rows), describe);                                                         \
    }
#define ROWS(...) ROWS_OF(outcome_of, __VA_ARGS__)

// clang-format off
ROWS(a_launch_is_proved_for_every_value,
    {"heavy", "block: min(n, 896); grid: (n + 895) / 896", .outcome = "proved |"},
    {"heavy", "block: n; when: n <= 512", .outcome = "proved |"},
    {"heavy", "block: n; assumed: n <= 512", .outcome = "proved |"},
    {"heavy", "block: min(lost, 256)", .outcome = "proved |"},
    {"heavy", "block: min(n, kernel.maxThreadsPerBlock)", .outcome = "proved |"},
    {"paired", "grid: n * 2", .outcome = "proved |"},
    {"light", "grid: device.multiProcessorCount * 2; cooperative", "proved |", .manifest = "targets: A100"})

ROWS(a_cap_that_is_too_high_fails_with_a_witness,
    {"heavy", "block: min(n, 1024)", "fails n=897 | warning registers @1",
     .says = "'heavy' cannot launch on sm_80 once n is 897 or more: too many registers\n"
             "the block is min(n, 1024), and at 72 registers it may have 896 threads"},
    {"heavy", "block: min(n, 1024)", "fails n=897 | warning registers @1", .says = "__launch_bounds__(1024)"},
    {"heavy", "block: min(n, device.maxThreadsPerBlock)", .outcome = "fails n=897 | warning registers @1"},
    {"light", "block: n; when: n < 2000", .outcome = "fails n=1025 | warning block-size @1"},
    {"heavy", "block: if(m == 3, 1024, n)", "fails m=3 | warning registers @1", .says = "when m is 3"},
    {"heavy", "block: 1024; when: n == 7", "fails n=7 | warning registers @1", .says = "made when n is 7"},
    {"heavy", "block: 1024; block.y: n", .outcome = "fails | warning registers @1"},
    {"heavy", "block: 1024; when: lost > 0", .outcome = "fails | warning registers @1"},
    {"light", "smem: min(n, 65536) * 4", "fails n=12289 | warning shared-memory @1", .says = "or keep n at most 12288"},
    {"light", "smem: min(n, 65536)", "fails n=49153 | warning shared-memory @1", .says = "Size, 65536)"},
    {"heavy", "block: min(n, 1024)", "fails n=897 | error registers @1", .manifest = "rules: {registers: error}"})

ROWS(an_open_figure_has_a_ceiling,
    {"light", "grid.y: (rows + 7) / 8", .outcome = "ceiling rows<=524280 |"},
    {"light", "grid.y: rows; assumed: rows < 2147483647", .outcome = "ceiling rows<=65535 |"},
    {"light", "grid.y: rows; when: (rows * rows * 4 + m * 4) % 2 == 1", .outcome = "ceiling rows<=65535 |"},
    {"light", "grid.y: if(m == 0, n, rows)", .outcome = "ceiling (m == 0 ? n : rows)<=65535 |"},
    {"light", "block: n; grid: 2048 * 108 / n", .outcome = "ceiling n<=1024 |"},
    {"light", "block: 4096 / n", .outcome = "ceiling 4096 / n<=1364 n<=4096 |"},
    {"light", "block: n; block.y: m", .outcome = "ceiling n * m<=1024 |"},
    {"light", "grid.y: (rows + n - 1) / n; block: n; when: n <= 256", .outcome = "ceiling rows<=65535 |"},
    {"light", "block: n; grid: n * 8388608", .outcome = "ceiling n<=1024 |"},
    {"light", "grid.y: rows * rows * rows * m * rows * rows * rows * rows * rows * n; local: rows * rows * rows * m * rows * rows", .outcome = "ceiling width * rows * rows * rows * n<=65535 |"},
    {"light", "block: n; grid.z: rows", .outcome = "ceiling n<=1024 rows<=65535 |"},
    {"light", "grid: (n + 2) / 3; block: 1024; cooperative", "ceiling n<=648 |", .manifest = "targets: A100"},
    {"light", "grid: m; block: n; cooperative", "ceiling n<=1024 m<=216 |", .manifest = "targets: A100"},
    {"heavy", "block: n", "ceiling n<=896 | warning unlisted @1", .says = "the block fits while n <= 896"},
    {"light", "grid.y: rows", "ceiling rows<=65535 | warning ceiling @1", "only while rows <= 65,535",
     "rules: {ceiling: warning}"})

ROWS_OF(premises_of, an_input_that_empties_a_dimension_has_a_floor,
    {"light", "grid: (n + 255) / 256", .outcome = "proved n>=1 |"},
    {"light", "grid: (n + 255) / 256; when: n > 0", .outcome = "proved |"},
    {"light", "grid: n - m; when: n < 1000 && m >= 0", .outcome = "proved n - m>=1 |"},
    {"light", "grid: n / 256", .outcome = "ceiling n>=256 |"},
    {"light", "grid: n / 256; assumed: n % 256 == 0", .outcome = "proved n>=1 |"},
    {"light", "grid: n - 2; when: n >= 0", .outcome = "ceiling n>=3 |"},
    {"light", "grid: n / m; when: n >= 0 && m > 0", .outcome = "ceiling n / m>=1 |"},
    {"light", "block: min(lost, 256)", .outcome = "proved not-empty |"},
    {"heavy", "block: n; block.y: 512 / n", .outcome = "ceiling n<=512 n>=1 |"},
    {"light", "grid: n / 256", "ceiling n>=256 | warning floor @1", "only while n >= 256", "rules: {floor: warning}"},
    {"light", "grid: n", "proved n>=1 | error floor @1", .manifest = "rules: {floor: error}"},
    {"light", "grid: n / 256", "ceiling n>=256 |", .manifest = "rules: {ceiling: error}"},
    {"light", "grid: n / 256", "proved stated |", .manifest = "inputs: {n: 256..4096}"},
    {"light", "grid: n / 256", "fails n=1 | error grid-size @1", .manifest = "inputs: {n: 1..4096}"})

ROWS_OF(premises_of, a_proof_lists_only_what_it_assumes,
    {"light", "block: 64", .outcome = "proved |"},
    {"light", "grid: size", .outcome = "proved size>=1 grid-x |"},
    {"light", "grid: min(size, 65535)", .outcome = "proved size>=1 |"},
    {"light", "grid: min(size, 4294967295)", .outcome = "fails size=2147483648 | warning grid-size @1"},
    {"light", "grid: size * n", "fails size=2147483648 n=1 | error grid-size @1", .manifest = "inputs: {size: 1..3000000000}"},
    {"light", "smem: n * u64 * 4; when: n < 100", .outcome = "proved no-overflow |"},
    {"light", "smem: 100; least: if(size > 49152, size, 49152)", .outcome = "proved no-overflow |"},
    {"light", "smem: 100; least: if(n > 49152, n, 49152)", .outcome = "proved |"},
    {"light", "block: min(lost, 256) * 4 * u32", .outcome = "proved no-overflow not-empty |"},
    {"light", "smem: 65536; opt_in: 65536", .outcome = "proved |"},
    {"light", "smem: 65536; opt_in: 65536; stage: 1", .outcome = "proved opt-in-ran-first |"},
    {"light", "smem: 4096; opt_in: 65536; stage: 1", .outcome = "proved |"},
    {"light", "block: lost", "proved stated |", .manifest = "kernels: [{name: light, block: 64}]"},
    {"light", "block: 64", "proved |", .manifest = "inputs: {n: 1..10}\nrules: {stale-entry: off}"})

ROWS(a_name_with_several_chips_is_proved_only_for_all,
    {"sized", "block: 64; grid.y: device.multiProcessorCount * 512", "unchecked |", .manifest = "targets: H100"},
    {"sized", "block: 64; grid.y: device.multiProcessorCount * 512", "proved |", .manifest = "targets: H100 PCIe"},
    {"sized", "block: 64; grid.y: device.multiProcessorCount * n", "ceiling n<=496 |", .manifest = "targets: H100"},
    {"sized", "block: 64; grid: device.multiProcessorCount * 32; cooperative", "proved |", .manifest = "targets: H100"},
    {"sized", "block: 64; grid.y: 70000; when: device.multiProcessorCount > 120", "unchecked |", .manifest = "targets: H100"},
    {"sized", "block: 64; when: device.multiProcessorCount > 120", "proved |", .manifest = "targets: H100"})

ROWS(an_opt_in_may_be_a_formula,
    {"light", "smem: n * 4; opt_in: n * 4", .outcome = "ceiling n<=41728 |"},
    {"light", "smem: n * 4; opt_in: if(n * 4 > 49152, n * 4, -1)", .outcome = "ceiling n<=41728 |"},
    {"light", "smem: n * 4", .outcome = "ceiling n<=12288 |"},
    {"light", "smem: 65536; opt_in: if(lost, -1, 65536)", .outcome = "unchecked |"},
    {"light", "smem: 65536; opt_in: 65536; stage: 1", .outcome = "proved |"},
    {"light", "smem: 65536; opt_in: 65536; stage: 0", .outcome = "unchecked |"},
    {"light", "smem: 65536; opt_in: 90000; least: 50000; stage: 1", .outcome = "unchecked |"},
    {"light", "smem: 65536; opt_in: 60000; least: 50000; stage: 1", .outcome = "fails | warning shared-memory @1"},
    {"light", "smem: 2048; opt_in: 1024", .outcome = "fails | warning shared-memory @1"},
    {"light", "smem: 2048; opt_in: 1024; least: 1024; stage: 0", .outcome = "unchecked |"},
    {"light", "smem: 0; least: -2", .outcome = "unchecked |"},
    {"light", "smem: n * 4; opt_in: n", .outcome = "fails n=1 | warning shared-memory @1"},
    {"light", "smem: n * 4; opt_in: n * 4 + 1024", .outcome = "ceiling n<=41472 |"},
    {"light", "smem: 65536; opt_in: min(m, 1000)", .outcome = "fails | warning shared-memory @1"},
    {"light", "smem: min(n, 65536); opt_in: if(n > 60000, 65536, -1)", .outcome = "fails n=49153 | warning shared-memory @1"},
    {"light", "smem: 65536; opt_in: if(n > 9, -1, 65536)", .outcome = "fails n=10 | warning shared-memory @1"},
    {"light", "smem: if(lost, 65536, 16384); opt_in: if(lost, -1, 65536)", .outcome = "unchecked |"},
    {"light", "smem: if(lost, 16384, 65536); opt_in: if(lost, -1, 65536)", .outcome = "proved |"},
    {"light", "smem: 65536; opt_in: if(lost > 9, -1, 65536); when: if(lost > 9, 1, n > 0)", .outcome = "unchecked |"},
    {"light", "smem: 65536; opt_in: m", .outcome = "unchecked m? |"},
    {"light", "smem: 65536; opt_in: device.sharedMemPerBlockOptin", .outcome = "proved |"})

ROWS(what_is_lost_or_describes_the_gpu_is_unknown,
    {"light", "block: min(lost, 2048)", .outcome = "unchecked |"},
    {"light", "block: min(n, lost, 2048)", .outcome = "unchecked n? |"},
    {"light", "block: lost * 2; local: lost * 2", .outcome = "unchecked width? |"},
    {"light", "grid.y: rows; grid.z: lost", .outcome = "unchecked rows? |"},
    {"light", "block: n; grid.z: lost", .outcome = "unchecked n<=1024 n? |"},
    {"light", "smem: if(cc >= 800, 65536, 1024)", .outcome = "unchecked cc? |"},
    {"light", "smem: 65536; when: cc >= 800", .outcome = "unchecked cc? |"},
    {"light", "block: 2048; when: n * 4 % 2 == 1", .outcome = "unchecked |"},
    {"light", "smem: 65536; tested", .outcome = "unchecked |"},
    {"paired", "grid: n", .outcome = "unchecked n? |"})

ROWS(a_value_that_wraps_and_is_then_capped_counts_against_a_proof,
    {"light", "smem: min(n * u64, 49153); when: n < 100", .outcome = "unchecked n? |"},
    {"light", "block: (min(lost, 256) * 4099 - 16777000) * u32", .outcome = "unchecked |"},
    {"light", "block: (0 - size) * u32 / 64; when: size > 0", .outcome = "unchecked size? |"},
    {"light", "smem: min((n - 128) * u64, 49153); when: n >= 0 && n < 200", .outcome = "unchecked n? |"},
    {"light", "block: n * u64 % 2048 + 1; assumed: n < 100", .outcome = "unchecked n? |"},
    {"light", "block: min(n * u64, m); assumed: n < 100", .outcome = "unchecked n? m? |"},
    {"light", "smem: min(n * u64, 49153); when: n >= 0 && n < 100", .outcome = "proved |"},
    {"light", "grid: 640; block: min(min(n, 64) * u64, 1024); cooperative", "unchecked n? |", .manifest = "targets: A100"},
    {"light", "smem: min(n * u64, 49152)", .outcome = "proved |"},
    {"light", "block: min(n * u64, m * u64); assumed: n < 100 && m < 100", .outcome = "proved |"},
    {"light", "smem: n * u64 * 4; when: n < 100", .outcome = "proved |"},
    {"light", "smem: min(n * u64, 49153)", "fails n=49153 | warning shared-memory @1", .says = "or keep n at most 49152"})

ROWS(a_witness_is_exact_or_there_is_none,
    {"light", "smem: if(size * s64 < 0, 65536, 1)", .outcome = "unchecked size? |"},
    {"light", "block: 2048; when: size * s64 < 0", .outcome = "unchecked |"},
    {"light", "block: min(n, 2048); when: size * s64 < 0", .outcome = "unchecked n? |"},
    {"light", "block: 2048; when: size > 9223372036854775806", "fails size=9223372036854775807 | warning block-size @1",
     .says = "size is 9,223,372,036,854,775,807"})

ROWS(a_ceiling_shows_a_narrow_cast,
    {"light", "block: min(size * s64, 3) * s16 * n", .outcome = "ceiling int16_t(min(int64_t(size), 3)) * n<=1024 |"},
    {"light", "block: if(n * u64 < size, m, rows)", .outcome = "ceiling (uint64_t(n) < size ? m : rows)<=1024 |"},
    {"light", "block: n * u64 * m", .outcome = "ceiling n * m<=1024 |"},
    {"light", "block: rows * s16", .outcome = "ceiling int16_t(rows)<=1024 |"},
    {"light", "block: 16; block.y: max(rows * u8, n)", .outcome = "ceiling max(uint8_t(rows), n)<=64 |"})

ROWS(a_launch_may_not_be_made_on_a_target,
    {"heavy", "smem: 200000; when: device.major >= 9", .outcome = "not-launched |"},
    {"heavy", "when: n > 5 && n < 3", "not-launched |", .manifest = "coverage: complete"},
    {"heavy", "when: device.major == 8", "not-launched proved |", .manifest = "targets: [sm_90, sm_80]"},
    {"light", "when: device.major >= 8", "not-launched |", .manifest = "targets: sm_75"},
    {"light", "when: n > 0", "fails | warning no-image @1", .manifest = "targets: sm_75"},
    {"light", "when: cc >= 800", "unchecked cc? | warning no-image", "no code in sight", "targets: sm_75"},
    {"heavy", "when: device.major == 9", "not-launched |", .manifest = "kernels: [{name: heavy, block: 32}]"})

ROWS(every_launch_counts,
    {"heavy", "block: 256 | block: lost", .outcome = "proved unchecked | warning unlisted @2"},
    {"heavy", "block: 256 | block: n", "proved ceiling n<=896 | warning unlisted @2", .manifest = "coverage: all"},
    {"heavy", "block: 256 | stray; block: 256", .outcome = "proved |"},
    {"light", "block: 256 | stray; block: n", .outcome = "proved |"},
    {"heavy", "block: 256 | stray; block: n", .outcome = "proved | warning unchecked @2"},
    {"heavy", "block: 256 | stray; block: 1024", "proved | warning unchecked @2", .says = "could fail for 'heavy'"},
    {"light", "stray; block: 2048", "| warning unchecked @1", .says = "could fail for any kernel"},
    {"light", "block: n | grid.y: lost", "ceiling n<=1024 unchecked | error unlisted @2",
     "the grid could not be proved", "coverage: complete"},
    {"heavy", "block: min(n, 1024)", "fails n=897 | error registers @1", "coverage: complete", "coverage: complete"},
    {"light", "", "| error unlisted", .manifest = "coverage: complete"})

#define INPUTS(keys) .manifest = "inputs: {" keys "}"

ROWS(stated_inputs_prove_a_launch_or_make_its_failure_an_error,
    {"heavy", "block: n", "proved |", INPUTS("n: 1..896")},
    {"heavy", "block: n", "fails n=897 | error registers @1", INPUTS("n: 1..100000000")},
    {"heavy", "block: n / 4", "fails n=4096 | error registers @1", INPUTS("n: {one_of: [768, 4096]}")},
    {"heavy", "block: n", "fails | error registers @1", INPUTS("n: 1000")},
    {"heavy", "block: a.heads", "proved |", INPUTS("heads: {one_of: [1..8, 64]}")},
    {"heavy", "block: n", "proved |", INPUTS("n: 1..m, m: 1..896")},
    {"heavy", "block: n", "proved |", INPUTS("n: m * 2, m: 1..448")},
    {"heavy", "block: lost * 2; local: lost * 2", "proved |", INPUTS("width: 32..64")},
    {"heavy", "block: n; when: m > 0", "fails n=897 m=1 | warning registers @1", INPUTS("n: 1..1024")},
    {"heavy", "block: n; when: n > 0", "fails n=897 | error registers @1", INPUTS("n: 0..1024")},
    {"light", "grid.y: n * m", "ceiling m<=8191 |", INPUTS("n: 1..8")},
    {"light", "grid.y: n * m", "fails n=65536 m=1 | error grid-size @1", INPUTS("n: 1..70000")},
    {"light", "grid: (n + 127) / 128", "fails n=0 | error grid-size @1", "when n is 0: the grid is empty", INPUTS("n: 0..4096")},
    {"light", "grid: (n + 127) / 128; when: n > 0", "proved |", INPUTS("n: 0..4096")},
    {"light", "grid: n * 4096", "fails n=524288 | error grid-size @1", INPUTS("n: 1..1000000")},
    {"heavy", "block: n", "fails n=897 | error registers @1, error block-size @1", "help: skip the launch", INPUTS("n: 0..4096")},
    {"light", "grid: 4096 / n", "unchecked |", INPUTS("n: 0..64")},
    {"paired", "grid: max(2 * n + 4, 6)", "proved |", .manifest = ""},
    {"paired", "grid: max(2 * n - 4, 7)", "fails n=3 | error cluster @1", INPUTS("n: 3..9")},
    {"sized", "block: n", "proved |", INPUTS("n: {one_of: [1, 64]}")},
    {"sized", "block: n", "fails n=65 | error launch-bounds @1", INPUTS("n: 64..65")},
    {"paired", "grid: n", "fails n=3 | error cluster @1", INPUTS("n: 2..4")},
    {"light", "smem: 65536; when: cc >= 900", "not-launched |", INPUTS("cc: device.major * 100")},
    {"light", "smem: 65536; when: cc >= 800", "fails | error shared-memory @1", INPUTS("cc: device.major * 100")},
    {"light", "grid: n", "unchecked | warning unchecked @1", "device.multiProcessorCount", INPUTS("n: device.multiProcessorCount")},
    {"light", "block: n", "proved | warning stale-entry", "no launch has the input 'm'", INPUTS("n: 1..2, m: 3")},
    {"heavy", "block: n", "proved |", .manifest = "inputs: {n: 1..2000}\nkernels: [{name: heavy, inputs: {n: 1..64}}]"})

#define ENTRY(kernel, keys) .manifest = "kernels: [{name: " kernel ", " keys "}]"

ROWS(an_entry_speaks_only_for_the_figures_that_it_states,
    {"light", "block: 128; smem: 200000", "fails | warning shared-memory @1", ENTRY("light", "block: 128")},
    {"light", "block: 128; smem: 200000", "fails | warning shared-memory @1", ENTRY("light", "block: runtime")},
    {"light", "block: 128; smem: 200000", "proved | warning stale-entry", ENTRY("light", "block: 128, dynamic_smem: 0")},
    {"light", "smem: n; opt_in: n; stage: 2", "proved |", ENTRY("light", "dynamic_smem: 64 KiB")},
    {"light", "smem: 90000; opt_in: 50000", "proved |", ENTRY("light", "opt_in: true")},
    {"light", "smem: 200000", "fails | warning shared-memory @1", ENTRY("light", "opt_in: true")},
    {"light", "block: 2048; smem: 90000", "fails | warning block-size @1", ENTRY("light", "opt_in: true")},
    {"light", "smem: n", "fails | error shared-memory", ENTRY("light", "dynamic_smem: 64 KiB")},
    {"heavy", "block: n; grid.y: rows", "ceiling rows<=65535 |", ENTRY("heavy", "block: 256")},
    {"heavy", "block: 1024", "unchecked |", ENTRY("heavy", "block: runtime")},
    {"heavy", "block: min(n, 1024)", "unchecked n? |", ENTRY("heavy", "block: runtime")},
    {"heavy", "block: min(n, 512)", "proved |", ENTRY("heavy", "block: runtime")},
    {"heavy", "block: 256 | block: 256 | block: 128; smem: 50000", "proved fails | warning shared-memory @3", ENTRY("heavy", "block: 256")},
    {"heavy", "", "fails n=897 | error registers", ENTRY("heavy", "inputs: {n: 1..4096}, block: 'min(n, device.maxThreadsPerBlock)'")},
    {"heavy", "", "proved |", ENTRY("heavy", "block: kernel.maxThreadsPerBlock, grid: 1")},
    {"heavy", "", "proved |", ENTRY("heavy", "block: 'if(device.major >= 9, 1024, 512)', grid: 1")},
    {"light", "", "unchecked | warning unchecked", "which is not known there", ENTRY("light", "block: 32, grid: device.multiProcessorCount")})

ROWS(an_entry_for_other_targets_hides_only_the_launches_that_it_describes,
    {"light", "block: 2048", "fails | warning block-size @1", ENTRY("light", "launches: [{block: 256, only: sm_90}]")},
    {"light", "block: 2048", "fails | warning block-size @1", ENTRY("light", "block: 256, only: sm_90")},
    {"light", "block: min(n, 2048)", "fails n=1025 | warning block-size @1", ENTRY("light", "block: 256, only: sm_90")},
    {"light", "smem: min(n, 200000)", "not-launched |", ENTRY("light", "dynamic_smem: 200000, only: sm_90")},
    {"light", "block: 256; smem: min(n, 200000)", "not-launched |", ENTRY("light", "block: 256, only: sm_90")},
    {"light", "block: 256; smem: 200000", "not-launched |", ENTRY("light", "block: 256, only: sm_90")},
    {"light", "block: 256; smem: 200000 | block: 128", "proved |", ENTRY("light", "block: {one_of: [64, 256]}, only: sm_90")},
    {"light", "block: 256; smem: 200000 | block: 256; smem: 60000", "fails | warning shared-memory @2",
     ENTRY("light", "block: 256, dynamic_smem: 200000, only: sm_90")},
    {"light", "block: 64 | block: 256 | block: 2048", "proved fails | warning block-size @3",
     ENTRY("light", "launches: [{block: 256, only: sm_90}, {block: 64}]")})
// clang-format on

enum { BLOCK = 1 << GROUP_BLOCK, GRID = 1 << GROUP_GRID, SMEM = 1 << GROUP_SMEM };

TEST(an_unchecked_launch_lists_only_what_blocks_its_proof) {
    // clang-format off
    static const struct {
        Row row;
        LossReason reason;
        uint32_t groups;
        const char *detail;
    } cases[] = {
        {{"light", .launches = "block: lost; smem: lost; grid: lost"}, LOSS_FLOATING_POINT, BLOCK | SMEM, "erf"},
        {{"light", .launches = "block: min(lost, 64); smem: cc; when: lost > 0"}, LOSS_GPU_INPUT, SMEM, "cc"},
        {{"light", .launches = "smem: 65536; when: cc >= 800 && n > lost"}, LOSS_GPU_INPUT, 0, "cc"},
        {{"light", .launches = "smem: min(n, 65536); tested"}, LOSS_TESTED_UNSEEN, 0, NULL},
        {{"light", .launches = "block: 2048; when: n * 4 % 2 == 1"}, LOSS_GAVE_UP, 0, NULL},
        {{"light", .launches = "block: device.multiProcessorCount * 8"}, LOSS_GPU_FACT, BLOCK, "device.multiProcessorCount"},
        {{"light", .launches = "grid: n; cooperative"}, LOSS_GPU_FACT, GRID, "device.multiProcessorCount"},
        {{"light", .launches = "smem: 65536; opt_in: m"}, LOSS_OPT_IN, SMEM, "m"},
        {{"paired", .launches = "grid: n"}, LOSS_OPEN_INPUT, 1 << GROUP_CLUSTER, "n"},
        {{"light", .launches = "smem: min(n * u64, 49153); when: n < 100"}, LOSS_WRAP, SMEM, "n"},
        {{"light", .launches = "smem: if(size * s64 < 0, 65536, 1)"}, LOSS_WRAP, SMEM, "size"},
        {{"light", "grid: 4096 / n", INPUTS("n: 0..64")}, LOSS_NO_VALUE, GRID, "n"},
        {{"light", "block: n", INPUTS("n: 1..runtime")}, LOSS_RUNTIME, BLOCK, NULL},
        {{"heavy", "block: 1024", ENTRY("heavy", "block: runtime")}, LOSS_RUNTIME, BLOCK, NULL},
        {{"heavy", "block: min(n, 1024)", ENTRY("heavy", "block: runtime")}, LOSS_RUNTIME, BLOCK, NULL},
        {{"heavy", "", ENTRY("heavy", "block: runtime, grid: 1")}, LOSS_RUNTIME, BLOCK, NULL},
        {{"heavy", "", ENTRY("heavy", "block: 32")}, LOSS_NOT_STATED, GRID, NULL},
        {{"heavy", "", ENTRY("heavy", "block: device.warpSize")}, LOSS_NOT_STATED, GRID, NULL},
        {{"heavy", "", ENTRY("heavy", "block: launch_bounds, grid: 1")}, LOSS_KERNEL_FIGURES, BLOCK, "launch_bounds"},
        {{"heavy", "", ENTRY("heavy", "block: 32, file: k.cu")}, LOSS_ENTRY_FILE, 0, NULL},
        {{"light", "block: lost", .manifest = "targets: sm_990"}, LOSS_ARCHITECTURE, 0, NULL},
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Causes why = judge(module_of(&cases[i].row)).kernels.items->launches.items->why;
        EXPECT(why.count == 1, "case %zu has %zu causes", i, why.count);
        const Loss *loss = why.items->loss;
        EXPECT(loss->reason == cases[i].reason && why.items->groups == cases[i].groups &&
                   string_equals(loss->detail, cases[i].detail),
               "case %zu has reason %d and groups %u", i, (int)loss->reason, why.items->groups);
    }
}

TEST(a_loss_outlasts_its_pool) {
    Pool pool = pool_new(arena_new());
    char file[] = "a.cu";
    Loss loss = {LOSS_CALL, {file, 4, 0}, file};
    Formula deep = formula_lost(&pool, TYPE_ANY, 0, &loss);
    const Formula lost = deep;
    for (size_t i = 0; i <= MAX_TERM_DEPTH; i++)
        deep = formula_apply(&pool, OP_XOR, deep, lost);
    const Terms terms = formula_keep_terms(arena, &pool);
    arena_free(pool.arena);
    memset(file, 0, sizeof file);
    loss.place.line = 0;
    assert_int_equal(terms.items[lost].loss->place.line, 4);
    assert_string_equal(terms.items[lost].loss->place.file, "a.cu");
    assert_string_equal(terms.items[lost].loss->detail, "a.cu");
    assert_int_equal(terms.items[deep].loss->reason, LOSS_TOO_LARGE);
}

TEST(launches_that_are_lost_for_different_reasons_differ) {
    const Loss *const losses[] = {NULL, loss_of(LOSS_UNREAD), loss_of(LOSS_KERNEL_ESCAPED),
                                  &(Loss){LOSS_UNREAD, .detail = "again"}};
    LaunchIndex index = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(losses); i++)
        launch_index_add(&index, (Launch){ORIGIN_SOURCE, .symbol = "k", .loss = losses[i]});
    assert_int_equal(launch_index_find(&index, "k").count, 3);
}

TEST(a_report_is_judged_afresh_where_the_launch_was_not_made_before) {
    const Row row = {"light", "block: 2048; when: device.minor == 6", .manifest = "targets: sm_80"};
    const Results results = judge(module_of(&row));
    const Results saved = read_back(&results);
    const Results afresh = judge(restore_modules(arena, &saved, policy_of("targets: sm_86")).items[0]);
    assert_string_equal(outcome_of(&saved), "not-launched |");
    assert_string_equal(outcome_of(&afresh), "fails | warning block-size @1");
}

TEST(a_partly_known_block_is_saved) {
    Results results = {0};
    PUSH(arena, &results.inferred, (Launch){.symbol = "k", .config.block = {{1024, UNKNOWN, 1}}});
    assert_true(dim3_equals(read_back(&results).inferred.items[0].config.block, (Dim3){{1024, UNKNOWN, 1}}));
}

TEST(damaged_and_huge_formulas_are_refused) {
    const Results results = judge(module_of(&(Row){"light", .launches = "block: min(n, 64)"}));
    const char *const damage[][3] = {
        {"\"min\"", "\"least\"", "'formulas' is not valid"},
        {"\"when\":1", "\"when\":99", "'formulas' is not valid"},
        {"\"id\": \"", "\"id\": \"0", "'formulas' is not valid"},
        {"\"s32\"", "\"s65\"", "'formulas' is not valid"},
        {"\"terms\":[", "\"terms\":[[\"+\", 0, 0], ", "'formulas' is not valid"},
        {"\"terms\":[", string_printf(arena, "\"terms\":[%s", repeated("1, ", MAX_FORMULA_TERMS)),
         "limit of 4000 terms"},
        {"\"outcome\": \"proved\"", "\"outcome\": 1", "outcome, ceilings, floors, assumes or witness"}};
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        const char *text = replaced(json_of(&results), damage[i][0], damage[i][1]);
        Error error;
        assert_false(json_read_results(arena, bytes_of_string(text), "saved", &(Results){0}, &error));
        EXPECT_CONTAINS(error.message, damage[i][2]);
    }
}

TEST(a_top_level_input_that_hides_a_failure_is_reported) {
    const char *capped = "local: min(rows, 2048); block: min(rows, 2048)";
    const Row rows[] = {
        {"light", capped, "proved | warning stale-entry", "k.cu:1 fails once rows is 1,025",
         "inputs: {width: 1..100}"},
        {"light", capped, "proved | error stale-entry", NULL,
         "{inputs: {width: 64}, rules: {stale-entry: error}}"},
        {"light", "local: n > 4; when: n > 4; block: 2048", "not-launched | warning stale-entry",
         "the input 'width' hides a failure", "inputs: {width: 0}"},
        // These are deliberate, or hide no failure.
        {"light", capped, "proved |", NULL, "kernels: [{name: light, inputs: {width: 1..100}}]"},
        {"light", capped, "proved |", NULL,
         "{inputs: {width: 9}, kernels: [{name: light, inputs: {width: 8}}]}"},
        {"light", capped, "proved |", NULL, "inputs: {rows: 1..100}"},
        {"light", capped, "proved |", NULL, "inputs: {rows: 1..100, width: 1..100}"},
        {"light", capped, "proved |", NULL, "{inputs: {width: 1..100}, kernels: [{name: light, block: 64}]}"},
        {"light", capped, "fails width=1025 | error block-size @1", NULL, "inputs: {width: 1..2000}"},
        {"light", "local: lost; block: lost", "proved |", NULL, "inputs: {width: 1..100}"},
        {"light", "local: rows * 2; block: rows * 2", "proved |", NULL, "inputs: {width: 1..100}"},
    };
    expect_rows(rows, COUNT_OF(rows), outcome_of);
}

TEST(a_figure_that_matches_no_launch_and_hides_something_is_reported) {
    const char *tall = "grid: 8; grid.y: rows";
    const char *reported = "proved | warning stale-entry";
    const Row rows[] = {
        {"light", tall, reported, "k.cu:1 fits only while rows <= 65,535",
         "kernels: [{name: light, grid: 1}]"},
        {"light", tall, reported, "its grid is not one", "kernels: [{name: light, block: 32, grid: 1}]"},
        {"light", "smem: 65536", reported, "k.cu:1 fails [shared-memory]",
         "kernels: [{name: light, dynamic_smem: 0}]"},
        {"light", "grid.y: 70000", reported, "hides a failure", "kernels: [{name: light, grid: 4}]"},
        {"light", "block: if(n > 0, 2048, 128)", reported, "its block is",
         "kernels: [{name: light, block: 256}]"},
        {"light", "block: if(n > 0, 4096, 2048)", reported, NULL,
         "kernels: [{name: light, block: device.maxThreadsPerBlock}]"},
        {"light", "block: 2048", reported, "out of date", "kernels: [{name: light, block: 256}]"},
        // These are deliberate, or hide nothing.
        {"light", tall, "proved |", NULL, "kernels: [{name: light, grid: [8, 100]}]"},
        {"light", tall, "proved proved |", NULL,
         "kernels: [{name: light, launches: [{grid: 1}, {grid: [8, 9]}]}]"},
        {"light", tall, "ceiling rows<=65535 |", NULL, "kernels: [{name: light, block: 64}]"},
        {"light", "grid: 8", "proved |", NULL, "kernels: [{name: light, grid: 1}]"},
        {"light", "block: min(n, 2048)", "proved |", NULL, "kernels: [{name: light, block: 256}]"},
        {"light", "smem: 65536", "proved |", NULL, "kernels: [{name: light, block: 64, opt_in: true}]"},
    };
    expect_rows(rows, COUNT_OF(rows), outcome_of);
}

TEST(advice_fails_strict_mode_only_if_its_rule_is_named) {
    const char *const settings[] = {"mode: strict", "mode: strict, rules: {stale-entry: warning}"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const char *manifest = string_printf(arena, "{%s, kernels: [{name: light, grid: 1}]}", settings[i]);
        const Results results =
            judge(module_of(&(Row){"light", "grid: 8; grid.y: rows", .manifest = manifest}));
        Results saved = read_back(&results);
        assert_int_equal(saved.findings.count, 1);
        saved.findings.items[0].mode = MODE_STRICT;
        assert_int_equal(results_fail(&results), i);
        assert_int_equal(results_fail(&saved), i);
    }
}

TEST(a_range_that_is_empty_on_a_target_is_a_mistake) {
    const char *const manifests[] = {"inputs: {n: 9..device.major}", "inputs: {n: m + 1..m, m: 1..8}"};
    for (size_t i = 0; i < COUNT_OF(manifests); i++) {
        ModuleToJudge item = module_of(&(Row){"light", "block: n", .manifest = manifests[i]});
        Results results = {0};
        Error error;
        assert_false(judge_module(&(Judge){arena, &results, .error = &error}, &item));
        assert_string_equal(error.message, "the range of 'n' is empty on sm_80");
        assert_int_equal(error.place.line, 1);
    }
}

TEST(no_architecture_has_a_fact_past_what_formulas_allow) {
    for (size_t i = 0; arch_at(i); i++) {
        const Gpu gpu = gpu_of_arch(arena, arch_at(i)->number);
        for (uint32_t fact = 0; fact < FACT_COUNT; fact++)
            assert_true(fact_value(&(Attempt){&gpu, .needs.registers = 1}, fact) <= fact_most(fact));
    }
}

TEST(a_launch_that_always_overflows_has_no_proof_of_its_cluster_either) {
    const Results results =
        judge(module_of(&(Row){.kernel = "paired", "grid: (0 - size) * u32; when: size > 0"}));
    const LaunchResult *launch = &results.kernels.items[0].launches.items[0];
    assert_int_equal(launch->outcome, OUTCOME_UNCHECKED);
    assert_int_equal(launch->unproved, 1U << GROUP_GRID | 1U << GROUP_CLUSTER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(no_architecture_has_a_fact_past_what_formulas_allow),
        CASE(a_launch_is_proved_for_every_value),
        CASE(a_cap_that_is_too_high_fails_with_a_witness),
        CASE(an_open_figure_has_a_ceiling),
        CASE(an_input_that_empties_a_dimension_has_a_floor),
        CASE(a_proof_lists_only_what_it_assumes),
        CASE(a_name_with_several_chips_is_proved_only_for_all),
        CASE(an_opt_in_may_be_a_formula),
        CASE(what_is_lost_or_describes_the_gpu_is_unknown),
        CASE(a_launch_may_not_be_made_on_a_target),
        CASE(every_launch_counts),
        CASE(stated_inputs_prove_a_launch_or_make_its_failure_an_error),
        CASE(an_entry_speaks_only_for_the_figures_that_it_states),
        CASE(a_report_is_judged_afresh_where_the_launch_was_not_made_before),
        CASE(an_unchecked_launch_lists_only_what_blocks_its_proof),
        CASE(a_loss_outlasts_its_pool),
        CASE(launches_that_are_lost_for_different_reasons_differ),
        CASE(a_value_that_wraps_and_is_then_capped_counts_against_a_proof),
        CASE(a_launch_that_always_overflows_has_no_proof_of_its_cluster_either),
        CASE(a_witness_is_exact_or_there_is_none),
        CASE(a_ceiling_shows_a_narrow_cast),
        CASE(an_entry_for_other_targets_hides_only_the_launches_that_it_describes),
        CASE(a_partly_known_block_is_saved),
        CASE(damaged_and_huge_formulas_are_refused),
        CASE(a_top_level_input_that_hides_a_failure_is_reported),
        CASE(a_figure_that_matches_no_launch_and_hides_something_is_reported),
        CASE(advice_fails_strict_mode_only_if_its_rule_is_named),
        CASE(a_range_that_is_empty_on_a_target_is_a_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
