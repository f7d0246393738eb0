// Which sources are worth reading, where that does not show in their own text.
#include "check/coverage.h"
#include "compile/build.h"
#include "infer/runtime.h"
#include "kernel/elf_file.h"
#include "util/mapping.h"
#include "util/path.h"

Interest build_interest_in(Judge *judge, const char *source, const Policy *policy, DeviceCode *code) {
    if (string_ends_with(source, ".ptx") || policy->infer == INFER_NEVER)
        return INTEREST_NONE;
    const bool is_on = policy->enforcement.mode != MODE_OFF;
    // Even a file with no kernel can launch another's.
    bool is_asked = policy->infer == INFER_ALWAYS || (policy->coverage == COVERAGE_COMPLETE && is_on);
    // This also gives kernels to the modules that have only PTX, so that launches can be handed to them.
    for (size_t i = 0; i < code->modules.count; i++) {
        ModuleToJudge *item = &code->modules.items[i];
        if (item->policy->enforcement.mode != MODE_OFF &&
            (!item->module.source_path ||
             string_equals(item->module.source_path, path_absolute(judge->arena, source))))
            is_asked |= coverage_wants_launches(judge, item);
    }
    return is_asked ? INTEREST_ASKED : is_on ? INTEREST_UNASKED : INTEREST_NONE;
}

// Before CUDA 13 each kernel's own stub calls cudaLaunchKernel, so there that call shows nothing.
bool build_object_launches(const Build *build, const Output *output) {
    Bytes bytes = {0};
    ElfFile file;
    Error ignored;
    Map undefined = {.arena = build->arena};
    bool launches = false;
    if (build->invocation.phase != PHASE_OBJECT || !watched_was_written(&output->file) ||
        !mapping_open(output->file.path, &bytes, &ignored) || !elf_file_open(bytes, &file, &ignored))
        return false;
    for (size_t i = 1; i < file.symbol_count; i++) {
        GElf_Sym symbol;
        const char *name = elf_file_symbol(&file, i, &symbol);
        const RuntimeFunction *function =
            name && symbol.st_shndx == SHN_UNDEF ? runtime_function(name) : NULL;
        if (name && symbol.st_shndx == SHN_UNDEF)
            map_add(&undefined, function ? function->name : name);
        launches |= function && (function->kind == RUNTIME_LAUNCHES || function->traits & SETS_ATTRIBUTE) &&
                    !string_equals(function->name, "cudaLaunchKernel");
    }
    const bool has_old_stubs = map_get(&undefined, "__cudaPopCallConfiguration") &&
                               !map_get(&undefined, "__cudaLaunchKernel") &&
                               !map_get(&undefined, "__cudaLaunchKernel_ptsz");
    launches |= map_get(&undefined, "cudaLaunchKernel") && !has_old_stubs;
    elf_file_close(&file);
    mapping_close(bytes);
    return launches;
}
