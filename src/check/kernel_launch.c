#include "check/kernel_check.h"

#include <inttypes.h>

#include "report/wording.h"
#include "util/text.h"

static const char *launch_title(const KernelCheck *check, const LaunchResult *launch) {
    const char *label =
        launch->label ? string_printf(check->scratch, " (%s)", finding_quote(check->scratch, launch->label))
                      : "";
    return string_printf(check->scratch, "'%s'%s", check->name, label);
}

static void add_fixes(const KernelCheck *check, const LaunchResult *launch, const Attempt *attempt,
                      Aspect aspect, Finding *finding) {
    const Fixes fixes = advice_for(attempt, aspect);
    for (size_t i = 0; i < fixes.count; i++) {
        const FixKind kind = fixes.items[i].kind;
        const char *key = kind == FIX_OPT_IN         ? "opt_in"
                          : kind == FIX_NON_PORTABLE ? "non_portable_cluster"
                                                     : NULL;
        const char *declare = key && launch->origin == ORIGIN_MANIFEST
                                  ? string_printf(check->scratch, ", and add '%s: true' here", key)
                                  : "";
        finding_add_fix(check->judge->arena, finding, "%s%s",
                        wording_of_fix(check->scratch, attempt, fixes.items[i]), declare);
    }
}

static void report_problem(const KernelCheck *check, const LaunchResult *launch, const Attempt *attempt,
                           Aspect aspect, Problem problem) {
    const CauseWords *words = &cause_words[problem.cause];
    const bool fails = cause_is_failure(problem.cause);
    const bool is_inferred = launch->origin == ORIGIN_SOURCE;
    const bool is_unchecked = words->rule == RULE_UNCHECKED;
    Text notes = {.arena = check->scratch};
    if (words->cuda_error && !is_unchecked)
        text_printf(&notes, "\nnote: the launch %s return \"%s\" (%s)", fails ? "would" : "could",
                    words->cuda_text, words->cuda_error);
    if (is_inferred)
        text_add(&notes, "\nnote: this launch was read from the source; an entry in nvcc-guard.yaml confirms "
                         "or dismisses it");
    Finding *finding =
        finding_add(check->judge, check->policy, words->rule,
                    (fails && !is_inferred) || is_unchecked ? WEIGHT_USUAL : WEIGHT_WARNING,
                    (Topic){check->kernel, launch->label, launch->place}, "%s %s on %s: %s\n%s%s%s",
                    launch_title(check, launch),
                    fails          ? "cannot launch"
                    : is_unchecked ? "is unchecked"
                                   : "may not launch",
                    check->title, words->reason, wording_of_problem(check->scratch, attempt, problem),
                    text_string(&notes), kernel_check_basis_note(check));
    if (problem.cause == DOUBT_SMS_UNKNOWN || problem.cause == DOUBT_MEMORY_UNKNOWN)
        finding_add_fix(check->judge->arena, finding, "name a GPU as the target, or %s",
                        launch->origin == ORIGIN_ARGUMENTS
                            ? "give --sms"
                            : "give its figures: {arch: sm_90, sms: 132, memory: 80 GiB}");
    add_fixes(check, launch, attempt, aspect, finding);
}

static void add_register_room(const KernelCheck *check, const LaunchResult *launch, int64_t comfortable,
                              Finding *finding) {
    Arch tighter = *check->choice->gpu.arch;
    tighter.regs_block = comfortable;
    const int64_t threads = threads_for_registers(&tighter, check->kernel->needs.registers);
    if (threads)
        finding_add_fix(check->judge->arena, finding, "use at most %" PRId64 " threads per block", threads);
    finding_add_fix(check->judge->arena, finding,
                    "hold its registers within the limit with __launch_bounds__(%" PRId64 ")",
                    dim3_volume(launch->config.block));
}

static void check_headroom(const KernelCheck *check, const LaunchResult *launch, const Problem *problems) {
    static const char *const resources[ASPECT_COUNT] = {[ASPECT_THREADS] = "registers",
                                                        [ASPECT_SHARED_MEMORY] = "bytes of shared memory",
                                                        [ASPECT_STACK] = "bytes of stack",
                                                        [ASPECT_PARAMETERS] = "bytes of parameters",
                                                        [ASPECT_COOPERATIVE] = "resident blocks"};
    const double headroom = check->policy->manifest->headroom.fraction;
    for (size_t i = 0; headroom > 0 && i < ASPECT_COUNT; i++) {
        const Problem *problem = &problems[i];
        const int64_t comfortable = (int64_t)((double)problem->limit * (1 - headroom));
        // ptxas keeps a kernel with launch bounds within its registers, however it changes.
        if (!resources[i] || problem->asked <= comfortable ||
            (i == ASPECT_THREADS && check->kernel->needs.launch_bounds > 0))
            continue;
        Arena *scratch = check->scratch;
        Finding *finding =
            finding_add(check->judge, check->policy, RULE_HEADROOM, WEIGHT_USUAL,
                        (Topic){check->kernel, launch->label, launch->place},
                        "%s is within %s of a limit on %s: %s\nit takes %s of the %s that it may have%s",
                        launch_title(check, launch), wording_of_fraction(scratch, headroom), check->title,
                        resources[i], number_grouped(scratch, problem->asked),
                        number_grouped(scratch, problem->limit), kernel_check_basis_note(check));
        if (i == ASPECT_THREADS)
            add_register_room(check, launch, comfortable, finding);
        else
            finding_add_fix(check->judge->arena, finding, "use at most %" PRId64 " %s", comfortable,
                            resources[i]);
    }
}

static bool is_fully_known(const KernelCheck *check, const LaunchConfig *config) {
    return dim3_is_known(config->block) && config->dynamic_smem != UNKNOWN &&
           dim3_is_known(config->cluster) && (!config->cooperative || dim3_is_known(config->grid)) &&
           check->kernel->basis != BASIS_LOWER_BOUND && check->choice->kind == CHOICE_IMAGE;
}

static void fill_figures(const Attempt *attempt, bool block_fits, LaunchResult *launch) {
    const Arch *arch = attempt->gpu->arch;
    const int64_t threads = dim3_volume(attempt_block(attempt));
    launch->max_dynamic_smem = figure_or_zero(smem_limit(arch, &attempt->needs, launch->config.opt_in) -
                                              figure_or_zero(attempt->needs.static_smem));
    if (threads != UNKNOWN)
        launch->max_registers = registers_for_threads(arch, threads);
    if (!block_fits) {
        launch->blocks_per_sm = 0;
    } else if (threads != UNKNOWN && launch->config.dynamic_smem != UNKNOWN) {
        const Occupancy occupancy = attempt_occupancy(attempt);
        launch->blocks_per_sm = occupancy.blocks_per_sm;
        launch->occupancy = occupancy.fraction;
    }
}

void kernel_check_judge_launch(const KernelCheck *check, LaunchResult *launch) {
    if (!check->has_image && check->choice->kind != CHOICE_HIDDEN && check->choice->gpu.arch &&
        !check->module->relocatable)
        launch->verdict = VERDICT_FAILS;
    if (!kernel_check_can_judge(check))
        return;
    const Attempt attempt = {&check->choice->gpu, check->kernel->needs, launch->config};
    Problem problems[ASPECT_COUNT];
    launch->verdict = is_fully_known(check, &launch->config) ? VERDICT_FITS : VERDICT_UNCHECKED;
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        const Problem problem = problems[aspect] = limits_check(&attempt, aspect);
        const bool fails = cause_is_failure(problem.cause);
        if (problem.cause && launch->verdict != VERDICT_FAILS)
            launch->verdict = fails ? VERDICT_FAILS : VERDICT_UNCHECKED;
        // A doubt waits for the device link, and is not raised about a launch that nobody asked to have
        // checked.
        if (fails ||
            (problem.cause && launch->origin != ORIGIN_SOURCE && check->kernel->basis != BASIS_LOWER_BOUND))
            report_problem(check, launch, &attempt, aspect, problem);
    }
    fill_figures(&attempt, !problems[ASPECT_THREADS].cause && !problems[ASPECT_SHARED_MEMORY].cause, launch);
    if (launch->verdict == VERDICT_FITS)
        check_headroom(check, launch, problems);
}

static const char *built_for(const KernelCheck *check) {
    Text list = {.arena = check->scratch};
    for (size_t i = 0; i < check->module->images.count; i++) {
        const Image *image = &check->module->images.items[i];
        const bool is_other_choice = check->choice->kind == CHOICE_IMAGE && i == check->choice->image;
        if (image->arch.number && !is_other_choice && !(image->estimated_for && image->payload.bytes.size))
            text_add_item(&list, ", ", image_arch_text(check->scratch, image));
    }
    return text_string(&list);
}

void kernel_check_report_no_image(const KernelCheck *check, const LaunchResult *launch) {
    const Choice *choice = check->choice;
    const Topic topic = {check->kernel, launch->label, launch->place};
    Judge *judge = check->judge;
    Finding *finding;
    // The link, or the warning about an unknown architecture, speaks for these.
    if (!choice->gpu.arch || (check->module->relocatable && judge->in_compile))
        return;
    if (choice->kind == CHOICE_HIDDEN)
        finding = finding_add(judge, check->policy, RULE_UNCHECKED, WEIGHT_USUAL, topic,
                              "'%s' is unchecked on %s: it has no cubin for it\nit was built for %s, and any "
                              "PTX that the driver might compile is not in this input",
                              check->name, check->title, built_for(check));
    else if (choice->kind == CHOICE_DISPUTED)
        finding =
            finding_add(judge, check->policy, RULE_NO_IMAGE, WEIGHT_WARNING, topic,
                        "'%s' may not launch on %s: its code is for another kind of GPU\nit was built for "
                        "%s, and reports disagree on whether desktop and Tegra GPUs load each other's code",
                        check->name, check->title, built_for(check));
    else
        finding = finding_add(
            judge, check->policy, RULE_NO_IMAGE,
            launch->origin == ORIGIN_SOURCE ? WEIGHT_WARNING
            : judge->in_compile             ? WEIGHT_LIGHT
                                            : WEIGHT_USUAL,
            topic,
            "'%s' cannot launch on %s: no code was built for it\n%s%s\nnote: the launch would return \"no "
            "kernel image is available for execution on the device\" (cudaErrorNoKernelImageForDevice)",
            check->name, check->title,
            choice->kind == CHOICE_IMAGE ? "the image that this GPU loads lacks it; the file also has "
                                         : "it was built for ",
            built_for(check));
    finding_add_fix(judge->arena, finding, "build it with -gencode arch=compute_%u,code=sm_%u",
                    choice->gpu.number, choice->gpu.number);
}
