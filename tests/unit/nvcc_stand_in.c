// Like nvcc's front end, this turns chevrons into a call of __cudaPushCallConfiguration, puts a call of a
// stub in place of each kernel's body, and writes a stub file that registers the kernels. Only the host
// compiler knows which kernel templates are instantiated, so the kernels' symbols are read from its assembly.
#include "nvcc_stand_in.h"

#include <inttypes.h>
#include <libiberty/demangle.h>
#include <stdlib.h>

#include "infer/tokens.h"
#include "util/file.h"
#include "util/path.h"

#define STUB "__device_stub_of_any_kernel"

// The first token of the expression that ends at `last`, such as `a::b<1>`, `table[i].kernel` or
// `(*pointer)`.
static size_t callee_start(const Tokens *tokens, size_t last) {
    size_t i = last;
    for (size_t depth = 0; depth || token_is(tokens, i, ">"); i--) {
        depth += token_is(tokens, i, ">");
        depth -= token_is(tokens, i, "<");
        i = token_partner(tokens, i);
    }
    if (token_in(tokens, i, ") ]")) {
        i = token_partner(tokens, i);
        const bool follows_operand =
            token_is(tokens, i, "[") || token_is(tokens, i - 1, ">") ||
            (token_word(tokens, i - 1)->is_name && !token_in(tokens, i - 1, "else do return"));
        return follows_operand ? callee_start(tokens, i - 1) : i;
    }
    if (!token_in(tokens, i - 1, ":: . ->"))
        return i;
    return token_in(tokens, i - 2, "; { }") ? i - 1 : callee_start(tokens, i - 2);
}

// The lexer reads `<<<` as `<<` and `<`, and `>>>` as three tokens.
static void rewrite_chevrons(Tokens *tokens, size_t open) {
    size_t close = open;
    while (!(token_is(tokens, close, ">") && token_is(tokens, close + 1, ">") &&
             token_is(tokens, close + 2, ">") && token_is(tokens, close + 3, "(")) &&
           close < tokens->list.count)
        close = token_after(tokens, close);
    const size_t first = callee_start(tokens, open - 1);
    Text figures = {.arena = tokens->arena};
    for (size_t i = open + 2; i < close; i++)
        text_printf(&figures, "%s%s", tokens->list.items[i].gap ? " " : "", tokens->list.items[i].text);
    tokens_erase(tokens, (Span){open, close + 3});
    tokens_wrap(
        tokens, (Span){first, first + 1},
        string_printf(tokens->arena, "(__cudaPushCallConfiguration(%s)) ? (void)0 : ", text_string(&figures)),
        "");
}

// `__global__` is `__attribute__((global))`. Returns the attribute's name if the kernel is defined here.
static Token *rewrite_kernel(Tokens *tokens, size_t attribute) {
    const size_t brace = tokens_find(tokens, (Span){attribute, tokens->list.count}, "{ ;");
    tokens->list.items[attribute + 3].text = "";
    if (!token_is(tokens, brace, "{"))
        return NULL;
    tokens_erase(tokens, (Span){brace + 1, token_partner(tokens, brace)});
    tokens->list.items[brace].text = "{ " STUB "();";
    return &tokens->list.items[attribute + 3];
}

static Bytes with_line_markers(const Tokens *tokens) {
    Text code = {.arena = tokens->arena};
    text_add(&code, "static void " STUB "();");
    for (size_t i = 0; i < tokens->list.count; i++) {
        const Token *token = &tokens->list.items[i];
        if (!i || token->gap == GAP_LINE)
            text_printf(&code, "\n# %" PRIu32 " \"%s\"%s", token->line, token->file->path,
                        token->file->is_system ? " 3" : "");
        if (token->gap)
            text_add_char(&code, token->gap == GAP_LINE ? '\n' : ' ');
        text_add(&code, token->text);
    }
    text_add(&code, "\n# 1 \"case.stub.c\"\n#ifndef WITHOUT_STUB\n#include \"case.stub.c\"\n#endif\n");
    return bytes_of_string(text_string(&code));
}

// `void a::k<1>(int)` gives `(void (*)(int))a::k<1>`. A lambda's type has no spelling, so that gives NULL.
static const char *address_of(Arena *arena, const char *symbol) {
    char *demangled = cplus_demangle(symbol, DMGL_PARAMS | DMGL_ANSI);
    Text plain = {.arena = arena};
    for (const char *at = demangled ? demangled : symbol; *at;)
        if (!string_skip(&at, "(anonymous namespace)::") && (plain.length || !string_skip(&at, "void ")))
            text_add_char(&plain, *at++);
    free(demangled);
    const char *name = text_string(&plain);
    const char *parameters = name;
    for (size_t depth = 0; *parameters && (depth || *parameters != '('); parameters++)
        depth += *parameters == '<' ? 1 : *parameters == '>' ? SIZE_MAX : 0;
    if (strstr(name, "{lambda") || strchr(name, '$') || strstr(name, ")::"))
        return NULL;
    return *parameters ? string_printf(arena, "(void (*)%s)%.*s", parameters, (int)(parameters - name), name)
                       : name;
}

// A kernel is a function that calls the stub.
static Bytes stub_for(Arena *arena, const char *assembly) {
    const Strings lines = string_split(arena, assembly, "\n");
    Text stub = {.arena = arena};
    const char *function = NULL;
    text_add(&stub, "static void " STUB "() { __cudaLaunch(); }\n"
                    "static void __nv_cudaEntityRegisterCallback(void **handle) {\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (word_length(line) && line[word_length(line)] == ':') {
            function = string_slice(arena, line, word_length(line));
        } else if (function && *line != '.' && strstr(line, STUB) && address_of(arena, function)) {
            text_printf(&stub, "__cudaRegisterEntry(handle, (%s), %s, -1);\n", address_of(arena, function),
                        function);
        }
    }
    text_add(&stub, "}\nstatic void __sti____cudaRegisterAll(void) __attribute__((__constructor__));\n"
                    "static void __sti____cudaRegisterAll(void) { "
                    "__cudaRegisterBinary(__nv_cudaEntityRegisterCallback); }\n");
    return bytes_of_string(text_string(&stub));
}

// The preprocessor's line markers say with 1 or 2 that a file is entered or left. nvcc's do not.
static Bytes without_nesting_flags(const Text *preprocessed) {
    Text code = {.arena = preprocessed->arena};
    for (const char *at = text_string(preprocessed); *at;)
        if (string_skip(&at, "\" 1 3") || string_skip(&at, "\" 2 3"))
            text_add(&code, "\" 3");
        else
            text_add_char(&code, *at++);
    return bytes_of_string(text_string(&code));
}

static bool compile(SideCompile *side, const char *path, const char *options, Text *output) {
    Strings command = {0};
    PUSH_ALL(side->arena, &command, side->front_end.host_compiler);
    PUSH(side->arena, &command, "-xc++");
    PUSH(side->arena, &command, path);
    return side_compile_run(side, command, options, output);
}

bool nvcc_stand_in(SideCompile *side) {
    Arena *arena = side->arena;
    Text preprocessed = {.arena = arena};
    Text assembly = {.arena = arena};
    Tokens tokens;
    if (!compile(side, side->source, "-E -w -Itests/trace/toolkit -include cuda_runtime.h", &preprocessed) ||
        !tokens_read(arena, without_nesting_flags(&preprocessed), (Bytes){0}, &tokens, side->error))
        return false;

    LIST(Token *) kernels = {0};
    for (size_t i = 0; i < tokens.list.count; i++) {
        Token *kernel = token_is(&tokens, i, "__attribute__") && token_is(&tokens, i + 3, "global")
                            ? rewrite_kernel(&tokens, i)
                            : NULL;
        if (kernel)
            PUSH(arena, &kernels, kernel);
        if (*tokens.list.items[i].text && token_is(&tokens, i, "<<") && token_is(&tokens, i + 1, "<") &&
            !token_is(&tokens, i - 1, "operator"))
            rewrite_chevrons(&tokens, i);
    }
    side->host_code.preprocessed = bytes_of_string(text_string(&preprocessed));
    side->host_code.code = with_line_markers(&tokens);
    // nvcc registers even a static kernel that nothing names.
    for (size_t i = 0; i < kernels.count; i++)
        kernels.items[i]->text = "used, noinline";
    const char *path = path_join(arena, side->folder, "kernels.cpp");
    if (!file_write(path, with_line_markers(&tokens), side->error) ||
        !compile(side, path, "-S -w -Wno-narrowing -DWITHOUT_STUB -o -", &assembly))
        return false;
    side->host_code.stub = stub_for(arena, text_string(&assembly));
    return true;
}

bool nvcc_itself(SideCompile *side) {
    Arena *arena = side->arena;
    const Strings flags = side->front_end.host_compiler;
    const char *stem = path_join(arena, side->folder, path_stem(arena, side->source));
    const char *const words[] = {"nvcc",       "-ccbin", flags.items[0], "--keep-dir",
                                 side->folder, "-o",     stem,           side->source};
    Strings command = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        PUSH(arena, &command, words[i]);
    for (size_t i = 1; i < flags.count; i++)
        PUSH(arena, &command,
             string_starts_with(flags.items[i], "-std=")
                 ? flags.items[i]
                 : string_printf(arena, "-Xcompiler=%s", flags.items[i]));
    Text include = {.arena = arena};
    Strings script = {0};
    PUSH(arena, &script, "tests/cuda-include.sh");
    if (!side_compile_run(side, script, "", &include))
        return false;
    PUSH(arena, &side->front_end.host_compiler,
         string_printf(arena, "-I%s", string_split(arena, text_string(&include), "\n").items[0]));
    return side_compile_run(side, command, "-cuda --keep -w -arch=sm_90  -allow-unsupported-compiler",
                            NULL) &&
           side_compile_read(side, string_printf(arena, "%s.cudafe1.cpp", stem), &side->host_code.code) &&
           side_compile_read(side, string_printf(arena, "%s.cudafe1.stub.c", stem), &side->host_code.stub) &&
           side_compile_read(side, string_printf(arena, "%s.cpp4.ii", stem), &side->host_code.preprocessed);
}
