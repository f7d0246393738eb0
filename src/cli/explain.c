#include "cli/commands.h"

#include "check/module_check.h"
#include "cli/settings.h"
#include "cli/terminal.h"
#include "inputs/inputs.h"
#include "report/explain.h"
#include "report/wording.h"
#include "util/text.h"

// The options that each give one figure of the kernel, the GPU or the launch.
typedef enum {
    REGISTERS,
    STATIC_SMEM,
    STACK,
    PARAMETERS,
    LAUNCH_BOUNDS,
    BARRIERS,
    DYNAMIC_SMEM,
    SMS,
    MEMORY,
    BLOCK,
    GRID,
    CLUSTER,
    OPTION_COUNT
} FigureOption;

static const char *const option_names[OPTION_COUNT] = {
    "registers",    "static-smem", "stack",  "parameters", "launch-bounds", "barriers",
    "dynamic-smem", "sms",         "memory", "block",      "grid",          "cluster"};

typedef struct {
    Arena *arena;
    Error error;
    const char *texts[OPTION_COUNT];
    Dim3 figures[OPTION_COUNT];
    const char *log;
    const char *format;
    LaunchConfig config;
    Policy *policy;
    Answers answers;
} Question;

static bool read_figure(Question *question, FigureOption option) {
    Environment none = {0};
    const Captures captures = {0};
    const char *flag = string_printf(question->arena, "--%s", option_names[option]);
    Error *error = &question->error;
    Dim3 *value = &question->figures[option];
    Scope scope;
    scope_start(&scope, &none, &captures, UNKNOWN, error);
    const Expr *expr = expression_parse(question->arena, question->texts[option], (Place){0}, NULL, error);
    const bool has_axes = option == BLOCK || option == GRID || option == CLUSTER;
    const bool ok = expr && (has_axes ? evaluate_dims(&scope, expr, flag, value)
                                      : evaluate_number(&scope, expr, flag, &value->axis[0]));
    if (ok && dim3_is_known(*value))
        return true;
    return FAIL(error, "%s takes %s, and has '%.80s'%s%s", flag, has_axes ? "X[,Y[,Z]]" : "a number",
                question->texts[option], ok || scope.met_unknown_name ? "" : ": ",
                ok || scope.met_unknown_name ? "" : error->message);
}

static int64_t given_or(const Question *question, FigureOption option, int64_t otherwise) {
    return question->texts[option] ? question->figures[option].axis[0] : otherwise;
}

static bool read_question(Question *question, Strings words, Strings *operands) {
    const char *flags[3] = {0};
    CommandOption options[OPTION_COUNT + 6] = {{"log", &question->log, false},
                                               {"format", &question->format, false},
                                               {"opt-in", &flags[0], true},
                                               {"cooperative", &flags[1], true},
                                               {"non-portable-cluster", &flags[2], true}};
    Settings settings;
    for (FigureOption i = 0; i < OPTION_COUNT; i++)
        options[5 + i] = (CommandOption){option_names[i], &question->texts[i], false};
    if (!settings_for_command(question->arena, words, options, &settings, operands, &question->error))
        return false;
    for (FigureOption i = 0; i < OPTION_COUNT; i++)
        if (question->texts[i] && !read_figure(question, i))
            return false;
    question->config =
        (LaunchConfig){.block = question->texts[BLOCK] ? question->figures[BLOCK] : DIM3_UNKNOWN,
                       .grid = question->texts[GRID] ? question->figures[GRID] : DIM3_UNKNOWN,
                       .cluster = question->figures[CLUSTER],
                       .dynamic_smem = given_or(question, DYNAMIC_SMEM, 0),
                       .opt_in_bytes = UNKNOWN,
                       .opt_in = flags[0] != NULL,
                       .cooperative = flags[1] != NULL,
                       .non_portable_cluster = flags[2] != NULL};
    question->policy = policy_new(question->arena, NULL, (Overrides){.targets = settings.values[SET_TARGETS]},
                                  &question->error);
    return question->policy != NULL;
}

static Kernel with_given_figures(const Question *question, Kernel kernel) {
    Needs *needs = &kernel.needs;
    needs->registers = given_or(question, REGISTERS, needs->registers);
    needs->static_smem = given_or(question, STATIC_SMEM, needs->static_smem);
    needs->stack = given_or(question, STACK, needs->stack);
    needs->parameter_bytes = given_or(question, PARAMETERS, needs->parameter_bytes);
    needs->launch_bounds = given_or(question, LAUNCH_BOUNDS, needs->launch_bounds);
    needs->barriers = given_or(question, BARRIERS, needs->barriers);
    return kernel;
}

// The figures are applied to the target as they stand, whatever they were compiled for.
static void answer(Question *question, const Module *source, const Image *image, Gpu gpu) {
    Arena *arena = question->arena;
    Kernel kernel = with_given_figures(question, image->kernels.items[0]);
    Image only = {.arch = image->arch, .basis = image->basis, .kernels = {&kernel, 1, 1}};
    if (only.arch.number && arch_runs_cubin(gpu.number, only.arch) != RUNS_YES) {
        if (!kernel.caveat)
            kernel.caveat = string_printf(arena, "these figures are for %s, and a build for %s may differ",
                                          arch_id_text(arena, "sm", only.arch), gpu.name);
        only.arch = (ArchId){0};
    }
    only.arch.number = only.arch.number ? only.arch.number : gpu.number;
    gpu.sms = given_or(question, SMS, gpu.sms);
    gpu.most_sms = question->texts[SMS] ? 0 : gpu.most_sms;
    gpu.memory_bytes = given_or(question, MEMORY, gpu.memory_bytes);

    Policy policy = *question->policy;
    policy.targets = (Gpus){&gpu, 1, 1};
    policy.targets_built = false;
    Results results = {0};
    ModuleToJudge item = {
        {.input = source->input, .index = source->index, .images = {&only, 1, 1}}, &policy, {.arena = arena}};
    launch_index_add(&item.launches,
                     (Launch){ORIGIN_ARGUMENTS, .symbol = kernel.symbol, .config = question->config});
    judge_module(&(Judge){.arena = arena, .results = &results, .error = &question->error}, &item);
    wording_apply(arena, &results);
    for (size_t i = 0; i < results.findings.count; i++)
        results.findings.items[i].place = (Place){0};
    if (image->basis == BASIS_ARGUMENTS && !question->texts[REGISTERS])
        results.kernels.items[0].needs.registers = UNKNOWN;
    PUSH(arena, &question->answers,
         (Answer){results, gpu, image->basis != BASIS_ARGUMENTS || question->texts[STATIC_SMEM]});
}

// The formats of `check` have no first line in which to say that an answer lacks the registers.
static Results results_of(Arena *arena, Answers answers, bool has_headlines) {
    Results all = {0};
    for (const Answer *own = answers.items; own && own < answers.items + answers.count; own++) {
        if (!has_headlines && own->results.kernels.count &&
            explain_needs_registers(&own->results.kernels.items[0], &own->gpu)) {
            LaunchResult *launch = &own->results.kernels.items[0].launches.items[0];
            launch->verdict = VERDICT_UNCHECKED;
            launch->outcome = OUTCOME_UNCHECKED;
            launch->unproved |= 1U << GROUP_BLOCK;
        }
        results_add(arena, &all, &own->results);
    }
    return all;
}

static const Image *image_for(const Module *module, uint32_t gpu) {
    const Image *best = &module->images.items[0];
    for (size_t i = 1; i < module->images.count; i++) {
        const Image *image = &module->images.items[i];
        if (image->arch.number <= gpu && (best->arch.number > gpu || image->arch.number > best->arch.number))
            best = image;
    }
    return best;
}

static bool gather(Question *question, Modules *modules) {
    Arena *arena = question->arena;
    const Gpus *targets = &question->policy->targets;
    if (question->log) {
        const Module blank = {.input = string_equals(question->log, "-") ? "<stdin>" : question->log};
        const Log *log = inputs_read_log(
            arena, question->log, targets->count == 1 ? targets->items[0].number : 0, &question->error);
        if (log)
            log_modules(log, &blank, modules);
        return log && (modules->count || FAIL_IN(&question->error, blank.input,
                                                 "no kernel found: expected ptxas's 'Used N registers' "
                                                 "lines, which nvcc -Xptxas -v prints"));
    }
    Image image = {.basis = BASIS_ARGUMENTS};
    PUSH(arena, &image.kernels,
         (Kernel){
             .symbol = "kernel", .name = "kernel", .needs = {.spill_bytes = UNKNOWN, .barriers = UNKNOWN}});
    PUSH(arena, modules, (Module){.input = "<arguments>"});
    PUSH(arena, &LAST(modules)->images, image);
    return true;
}

static bool answer_all(Question *question) {
    const Gpus *targets = &question->policy->targets;
    Modules modules = {0};
    if (!gather(question, &modules))
        return false;
    for (size_t i = 0; !targets->count && i < modules.count; i++)
        if (!modules.items[i].images.items[0].arch.number)
            return FAIL(&question->error,
                        "%s: give --targets, such as --targets sm_86 or --targets 'RTX 4090'",
                        question->log ? "the log does not say which architecture it is for"
                                      : "explain needs a GPU, or the name of a rule");
    for (size_t i = 0; i < modules.count; i++) {
        const Module *module = &modules.items[i];
        for (size_t j = 0; j < targets->count; j++)
            answer(question, module, image_for(module, targets->items[j].number), targets->items[j]);
        for (size_t j = 0; !targets->count && j < module->images.count; j++)
            answer(question, module, &module->images.items[j],
                   gpu_of_arch(question->arena, module->images.items[j].arch.number));
    }
    return true;
}

static bool describe_rules(Question *question, Strings names) {
    const Report report = terminal_report(question->arena, NULL);
    for (size_t i = 0; i < names.count; i++) {
        RuleId rule;
        if (string_equals(names.items[i], "rules"))
            (string_equals(question->format, "markdown") ? explain_rules_markdown : explain_rules)(&report);
        else if (rule_find(names.items[i], &rule, &question->error))
            explain_rule(&report, rule);
        else
            return false;
    }
    return true;
}

int command_explain(Arena *arena, Strings words) {
    Question question = {.arena = arena, .format = "text"};
    Strings operands;
    const Format *format = read_question(&question, words, &operands)
                               ? format_find(arena, question.format, &question.error)
                               : NULL;
    if (!format || !(operands.count ? describe_rules(&question, operands) : answer_all(&question)))
        return terminal_trouble(arena, &question.error);
    const bool has_headlines = format->write == report_text || format->write == report_html;
    const Results all = results_of(arena, question.answers, has_headlines);
    const Report report = terminal_report(arena, &all);
    if (!operands.count && has_headlines)
        (format->write == report_html ? explain_page : explain_text)(&report, question.answers);
    else if (!operands.count)
        format->write(&report);
    return terminal_finish(arena, results_fail(&all) ? STATUS_FINDINGS : STATUS_OK);
}
