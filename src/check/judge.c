#include "check/judge.h"

#include "check/kernel_check.h"
#include "check/stale.h"
#include "gpu/occupancy.h"
#include "util/text.h"

// One symbol, as each of the module's images has it.
typedef struct {
    const Kernel *any;
    const Kernel **in_image;
    SourceLaunches inferred;
} Row;

typedef LIST(Row *) Rows;

typedef struct {
    Judge *judge;
    Policy *policy;
    const Module *module;
    Arena *scratch;
    Choices choices;
    const char **arch_texts; // by image
    bool *is_chosen;
    bool is_lto;
    bool may_jit;
} ModuleCheck;

static Rows gather_rows(Arena *scratch, const Module *module) {
    Rows rows = {0};
    Map by_symbol = {.arena = scratch};
    for (size_t i = 0; i < module->images.count; i++) {
        const Kernels *kernels = &module->images.items[i].kernels;
        for (size_t j = 0; j < kernels->count; j++) {
            Row *row = MAP_OBTAIN(&by_symbol, kernels->items[j].symbol, Row);
            if (!row->any) {
                *row = (Row){.any = &kernels->items[j],
                             .in_image = arena_alloc(scratch, module->images.count, sizeof(void *))};
                PUSH(scratch, &rows, row);
            }
            row->in_image[i] = &kernels->items[j];
        }
    }
    for (size_t i = 0; i < module->inferred.count; i++) {
        Row *row = map_get(&by_symbol, module->inferred.items[i].symbol);
        if (row)
            PUSH(scratch, &row->inferred, module->inferred.items[i]);
    }
    return rows;
}

// `image` is the module's count of images where there is none.
static KernelResult describe(const ModuleCheck *check, const Row *row, size_t image, const Plan *plan) {
    const Module *module = check->module;
    const Kernel *kernel = image < module->images.count ? row->in_image[image] : NULL;
    return (KernelResult){.name = row->any->name,
                          .symbol = row->any->symbol,
                          .input = module->input,
                          .source = module->source,
                          .arch = kernel ? check->arch_texts[image] : NULL,
                          .caveat = kernel ? kernel->caveat : NULL,
                          .container = module->index,
                          .target_arch = UNKNOWN,
                          .basis = module->images.items[kernel ? image : 0].basis,
                          .ignored = plan->ignored,
                          .lto = check->is_lto,
                          .may_jit = check->may_jit,
                          .needs = kernel ? kernel->needs : needs_unknown(),
                          .max_threads = UNKNOWN};
}

static void report_unknown_arch(const ModuleCheck *check, const KernelResult *kernel, const Gpu *gpu) {
    if (!finding_is_first(check->judge, gpu->name))
        return;
    const Place place = kernel->launches.count
                            ? kernel->launches.items[0].place
                            : (Place){.file = kernel->source ? kernel->source : kernel->input};
    Finding *finding = finding_add(
        check->judge, check->policy, RULE_UNCHECKED, WEIGHT_USUAL, (Topic){.place = place},
        "kernels are unchecked on %s: this release of nvcc-guard does not know its limits", gpu->name);
    finding->target = gpu->name;
    finding_add_fix(check->judge->arena, finding, "upgrade nvcc-guard, or leave that target out");
}

static bool judge_target(const ModuleCheck *check, const Row *row, const Plan *plan, const Choice *choice) {
    const Module *module = check->module;
    Judge *judge = check->judge;
    const bool is_chosen = choice->kind == CHOICE_IMAGE || choice->kind == CHOICE_DISPUTED;
    const bool has_image = is_chosen && row->in_image[choice->image];
    // What is missing from an unreadable image, or from one of the kernel's own architectures, is no fault.
    if (!has_image && ((is_chosen && module->images.items[choice->image].problem) ||
                       (size_t)(choice - check->choices.items) >= check->policy->targets.count))
        return true;
    KernelResult kernel = describe(check, row, has_image ? choice->image : module->images.count, plan);
    kernel.target = choice->gpu.name;
    kernel.target_arch = choice->gpu.number;
    if (choice->gpu.arch && kernel.needs.registers != UNKNOWN)
        kernel.max_threads = kernel_max_threads(choice->gpu.arch, &kernel.needs);
    KernelCheck on_target = {judge,
                             check->policy,
                             check->scratch,
                             module,
                             choice,
                             plan,
                             &kernel,
                             has_image,
                             finding_quote(check->scratch, kernel.name),
                             gpu_title(check->scratch, &choice->gpu)};
    if (!plan->ignored && !kernel_check_run(&on_target))
        return false;
    if (!plan->ignored && !choice->gpu.arch)
        report_unknown_arch(check, &kernel, &choice->gpu);
    if (has_image || kernel.launches.count)
        PUSH(judge->arena, &judge->results->kernels, kernel);
    return true;
}

static const char *place_key(Arena *scratch, Place place) {
    return string_printf(scratch, "%u:%u:%s", place.line, place.column, place.file);
}

// A launch that fails on some targets and fits on others can be limited to those.
static void suggest_only(const ModuleCheck *check, size_t first_kernel, size_t first_finding) {
    Results *results = check->judge->results;
    Arena *scratch = check->scratch;
    Map fits_on = {.arena = scratch}; // a launch's place -> Text
    for (size_t i = first_kernel; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        bool all_fit = true;
        for (size_t j = 0; j < kernel->launches.count; j++) {
            const LaunchResult *launch = &kernel->launches.items[j];
            const char *key = place_key(scratch, launch->place);
            all_fit &= launch->origin == ORIGIN_MANIFEST && launch->verdict == VERDICT_FITS;
            if (j + 1 < kernel->launches.count && string_equals(key, place_key(scratch, launch[1].place)))
                continue;
            Text *targets = MAP_OBTAIN(&fits_on, key, Text);
            targets->arena = scratch;
            if (all_fit)
                text_add_item(targets, ", ",
                              arch_id_text(scratch, "sm", (ArchId){.number = (uint32_t)kernel->target_arch}));
            all_fit = true;
        }
    }
    for (size_t i = first_finding; i < results->findings.count; i++) {
        Finding *finding = &results->findings.items[i];
        const Text *targets = finding->rule <= RULE_NO_IMAGE && finding->place.file
                                  ? map_get(&fits_on, place_key(scratch, finding->place))
                                  : NULL;
        if (targets && targets->length)
            finding_add_fix(check->judge->arena, finding,
                            "if the program does not make this launch there, add 'only: [%s]'",
                            text_string(targets));
    }
}

static bool judge_row(const ModuleCheck *check, const Row *row) {
    Results *results = check->judge->results;
    const size_t first_kernel = results->kernels.count;
    const size_t first_finding = results->findings.count;
    Plan plan = plan_kernel(check->scratch, check->judge->arena, check->policy, check->module, row->any);
    plan.inferred = row->inferred;
    plan.ignored &= !check->judge->given;
    check->judge->wants_inference |= check->is_lto && !plan.is_listed && !plan.ignored;
    for (size_t i = 0; i < check->choices.count; i++)
        if (!judge_target(check, row, &plan, &check->choices.items[i]))
            return false;
    if (check->choices.count > 1 && results->findings.count > first_finding && plan.is_listed)
        suggest_only(check, first_kernel, first_finding);
    for (size_t i = 0; i < check->module->images.count; i++)
        if (row->in_image[i] && !check->is_chosen[i])
            PUSH(check->judge->arena, &results->kernels, describe(check, row, i, &plan));
    return true;
}

static void report_unreadable(const ModuleCheck *check) {
    const Module *module = check->module;
    Judge *judge = check->judge;
    const Topic topic = {.place.file = module->source ? module->source : module->input};
    const char *input = finding_quote(check->scratch, module->input);
    for (size_t i = 0; i < module->images.count; i++) {
        const Image *image = &module->images.items[i];
        if (!image->problem)
            continue;
        finding_add(judge, check->policy, RULE_UNCHECKED, WEIGHT_USUAL, topic,
                    "device code in %s is unchecked: %s", input,
                    string_printable(check->scratch, image->problem));
    }
}

static void prepare(ModuleCheck *check) {
    const Module *module = check->module;
    check->arch_texts = NEW(check->scratch, const char *, module->images.count);
    check->is_chosen = NEW(check->scratch, bool, module->images.count);
    for (size_t i = 0; i < module->images.count; i++)
        check->arch_texts[i] = image_arch_text(check->judge->arena, &module->images.items[i]);
    for (size_t i = 0; i < check->choices.count; i++)
        if (check->choices.items[i].kind == CHOICE_IMAGE || check->choices.items[i].kind == CHOICE_DISPUTED)
            check->is_chosen[check->choices.items[i].image] = true;
    check->is_lto = module->relocatable && module_has(module, IMAGE_LTO);
    check->may_jit = module->may_hide_ptx || module_has(module, IMAGE_PTX);
}

bool judge_module(Judge *judge, Policy *policy, Module *module) {
    ModuleCheck check = {.judge = judge, .policy = policy, .module = module, .scratch = arena_new()};
    check.choices = selection_choose(check.scratch, judge, policy, module);
    prepare(&check);
    if (module->source_path && !(policy->sources.count && *LAST(&policy->sources) == module->source_path))
        PUSH(judge->arena, &policy->sources, module->source_path);
    report_unreadable(&check);
    const Rows rows = gather_rows(check.scratch, module);
    bool ok = true;
    for (size_t i = 0; ok && i < rows.count; i++)
        ok = judge_row(&check, rows.items[i]);
    arena_free(check.scratch);
    return ok;
}

static void sum_up_unlisted(Judge *judge, const Policy *policy) {
    const Finding *first = &judge->first_unlisted;
    if (judge->unlisted_count == 1)
        PUSH(judge->arena, &judge->results->findings, *first);
    if (judge->unlisted_count > 1)
        finding_add(judge, policy, RULE_UNLISTED, WEIGHT_USUAL, (Topic){.place.file = first->input},
                    "no launch is known for %s kernels that registers hold below the largest block; "
                    "'nvcc-guard init' lists them",
                    number_grouped(judge->arena, (int64_t)judge->unlisted_count));
    judge->unlisted_count = 0;
}

void judge_finish(Judge *judge, Policy *policy) {
    if (!policy->manifest->paths.count)
        sum_up_unlisted(judge, policy);
    stale_report(judge, policy);
}
