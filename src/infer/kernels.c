#include "infer/kernels.h"

#include "infer/limits.h"
#include "kernel/name.h"

const char *kernel_note_names(Arena *arena, const char *at, const char *end, Map *names) {
    const char *word = NULL;
    size_t length = 0;
    for (size_t depth = 0; at < end && (depth || (*at != '{' && *at != ';')); at++) {
        if (is_identifier_char(*at)) {
            length = word && word + length == at ? length + 1 : 1;
            word = at + 1 - length;
        }
        // A line marker may stand anywhere.
        for (const bool is_marker = *at == '#'; is_marker && at + 1 < end && *at != '\n';)
            at++;
        if (word && !depth && (*at == '(' || *at == '<'))
            map_add(names, string_slice(arena, word, length));
        depth += *at == '(';
        depth -= *at == ')' && depth;
    }
    return at;
}

void kernels_find(Tokens *tokens, const Outline *outline, Bytes preprocessed) {
    static const char attribute[] = KERNEL_ATTRIBUTE;
    Map names = {.arena = tokens->arena};
    const char *at = (const char *)preprocessed.data;
    const char *end = preprocessed.size ? at + preprocessed.size : at;
    while (at != end && (at = memmem(at, (size_t)(end - at), attribute, strlen(attribute))))
        at = kernel_note_names(tokens->arena, at + strlen(attribute), end, &names);
    for (size_t i = 0; i < outline->count; i++) {
        const Declaration *declaration = &outline->items[i];
        Word *name = declaration->name;
        if (declaration->kind != DECLARES_FUNCTION || !name ||
            owner_comes_with_compiler(declaration->owner) || name->names_kernel ||
            !map_get(&names, name->text) || span_has(tokens->stub, declaration->span.first))
            continue;
        name->names_kernel = true;
        name->relevant_from = declaration->span.first + 1;
    }
}

bool kernel_is_named_at(const Tokens *tokens, const Outline *outline, size_t index) {
    const Word *word = token_word(tokens, index);
    if (!word->names_kernel || index < word->relevant_from || span_has(tokens->stub, index))
        return false;
    const Declaration *holder = outline_find(outline, index);
    return !holder || (!owner_comes_with_compiler(holder->owner) &&
                       (holder->name != word || index >= holder->arguments.first));
}

const char *kernel_plain_name(Arena *arena, const char *symbol) {
    const char *name = name_of_template(arena, name_demangle(arena, symbol));
    const char *colon = strrchr(name, ':');
    name = colon ? colon + 1 : name;
    return string_slice(arena, name, word_length(name));
}

// sites.c puts a call of this hook right after the call of a kernel.
static bool fires_next(const Block *block, size_t next) {
    for (size_t hops = 0; block && hops < MAX_BLOCKS_TO_FIRE; hops++, block = block->next, next = 0)
        for (; next < block->instructions.count; next++) {
            const Instruction *instruction = &block->instructions.items[next];
            const Symbol *callee =
                instruction->opcode == DO_CALL ? instruction->operands[CALL_CALLEE].symbol : NULL;
            if (instruction->opcode == DO_CALL)
                return callee && string_equals(callee->name, "nvcc_guard_fire");
        }
    return false;
}

// A host function may overload a kernel's name. It gives itself away by being called without chevrons.
static void unmark_called(const Function *function) {
    for (size_t i = 0; i < function->blocks.count; i++) {
        const Block *block = function->blocks.items[i];
        for (size_t j = 0; j < block->instructions.count; j++) {
            const Instruction *instruction = &block->instructions.items[j];
            Symbol *callee =
                instruction->opcode == DO_CALL ? instruction->operands[CALL_CALLEE].symbol : NULL;
            if (callee && callee->is_declared_kernel)
                callee->is_declared_kernel = fires_next(block, j + 1);
        }
    }
}

// No kernel is a member, though a member may share its name.
static bool has_kernels_name(const Tokens *tokens, const char *symbol) {
    const char *name = name_of_template(tokens->arena, name_demangle(tokens->arena, symbol));
    const Strings parts = string_split(tokens->arena, name, ":");
    const Word *word = parts.count ? map_get(&tokens->words, *LAST(&parts)) : NULL;
    const Word *scope = parts.count > 1 ? map_get(&tokens->words, parts.items[parts.count - 2]) : NULL;
    return word && word->names_kernel && !(scope && scope->names_class);
}

void kernels_mark(const Tokens *tokens, Program *program) {
    for (size_t i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = program->symbols.items[i];
        if (symbol->function || symbol->alias_of || symbol->known_bytes)
            continue;
        symbol->is_declared_kernel = has_kernels_name(tokens, symbol->name);
    }
    for (size_t i = 0; i < program->symbols.count; i++)
        if (program->symbols.items[i]->function)
            unmark_called(program->symbols.items[i]->function);
}
