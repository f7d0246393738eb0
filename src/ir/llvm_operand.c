// Types, values and addresses. Clang spells out each structure's members, so their offsets are worked out
// here, by the usual rules of alignment.
#include "ir/llvm.h"

#include "ir/limits.h"
#include "launch/figures.h"
#include "util/text.h"

#define OTHER_TYPES "void half bfloat float double x86_fp80 fp128 metadata label token opaque"
#define CASTS "bitcast inttoptr ptrtoint addrspacecast"

static const Layout pointer_layout = {{KIND_POINTER, .integer = {64, SIGN_UNSIGNED}}, 8, .alignment = 8};
static const Layout other_layout = {{.kind = KIND_OTHER}, 0, .alignment = 1};

bool llvm_skip(LlvmReader *reader, const char *text) {
    reader->at += strspn(reader->at, " ");
    return string_skip(&reader->at, text);
}

const char *llvm_name(LlvmReader *reader) {
    const bool is_quoted = string_skip(&reader->at, "\"");
    const char *start = reader->at;
    reader->at += strcspn(start, is_quoted ? "\"" : " ,:()[]{}<>*");
    const char *name = string_slice(reader->builder.arena, start, (size_t)(reader->at - start));
    reader->at += is_quoted && *reader->at;
    return name;
}

static void skip_brackets(LlvmReader *reader) {
    size_t unclosed = 0;
    do {
        unclosed = unclosed + (*reader->at == '(') - (*reader->at == ')');
    } while (*++reader->at && unclosed);
}

// The first word that is in the list or is an integer type; "" where something else than a word comes first.
static const char *skip_to_word(LlvmReader *reader, const char *words) {
    while (llvm_skip(reader, "") && *reader->at >= 'a' && *reader->at <= 'z' && reader->at[1] != '"') {
        const char *word = string_slice(reader->builder.arena, reader->at, word_length(reader->at));
        reader->at += strlen(word);
        if (word_in(word, words) || (*word == 'i' && is_digit(word[1])))
            return word;
        if (*reader->at == '(')
            skip_brackets(reader);
        if (string_equals(word, "align"))
            reader->at += strspn(reader->at, " "), reader->at += word_length(reader->at);
    }
    return "";
}

static const Layout *read_structure(LlvmReader *reader, bool is_packed) {
    Arena *arena = reader->builder.arena;
    Layout layout = {{.kind = KIND_AGGREGATE}, .alignment = 1};
    for (bool more = !llvm_skip(reader, "}"); more;
         more = llvm_skip(reader, ",") || (llvm_skip(reader, "}") && false)) {
        const Layout *member = llvm_type(reader);
        PUSH(arena, &layout.members, member);
    }
    llvm_skip(reader, is_packed ? ">" : "");
    layout.fields = NEW(arena, Field, layout.members.count);
    for (size_t i = 0; i < layout.members.count; i++) {
        const int64_t alignment = is_packed ? 1 : layout.members.items[i]->alignment;
        layout.fields[i].offset = figure_round_up(layout.size, alignment);
        layout.fields[i].size = layout.members.items[i]->size;
        layout.fields[i].is_aggregate = layout.members.items[i]->type.kind == KIND_AGGREGATE;
        layout.size = figure_min(layout.fields[i].offset + layout.members.items[i]->size, SIZE_WHOLE);
        layout.alignment = figure_max(layout.alignment, alignment);
    }
    layout.size = figure_round_up(layout.size, layout.alignment);
    return COPY(arena, &layout);
}

static const Layout *read_array(LlvmReader *reader, const char *close) {
    Wide count = 0;
    if (!read_number(&reader->at, &count) || count < 0 || !llvm_skip(reader, "x"))
        return &other_layout;
    const Layout *element = llvm_type(reader);
    const int64_t size = (int64_t)wide_min(count * element->size, SIZE_WHOLE);
    llvm_skip(reader, close);
    const Layout layout = {{.kind = *close == ']' ? KIND_AGGREGATE : KIND_OTHER},
                           size,
                           *close == ']' ? element->alignment : figure_max(size, 1),
                           .element = element};
    return COPY(reader->builder.arena, &layout);
}

static const Layout *read_named(LlvmReader *reader) {
    const char *name = llvm_name(reader);
    const char *after = reader->at;
    if (*after == '*' || string_starts_with(after, " ("))
        return &other_layout;
    void **slot = map_slot(&reader->layouts, name);
    if (!*slot) {
        *slot = (void *)&other_layout;
        reader->at = map_get(&reader->definitions, name);
        *slot = reader->at ? (void *)llvm_type(reader) : *slot;
        reader->at = after;
    }
    return *slot;
}

static const Layout *read_scalar(LlvmReader *reader, const char *word) {
    Wide bits = string_equals(word, "float")    ? 32
                : string_equals(word, "double") ? 64
                : strstr(word, "fp")            ? 128
                                                : 16;
    const bool is_integer = string_skip(&word, "i") && read_number(&word, &bits) && bits > 0 && bits <= 64;
    Layout layout = {{.kind = KIND_OTHER}, .size = 1};
    while ((Wide)layout.size * 8 < bits && layout.size < 16)
        layout.size *= 2;
    layout.alignment = layout.size;
    if (is_integer)
        layout.type =
            (Type){KIND_INTEGER, .integer = {(uint8_t)bits, bits == 1 ? SIGN_UNSIGNED : SIGN_EITHER}};
    else if (word_in(word, "float double"))
        layout.type.precision = *word == 'f' ? FLOAT_PRECISION : DOUBLE_PRECISION;
    return COPY(reader->builder.arena, &layout);
}

const Layout *llvm_type(LlvmReader *reader) {
    const char *word = skip_to_word(reader, "ptr " OTHER_TYPES);
    const Layout *layout = &other_layout;
    if (reader->depth++ > MAX_LLVM_NESTING)
        reader->at = "";
    else if (*word)
        layout = string_equals(word, "ptr") ? &pointer_layout : read_scalar(reader, word);
    else if (llvm_skip(reader, "%"))
        layout = read_named(reader);
    else if (llvm_skip(reader, "<{") || llvm_skip(reader, "{"))
        layout = read_structure(reader, reader->at[-2] == '<');
    else if (llvm_skip(reader, "[") || llvm_skip(reader, "<"))
        layout = read_array(reader, reader->at[-1] == '[' ? "]" : ">");
    reader->depth--;
    while (*reader->at == '*' || string_starts_with(reader->at, " (")) {
        if (*reader->at++ == '*')
            layout = &pointer_layout;
        else
            skip_brackets(reader);
    }
    return layout;
}

static Operand read_constant_expression(LlvmReader *reader, bool is_cast) {
    skip_to_word(reader, "");
    if (reader->depth > MAX_LLVM_NESTING || !llvm_skip(reader, "("))
        return NO_OPERAND;
    const char *open = reader->at - 1;
    reader->depth++;
    const Operand value = is_cast ? (llvm_type(reader), llvm_value(reader)) : llvm_address(reader, NULL);
    reader->depth--;
    reader->at = open;
    skip_brackets(reader);
    return value;
}

Operand llvm_value(LlvmReader *reader) {
    Builder *builder = &reader->builder;
    const char *word =
        skip_to_word(reader, "null true false zeroinitializer undef poison none getelementptr " CASTS);
    Wide number;
    if (word_in(word, "null true false zeroinitializer"))
        return NUMBER(*word == 't');
    if (word_in(word, "getelementptr " CASTS))
        return read_constant_expression(reader, *word != 'g');
    if (*word)
        return NO_OPERAND;
    if (llvm_skip(reader, "@")) {
        reader->symbols_read++;
        return (Operand){.kind = OPERAND_SYMBOL, .symbol = builder_symbol(builder, llvm_name(reader))};
    }
    if (builder->function && llvm_skip(reader, "%")) {
        Operand *value = MAP_OBTAIN(&builder->values, llvm_name(reader), Operand);
        return *value = value->kind ? *value : builder_register(builder, NULL);
    }
    const char *start = reader->at;
    const bool has_digits = read_number(&reader->at, &number);
    if (has_digits && *reader->at != '.' && *reader->at != 'x')
        return NUMBER(number);
    const bool is_real = has_digits && *reader->at == '.' && builder->function;
    reader->at += strcspn(reader->at, ",)]}");
    return is_real ? real_operand(start) : NO_OPERAND;
}

Operands llvm_mentions(LlvmReader *reader, const char *text, bool with_values) {
    Operands operands = {0};
    for (reader->at = text; *(reader->at += strcspn(reader->at, "@%\""));) {
        const char sigil = *reader->at;
        reader->at += sigil != '"';
        const char *name = llvm_name(reader);
        const Operand *value = map_get(&reader->builder.values, name);
        if (sigil == '@')
            PUSH(reader->builder.arena, &operands,
                 (Operand){.kind = OPERAND_SYMBOL, .symbol = builder_symbol(&reader->builder, name)});
        else if (value && with_values && sigil == '%')
            PUSH(reader->builder.arena, &operands, *value);
    }
    return operands;
}

// Outside a function, all that it can do is to add to a symbol.
static Operand advance(const Builder *builder, Operand address, Instruction step, Operand index) {
    if (builder->function)
        return step.opcode == DO_INDEX && index.kind == OPERAND_NUMBER && !index.number
                   ? address
                   : EMIT(builder, step, address, index);
    address.number += step.field ? step.field->offset : (int32_t)index.number * (Wide)step.size;
    return address;
}

Operand llvm_address(LlvmReader *reader, const char *name) {
    const Layout *layout = llvm_type(reader);
    llvm_skip(reader, ",");
    llvm_type(reader);
    Operand address = llvm_value(reader);
    for (bool is_first = true; llvm_skip(reader, ",") && !llvm_skip(reader, "!"); is_first = false) {
        llvm_type(reader);
        const Operand index = llvm_value(reader);
        if (is_first || layout->element) {
            layout = is_first ? layout : layout->element;
            address =
                advance(&reader->builder, address, (Instruction){DO_INDEX, .size = layout->size}, index);
        } else if (index.kind == OPERAND_NUMBER && index.number >= 0 &&
                   index.number < (Wide)layout->members.count) {
            // Clang adds digits to a name that is taken, so the shortest is the field's own.
            Field *field = &layout->fields[index.number];
            if (name && !is_digit(*name) && !strchr(name, '.') &&
                (!field->name || strlen(name) < strlen(field->name)))
                field->name = name;
            address = advance(&reader->builder, address, (Instruction){DO_FIELD, .field = field}, index);
            layout = layout->members.items[index.number];
            field->is_array = layout->element != NULL;
        } else {
            return NO_OPERAND;
        }
    }
    return address;
}

bool llvm_data(LlvmReader *reader, const Layout *layout, Symbol *symbol, int64_t offset) {
    if (llvm_skip(reader, "zeroinitializer"))
        return true;
    if (layout->type.kind != KIND_AGGREGATE || llvm_skip(reader, "c\"") ||
        string_starts_with(reader->at, "undef")) {
        const bool is_text = reader->at[-1] == '"';
        reader->at += is_text ? strcspn(reader->at, "\"") : 0;
        const Operand value = is_text && llvm_skip(reader, "\"") ? NO_OPERAND : llvm_value(reader);
        PUSH(reader->builder.arena, &symbol->cells, (Cell){value, offset, layout->size});
        return true;
    }
    if (reader->depth > MAX_LLVM_NESTING ||
        !(llvm_skip(reader, "<{") || llvm_skip(reader, "{") || llvm_skip(reader, "[")))
        return false;
    for (size_t i = 0; i == 0 || llvm_skip(reader, ","); i++) {
        const Layout *own = llvm_type(reader);
        if (!layout->element && (i >= layout->members.count || !layout->fields))
            return false;
        reader->depth++;
        const int64_t place =
            layout->element ? figure_multiply((int64_t)i, own->size) : layout->fields[i].offset;
        const bool ok = llvm_data(reader, own, symbol, figure_min(figure_add(offset, place), SIZE_WHOLE));
        reader->depth--;
        if (!ok)
            return false;
    }
    return llvm_skip(reader, "}>") || llvm_skip(reader, "}") || llvm_skip(reader, "]");
}
