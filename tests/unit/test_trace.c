// Runs each case in tests/trace through the rewrite, the host compiler and the tracer, and compares the
// launches with the case's comments. tests/trace/README.md says how to write one and how to run it alone.
#include <inttypes.h>
#include <stdlib.h>

#include "formula/formula_text.h"
#include "infer/glance.h"
#include "kernel/name.h"
#include "launch/formulas.h"
#include "nvcc_stand_in.h"
#include "results/json_loss.h"
#include "support.h"
#include "util/file.h"
#include "util/path.h"

enum { FORMULA_WIDTH = 400 };

// A comment may leave these out, and then they can be anything. Without the last, a figure that has any lost
// value in it is just `?`.
enum { SHOW_WHEN = 1, SHOW_ASSUMED = 2, SHOW_WHY = 4, SHOW_AROUND_LOST = 8, SHOW_ALL = 15 };

typedef struct {
    const char *source;
    const char *compiler;
    bool shows_launches;
} Trial;

typedef struct {
    Place place;
    const char *text;
} Expectation;

typedef LIST(Expectation) Expectations;

static const char *loss_text(const Launch *launch, const Loss *loss) {
    if (!loss)
        return "none";
    Text text = {.arena = arena};
    text_add(&text, loss_reason_names[loss->reason]);
    if (loss->detail)
        text_printf(&text, "(%s)", loss->detail);
    if (!loss->place.file || !string_equals(path_name(loss->place.file), path_name(launch->place.file)))
        text_printf(&text, "@%s:%" PRIu32, loss->place.file ? path_name(loss->place.file) : "",
                    loss->place.line);
    else if (loss->place.line != launch->place.line)
        text_printf(&text, "@%+" PRId64, (int64_t)loss->place.line - launch->place.line);
    return text_string(&text);
}

static const char *figure_text(const Launch *launch, Figure figure, int64_t number, uint32_t shown) {
    const Formulas *formulas = launch->formulas;
    if (number != UNKNOWN)
        return string_printf(arena, "%" PRId64, number);
    if (!formulas ||
        (formulas->terms.items[formulas->figures[figure]].traits & HAS_LOST && !(shown & SHOW_AROUND_LOST)))
        return "?";
    const char *text = formula_text(arena, &formulas->terms, formulas->figures[figure], FORMULA_WIDTH);
    return text ? text : "long";
}

static const char *axes_text(const Launch *launch, Figure first, Dim3 dim, uint32_t shown) {
    Strings axes = {0};
    for (uint32_t i = 0; i < AXES; i++)
        PUSH(arena, &axes, figure_text(launch, first + i, dim.axis[i], shown));
    if (string_equals(strings_join(arena, axes, ""), "???"))
        return "?";
    while (axes.count > 1 && string_equals(*LAST(&axes), "1"))
        axes.count--;
    return axes.count == 1 ? axes.items[0]
                           : string_printf(arena, "dim3(%s)", strings_join(arena, axes, ", "));
}

static const char *reasons_text(const Launch *launch) {
    Strings reasons = {0};
    for (Figure figure = FIGURE_GRID; launch->formulas && figure < FIGURE_COUNT; figure++) {
        const Terms *terms = &launch->formulas->terms;
        const FormulaList leaves = formula_leaves(arena, terms, launch->formulas->figures[figure]);
        for (size_t i = 0; i < leaves.count; i++) {
            const Term *leaf = &terms->items[leaves.items[i]];
            if (leaf->op == OP_LOST && !strings_contain(&reasons, loss_text(launch, leaf->loss)))
                PUSH(arena, &reasons, loss_text(launch, leaf->loss));
        }
    }
    return strings_join(arena, reasons, ",");
}

static void add_unless(Text *text, const char *key, const char *value, const char *usual) {
    if (!string_equals(value, usual))
        text_printf(text, " %s=%s", key, value);
}

static const char *kernel_name(const char *symbol) {
    const char *name = symbol ? name_demangle(arena, symbol) : "?";
    string_skip(&name, "(anonymous namespace)::");
    return name;
}

static const char *launch_text(const Launch *launch, uint32_t shown) {
    const LaunchConfig *config = &launch->config;
    const char *when = launch->formulas ? figure_text(launch, FIGURE_WHEN, UNKNOWN, shown) : "1";
    Text text = {.arena = arena};
    text_add(&text, kernel_name(launch->symbol));
    if (launch->loss)
        return string_printf(arena, "%s unchecked=%s", text_string(&text), loss_text(launch, launch->loss));
    if (string_equals(when, "0"))
        return string_printf(arena, "%s never", text_string(&text));
    text_printf(&text, " block=%s", axes_text(launch, FIGURE_BLOCK, config->block, shown));
    add_unless(&text, "grid", axes_text(launch, FIGURE_GRID, config->grid, shown), "1");
    add_unless(&text, "smem", figure_text(launch, FIGURE_SMEM, config->dynamic_smem, shown), "0");
    add_unless(&text, "cluster", axes_text(launch, FIGURE_CLUSTER, config->cluster, shown), "dim3(0, 0, 0)");
    if (config->opt_in) {
        const char *amount = figure_text(launch, FIGURE_OPT_IN, config->opt_in_bytes, shown);
        const char *enough = string_printf(arena, "%" PRId64, OPT_IN_ENOUGH);
        text_printf(&text, " opt-in=%s", strstr(amount, enough) ? replaced(amount, enough, "?") : amount);
    }
    text_add(&text, config->cooperative ? " cooperative" : "");
    text_add(&text, config->non_portable_cluster ? " non-portable" : "");
    if (shown & SHOW_WHEN)
        text_printf(&text, " when=%s", when);
    if (shown & SHOW_ASSUMED)
        text_printf(&text, " assumed=%s",
                    launch->formulas ? figure_text(launch, FIGURE_ASSUMED, UNKNOWN, shown) : "1");
    if (shown & SHOW_WHY)
        add_unless(&text, "why", reasons_text(launch), "");
    return text_string(&text);
}

static bool is_met_by(const Expectation *expected, const Launch *launch) {
    const uint32_t shown = (strstr(expected->text, " when=") ? SHOW_WHEN : 0) |
                           (strstr(expected->text, " assumed=") ? SHOW_ASSUMED : 0) |
                           (strstr(expected->text, " why=") ? SHOW_WHY : 0);
    return expected->place.line == launch->place.line &&
           string_equals(path_name(expected->place.file), path_name(launch->place.file)) &&
           (string_equals(expected->text, launch_text(launch, shown)) ||
            string_equals(expected->text, launch_text(launch, shown | SHOW_AROUND_LOST)));
}

// What follows `// KEY`, or `// gcc KEY` if that is the compiler; else NULL.
static const char *directive(const char *line, const char *key, bool is_clang) {
    line += strspn(line, " ");
    if (!string_skip(&line, "// "))
        return NULL;
    string_skip(&line, is_clang ? "clang " : "gcc ");
    return string_skip(&line, key) ? string_slice(arena, line, strcspn(line, "\n")) : NULL;
}

static const char *next_line(const char *line) {
    line = strchrnul(line, '\n');
    return line + (*line == '\n');
}

static void read_expectations(const char *path, bool is_clang, Expectations *expectations) {
    uint32_t number = 1;
    uint32_t code_line = 0;
    for (const char *line = read_text(path); *line; line = next_line(line), number++) {
        const char *text = directive(line, "= ", is_clang);
        if (text)
            PUSH(arena, expectations, (Expectation){{path, code_line, 0}, text});
        else if (!directive(line, "", is_clang))
            code_line = number;
    }
}

static Strings compiler_for(const Trial *trial, bool is_clang) {
    Text flags = {.arena = arena};
    // The standard library's headers take half as long in C++14.
    text_printf(&flags, "%s -std=c++14 -isystem tests/trace/library", trial->compiler);
    for (const char *line = read_text(trial->source); *line; line = next_line(line))
        if (directive(line, "flags: ", is_clang))
            text_printf(&flags, " %s", directive(line, "flags: ", is_clang));
    return string_split(arena, text_string(&flags), " ");
}

static void show(Text *text, const char *heading, Place place, const char *launch) {
    text_printf(text, "%s%s:%" PRIu32 ": %s\n", heading, path_name(place.file), place.line, launch);
}

// Each launch has to meet a comment, and each comment has to be met.
static void compare(Expectations expectations, Launches launches, const char *copy, Text *faults) {
    bool *is_met = NEW(arena, bool, expectations.count);
    for (size_t i = 0; i < launches.count; i++) {
        // tests/cli/other_files.bats has the records of attributes.
        bool is_expected = launches.items[i].only_sets_attributes;
        for (size_t j = 0; !launches.items[i].only_sets_attributes && j < expectations.count; j++)
            if (is_met_by(&expectations.items[j], &launches.items[i]))
                is_expected = is_met[j] = true;
        if (!is_expected)
            show(faults, string_printf(arena, "%s copy has   ", copy), launches.items[i].place,
                 launch_text(&launches.items[i], SHOW_ALL));
    }
    for (size_t j = 0; j < expectations.count; j++)
        if (!is_met[j])
            show(faults, string_printf(arena, "%s copy lacks ", copy), expectations.items[j].place,
                 expectations.items[j].text);
}

static bool run_trial(const Trial *trial, SideCompile *side, Text *faults) {
    const bool is_clang = strstr(path_name(trial->compiler), "clang");
    side->front_end = (FrontEnd){.host_compiler = compiler_for(trial, is_clang), .host_is_clang = is_clang};

    Expectations expectations = {0};
    Launches whole = {0};
    Launches pruned = {0};
    // The pruned copy comes last, so that it is the one that NVCC_GUARD_DUMP leaves.
    if (!(getenv("TRACE_WITH_NVCC") ? nvcc_itself : nvcc_stand_in)(side) ||
        !side_compile_trace(side, REWRITE_LAYOUTS, &whole) ||
        !side_compile_trace(side, REWRITE_PRUNED | REWRITE_LAYOUTS, &pruned))
        return false;
    if (whole.count && !glance_may_launch(side->host_code.preprocessed))
        text_add(faults, "a glance passes over it\n");
    read_expectations(trial->source, is_clang, &expectations);
    for (const char *line = read_text(trial->source); *line; line = next_line(line)) {
        const char *name = line;
        const char *header =
            string_skip(&name, "#include <")
                ? path_join(arena, "tests/trace/library", string_slice(arena, name, strcspn(name, ">")))
                : "";
        if (file_is_regular(header))
            read_expectations(header, is_clang, &expectations);
    }
    Text found = {.arena = arena};
    for (size_t i = 0; trial->shows_launches && i < pruned.count; i++)
        show(&found, "", pruned.items[i].place, launch_text(&pruned.items[i], SHOW_ALL));
    fputs(text_string(&found), stdout);
    compare(expectations, pruned, "pruned", faults);
    if (!faults->length)
        compare(expectations, whole, "whole", faults);
    return expectations.count || FAIL(side->error, "the case expects no launch");
}

static void launches_are_as_the_comments_say(void **state) {
    const Trial *trial = *state;
    Error error;
    Text faults = {.arena = arena};
    SideCompile side = {arena, arena, folder_make_temporary(arena, &error), trial->source, .error = &error};
    EXPECT(side.folder, "%s", error.message);
    const bool ran = run_trial(trial, &side, &faults);
    folder_remove_tree(side.folder);
    fputs(text_string(&faults), stdout);
    EXPECT(ran, "%s", error.message);
    EXPECT(!faults.length, "the launches of %s are not those in its comments", trial->source);
}

int main(int count, char **arguments) {
    Arena *lasting = arena_new();
    const char *named = getenv("TRACE_COMPILERS");
    const Strings compilers = string_split(lasting, named && *named ? named : "g++ clang++", " ");
    Strings sources = {0};
    Error error;
    for (int i = 1; i < count; i++)
        PUSH(lasting, &sources, arguments[i]);
    if (count == 1 && !folder_list(lasting, "tests/trace", NULL, &sources, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    LIST(struct CMUnitTest) tests = {0};
    for (size_t i = 0; i < sources.count; i++)
        for (size_t j = 0; string_ends_with(sources.items[i], ".cu") && j < compilers.count; j++) {
            const Trial trial = {sources.items[i], compilers.items[j], count > 1};
            PUSH(lasting, &tests,
                 (struct CMUnitTest){
                     string_printf(lasting, "%s with %s", trial.source, path_name(trial.compiler)),
                     launches_are_as_the_comments_say, start_test, end_test, COPY(lasting, &trial)});
        }
    const int failures =
        !tests.count || _cmocka_run_group_tests("trace", tests.items, tests.count, NULL, NULL);
    arena_free(lasting);
    return failures;
}
