#include "infer/front_end.h"

#include "util/map.h"
#include "util/path.h"

// These show or depend on the names of nvcc's temporary files.
static const char options_against_keep[] = "-v -time -objtemp -clean -fdevice-time-trace";

// These choose a phase, or make nvcc write or remove files.
static const char options_left_out[] =
    "-cuda -cubin -fatbin -ptx -optix-ir -ltoir -c -dlink -link -lib -run -run-args -o -odir -MD -MMD -MF "
    "-MT -MP -keep -keep-dir -save-temps -clean -objtemp -time -fdevice-time-trace -v -t";

// With these the host compiler writes files beside its object, which in a link is a temporary file.
static const char *const host_side_outputs[] = {"coverage",   "-fprofile",     "-gsplit-dwarf",
                                                "save-temps", "-fstack-usage", "-fcallgraph-info",
                                                "-fdump",     "-ftime-trace",  "-fsave-optimization-record"};

// The host options that find the runtime's types, or change what code is accepted or what it computes.
static const char *const language_options[] = {"-std=",
                                               "--std=",
                                               "-m",
                                               "-I",
                                               "--sysroot=",
                                               "--gcc-toolchain=",
                                               "-D__CUDA",
                                               "-DCUDA_API_",
                                               "--target=",
                                               "-B",
                                               "-fsigned-char",
                                               "-funsigned-char",
                                               "-fshort-",
                                               "-fpack-struct",
                                               "-fpermissive",
                                               "-fms-",
                                               "-fopenmp",
                                               "-fno-openmp",
                                               "-fno-exceptions",
                                               "-fexceptions",
                                               "-fno-rtti",
                                               "-frtti",
                                               "-fconcepts",
                                               "-fcoroutines",
                                               "-fchar8_t",
                                               "-fno-char8_t",
                                               "-ftemplate-",
                                               "-fconstexpr-",
                                               "-fbracket-depth",
                                               "-fabi-version",
                                               "-faligned-",
                                               "-fsized-dealloc",
                                               "-fext-numeric-",
                                               "-flax-vector-",
                                               "-fno-access-",
                                               "-fno-operator-",
                                               "-fsingle-precision-constant",
                                               "-fdeclspec",
                                               "-fblocks",
                                               "-fgnu-tm",
                                               "-fimplicit-constexpr",
                                               "-fdelayed-template-",
                                               "-fnew-ttp-",
                                               "-frelaxed-template-"};

// The word after one of these is no option of the compiler's, whatever it looks like.
static const char options_for_other_programs[] =
    "-Xassembler -Xlinker -Xpreprocessor -Xclang -Xanalyzer -mllvm";

// These would change how the assembly spells an operand.
static const char *const unwanted_machine_options[] = {"-masm=", "-mcmodel="};

static bool starts_with_any(const char *word, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (string_starts_with(word, prefixes[i]))
            return true;
    return false;
}

static bool has_host_side_output(const Argument *argument) {
    for (size_t i = 0; argument->option && i < argument->words.count; i++)
        for (size_t j = 0; j < COUNT_OF(host_side_outputs); j++)
            if (strstr(argument->words.items[i], host_side_outputs[j]))
                return true;
    return false;
}

bool front_end_can_keep(Arena *arena, const Invocation *invocation) {
    // An earlier phase makes no host code, and a library's members are named after the temporary files.
    const bool is_link = invocation->phase == PHASE_LINK || invocation->phase == PHASE_DEVICE_LINK;
    if (invocation->keeps_files || !invocation_count_inputs(invocation, INPUT_CUDA) ||
        (invocation->phase != PHASE_OBJECT && invocation->phase != PHASE_HOST_SOURCE && !is_link))
        return false;
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const Argument *argument = &invocation->arguments.items[i];
        if ((argument->option && word_in(argument->option, options_against_keep)) ||
            (is_link && has_host_side_output(argument)))
            return false;
    }
    // Kept files are named by stem alone, so a/x.cu would overwrite what b/x.cu or x.cpp left.
    Map stems = {.arena = arena};
    for (size_t i = 0; i < invocation->inputs.count; i++) {
        const Input *input = &invocation->inputs.items[i];
        const char *stem = invocation_stem(arena, input->path);
        if (input->kind != INPUT_BINARY && (!map_add(&stems, stem) || string_ends_with(stem, "_dlink")))
            return false;
    }
    return true;
}

void front_end_dry_run(Arena *arena, const Invocation *invocation, const char *source, const char *folder,
                       Command *command) {
    const char *const added[] = {"-dryrun", "-c", "--keep", "--keep-dir", folder, source};
    invocation_add_words(arena, invocation, options_left_out, false, command);
    for (size_t i = 0; i < COUNT_OF(added); i++)
        PUSH(arena, &command->arguments, added[i]);
}

static const char *value_of(Strings words, const char *option) {
    for (size_t i = 0; i + 1 < words.count; i++)
        if (string_equals(words.items[i], option))
            return words.items[i + 1];
    return NULL;
}

// -Xcompiler can give the preprocessor a depfile of its own to write.
static Strings without_depfiles(Arena *arena, Strings words) {
    Strings kept = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (word_in(word, "-MF -MT -MQ -MJ --serialize-diagnostics"))
            i++;
        else if (!string_starts_with(word, "-M") && !string_starts_with(word, "-Wp,-M") &&
                 !string_starts_with(word, "-save-temps") && !string_starts_with(word, "--save-temps"))
            PUSH(arena, &kept, word);
    }
    return kept;
}

static Strings host_compiler_of(Arena *arena, Strings words) {
    Strings kept = {0};
    for (size_t i = 0; i < words.count; i++) {
        // The probe is C++11.
        const char *word = word_in(words.items[i], "-std=c++03 -std=c++98") ? "-std=c++11" : words.items[i];
        const bool has_value = word_in(word, "-target -B -I -isystem --sysroot") && i + 1 < words.count;
        if (word_in(word, options_for_other_programs))
            i++;
        else if (i == 0 || has_value ||
                 (starts_with_any(word, language_options, COUNT_OF(language_options)) &&
                  !starts_with_any(word, unwanted_machine_options, COUNT_OF(unwanted_machine_options))))
            PUSH(arena, &kept, word);
        if (has_value)
            PUSH(arena, &kept, words.items[++i]);
    }
    return kept;
}

// The step that preprocesses the input of a later one.
static Strings preprocess_for(Arena *arena, const Steps *steps, Strings later) {
    for (size_t i = 0; i < steps->count; i++) {
        const char *output = value_of(steps->items[i], "-o");
        if (output && strings_contain(&steps->items[i], "-E") && strings_contain(&later, output))
            return without_depfiles(arena, steps->items[i]);
    }
    return (Strings){0};
}

bool front_end_parse(Arena *arena, Steps steps, FrontEnd *front_end, Error *error) {
    *front_end = (FrontEnd){0};
    const char *stub_name = NULL;
    for (size_t i = 0; i < steps.count; i++)
        if (steps.items[i].count && string_equals(path_name(steps.items[i].items[0]), "cudafe++")) {
            front_end->write_host_code = steps.items[i];
            front_end->host_code_path = value_of(steps.items[i], "--gen_c_file_name");
            front_end->host_is_clang = strings_contain(&steps.items[i], "--clang");
            stub_name = value_of(steps.items[i], "--stub_file_name");
        }
    for (size_t i = 0; stub_name && front_end->host_code_path && i < steps.count; i++) {
        const Strings step = steps.items[i];
        const char *stub = value_of(step, "--stub_file_name");
        if (!stub && strings_contain(&step, front_end->host_code_path) && strings_contain(&step, "-c")) {
            front_end->host_compiler = host_compiler_of(arena, step);
        } else if (stub && string_equals(path_name(step.items[0]), "cicc") &&
                   string_equals(path_name(stub), path_name(stub_name))) {
            front_end->write_stub = step;
            front_end->stub_path = stub;
        }
    }
    front_end->host_preprocess = preprocess_for(arena, &steps, front_end->write_host_code);
    front_end->preprocessed_path = value_of(front_end->host_preprocess, "-o");
    front_end->device_preprocess = preprocess_for(arena, &steps, front_end->write_stub);
    return (front_end->host_compiler.count && front_end->host_preprocess.count &&
            front_end->device_preprocess.count) ||
           FAIL(error, "nvcc -dryrun does not list the steps that write the host code");
}
