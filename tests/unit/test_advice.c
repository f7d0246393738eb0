// Over random launches: every failure gets a fix, every fix fits, and one step beyond it does not.
#include "support.h"

#include <inttypes.h>

#include "gpu/advice.h"

enum { TRIALS_PER_ARCH = 20000 };

static int64_t random_up_to(int64_t most) {
    return random_between(0, most >> random_between(0, 4));
}

static Dim3 random_dims(int64_t most_x, int64_t most_others) {
    Dim3 dims = {{1 + random_up_to(most_x), 1, 1}};
    for (size_t i = 1; i < AXES; i++)
        dims.axis[i] += random_one_in(4) ? random_up_to(most_others) : 0;
    return dims;
}

// As a manifest or the source may give them: with a zero, an unknown or a huge axis now and then.
static Dim3 random_launch_dims(int64_t most_x, int64_t most_others) {
    static const int64_t odd[] = {0, UNKNOWN, 65, 65536, INT32_MAX, (int64_t)INT32_MAX + 1, INT64_MAX};
    Dim3 dims = random_dims(most_x, most_others);
    while (random_one_in(8))
        dims.axis[random_between(0, AXES - 1)] = odd[random_between(0, COUNT_OF(odd) - 1)];
    return random_one_in(20) ? DIM3_UNKNOWN : dims;
}

static Needs random_needs(const Arch *arch) {
    Needs needs = random_one_in(10) ? needs_unknown() : (Needs){.barriers = random_up_to(16)};
    needs.registers = 1 + random_up_to(arch->max_regs_thread - 1);
    needs.static_smem = random_one_in(2) ? 0 : random_up_to(arch->smem_block_optin);
    needs.stack = random_one_in(4) ? random_up_to(600000) : 0;
    needs.parameter_bytes = random_up_to(arch->max_param_bytes * 5 / 4);
    needs.calls_across_files = random_one_in(8);
    if (random_one_in(4))
        needs.launch_bounds = 1 + random_up_to(2047);
    if (!arch->max_cluster_portable)
        return needs;
    if (random_one_in(8)) {
        needs.cluster_dims = random_dims(20, 3);
    } else if (random_one_in(8)) {
        needs.max_cluster = random_between(1, 20);
    } else if (random_one_in(8)) {
        needs.cluster_required = true;
    } else if (random_one_in(8)) {
        // ptxas keeps the registers within a required block, and refuses launch bounds beside it.
        needs.required_block = random_dims(63, 3);
        needs.registers =
            figure_min(needs.registers, registers_for_threads(arch, dim3_volume(needs.required_block)));
        needs.launch_bounds = 0;
        needs.cluster_dims = random_dims(3, 1);
        needs.grid_counts_clusters = true;
    }
    return needs;
}

static Attempt random_attempt(const Arch *arch, Gpu *gpu) {
    *gpu = (Gpu){.name = "random", .number = arch->number, .arch = arch};
    gpu->sms = random_one_in(4) ? 0 : random_between(1, 160);
    gpu->most_sms = gpu->sms && random_one_in(4) ? gpu->sms * 2 : 0;
    gpu->memory_bytes = random_one_in(4) ? 0 : random_between(1, 96) << 30;
    Attempt attempt = {gpu, random_needs(arch), launch_config_default()};
    LaunchConfig *config = &attempt.config;
    config->block = random_launch_dims(1200, 40);
    config->grid = random_launch_dims(3000, 100);
    config->cluster = random_one_in(4) ? random_launch_dims(20, 3) : DIM3_NONE;
    config->dynamic_smem = random_one_in(2) ? random_between(UNKNOWN, 0) : random_up_to(300000);
    config->opt_in = random_one_in(2);
    config->opt_in_bytes = config->opt_in && random_one_in(3) ? random_up_to(300000) : UNKNOWN;
    config->non_portable_cluster = random_one_in(3);
    config->cooperative = random_one_in(3);
    // These fail whatever the launch. If it were past the same limit too, no one change could be a fix.
    if (random_one_in(20) && config->dynamic_smem <= arch->smem_block_default)
        attempt.needs.static_smem += arch->smem_block_optin;
    if (random_one_in(20) && !limits_check(&attempt, LIMIT_THREADS).cause)
        attempt.needs.registers += arch->max_regs_thread;
    return attempt;
}

static const char *describe(const Attempt *attempt, Fix fix) {
    const Needs *needs = &attempt->needs;
    const LaunchConfig *config = &attempt->config;
    return string_printf(
        arena,
        "sm_%u, %" PRId64 " SMs, %" PRId64 " registers, %" PRId64 " + %" PRId64 " bytes, opt-in %d, block %s "
        "(%s), grid %s, cluster %s (%s); fix %d to %" PRId64 " or %s",
        attempt->gpu->number, attempt->gpu->sms, needs->registers, needs->static_smem, config->dynamic_smem,
        config->opt_in, dim3_text(arena, config->block), dim3_text(arena, needs->required_block),
        dim3_text(arena, config->grid), dim3_text(arena, config->cluster),
        dim3_text(arena, needs->cluster_dims), fix.kind, fix.value, dim3_text(arena, fix.dims));
}

static Cause cause_after(const Attempt *attempt, Fix fix, LimitKind limit_kind) {
    const Attempt fixed = fix_apply(attempt, fix);
    return limits_check(&fixed, limit_kind).cause;
}

static void check_fix(const Attempt *attempt, LimitKind limit_kind, Fix fix) {
    EXPECT(cause_after(attempt, fix, limit_kind) == CAUSE_NONE, "does not fit: %s", describe(attempt, fix));
    if (fix.kind >= FIX_BLOCK_SHAPE)
        return;
    Fix beyond = fix;
    beyond.value += fix.kind < FIX_LAUNCH_BOUNDS ? 1 : -1;
    // Below 1 the figure would mean that there is none.
    EXPECT(beyond.value < 1 || cause_after(attempt, beyond, limit_kind) != CAUSE_NONE, "is not the edge: %s",
           describe(attempt, fix));
}

TEST(every_failure_gets_fixes_that_just_fit) {
    size_t causes[CAUSE_COUNT] = {0};
    size_t kinds[FIX_SKIP_EMPTY + 1] = {0};
    for (size_t round = 0; arch_at(round / TRIALS_PER_ARCH); round++) {
        Gpu gpu;
        const Attempt attempt = random_attempt(arch_at(round / TRIALS_PER_ARCH), &gpu);
        for (LimitKind limit_kind = 0; limit_kind < LIMIT_KIND_COUNT; limit_kind++) {
            const Cause cause = limits_check(&attempt, limit_kind).cause;
            const Fixes fixes = advice_for(&attempt, limit_kind);
            EXPECT(cause == CAUSE_NONE ? !fixes.count : fixes.count || !cause_is_failure(cause),
                   "cause %d has %zu fixes: %s", cause, fixes.count, describe(&attempt, (Fix){0}));
            causes[cause]++;
            for (size_t i = 0; i < fixes.count; i++) {
                check_fix(&attempt, limit_kind, fixes.items[i]);
                kinds[fixes.items[i].kind]++;
            }
        }
    }
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        EXPECT(causes[i], "no launch had cause %zu", i);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        EXPECT(kinds[i], "no launch got fix %zu", i);
}

static bool gains_a_block(const Attempt *attempt, Fix step) {
    const Attempt changed = fix_apply(attempt, step);
    return attempt_occupancy(&changed).blocks_per_sm > attempt_occupancy(attempt).blocks_per_sm;
}

// If the deepest cut of a kind gains a block, one of that kind must be offered.
static void check_offered(const Attempt *attempt, const Fixes *steps, Fix deepest) {
    bool is_offered = false;
    for (size_t i = 0; i < steps->count; i++)
        is_offered |= steps->items[i].kind == deepest.kind;
    EXPECT(is_offered || !gains_a_block(attempt, deepest), "not offered: %s", describe(attempt, deepest));
}

TEST(every_step_just_gains_a_block) {
    size_t count = 0;
    for (size_t round = 0; arch_at(round / TRIALS_PER_ARCH); round++) {
        Gpu gpu;
        const Attempt attempt = random_attempt(arch_at(round / TRIALS_PER_ARCH), &gpu);
        const Fixes steps = advice_for_occupancy(&attempt);
        for (size_t i = 0; i < steps.count; i++, count++) {
            Fix step = steps.items[i];
            EXPECT(gains_a_block(&attempt, step), "gains nothing: %s", describe(&attempt, step));
            step.value++;
            EXPECT(!gains_a_block(&attempt, step), "would gain too: %s", describe(&attempt, step));
        }
        check_offered(&attempt, &steps, (Fix){.kind = FIX_REGISTERS, .value = 16});
        check_offered(&attempt, &steps, (Fix){.kind = FIX_DYNAMIC_SMEM});
        check_offered(&attempt, &steps, (Fix){.kind = FIX_STATIC_SMEM});
        if (!dim3_is_set(attempt.needs.required_block))
            check_offered(&attempt, &steps, (Fix){.kind = FIX_THREADS, .value = WARP_THREADS});
    }
    assert_true(count > TRIALS_PER_ARCH);
}

TEST(too_many_registers_can_be_fixed_two_ways) {
    const Gpu gpu = gpu_of_arch(arena, 86);
    Attempt attempt = {&gpu, {.registers = 72}, launch_config_default()};
    attempt.config.block = (Dim3){{32, 32, 1}};
    const Fixes fixes = advice_for(&attempt, LIMIT_THREADS);
    assert_int_equal(fixes.count, 2);
    assert_true(fixes.items[0].kind == FIX_THREADS && fixes.items[0].value == 896);
    assert_true(fixes.items[1].kind == FIX_REGISTERS && fixes.items[1].value == 64);
}

TEST(a_grid_is_not_rounded_past_its_limit) {
    const Gpu gpu = gpu_of_arch(arena, 90);
    Attempt attempt = {&gpu, {.registers = 8}, launch_config_default()};
    attempt.config.grid = (Dim3){{3, 65535, 1}};
    attempt.config.cluster = (Dim3){{2, 2, 1}};
    assert_string_equal(dim3_text(arena, advice_for(&attempt, LIMIT_CLUSTER).items[0].dims), "4x65534");
}

TEST(the_stack_limit_is_the_measured_one) {
    const Gpu gpu = {"H200", 90, arch_find(90), 132, (int64_t)141 << 30, 0};
    Attempt attempt = {&gpu, {.registers = 8, .stack = 523256}, launch_config_default()};
    assert_int_equal(limits_check(&attempt, LIMIT_STACK).cause, CAUSE_NONE);
    attempt.needs.stack = 523264;
    assert_int_equal(limits_check(&attempt, LIMIT_STACK).cause, CAUSE_THREAD_STACK);
}

TEST(any_cluster_holds_a_cooperative_launch_to_8_blocks_an_sm) {
    const Gpu gpu = {"H200", 90, arch_find(90), 132, 0, 0};
    Attempt attempt = {&gpu, {.registers = 8}, launch_config_default()};
    attempt.config.cooperative = true;
    attempt.config.block = (Dim3){{32, 1, 1}};
    attempt.config.grid = (Dim3){{8 * gpu.sms + 1, 1, 1}};
    assert_int_equal(limits_check(&attempt, LIMIT_COOPERATIVE).cause, CAUSE_NONE);
    attempt.config.cluster = (Dim3){{1, 1, 1}};
    assert_int_equal(limits_check(&attempt, LIMIT_COOPERATIVE).cause, CAUSE_COOPERATIVE_GRID);
    attempt.config.grid.axis[0]--;
    assert_int_equal(limits_check(&attempt, LIMIT_COOPERATIVE).cause, CAUSE_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_failure_gets_fixes_that_just_fit),
        CASE(every_step_just_gains_a_block),
        CASE(too_many_registers_can_be_fixed_two_ways),
        CASE(a_grid_is_not_rounded_past_its_limit),
        CASE(the_stack_limit_is_the_measured_one),
        CASE(any_cluster_holds_a_cooperative_launch_to_8_blocks_an_sm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
