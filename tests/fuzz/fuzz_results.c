// Any bytes, as saved results. Those that open are joined, judged both ways, reported, and must open again.
#include "check/module_check.h"
#include "fuzz.h"
#include "inputs/saved.h"
#include "report/report.h"
#include "report/wording.h"
#include "results/json.h"
#include "results/waivers.h"

// Saved results hold no PTX to assemble.
static void estimate_nothing(const void *context, uint32_t target, Image *estimate) {
    (void)context, (void)target, (void)estimate;
}

static Bytes written(Arena *arena, const Results *results, const char *format) {
    Text text = {.arena = arena};
    Error error;
    const Report report = {.arena = arena, .out = text_open_stream(&text), .results = results};
    format_find(arena, format, &error)->write(&report);
    fclose(report.out);
    return bytes_of_string(text_string(&text));
}

static void check(Arena *arena, const Results *saved, bool afresh) {
    Error error;
    Results results = {0};
    Judge judge = {arena, &results, &error, .estimate = estimate_nothing};
    Join join = {.arena = arena};
    Policy *policy = policy_new(arena, NULL, (Overrides){0}, &error);
    policy->coverage = afresh ? COVERAGE_COMPLETE : COVERAGE_AT_RISK;
    join_add_saved_launches(&join, policy, saved);
    for (size_t i = 0; i < saved->kernels.count; i++)
        join_add_kernel(&join, definition_of_saved(&saved->kernels.items[i]));
    PUSH_ALL(arena, &results.sources, saved->sources);
    const ModulesToJudge modules = afresh ? saved_modules(&join, saved, policy) : (ModulesToJudge){0};
    for (size_t i = 0; i < modules.count; i++)
        judge_module(&judge, &modules.items[i]);
    if (!afresh)
        saved_adopt(&judge, &join, policy, saved, NULL);
    join_finish(&join, &judge);
    results.waivers = saved->waivers;
    waivers_apply(arena, &results);
    wording_apply(arena, &results);
    results_sort_kernels(&results);
    const Bytes text = written(arena, &results, "text");
    assert(!memchr(text.data, '\033', text.size));
    written(arena, &results, "markdown");
    written(arena, &results, "html");
    assert(json_read_results(arena, written(arena, &results, "json"), "again", &(Results){0}, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Results saved;
    Error error;
    if (json_read_results(arena, (Bytes){data, size}, "saved", &saved, &error)) {
        check(arena, &saved, false);
        check(arena, &saved, true);
    }
    arena_free(arena);
    return 0;
}
