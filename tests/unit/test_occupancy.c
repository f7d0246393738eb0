// Blocks per SM, against the toolkit's own calculator. Its header is an oracle here, and nowhere else.
#include "support.h"

#include <cuda_occupancy.h>

#include "gpu/occupancy.h"

enum { TRIALS_PER_ARCH = 40000, NEWER_THAN_HEADERS = 107, OLDEST_IN_HEADER = 30 };

// UNKNOWN if the header does not know the architecture.
static int64_t oracle_blocks(const Arch *arch, const Needs *needs, int64_t threads, int64_t dynamic_smem) {
    const cudaOccDeviceProp device = {
        .computeMajor = (int)arch->number / 10,
        .computeMinor = (int)arch->number % 10,
        .maxThreadsPerBlock = (int)arch->max_threads_block,
        .maxThreadsPerMultiprocessor = (int)arch->max_warps_sm * WARP_THREADS,
        .regsPerBlock = (int)arch->regs_block,
        .regsPerMultiprocessor = (int)arch->regs_sm,
        .warpSize = WARP_THREADS,
        .sharedMemPerBlock = (size_t)arch->smem_block_default,
        .sharedMemPerMultiprocessor = (size_t)arch->smem_sm,
        .numSms = 1,
        .sharedMemPerBlockOptin = (size_t)arch->smem_block_optin,
        .reservedSharedMemPerBlock = (size_t)arch->smem_reserved_block,
    };
    const cudaOccFuncAttributes kernel = {
        .maxThreadsPerBlock = (int)arch->max_threads_block,
        .numRegs = (int)needs->registers,
        .sharedSizeBytes = (size_t)needs->static_smem,
        .shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN,
        .maxDynamicSharedSizeBytes = (size_t)dynamic_smem,
        .numBlockBarriers = (int)needs->barriers,
    };
    const cudaOccDeviceState settings = {CACHE_PREFER_NONE, SHAREDMEM_CARVEOUT_DEFAULT};
    cudaOccResult result;
    const cudaOccError status = cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &settings,
                                                                        (int)threads, (size_t)dynamic_smem);
    if (status == CUDA_OCC_ERROR_UNKNOWN_DEVICE)
        return UNKNOWN;
    EXPECT(status == CUDA_OCC_SUCCESS, "the header refuses sm_%u", arch->number);
    return result.activeBlocksPerMultiprocessor;
}

// Small figures are drawn as often as large ones, so that each limit is sometimes the tightest.
static int64_t random_up_to(int64_t most) {
    return random_between(0, most >> random_between(0, 5));
}

static void compare_one(const Arch *arch, size_t *times_tightest) {
    const Needs needs = {.registers = 1 + random_up_to(arch->max_regs_thread - 1),
                         .static_smem = random_one_in(2) ? 0 : random_up_to(arch->smem_block_default),
                         .barriers = random_up_to(16)};
    const int64_t threads = 1 + random_up_to(arch->max_threads_block + 32);
    const int64_t at_limit = arch->smem_block_optin - needs.static_smem + random_between(0, 1);
    const int64_t usual = random_one_in(2) ? 0 : random_up_to(arch->smem_block_optin);
    const int64_t dynamic_smem = random_one_in(50) ? at_limit : usual;
    const Occupancy ours = occupancy_of(arch, &needs, threads, dynamic_smem);
    const int64_t theirs = oracle_blocks(arch, &needs, threads, dynamic_smem);
    EXPECT(ours.blocks_per_sm == theirs,
           "sm_%u, %d threads, %d registers, %d + %d bytes, %d barriers: %d blocks, and the header says %d",
           arch->number, (int)threads, (int)needs.registers, (int)needs.static_smem, (int)dynamic_smem,
           (int)needs.barriers, (int)ours.blocks_per_sm, (int)theirs);
    for (size_t i = 0; i < LIMITER_COUNT; i++)
        times_tightest[i] += ours.blocks_by[i] == theirs;
}

TEST(blocks_per_sm_agree_with_the_toolkit) {
    size_t times_tightest[LIMITER_COUNT] = {0};
    const Arch *arch;
    for (size_t i = 0; (arch = arch_at(i)); i++) {
        if (oracle_blocks(arch, &(Needs){.registers = 32}, 32, 0) == UNKNOWN) {
            EXPECT(arch->number < OLDEST_IN_HEADER || arch->number == NEWER_THAN_HEADERS ||
                       arch->number / 10 > __CUDA_OCC_MAJOR__,
                   "the header should know sm_%u", arch->number);
            continue;
        }
        for (size_t round = 0; round < TRIALS_PER_ARCH; round++)
            compare_one(arch, times_tightest);
    }
    for (size_t i = 0; i < LIMITER_COUNT; i++)
        assert_true(times_tightest[i] > 1000);
}

TEST(sm_13_agrees_with_the_occupancy_spreadsheet) {
    const Arch *arch = arch_find(13);
    const Occupancy occupancy = occupancy_of(arch, &(Needs){.registers = 38, .static_smem = 72}, 256, 0);
    assert_int_equal(block_registers(arch, 38, 256), 9728);
    assert_int_equal(block_smem(arch, 72), 512);
    assert_int_equal(occupancy.blocks_by[BY_WARPS], 4);
    assert_int_equal(occupancy.blocks_by[BY_REGISTERS], 1);
    assert_int_equal(occupancy.blocks_by[BY_SHARED_MEMORY], 32);
    assert_true(occupancy.fraction == 0.25);
    assert_int_equal(threads_for_registers(arch, 42), 384);
    assert_int_equal(threads_for_registers(arch_find(10), 42), 192);
}

TEST(sm_20_allocates_some_register_counts_coarsely) {
    const Arch *arch = arch_find(20);
    for (int64_t registers = 1; registers <= 63; registers++) {
        const bool is_coarse = word_in(number_grouped(arena, registers), "21 22 29 30 37 38 45 46");
        assert_int_equal(block_registers(arch, registers, 64),
                         2 * figure_round_up(registers * 32, is_coarse ? 128 : 64));
    }
    assert_int_equal(occupancy_of(arch, &(Needs){.registers = 17, .static_smem = 6688}, 418, 0).blocks_per_sm,
                     3);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(blocks_per_sm_agree_with_the_toolkit),
                                       CASE(sm_13_agrees_with_the_occupancy_spreadsheet),
                                       CASE(sm_20_allocates_some_register_counts_coarsely)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
