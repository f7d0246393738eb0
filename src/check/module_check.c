// A module has an image for each architecture that it was built for, and each target would load one of them.
// So the module is laid out as a table, with a row for each kernel and a column for each target, and each
// cell is judged by itself: its launches, then its budgets, then whether anything is left uncovered.
#include "check/module_check.h"

#include "check/budget.h"
#include "check/coverage.h"
#include "check/input_trail.h"
#include "check/lost_launch.h"
#include "check/merge.h"
#include "check/portability.h"
#include "check/replaced_local.h"
#include "check/stale.h"
#include "check/unasked.h"
#include "check/unknown_kernel.h"
#include "check/unused_kernel.h"
#include "gpu/occupancy.h"
#include "util/text.h"

// One symbol, as each of the module's images has it.
typedef struct {
    const Kernel *any;
    const Kernel **in_image;
} Row;

typedef LIST(Row *) Rows;

typedef struct {
    Judge *judge;
    const ModuleToJudge *item;
    const Module *module;
    ManifestUse *use;
    Arena *scratch;
    Choices choices;
    const char **arch_texts; // by image
    bool *is_chosen;
    bool is_lto;
    bool may_jit;
    OtherGpus other_gpus;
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
    return rows;
}

// `image` is the module's count of images where there is none.
static KernelResult describe(const ModuleCheck *check, const Row *row, size_t image, const Plan *plan) {
    const Module *module = check->module;
    const Kernel *kernel = image < module->images.count ? row->in_image[image] : NULL;
    Needs needs = kernel ? kernel->needs : needs_unknown();
    needs.calls_across_files |=
        kernel && module->images.items[image].has_callees && (module->relocatable || module->is_linked);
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
                          .is_internal = row->any->is_internal,
                          .is_device_launched = kernel && kernel->is_device_launched,
                          .is_unused = plan->is_unused && !(kernel && kernel->is_device_launched),
                          .is_listed = origins[plan->origin].is_stated,
                          .needs = needs,
                          .max_threads = UNKNOWN};
}

static void report_unknown_arch(const ModuleCheck *check, const KernelResult *kernel, const Gpu *gpu) {
    const Place file = {.file = kernel->source ? kernel->source : kernel->input};
    judge_add(check->judge, check->item->policy,
              (Details){RULE_UNCHECKED, FOUND_UNKNOWN_ARCH, .gpu = gpu,
                        .place = kernel->launches.count ? kernel_place(kernel) : file});
}

static Strings built_for(const KernelCheck *check) {
    Arena *arena = check->judge->arena;
    Strings list = {0};
    for (size_t i = 0; i < check->module->images.count; i++) {
        const Image *image = &check->module->images.items[i];
        const bool is_other_choice = check->choice->kind == CHOICE_IMAGE && i == check->choice->image;
        if (image->arch.number && !is_other_choice && !(image->estimated_for && image->payload.bytes.size))
            PUSH(arena, &list, image_arch_text(arena, image));
    }
    return list;
}

// Says why the target has no image for the kernel.
static void report_no_image(const KernelCheck *check, const LaunchResult *result) {
    const bool in_compile = check->judge->in_compile;
    const Weight weight = in_compile ? WEIGHT_LIGHT : WEIGHT_USUAL;
    const Details by_choice[] = {
        [CHOICE_IMAGE] = {RULE_NO_IMAGE, FOUND_NOT_IN_IMAGE, .weight = weight},
        [CHOICE_DISPUTED] = {RULE_NO_IMAGE, FOUND_DISPUTED_IMAGE, .weight = WEIGHT_WARNING},
        [CHOICE_HIDDEN] = {RULE_UNCHECKED, FOUND_HIDDEN_PTX, .weight = WEIGHT_USUAL},
        [CHOICE_NONE] = {RULE_NO_IMAGE, FOUND_NOT_BUILT, .weight = weight},
    };
    // The link, or the warning about an unknown architecture, speaks for these.
    if (!check->choice->gpu.arch || (check->module->relocatable && in_compile))
        return;
    Details details = by_choice[check->choice->kind];
    details.launch = result;
    details.built_for = built_for(check);
    kernel_check_add(check, details);
}

// Fills in the kernel's launches, and adds its findings. False for a mistake in the manifest.
static bool judge_kernel(const KernelCheck *check) {
    const Plan *plan = check->plan;
    const KernelResult *kernel = check->kernel;
    size_t *starts = NEW(check->scratch, size_t, plan->matches.count + 1);
    const size_t first_finding = check->judge->results->findings.count;
    if (!kernel_check_add_launches(check, starts))
        return false;
    replaced_local_check(check, first_finding);
    input_trail_record(check);
    for (size_t i = 0; kernel_check_can_judge(check) && i < plan->matches.count; i++) {
        const Match *match = &plan->matches.items[i];
        if (!match->file_is_unknown && only_admits(&match->entry->only, check->choice->gpu.number) &&
            !budget_check(check, match, starts[i], starts[i + 1]))
            return false;
    }
    if (kernel->launches.count && !kernel->may_need_no_code &&
        (!check->compiled || check->choice->kind == CHOICE_DISPUTED))
        report_no_image(check, &kernel->launches.items[0]);
    if (check->compiled && kernel->needs.registers == UNKNOWN && kernel->caveat && check->choice->gpu.arch)
        kernel_check_add(check,
                         (Details){RULE_UNCHECKED,
                                   check->compiled->is_interleaved ? FOUND_INTERLEAVED_LOG : FOUND_NO_FIGURES,
                                   .place = kernel_place(kernel), .text = kernel->caveat});
    if (!kernel->not_launched)
        coverage_check_blocks(check);
    lost_launches_add(check);
    coverage_check_proofs(check);
    return true;
}

static bool judge_target(const ModuleCheck *check, const Row *row, const Plan *plan, Choice *choice) {
    const Module *module = check->module;
    const Policy *policy = check->item->policy;
    Judge *judge = check->judge;
    const bool is_chosen = choice_has_image(choice);
    const bool has_image = is_chosen && row->in_image[choice->image];
    // What is missing from an unreadable image, or from one of the kernel's own architectures, is no fault.
    if (!has_image && ((is_chosen && module->images.items[choice->image].problem) ||
                       (size_t)(choice - check->choices.items) >= policy->targets.count))
        return true;
    KernelResult kernel = describe(check, row, has_image ? choice->image : module->images.count, plan);
    kernel.target = choice->gpu.name;
    kernel.target_arch = choice->gpu.number;
    if (choice->gpu.arch && kernel.needs.registers != UNKNOWN)
        kernel.max_threads = kernel_max_threads(choice->gpu.arch, &kernel.needs);
    Bindings bindings = {&policy->manifest->top_domains, check->use->input_used, {.arena = check->scratch}};
    const Kernel *compiled = has_image ? row->in_image[choice->image] : NULL;
    const Plan on_image = lost_launch_plan(judge->arena, plan, module, compiled);
    const KernelCheck on_target = {judge,     policy,  check->scratch, module,   choice,
                                   &on_image, &kernel, compiled,       &bindings};
    const size_t first_finding = judge->results->findings.count;
    if (!plan->ignored && !judge_kernel(&on_target))
        return false;
    unasked_hush(&on_target, first_finding, judge_kernel);
    if (!plan->ignored && compiled)
        portability_check(&on_target, check->other_gpus);
    if (!plan->ignored && !choice->gpu.arch && !choice->is_reported)
        report_unknown_arch(check, &kernel, &choice->gpu);
    choice->is_reported |= !plan->ignored;
    if (has_image || kernel.launches.count || kernel.not_launched) {
        PUSH(judge->arena, &judge->results->kernels, kernel);
    } else {
        kernel.may_jit = choice->kind == CHOICE_HIDDEN;
        PUSH(judge->arena, &judge->results->without_code, kernel);
    }
    return true;
}

static const char *place_key(Arena *scratch, Place place) {
    return string_printf(scratch, "%u:%u:%s", place.line, place.column, place.file);
}

// A launch that fails on some targets and fits on others can be limited to those.
static void suggest_only(const ModuleCheck *check, size_t first_kernel, size_t first_finding) {
    Results *results = check->judge->results;
    Arena *arena = check->judge->arena;
    Arena *scratch = check->scratch;
    Map fits_on = {.arena = scratch}; // a launch's place -> Strings
    for (size_t i = first_kernel; i < results->kernels.count; i++) {
        const KernelResult *kernel = &results->kernels.items[i];
        bool all_fit = true;
        for (size_t j = 0; j < kernel->launches.count; j++) {
            const LaunchResult *launch = &kernel->launches.items[j];
            const char *key = place_key(scratch, launch->launch.place);
            all_fit &= launch->verdict == VERDICT_FITS;
            if (j + 1 < kernel->launches.count &&
                string_equals(key, place_key(scratch, launch[1].launch.place)))
                continue;
            if (all_fit) {
                Strings *targets = MAP_OBTAIN(&fits_on, key, Strings);
                PUSH(arena, targets,
                     arch_id_text(arena, "sm", (ArchId){.number = (uint32_t)kernel->target_arch}));
            }
            all_fit = true;
        }
    }
    for (size_t i = first_finding; i < results->findings.count; i++) {
        Finding *finding = &results->findings.items[i];
        const Strings *targets =
            rules[finding->rule].stops_launch ? map_get(&fits_on, place_key(scratch, finding->place)) : NULL;
        if (targets)
            finding->details->fits_on = *targets;
    }
}

static bool judge_row(const ModuleCheck *check, const Row *row) {
    Results *results = check->judge->results;
    const size_t first_kernel = results->kernels.count;
    const size_t first_finding = results->findings.count;
    Plan plan = plan_kernel(check->scratch, check->item, row->any);
    plan.is_unused = kernel_is_unused(check->judge, check->module, row->any, &plan);
    stale_note_kernel(check->use, row->any, &plan);
    for (size_t i = 0; i < check->choices.count; i++)
        if (!judge_target(check, row, &plan, &check->choices.items[i]))
            return false;
    if (check->choices.count > 1 && results->findings.count > first_finding && origins[plan.origin].has_keys)
        suggest_only(check, first_kernel, first_finding);
    for (size_t i = 0; i < check->module->images.count; i++)
        if (row->in_image[i] && !check->is_chosen[i])
            PUSH(check->judge->arena, &results->kernels, describe(check, row, i, &plan));
    return true;
}

static void report_unreadable(const ModuleCheck *check) {
    const Module *module = check->module;
    for (size_t i = 0; i < module->images.count; i++)
        if (module->images.items[i].problem)
            judge_add(check->judge, check->item->policy,
                      (Details){RULE_UNCHECKED, FOUND_UNREADABLE_IMAGE,
                                .place.file = module->source ? module->source : module->input,
                                .name = module->input, .text = module->images.items[i].problem});
}

static void prepare(ModuleCheck *check) {
    const Module *module = check->module;
    check->arch_texts = NEW(check->scratch, const char *, module->images.count);
    check->is_chosen = NEW(check->scratch, bool, module->images.count);
    for (size_t i = 0; i < module->images.count; i++)
        check->arch_texts[i] = image_arch_text(check->judge->arena, &module->images.items[i]);
    for (size_t i = 0; i < check->choices.count; i++)
        if (choice_has_image(&check->choices.items[i]))
            check->is_chosen[check->choices.items[i].image] = true;
    check->is_lto = module->relocatable && module_has(module, IMAGE_LTO);
    check->may_jit = module->may_hide_ptx || module_has(module, IMAGE_PTX);
}

bool judge_module(Judge *judge, ModuleToJudge *item) {
    const Module *module = &item->module;
    judge->memo.places.arena = judge->arena;
    ModuleCheck check = {judge, item, module, stale_use_of(judge, item->policy), .scratch = arena_new()};
    check.choices = selection_choose(check.scratch, judge, item->policy, &item->module);
    prepare(&check);
    check.other_gpus = portability_other_gpus(check.scratch, judge, item, check.choices);
    stale_note_source(check.use, module->source_path);
    report_unreadable(&check);
    const Rows rows = gather_rows(check.scratch, module);
    const size_t first_kernel = judge->results->kernels.count;
    for (size_t i = 0; rows.count && i < check.choices.count; i++)
        if (check.choices.items[i].kind != CHOICE_NONE)
            judge_note_code(judge, check.choices.items[i].gpu.name);
    bool ok = true;
    for (size_t i = 0; ok && i < rows.count; i++)
        ok = judge_row(&check, rows.items[i]);
    ok = ok && unknown_kernel_check(judge, item, &check.choices, check.use->input_used);
    const Launches without_kernel = launch_index_find(&item->launches, NULL);
    if (first_kernel < judge->results->kernels.count)
        PUSH_ALL(judge->arena, &judge->results->kernels.items[first_kernel].other_launches, without_kernel);
    arena_free(check.scratch);
    return ok;
}

// Each module has said so, and once for each target is enough.
static void drop_repeats_of_unknown_arch(Judge *judge) {
    Results *results = judge->results;
    Map seen = {.arena = judge->arena};
    size_t kept = 0;
    for (size_t i = 0; i < results->findings.count; i++) {
        const Finding finding = results->findings.items[i];
        if (!finding.details || finding.details->kind != FOUND_UNKNOWN_ARCH || map_add(&seen, finding.target))
            results->findings.items[kept++] = finding;
    }
    results->findings.count = kept;
}

void judge_finish(Judge *judge) {
    drop_repeats_of_unknown_arch(judge);
    for (size_t i = 0; i < judge->uses.count; i++) {
        const ManifestUse *use = judge->uses.items[i];
        if (!use->policy->manifest->paths.count)
            coverage_sum_up(judge, use->policy);
        stale_report(judge, use);
    }
}
