// The module's variables and functions.
#include "ir/llvm.h"

#include "util/text.h"

static void read_body_line(LlvmReader *reader) {
    Builder *builder = &reader->builder;
    const Layout *layout;
    if (*reader->at != ' ') {
        builder->block = builder_block(builder, llvm_name(reader));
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
        if (strstr(text, " sret("))
            builder->function->destination = value.index;
        else
            PUSH(builder->arena, &builder->function->parameters,
                 (Parameter){{name, .type = layout->type}, .in_register = value.index});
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
}

Program *program_read_clang(Arena *arena, Bytes module, SourceFacts source) {
    LlvmReader reader = {builder_start(arena, true), {.arena = arena}, .layouts = {.arena = arena}};
    reader.builder.program->source = source;
    const Strings lines = lines_of(arena, module);
    for (size_t i = 0; i < lines.count; i++) {
        reader.at = lines.items[i];
        if (*reader.at == '}') {
            reader.builder.function = NULL;
        } else if (reader.builder.function && *reader.at) {
            read_body_line(&reader);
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
