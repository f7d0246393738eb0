// The module's variables and functions.
#include "ir/llvm.h"

#include <stdlib.h>

#include "util/text.h"

static void read_body_line(LlvmReader *reader) {
    Builder *builder = &reader->builder;
    const Layout *layout;
    if (*reader->at != ' ') {
        builder->block = builder_block(builder, llvm_name(reader));
        builder->block->is_dead = strstr(reader->at, "; No predecessors!");
        return;
    }
    builder->block = builder->block ? builder->block : builder_block(builder, "entry");
    if (llvm_skip(reader, "to label")) {
        builder->block->next = llvm_label(reader);
        Block *handler = llvm_label(reader);
        PUSH(builder->arena, &builder->block->handlers, handler);
    } else if (*reader->at == 'i' && is_digit(reader->at[1])) {
        const Operand value = llvm_typed_value(reader, &layout);
        const Case own = {range_of(value.number), llvm_label(reader)};
        PUSH(builder->arena, &builder->block->cases, own);
    } else {
        const char *name = llvm_skip(reader, "%") ? llvm_name(reader) : "";
        llvm_skip(reader, "= ");
        llvm_instruction(reader, llvm_name(reader), name);
    }
}

// A symbol within a constant that is not understood, such as a pointer to a method, escapes. That goes before
// the block's last instruction, which may be a call that throws.
static void read_statement(LlvmReader *reader, char *line) {
    Builder *builder = &reader->builder;
    char *location = strstr(line, ", !dbg !");
    if (location) {
        *location = 0;
        location += strlen(", !dbg !");
        const char *digits =
            map_get(&reader->lines, string_slice(builder->arena, location, word_length(location)));
        builder->line = digits ? (uint32_t)strtoul(digits, NULL, 10) : 0;
    }
    const Operands symbols = strchr(line, '@') ? llvm_mentions(reader, line, false) : (Operands){0};
    reader->at = line;
    reader->symbols_read = 0;
    read_body_line(reader);
    if (symbols.count <= reader->symbols_read || !builder->block->instructions.count)
        return;
    const Instruction last = builder->block->instructions.items[--builder->block->instructions.count];
    builder_emit(builder, (Instruction){.opcode = DO_UNKNOWN}, symbols.items, symbols.count);
    PUSH(builder->arena, &builder->block->instructions, last);
}

// !7 = !DILocation(line: 3, column: 5, scope: !2)
static void read_location(LlvmReader *reader) {
    const char *number = llvm_name(reader);
    llvm_skip(reader, "=");
    llvm_skip(reader, "distinct");
    if (llvm_skip(reader, "!DILocation(line: "))
        *map_slot(&reader->lines, number) = (void *)reader->at;
}

static void read_linkage(Symbol *symbol, const char *at) {
    symbol->is_internal = string_starts_with(at, "internal ") || string_starts_with(at, "private ");
    symbol->is_replaceable = string_starts_with(at, "weak ");
    symbol->is_exported =
        !symbol->is_internal && !string_starts_with(at, "linkonce") && !string_starts_with(at, "available_");
}

static void read_header(LlvmReader *reader) {
    Builder *builder = &reader->builder;
    const char *linkage = reader->at;
    llvm_type(reader);
    if (!llvm_skip(reader, "@"))
        return;
    builder_begin_function(builder, llvm_name(reader));
    read_linkage(builder->function->symbol, linkage);
    for (bool more = llvm_skip(reader, "(") && !llvm_skip(reader, ")"); more && !llvm_skip(reader, "...");
         more = llvm_skip(reader, ",")) {
        const Layout *layout;
        const char *start = reader->at;
        const Operand value = llvm_typed_value(reader, &layout);
        const char *text =
            string_slice(builder->arena, start, *reader->at ? (size_t)(reader->at - start) : 0);
        const char *name =
            strrchr(text, '%') ? llvm_source_name(builder->arena, strrchr(text, '%') + 1) : NULL;
        // A parameter that is narrower than an int is the one integer whose sign Clang tells.
        Type type = layout->type;
        if (type.integer.bits > 1 && (strstr(text, " signext ") || strstr(text, " zeroext ")))
            type.integer.sign = strstr(text, " signext ") ? SIGN_SIGNED : SIGN_UNSIGNED;
        if (strstr(text, " sret("))
            builder->function->destination = value.index;
        else
            PUSH(builder->arena, &builder->function->parameters,
                 (Parameter){{name, .type = type}, .in_register = value.index});
    }
}

static void read_variable(LlvmReader *reader) {
    Symbol *symbol = builder_symbol(&reader->builder, llvm_name(reader));
    llvm_skip(reader, "= ");
    const char *linkage = reader->at;
    read_linkage(symbol, linkage);
    const char *word;
    do {
        word = llvm_name(reader);
    } while (!word_in(word, "global constant alias") && string_skip(&reader->at, " "));
    const Layout *layout = llvm_type(reader);
    symbol->is_read_only = string_equals(word, "constant");
    if (string_equals(word, "alias"))
        symbol->alias_of = llvm_typed_value(reader, &layout).symbol;
    else if (string_starts_with(linkage, "extern"))
        symbol->is_exported = false;
    else if (llvm_data(reader, layout, symbol, 0))
        symbol->known_bytes = layout->size;
    const Operands referents = symbol->alias_of ? (Operands){0} : llvm_mentions(reader, linkage, false);
    // The lists named llvm.* are the linker's, and no code can read them.
    for (size_t i = 0; i < referents.count; i++)
        builder_refer(&reader->builder, string_starts_with(symbol->name, "llvm.") ? NULL : symbol,
                      referents.items[i].symbol);
}

Program *program_read_clang(Arena *arena, Bytes module, SourceFacts source) {
    LlvmReader reader = {builder_start(arena, true), {.arena = arena}, .layouts = {.arena = arena}};
    reader.builder.program->source = source;
    const Strings lines = lines_of(arena, module);
    // Clang marks each explicit instantiation as exported.
    reader.builder.program->source.explicit_instantiations = (Map){0};
    reader.lines.arena = arena;
    for (size_t i = 0; i < lines.count; i++) {
        reader.at = lines.items[i];
        if (string_skip(&reader.at, "!"))
            read_location(&reader);
    }
    for (size_t i = 0; i < lines.count; i++) {
        reader.at = lines.items[i];
        if (*reader.at == '}') {
            reader.builder.function = NULL;
        } else if (reader.builder.function && *reader.at) {
            read_statement(&reader, (char *)lines.items[i]);
        } else if (string_skip(&reader.at, "define ")) {
            read_header(&reader);
        } else if (string_skip(&reader.at, "@")) {
            read_variable(&reader);
        } else if (string_skip(&reader.at, "%")) {
            const char *name = llvm_name(&reader);
            *map_slot(&reader.definitions, name) = llvm_skip(&reader, "= type") ? (void *)reader.at : NULL;
        }
    }
    return reader.builder.program;
}
