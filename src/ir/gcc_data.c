#include "ir/gcc.h"

#include "util/text.h"

// As GCC writes them for x86-64 and AArch64.
static int64_t size_of_directive(const char *directive) {
    return word_in(directive, ".quad .xword")    ? 8
           : word_in(directive, ".long .word")   ? 4
           : word_in(directive, ".value .hword") ? 2
                                                 : string_equals(directive, ".byte");
}

static Operand read_datum(const Builder *builder, Symbol *holder, const char *text) {
    Wide number = 0;
    const char *plus = strchr(text, '+');
    if (is_digit(*text) || *text == '-')
        return read_number(&text, &number) && !*text ? NUMBER(number) : NO_OPERAND;
    if (string_starts_with(text, ".L"))
        return NO_OPERAND;
    Symbol *symbol = builder_symbol(builder, string_slice(builder->arena, text, strcspn(text, "+")));
    builder_refer(builder, holder, symbol);
    return !plus || (plus++, read_number(&plus, &number))
               ? (Operand){number, OPERAND_SYMBOL, .symbol = symbol}
               : NO_OPERAND;
}

// False if the directive ends the symbol's known bytes, or they have ended.
static bool add_data(const Builder *builder, Symbol *symbol, bool is_known, const char *directive,
                     const char *argument) {
    const int64_t size = size_of_directive(directive);
    const Operand value =
        size || string_equals(directive, ".zero") ? read_datum(builder, symbol, argument) : NO_OPERAND;
    if (!symbol || !is_known ||
        (!size && (value.kind != OPERAND_NUMBER || value.number < 0 || value.number > INT32_MAX)))
        return false;
    if (size)
        PUSH(builder->arena, &symbol->cells, (Cell){value, symbol->known_bytes, size});
    symbol->known_bytes += size ? size : (int64_t)value.number;
    return true;
}

void gcc_read_assembly(const Builder *builder, Bytes assembly) {
    const Strings lines = lines_of(builder->arena, assembly);
    const char *section = "";
    Symbol *current = NULL;
    bool is_known = false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (*line != '\t' && string_ends_with(line, ":") &&
            (!string_starts_with(line, ".L") || line[2] == 'C')) {
            current = builder_symbol(builder, string_slice(builder->arena, line, strlen(line) - 1));
            is_known = true;
            current->is_read_only = strstr(section, ".rodata") || strstr(section, ".rel.ro");
            current->is_replaceable &= !strstr(section, "comdat");
            current->is_internal =
                !current->is_exported && !current->is_replaceable && !strstr(section, "comdat");
        }
        if (!string_starts_with(line, "\t.") || string_starts_with(line, "\t.cfi"))
            continue;
        const Strings words = string_split(builder->arena, line, "\t ,");
        const char *directive = words.items[0];
        const char *argument = words.count > 1 ? words.items[1] : "";
        Symbol *named = word_in(directive, ".globl .global .weak .set .local .comm")
                            ? builder_symbol(builder, argument)
                            : NULL;
        if (word_in(directive, ".section .text .data .bss")) {
            section = line;
            current = NULL;
        }
        is_known &=
            add_data(builder, current, is_known, directive, argument) || string_equals(directive, ".align");
        if (!named)
            continue;
        named->is_exported |= string_starts_with(directive, ".glob");
        named->is_replaceable |= string_equals(directive, ".weak");
        named->is_internal |= string_equals(directive, ".local");
        if (words.count > 2 && string_equals(directive, ".set"))
            named->alias_of = builder_symbol(builder, words.items[2]);
        else if (words.count > 2)
            add_data(builder, named, true, ".zero", words.items[2]);
    }
}
