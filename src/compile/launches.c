// Launches come from the records of linked objects, and from reading the sources of this command. Each module
// is handed those that its kernels' own files make. The rest are of kernels in other files, and are joined.
#include "compile/build.h"

#include "check/join.h"
#include "check/unknown_kernel.h"
#include "kernel/elf_file.h"
#include "util/file.h"
#include "util/mapping.h"
#include "util/path.h"

typedef struct {
    Build *build;
    const Output *output;
    Judge *judge;
    DeviceCode *code;
    Join join;
    const char *input;    // the output, as reports show it
    Map read;             // the symbols of the kernels in files that were read
    Map skipped;          // a kernel's symbol -> a file that has it, and was not read
    bool has_lto;         // some of those symbols may be only prefixes, such as _Z4blur*
    bool has_skipped_all; // a file that was not read may have any of the output's kernels
} Finder;

// Static kernels of two sources can share a symbol, except in what nvlink has made. `path` is absolute, or
// NULL for a link's objects.
static bool may_hold(const Module *module, const char *path) {
    return !path || !module->source_stem || string_equals(module->source_path, path);
}

static void hand_out(Arena *arena, const char *path, Launches launches, DeviceCode *code) {
    const LaunchIndex index = launch_index_of(arena, launches);
    for (size_t i = 0; launches.count && i < code->modules.count; i++) {
        ModuleToJudge *item = &code->modules.items[i];
        if (!may_hold(&item->module, path))
            continue;
        // NULL stands for the launches whose kernel is not known.
        Strings symbols = {0};
        PUSH(arena, &symbols, NULL);
        module_list_symbols(&item->module, &(Map){.arena = arena}, &symbols);
        item->launches.arena = arena;
        for (size_t j = 0; j < symbols.count; j++) {
            const Launches own = launch_index_find(&index, symbols.items[j]);
            for (size_t k = 0; k < own.count; k++)
                launch_index_add(&item->launches, own.items[k]);
        }
    }
}

static void note_kernels(Finder *finder, Strings symbols, const char *file, bool is_read) {
    for (size_t i = 0; i < symbols.count; i++)
        *map_slot(is_read ? &finder->read : &finder->skipped, symbols.items[i]) = (void *)file;
}

static void note_kernels_of(Finder *finder, const Results *sidecar) {
    Arena *arena = finder->build->arena;
    const SourceIndex sources = source_index_of(arena, sidecar);
    for (size_t i = 0; i < sidecar->kernels.count; i++) {
        KernelResult *kernel = &sidecar->kernels.items[i];
        const SourceResult *source = source_index_find(arena, &sources, kernel->input, kernel->source);
        // Early releases did not record what they skipped, and are not doubted for it. Where the reading
        // failed, each kernel has a lost launch, but for LTO that is under a name which the link may not
        // know.
        const bool is_read =
            !source || source->status == READING_DONE || (source->status == READING_FAILED && !kernel->lto);
        note_kernels(finder, (Strings){&kernel->symbol, .count = 1}, source ? source->file : kernel->input,
                     is_read);
        finder->has_lto |= kernel->lto;
    }
}

static void take_from_objects(Finder *finder) {
    Arena *arena = finder->build->arena;
    Launches launches = {0};
    for (size_t i = 0; i < finder->build->sidecars.count; i++) {
        const Results *sidecar = &finder->build->sidecars.items[i];
        note_kernels_of(finder, sidecar);
        join_add_attributes(&finder->join, sidecar->attributes);
        PUSH_ALL(arena, &finder->judge->results->files, sidecar->files);
        // The object's own compile has spoken of the broken ones.
        for (size_t j = 0; j < sidecar->waivers.count; j++)
            if (!sidecar->waivers.items[j].problem)
                PUSH(arena, &finder->judge->results->waivers, sidecar->waivers.items[j]);
        for (size_t j = 0; j < sidecar->sources.count; j++) {
            PUSH(arena, &finder->judge->results->sources, sidecar->sources.items[j]);
            LAST(&finder->judge->results->sources)->input = finder->input;
        }
        const Launches others = launches_without_kernel(arena, sidecar);
        Map elsewhere = {.arena = arena};
        for (size_t j = 0; j < others.count; j++) {
            join_add_launch(&finder->join, finder->code->policy, others.items[j]);
            if (others.items[j].symbol)
                map_add(&elsewhere, others.items[j].symbol);
        }
        for (size_t j = 0; j < sidecar->inferred.count; j++)
            if (!sidecar->inferred.items[j].symbol || !map_get(&elsewhere, sidecar->inferred.items[j].symbol))
                PUSH(arena, &launches, sidecar->inferred.items[j]);
    }
    hand_out(arena, NULL, launches, finder->code);
}

// A source that a cache's hit has left nothing of is read again only if its object shows a launch, or its
// launches are asked for. READING_FAILED still gives those that were found.
static ReadingStatus recall_or_read(const Finder *finder, const char *source, const Policy *policy,
                                    Interest interest, Launches *launches, Error *error) {
    Build *build = finder->build;
    const char *key = build_store_key(build, finder->output, source);
    if (key && build_recall_launches(build, key, launches))
        return READING_DONE;
    const GlanceResult glance = inference_glance(build->inference, source);
    if (glance == GLANCE_NOT_KEPT && interest == INTEREST_UNASKED &&
        !build_object_launches(build, finder->output))
        return READING_SKIPPED;
    if ((glance != GLANCE_NO_LAUNCH || policy->infer == INFER_ALWAYS) &&
        !early_reading_take(build->early, source, launches) &&
        !inference_read(build->inference, source, launches, error))
        return READING_FAILED;
    if (key)
        build_store_launches(build, key, *launches);
    return READING_DONE;
}

static Launches read_source(Finder *finder, const char *source, const Policy *policy, Interest interest,
                            SourceResult *record) {
    Arena *arena = finder->build->arena;
    Launches found = {0};
    Error error;
    record->status = recall_or_read(finder, source, policy, interest, &found, &error);
    if (record->status == READING_SKIPPED)
        return found;
    record->problem = record->status == READING_FAILED ? string_copy(arena, error.message) : NULL;
    if (record->problem && interest == INTEREST_ASKED)
        judge_add(finder->judge, policy,
                  (Details){RULE_UNCHECKED, FOUND_INFERENCE_FAILED, WEIGHT_WARNING,
                            .place.file = record->file, .text = record->problem});
    for (size_t i = 0; !record->problem && i < found.count; i++)
        if (launch_is_over_budget(&found.items[i]))
            record->problem = "the code that leads to some of them is too long to follow";
    record->status = record->problem ? READING_FAILED : READING_DONE;
    build_note_files(finder->build, source, found, finder->judge->results);
    const Launches launches = launches_with_paths(arena, found, path_for_report);
    for (size_t i = 0; i < launches.count; i++)
        launches.items[i].is_unasked = interest == INTEREST_UNASKED;
    return launches;
}

// A launch that was not read may be of any of the file's kernels.
static void doubt_all(Arena *arena, Strings symbols, const char *file, Launches *launches) {
    Loss loss = {LOSS_UNREAD, .place.file = file};
    for (size_t i = 0; i < launches->count; i++)
        if (launch_is_over_budget(&launches->items[i]))
            loss.reason = LOSS_TOO_LARGE;
    Map doubted = {.arena = arena};
    for (size_t i = 0; i < launches->count; i++)
        if (launches->items[i].symbol && launches->items[i].loss)
            map_add(&doubted, launches->items[i].symbol);
    for (size_t i = 0; i < symbols.count; i++)
        if (!map_get(&doubted, symbols.items[i]))
            PUSH(arena, launches, launch_lost(arena, symbols.items[i], loss));
}

// What nvlink made does not say which source a kernel came from, but the files that nvcc made on the way do.
// `is_all` says that nothing told them from the other sources' kernels.
static Strings kernels_of_source(const Finder *finder, const char *source, const char *path, Map *own,
                                 bool *is_all) {
    bool is_linked = false;
    for (size_t i = 0; i < finder->code->modules.count; i++)
        is_linked |= finder->code->modules.items[i].module.is_linked &&
                     module_has_kernels(&finder->code->modules.items[i].module);
    Strings symbols = {0};
    if (is_linked && build_kept_kernels(finder->build, source, own, &symbols))
        return symbols;
    *is_all = true;
    for (size_t i = 0; i < finder->code->modules.count; i++)
        if (may_hold(&finder->code->modules.items[i].module, path))
            module_list_symbols(&finder->code->modules.items[i].module, own, &symbols);
        else
            *is_all = false;
    return symbols;
}

// The names in code for LTO do not say which kernels are a file's own. But the host code of a file that
// launches another's kernel leaves that kernel's symbol undefined.
static void find_own_in_host_code(const Finder *finder, Launches launches, Map *own) {
    Map undefined = {.arena = own->arena};
    Bytes bytes = {0};
    ElfFile file;
    Error ignored;
    if (mapping_open(finder->output->file.path, &bytes, &ignored) && elf_file_open(bytes, &file, &ignored)) {
        for (size_t i = 1; i < file.symbol_count; i++) {
            GElf_Sym symbol;
            const char *name = elf_file_symbol(&file, i, &symbol);
            if (name && symbol.st_shndx == SHN_UNDEF)
                map_add(&undefined, name);
        }
        elf_file_close(&file);
    }
    *own = (Map){.arena = own->arena};
    for (size_t i = 0; i < launches.count; i++)
        if (launches.items[i].symbol && !map_get(&undefined, launches.items[i].symbol))
            map_add(own, launches.items[i].symbol);
}

static bool awaits_lto(const DeviceCode *code) {
    for (size_t i = 0; i < code->modules.count; i++)
        if (code->modules.items[i].module.relocatable &&
            module_has(&code->modules.items[i].module, IMAGE_LTO))
            return true;
    return false;
}

// Takes the records of attributes out from among the launches. Both are marked with the source, so that the
// join does not count a launch's own attributes a second time.
static Launches take_attributes(Arena *arena, const char *file, Launches *launches) {
    Launches records = {0};
    Map symbols = {.arena = arena};
    size_t count = 0;
    for (size_t i = 0; i < launches->count; i++)
        if (launches->items[i].only_sets_attributes)
            map_add(&symbols, launches->items[i].symbol);
    for (size_t i = 0; i < launches->count; i++) {
        Launch launch = launches->items[i];
        launch.source = launch.symbol && map_get(&symbols, launch.symbol) ? file : NULL;
        if (launch.only_sets_attributes)
            PUSH(arena, &records, launch);
        else
            launches->items[count++] = launch;
    }
    launches->count = count;
    return records;
}

static void take_from_source(Finder *finder, const char *source) {
    Build *build = finder->build;
    Arena *arena = build->arena;
    Results *results = finder->judge->results;
    const Policy *policy = project_policy_near(&build->project, source);
    const char *path = path_absolute(arena, source);
    const Interest interest =
        build->inference ? build_interest_in(finder->judge, source, policy, finder->code) : INTEREST_NONE;
    SourceResult record = {path_for_report(arena, source), finder->input, .status = READING_SKIPPED};
    Launches launches = interest ? read_source(finder, source, policy, interest, &record) : (Launches){0};
    const bool is_read = record.status != READING_SKIPPED;
    const Launches attributes = take_attributes(arena, record.file, &launches);
    join_add_attributes(&finder->join, attributes);
    PUSH(arena, &results->sources, record);
    if (!is_read && (finder->has_skipped_all || finder->output->sources.count + build->sidecars.count == 1))
        return;
    Map own = {.arena = arena};
    bool is_all = false;
    const Strings symbols = kernels_of_source(finder, source, path, &own, &is_all);
    finder->has_skipped_all |= is_all && !is_read;
    note_kernels(finder, symbols, record.file, is_read);
    if (record.status == READING_FAILED)
        doubt_all(arena, symbols, record.file, &launches);
    if (launches.count && awaits_lto(finder->code))
        find_own_in_host_code(finder, launches, &own);
    Launches kept = {0};
    for (size_t i = 0; i < launches.count; i++) {
        const Launch launch = launches.items[i];
        const bool is_own = launch.symbol && map_get(&own, launch.symbol);
        // One whose kernel is not known is both tried on the file's own kernels, and listed.
        if (is_own || !launch.symbol)
            PUSH(arena, &kept, launch);
        if (!is_own)
            join_add_launch(&finder->join, policy, launch);
    }
    hand_out(arena, path, kept, finder->code);
    // The device link, or a later check under another manifest, may need those that are not judged now.
    const Phase phase = build->invocation.phase;
    if (build->invocation.relocatable ||
        (phase != PHASE_DEVICE_LINK && phase != PHASE_LIBRARY && phase != PHASE_LINK)) {
        PUSH_ALL(arena, &results->inferred, launches);
        PUSH_ALL(arena, &results->attributes, attributes);
    }
}

// A file that has the kernel and was not read, or NULL.
static const char *skipped_file_of(const Finder *finder, const char *symbol) {
    const char *file = map_get(&finder->skipped, symbol);
    if (file || !finder->has_lto || !finder->skipped.table)
        return file;
    char *pattern = string_printf(finder->build->arena, "%s*", symbol);
    for (size_t length = strlen(symbol); !file && length; length--) {
        memcpy(pattern + length, "*", sizeof "*");
        file = map_get(&finder->skipped, pattern);
    }
    return file;
}

// A kernel with launches from elsewhere is not proved by them if a file that has it was not read. After a
// device link that can be any of the files that instantiate one template.
static void join_module(Finder *finder, ModuleToJudge *item) {
    Arena *arena = finder->build->arena;
    Strings symbols = join_into_module(&finder->join, item, false);
    if (!item->module.source_stem && finder->skipped.table) {
        symbols.count = 0;
        module_list_symbols(&item->module, &(Map){.arena = arena}, &symbols);
    }
    for (size_t i = 0; i < symbols.count; i++) {
        const char *symbol = symbols.items[i];
        if (!launch_index_find(&item->launches, symbol).count)
            continue;
        const char *file = skipped_file_of(finder, symbol);
        // A kernel that no record has is from an object that was built without the guard.
        if (file || (!finder->has_lto && !map_get(&finder->read, symbol)))
            launch_index_add(&item->launches,
                             join_skipped_launch(arena, symbol, file ? file : item->module.input));
    }
}

void build_find_launches(Build *build, const Output *output, Judge *judge, DeviceCode *code) {
    Arena *arena = build->arena;
    Finder finder = {build,
                     output,
                     judge,
                     code,
                     {.arena = arena},
                     path_for_report(arena, output->file.path),
                     .read.arena = arena,
                     .skipped.arena = arena};
    take_from_objects(&finder);
    for (size_t i = 0; i < output->sources.count; i++)
        take_from_source(&finder, output->sources.items[i]);
    join_add_sources(&finder.join, judge->results->sources);
    for (size_t i = 0; i < code->modules.count; i++)
        join_add_module(&finder.join, judge, &code->modules.items[i], false);
    for (size_t i = 0; i < code->modules.count; i++)
        join_module(&finder, &code->modules.items[i]);
    join_finish(&finder.join, judge);
}
