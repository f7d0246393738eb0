// config/architectures.yaml and config/gpus.yaml, and which code each architecture runs.
#include "support.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "gpu/gpu.h"
#include "util/document.h"

static const char *cell_of(const Arch *arch, const char *column) {
    const struct {
        const char *column;
        int64_t figure;
    } cells[] = {
#define SAME(field) {#field, arch->field}
        {"block_x", arch->max_block.axis[0]},
        {"block_y", arch->max_block.axis[1]},
        {"block_z", arch->max_block.axis[2]},
        {"grid_x", arch->max_grid.axis[0]},
        {"grid_y", arch->max_grid.axis[1]},
        {"grid_z", arch->max_grid.axis[2]},
        SAME(max_threads_block),
        SAME(regs_sm),
        SAME(regs_block),
        SAME(max_regs_thread),
        SAME(reg_alloc_unit),
        SAME(warp_alloc_granularity),
        SAME(max_warps_sm),
        SAME(max_blocks_sm),
        SAME(smem_sm),
        SAME(smem_block_default),
        SAME(smem_block_optin),
        SAME(smem_reserved_block),
        SAME(smem_alloc_unit),
        SAME(max_local_thread),
        SAME(max_param_bytes),
        SAME(max_cluster_portable),
        SAME(max_cluster_nonportable),
    };
    if (string_equals(column, "cc"))
        return string_printf(arena, "%u.%u", arch->number / 10, arch->number % 10);
    if (string_equals(column, "reg_alloc_granularity"))
        return arch->regs_by_block ? "block" : "warp";
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        if (string_equals(column, cells[i].column))
            return cells[i].figure == UNKNOWN ? "-" : string_printf(arena, "%" PRId64, cells[i].figure);
    return "a column that this test does not know";
}

TEST(architectures_equal_the_published_limits) {
    const Strings rows = string_split(arena, read_text("tests/data/cases/limits.tsv"), "\n");
    const Strings columns = string_split(arena, rows.items[0], "\t");
    assert_string_equal(*LAST(&columns), "unverified");
    for (size_t i = 1; i < rows.count; i++) {
        const Strings cells = string_split(arena, rows.items[i], "\t");
        const Arch *arch = arch_at(i - 1);
        EXPECT(arch && cells.count == columns.count, "no architecture for %s", rows.items[i]);
        assert_ptr_equal(arch_find(arch->number), arch);
        for (size_t j = 0; j + 1 < columns.count; j++)
            EXPECT(string_equals(cell_of(arch, columns.items[j]), cells.items[j]), "%s of %s is %s, not %s",
                   columns.items[j], cells.items[0], cell_of(arch, columns.items[j]), cells.items[j]);
    }
    assert_null(arch_at(rows.count - 1));
}

static Gpu gpu_named(const char *name) {
    Gpu gpu;
    Error error;
    EXPECT(gpu_parse(arena, name, &gpu, &error), "%s", error.message);
    return gpu;
}

static int64_t figure_in(const Node *row, const char *key) {
    return node_get(row, key) ? strtoll(node_get(row, key)->text, NULL, 10) : 0;
}

static void expect_resolves(const char *name, const Node *row) {
    char *lower = string_copy(arena, name);
    for (char *at = lower; *at; at++)
        *at = (char)(*at == ' ' ? '-' : tolower((uint8_t)*at));
    const char *const spellings[] = {name, lower, string_printf(arena, "NVIDIA %s", name)};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const Gpu gpu = gpu_named(spellings[i]);
        assert_string_equal(gpu.name, node_get(row, "name")->text);
        assert_string_equal(cell_of(gpu.arch, "cc"), node_get(row, "arch")->text);
        assert_int_equal(gpu.sms, figure_in(row, "sms"));
        // A list takes the name as one target.
        assert_int_equal(gpu_split_list(arena, spellings[i]).count, 1);
        assert_int_equal(gpu.memory_bytes, figure_in(row, "memory_mib") << 20);
    }
}

TEST(every_name_and_alias_resolves_to_its_own_row) {
    Error error;
    const Node *rows = node_get(document_parse(arena, read_file("config/gpus.yaml"), "", &error), "gpus");
    assert_true(rows->items.count > 100);
    for (size_t i = 0; i < rows->items.count; i++) {
        const Node *row = rows->items.items[i];
        const Node *aliases = node_get(row, "aliases");
        for (size_t j = 0; j < row->keys.count; j++)
            assert_true(word_in(row->keys.items[j]->text, "name aliases arch sms most_sms memory_mib"));
        expect_resolves(node_get(row, "name")->text, row);
        for (size_t j = 0; aliases && j < aliases->items.count; j++)
            expect_resolves(aliases->items.items[j]->text, row);
    }
}

TEST(an_architecture_has_many_spellings) {
    const char *const spellings[] = {"sm_90", "SM_90", "sm90", "90", "9.0", "sm_90a", "compute_90", "9.0a"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_string_equal(gpu_named(spellings[i]).name, "sm_90");
    assert_int_equal(gpu_named("12.0").number, 120);
    assert_int_equal(gpu_named("Tesla C1060").number, 13);
    assert_int_equal(gpu_named("NVIDIA GeForce RTX 4090").number, 89);
}

TEST(a_newer_architecture_is_not_guessed) {
    assert_int_equal(gpu_named("sm_130").number, 130);
    assert_null(gpu_named("sm_130").arch);
}

TEST(an_unknown_name_gets_the_nearest) {
    Gpu gpu;
    Error error;
    assert_false(gpu_parse(arena, "RTX 4009", &gpu, &error));
    EXPECT_CONTAINS(error.message, "did you mean 'RTX 4090'");
    assert_false(gpu_parse(arena, "3090", &gpu, &error));
    EXPECT_CONTAINS(error.message, "did you mean 'RTX 3090'");
    assert_false(gpu_parse(arena, "", &gpu, &error));
}

static const char *names_of(const char *list) {
    Strings names = gpu_split_list(arena, list);
    for (size_t i = 0; i < names.count; i++)
        names.items[i] = gpu_named(names.items[i]).name;
    return strings_join(arena, names, ",");
}

TEST(targets_are_read_as_people_paste_them) {
    static const char *const rows[][2] = {
        {"80;86-real;90a-virtual;100f-real", "sm_80,sm_86,sm_90,sm_100"},
        {"7.5 8.0 8.6+PTX", "sm_75,sm_80,sm_86"},
        {"Turing;Ampere 9.0a+ptx", "sm_75,sm_80,sm_86,sm_90"},
        {"Ampere+Tegra, RTX 6000 Ada", "sm_87,RTX 6000 Ada"},
        {"NVIDIA A100-SXM4-80GB\nTesla V100-PCIE-32GB", "A100 80GB,V100 32GB"},
        {"GPU 0: NVIDIA A10G (UUID: GPU-5d5b)", "A10G"},
        {"RTX 4090 24GB;RTX A2000 12 GB", "RTX 4090 24GB,RTX A2000 12GB"},
        {"NVIDIA GeForce RTX 4090 Laptop GPU;NVIDIA RTX A2000 8GB Laptop GPU", "sm_89,sm_86"},
        {"GeForce RTX 2080 with Max-Q Design;GeForce RTX 2050;GTX 1650 Ti", "sm_75,sm_86,sm_75"},
        {"NVIDIA RTX 3500 Ada Generation Laptop GPU;NVIDIA RTX PRO 3000 Blackwell Generation Laptop GPU",
         "sm_89,sm_120"},
        {"NVIDIA A100-SXM4-40GB MIG 1g.5gb;Orin (nvgpu);Xavier", "sm_80,sm_87,sm_72"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(names_of(rows[i][0]), rows[i][1]);
    assert_int_equal(gpu_named("RTX 4090 Laptop GPU").sms, 0);
    assert_int_equal(gpu_named("RTX A2000 12GB").memory_bytes, INT64_C(12) << 30);
}

TEST(a_far_name_gets_no_suggestion) {
    static const char *const rows[][2] = {{"Radeon RX 7900", "write its architecture"},
                                          {"MI300", "write its architecture"},
                                          {"GTX 960M Laptop", "write its architecture"},
                                          {"native", "write 'built'"},
                                          {"all-major", "write 'built'"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Gpu gpu;
        Error error;
        assert_false(gpu_parse(arena, rows[i][0], &gpu, &error));
        EXPECT_CONTAINS(error.message, rows[i][1]);
    }
}

static Runs best_of(const char *built, uint32_t device) {
    const Strings images = string_split(arena, built, ",");
    Runs best = RUNS_NO;
    for (size_t i = 0; i < images.count; i++) {
        ArchId code;
        assert_true(arch_id_parse(images.items[i], &code));
        const Runs as_ptx = arch_runs_ptx(device, code) ? RUNS_YES : RUNS_NO;
        const Runs runs = string_starts_with(images.items[i], "sm_") ? arch_runs_cubin(device, code) : as_ptx;
        best = runs > best ? runs : best;
    }
    return best;
}

TEST(code_runs_where_people_saw_it_run) {
    static const char *const words[] = {[RUNS_NO] = "no", [RUNS_DISPUTED] = "disputed", [RUNS_YES] = "yes"};
    const Strings rows = string_split(arena, read_text("tests/data/cases/images.tsv"), "\n");
    for (size_t i = 1; i < rows.count; i++) {
        const Strings cells = string_split(arena, rows.items[i], "\t");
        const Runs runs = best_of(cells.items[0], gpu_named(cells.items[1]).number);
        EXPECT(string_equals(words[runs], cells.items[2]), "%s gave %s", rows.items[i], words[runs]);
    }
    assert_int_equal(best_of("sm_101", 110), RUNS_YES);
    assert_int_equal(best_of("compute_90a,compute_100f", 120), RUNS_NO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(architectures_equal_the_published_limits),
        CASE(every_name_and_alias_resolves_to_its_own_row),
        CASE(an_architecture_has_many_spellings),
        CASE(a_newer_architecture_is_not_guessed),
        CASE(an_unknown_name_gets_the_nearest),
        CASE(targets_are_read_as_people_paste_them),
        CASE(a_far_name_gets_no_suggestion),
        CASE(code_runs_where_people_saw_it_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
