// Finds the device code that this compile generated: in its output, or failing that in ptxas's text.
#include "compile/build.h"

#include <stdlib.h>

#include "kernel/binary.h"
#include "kernel/elf_file.h"
#include "kernel/load.h"
#include "kernel/name.h"
#include "nvcc/ptxas.h"
#include "util/file.h"
#include "util/mapping.h"
#include "util/path.h"

const Policy *build_policy_for(Build *build, const Output *output) {
    const Policy *first = NULL;
    for (size_t i = 0; i < output->sources.count; i++) {
        const Policy *policy = project_policy_near(&build->project, output->sources.items[i]);
        if (!policy)
            return NULL;
        first = first ? first : policy;
    }
    for (size_t i = 0; i < build->sidecars.count; i++) {
        const char *manifest = build->sidecars.items[i].manifest_path;
        const Policy *policy = manifest ? project_policy_of(&build->project, manifest) : NULL;
        if (manifest && !policy)
            return NULL;
        first = first ? first : policy;
    }
    const Invocation *invocation = &build->invocation;
    return first ? first
                 : project_policy_near(&build->project,
                                       invocation->inputs.count ? invocation->inputs.items[0].path : NULL);
}

// The sources of this compile that the module could be from.
static Strings sources_of(Build *build, const Output *output, const Module *module) {
    Strings found = {0};
    for (size_t i = 0; i < output->sources.count; i++) {
        const char *source = output->sources.items[i];
        if (!build->invocation.combines_inputs ||
            string_equals(module->source_stem, invocation_stem(build->arena, source)))
            PUSH(build->arena, &found, source);
    }
    return found;
}

// Sources that share a stem leave their modules in order. NULL where that does not settle it.
static const char *pick_source(Strings sources, const Modules *modules, const Module *module) {
    size_t position = 0;
    size_t count = 0;
    for (size_t i = 0; sources.count > 1 && i < modules->count; i++) {
        position = &modules->items[i] == module ? count : position;
        count += string_equals(modules->items[i].source_stem, module->source_stem);
    }
    return sources.count == 1 || (count && count == sources.count) ? sources.items[position] : NULL;
}

// Code for LTO has no figures yet, but the device link needs to know which kernels are this source's.
static void name_lto_kernels(Arena *arena, Bytes object, Image *image) {
    ElfFile file;
    Error ignored;
    if (!elf_file_open(object, &file, &ignored))
        return;
    for (size_t i = 1; i < file.section_count; i++) {
        Section section;
        Cursor names = {0};
        // These hold the host's references to internal and external kernels.
        if (!elf_file_section(&file, i, &section, &ignored) || !word_in(section.name, ".nvHRKI .nvHRKE") ||
            !elf_file_contents(&file, &section, &names.rest, &ignored))
            continue;
        while (names.rest.size) {
            const Bytes name = cursor_take(&names, strnlen((const char *)names.rest.data, names.rest.size));
            const char *symbol = string_slice(arena, (const char *)name.data, name.size);
            cursor_take(&names, 1);
            if (*symbol)
                PUSH(arena, &image->kernels,
                     (Kernel){.symbol = symbol,
                              .name = name_demangle(arena, symbol),
                              .needs = needs_unknown(),
                              .is_internal = string_equals(section.name, ".nvHRKI")});
        }
    }
    image->basis = BASIS_LOWER_BOUND;
    elf_file_close(&file);
}

// __launch_bounds__ overrides -maxrregcount, though not __maxnreg__, and a cubin records the two alike.
static void forget_cap_of_option(const Build *build, Image *image) {
    const char *option = invocation_value(&build->invocation, "-maxrregcount");
    for (size_t i = 0; option && i < image->kernels.count; i++)
        if (image->kernels.items[i].register_cap == strtoll(option, NULL, 10))
            image->kernels.items[i].needs.caps_registers = false;
}

static void finish_images(Build *build, Bytes output, Module *module) {
    const bool awaits_link =
        module->relocatable && (module_has(module, IMAGE_CUBIN) || module_has(module, IMAGE_LTO));
    size_t kept = 0;
    for (size_t i = 0; i < module->images.count; i++) {
        Image image = module->images.items[i];
        log_add_spills(build->log, image.arch, &image);
        forget_cap_of_option(build, &image);
        if (image.kind == IMAGE_LTO && !module_has_kernels(module) && build->invocation.phase == PHASE_OBJECT)
            name_lto_kernels(build->arena, output, &image);
        if (build->invocation.phase == PHASE_PTX)
            image.ptxas_options = ptxas_options_of(build->arena, &build->invocation);
        module->may_hide_ptx |= awaits_link && image.kind == IMAGE_PTX;
        if (!awaits_link || image.kind != IMAGE_PTX)
            module->images.items[kept++] = image;
    }
    module->images.count = kept;
}

static bool add_to_judge(Build *build, Module module, const char *source, DeviceCode *code) {
    const Policy *policy = source ? project_policy_near(&build->project, source) : code->policy;
    if (source)
        module_set_source(build->arena, &module, source);
    PUSH(build->arena, &code->modules, (ModuleToJudge){module, .policy = policy});
    return policy != NULL;
}

static const char *first_problem(const Module *module) {
    for (size_t i = 0; i < module->images.count; i++)
        if (module->images.items[i].problem)
            return module->images.items[i].problem;
    return NULL;
}

static bool add_module(Build *build, const Output *output, Bytes bytes, const Modules *modules,
                       Module *module, DeviceCode *code) {
    const Strings sources = sources_of(build, output, module);
    const bool is_ours = sources.count > 0;
    const char *source = pick_source(sources, modules, module);
    const bool is_logged = log_covers(build->log, module);
    // Where the host's symbols do not say whose it is, ptxas and nvlink have named what they worked on.
    const bool may_be_ours =
        !module->source_stem && output->sources.count && !module_has(module, IMAGE_CUBIN);
    if (first_problem(module) && (is_ours || module->may_hide_ptx || build->invocation.phase != PHASE_LINK))
        code->problem = first_problem(module);
    if (!is_logged &&
        (module_has_kernels(module) ? build->invocation.combines_inputs : !is_ours && !may_be_ours))
        return true;
    module->is_linked |= build->invocation.device_link && !is_ours;
    finish_images(build, bytes, module);
    return is_ours || !build->invocation.device_link ? add_to_judge(build, *module, source, code)
                                                     : build_split_linked(build, output, module, code);
}

// `has_code` says whether the file holds any device code at all.
static bool gather_from_file(Build *build, const Output *output, const char *path, const Module *blank,
                             DeviceCode *code, bool *has_code) {
    Arena *arena = build->arena;
    Bytes bytes = {0};
    Modules all = {0};
    Error error;
    if (!mapping_open(path, &bytes, &error) || !binary_scan(arena, bytes, blank, &all, &error))
        code->problem = string_copy(arena, error.message);
    *has_code = all.count > 0;
    Modules candidates = {0};
    for (size_t i = 0; i < all.count; i++)
        if (!all.items[i].source_stem || sources_of(build, output, &all.items[i]).count)
            PUSH(arena, &candidates, all.items[i]);
    modules_load(arena, &candidates, NULL);
    for (size_t i = 0; i < candidates.count; i++)
        if (!add_module(build, output, bytes, &candidates, &candidates.items[i], code))
            return false;
    return true;
}

// Host LTO, -cuda and -o /dev/null all hide the fatbin that nvcc made on the way.
static const char *kept_fatbin(Build *build, const char *source) {
    if (!build->kept_folder)
        return NULL;
    const char *path = string_printf(build->arena, "%s/%s.fatbin", build->kept_folder,
                                     invocation_stem(build->arena, source));
    return file_is_regular(path) ? path : NULL;
}

bool build_kept_kernels(Build *build, const char *source, Map *seen, Strings *symbols) {
    const char *path = kept_fatbin(build, source);
    Bytes bytes;
    Modules modules = {0};
    Error ignored;
    if (!path || !mapping_open(path, &bytes, &ignored) ||
        !binary_scan(build->arena, bytes, &(Module){0}, &modules, &ignored))
        return false;
    modules_load(build->arena, &modules, NULL);
    if (modules.count != 1 || !module_has(&modules.items[0], IMAGE_CUBIN) || first_problem(&modules.items[0]))
        return false;
    module_list_symbols(&modules.items[0], seen, symbols);
    return true;
}

static bool gather_from_log(Build *build, const Output *output, const Module *blank, DeviceCode *code) {
    Modules modules = {0};
    log_modules(build->log, blank, &modules);
    for (size_t i = 0; i < modules.count; i++) {
        Module *module = &modules.items[i];
        module->relocatable = build->invocation.relocatable;
        for (size_t j = 0; module->relocatable && j < module->images.count; j++)
            module->images.items[j].basis = BASIS_LOWER_BOUND;
        if (module->relocatable && build->invocation.lto)
            PUSH(build->arena, &module->images, (Image){.kind = IMAGE_LTO});
        // nvlink names no architecture when there is only one.
        const char *arch = invocation_value(&build->invocation, "-arch");
        ArchId *logged = &module->images.items[0].arch;
        if (!logged->number && !(arch && arch_id_parse(arch, logged)) && !code->policy->targets.count)
            code->problem = "neither the output nor nvlink's text names the architecture";
        if (!add_to_judge(build, *module, output->sources.count == 1 ? output->sources.items[0] : NULL, code))
            return false;
    }
    return true;
}

bool build_gather(Build *build, const Output *output, DeviceCode *code) {
    *code = (DeviceCode){.policy = build_policy_for(build, output)};
    if (!code->policy)
        return false;
    // A link of finished objects generates nothing.
    if (!output->sources.count && !build->saw_ptxas)
        return true;
    Module blank = {.input = path_for_report(build->arena, output->file.path), .mapped = true};
    const bool is_readable = watched_was_written(&output->file);
    bool has_code = false;
    if (is_readable && !gather_from_file(build, output, output->file.path, &blank, code, &has_code))
        return false;
    const char *kept = has_code || code->problem || build->invocation.combines_inputs
                           ? NULL
                           : kept_fatbin(build, output->sources.items[0]);
    blank.relocatable = kept && build->invocation.relocatable;
    if (kept && !gather_from_file(build, output, kept, &blank, code, &has_code))
        return false;
    if (code->modules.count && !code->problem)
        return true;
    code->modules.count = 0;
    if (build->outputs.count == 1 && !gather_from_log(build, output, &blank, code))
        return false;
    // A link may hold no kernel. So may any source, where ptxas has run and named none.
    const bool may_have_kernels =
        log_has_kernels(build->log) ||
        (output->sources.count && !build->saw_ptxas && !(has_code && build->invocation.device_link));
    if (!code->problem && may_have_kernels)
        code->problem = is_readable
                            ? "it is not there in a known form, as with the host's link-time optimisation"
                            : "the output is not a file that can be read";
    return true;
}
