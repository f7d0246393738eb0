// The words before nvcc's own: a cache, a compiler, or a program that is not the guard's to judge.
#include "compile/build.h"

#include <elf.h>
#include <strings.h>

#include "util/file.h"
#include "util/mapping.h"
#include "util/path.h"

static Strings without_first(Strings words) {
    return (Strings){words.items + 1, words.count - 1, 0};
}

// On some mounts every file has the execute bit, sources too.
static bool is_data(const char *path) {
    Bytes bytes;
    Error ignored;
    if (!*path_suffix(path) || string_ends_with(path, ".sh") || !mapping_open(path, &bytes, &ignored))
        return false;
    const bool runs = bytes_start_with(bytes, ELFMAG) || bytes_start_with(bytes, "#!");
    mapping_close(bytes);
    return !runs;
}

static const char *leading_program(Arena *arena, Strings words) {
    const char *word = words.count ? words.items[0] : "-";
    if (word[0] == '-' || invocation_is_input_name(word))
        return NULL;
    if (string_equals(path_name(word), "nvcc"))
        return word;
    const char *program = program_find(arena, word);
    return program && !is_data(program) ? program : NULL;
}

// nvcc, and names such as nvcc-12.4.
static bool is_nvcc(const char *program) {
    return string_starts_with(path_name(program), "nvcc");
}

// ccache takes KEY=VALUE before the compiler.
static bool is_cache_setting(const char *word) {
    return word_length(word) && word[word_length(word)] == '=';
}

bool build_take_launcher(Build *build) {
    Arena *arena = build->arena;
    Strings words = build->words;
    Strings cache = {0};
    const char *program = leading_program(arena, words);
    if (program && program_is_cache(program)) {
        PUSH(arena, &cache, program);
        for (words = without_first(words); words.count && is_cache_setting(words.items[0]);
             words = without_first(words))
            PUSH(arena, &cache, words.items[0]);
        program = leading_program(arena, words);
    }
    if (!program || !is_nvcc(program))
        return !program && !cache.count;
    // A plain "nvcc", or a link to the guard, leaves the choice to the setting.
    if (!string_equals(words.items[0], "nvcc") && !program_is_guard(arena, program))
        build->named_nvcc = words.items[0];
    build->compiler.cache = cache;
    build->words = without_first(words);
    return true;
}

// A finding in one of CMake's probes would read as a missing feature.
bool build_is_exempt(const Build *build, const char *source) {
    const char *mode = build->project.overrides.mode;
    const char *const paths[] = {path_absolute(build->arena, "."), path_absolute(build->arena, source)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const Strings parts = string_split(build->arena, paths[i], "/");
        for (size_t j = 0; j < parts.count; j++)
            if (word_in(parts.items[j], "CMakeScratch CMakeTmp CompilerIdCUDA"))
                return true;
    }
    return mode && strcasecmp(mode, "off") == 0;
}

static bool compiles_cuda_files(const char *word) {
    const char *name = path_name(word);
    return word[0] != '-' && !invocation_is_input_name(word) &&
           (strstr(name, "clang") || word_in(name, "nvcc nvc++ mpic++ mpicxx hipcc icpx acpp circle c++ cc"));
}

// The CUDA source that another program is asked to compile, or NULL.
static const char *foreign_source(Strings words) {
    const char *language = NULL;
    const char *found = NULL;
    bool has_compiler = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (word_in(word, "-E -M -MM -fsyntax-only -### -dryrun --cuda-host-only") ||
            string_starts_with(path_name(word), "clang-format") ||
            string_starts_with(path_name(word), "clang-tidy"))
            return NULL;
        has_compiler |= compiles_cuda_files(word);
        if (string_skip(&word, "-x"))
            language = *word || i + 1 == words.count ? word : words.items[++i];
        else if (word[0] == '-')
            i += word_in(word, "-o -MF -MT -include");
        else if (!found && i &&
                 (language ? word_in(language, "cuda cu") : has_compiler && string_ends_with(word, ".cu")) &&
                 file_is_regular(word))
            found = word;
    }
    return found;
}

bool build_warn_of_foreign(Build *build, Results *results) {
    const char *source = foreign_source(build->words);
    if (!source || build_is_exempt(build, source))
        return true;
    const Policy *policy = project_policy_near(&build->project, source);
    size_t program = 0;
    while (program_is_cache(build->words.items[program]) || is_cache_setting(build->words.items[program]))
        program++;
    if (policy && policy->enforcement.mode != MODE_OFF)
        finding_add(build->arena, results, &policy->enforcement,
                    (Details){RULE_UNCHECKED, FOUND_FOREIGN_COMPILER,
                              .place.file = path_for_report(build->arena, source),
                              .name = path_name(build->words.items[program])});
    return policy != NULL;
}
