#include "check/policy.h"

#include <strings.h>

#include "util/text.h"

const char *const infer_names[INFER_COUNT] = {"auto", "always", "never"};
static const char *const coverage_names[COVERAGE_COUNT] = {"at-risk", "all", "complete", "none"};

// Leaves *choice alone if the word is absent.
static bool choose(Arena *arena, const char *key, Word word, const char *const *names, size_t count,
                   size_t *choice, Error *error) {
    if (!word.text)
        return true;
    // Tools that rewrite YAML turn `off` into `false`.
    const char *text = strcasecmp(word.text, "false") == 0 ? "off" : word.text;
    Text valid = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        text_add_item(&valid, i + 1 < count ? ", " : " or ", names[i]);
        if (strcasecmp(text, names[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    return FAIL_AT(error, word.place, "'%s' takes %s, and has '%.80s'", key, text_string(&valid), word.text);
}

static void add_target(Arena *arena, Gpus *targets, Gpu gpu) {
    const char *plain_name = gpu.name;
    for (size_t i = 0; i < targets->count; i++) {
        const Gpu *other = &targets->items[i];
        if (!string_equals(other->name, gpu.name))
            continue;
        if (other->sms == gpu.sms && other->memory_bytes == gpu.memory_bytes)
            return;
        gpu.name = string_printf(arena, "%s #%zu", plain_name, targets->count + 1);
    }
    PUSH(arena, targets, gpu);
}

static bool add_named(Arena *arena, Policy *policy, const TargetSpec *spec, const char *name, Error *error) {
    enum { MAX_TARGETS = 512 };
    Gpu gpu;
    if (strcasecmp(name, "built") == 0)
        return policy->targets_built = true;
    if (policy->targets.count == MAX_TARGETS)
        return FAIL(error, "more than the limit of %d targets", MAX_TARGETS);
    if (!gpu_parse(arena, name, &gpu, error))
        return false;
    gpu.sms = spec->sms ? spec->sms : gpu.sms;
    gpu.most_sms = spec->sms ? 0 : gpu.most_sms;
    gpu.memory_bytes = spec->memory_bytes ? spec->memory_bytes : gpu.memory_bytes;
    add_target(arena, &policy->targets, gpu);
    return true;
}

static bool set_targets(Arena *arena, Policy *policy, const TargetSpecs *specs, Error *error) {
    policy->targets = (Gpus){0};
    policy->targets_built = !specs->count;
    policy->names_targets = specs->count;
    for (size_t i = 0; i < specs->count; i++) {
        const TargetSpec *spec = &specs->items[i];
        Strings names = gpu_split_list(arena, spec->name.text);
        if (!names.count)
            PUSH(arena, &names, spec->name.text);
        for (size_t j = 0; j < names.count; j++)
            if (!add_named(arena, policy, spec, names.items[j], error))
                return FAIL_AT(error, spec->name.place, "%s", error->message);
    }
    return true;
}

static bool override_targets(Arena *arena, Policy *policy, const char *list, Error *error) {
    TargetSpec spec = {.name.text = list};
    return !list || !gpu_split_list(arena, list).count ||
           set_targets(arena, policy, &(TargetSpecs){&spec, 1, 1}, error);
}

static bool set_severities(Arena *arena, Policy *policy, Error *error) {

    for (size_t i = policy->manifest->rules.count; i--;) {
        const RuleSetting *setting = &policy->manifest->rules.items[i];
        RuleId rule;
        size_t severity = SEVERITY_COUNT;
        if (!rule_find(setting->rule.text, &rule, error))
            return FAIL_AT(error, setting->rule.place, "%s", error->message);
        if (!choose(arena, setting->rule.text, setting->level, severity_names, SEVERITY_COUNT, &severity,
                    error))
            return false;
        policy->enforcement.is_set[rule] = setting->level.text != NULL;
        policy->enforcement.severities[rule] = (Severity)severity;
    }
    return true;
}

bool policy_wants_proofs(const Policy *policy) {
    return policy->coverage == COVERAGE_COMPLETE || rule_is_on(&policy->enforcement, RULE_CEILING) ||
           rule_is_on(&policy->enforcement, RULE_FLOOR);
}

Policy *policy_new(Arena *arena, Manifest *manifest, Overrides overrides, Error *error) {
    Policy *policy = NEW(arena, Policy, 1);
    policy->manifest = manifest = manifest ? manifest : manifest_empty(arena);
    size_t mode = MODE_ENFORCE;
    size_t infer = INFER_AUTO;
    size_t coverage = COVERAGE_AT_RISK;
    if (!choose(arena, "mode", manifest->mode, mode_names, MODE_COUNT, &mode, error) ||
        !choose(arena, "mode", (Word){.text = overrides.mode}, mode_names, MODE_COUNT, &mode, error) ||
        !choose(arena, "infer", manifest->infer, infer_names, INFER_COUNT, &infer, error) ||
        !choose(arena, "infer", (Word){.text = overrides.infer}, infer_names, INFER_COUNT, &infer, error) ||
        !choose(arena, "coverage", manifest->coverage, coverage_names, COVERAGE_COUNT, &coverage, error) ||
        !set_targets(arena, policy, &manifest->targets, error) ||
        !override_targets(arena, policy, overrides.targets, error) || !set_severities(arena, policy, error))
        return NULL;
    policy->enforcement.mode = (Mode)mode;
    policy->infer = (Infer)infer;
    policy->coverage = (Coverage)coverage;

    policy->entry_index.by_word.arena = policy->ignore_index.by_word.arena = arena;
    for (size_t i = 0; i < manifest->entries.count; i++)
        pattern_index_add(&policy->entry_index, &manifest->entries.items[i].name);
    for (size_t i = 0; i < manifest->ignore.count; i++)
        pattern_index_add(&policy->ignore_index, &manifest->ignore.items[i]);
    return policy;
}
