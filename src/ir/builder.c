#include "ir/builder.h"

#include <math.h>
#include <stdlib.h>

#include "util/text.h"

Builder builder_start(Arena *arena, bool has_layouts) {
    const Program program = {arena, .by_name.arena = arena, .fields.arena = arena,
                             .has_layouts = has_layouts};
    return (Builder){arena, COPY(arena, &program), .values.arena = arena, .blocks.arena = arena};
}

Symbol *builder_symbol(const Builder *builder, const char *name) {
    Symbol *symbol = MAP_OBTAIN(&builder->program->by_name, name, Symbol);
    if (!symbol->name) {
        *symbol = (Symbol){.name = name, .number = builder->program->symbols.count};
        PUSH(builder->arena, &builder->program->symbols, symbol);
    }
    return symbol;
}

void builder_begin_function(Builder *builder, const char *name) {
    builder->function = NEW(builder->arena, Function, 1);
    builder->function->symbol = builder_symbol(builder, name);
    builder->function->symbol->function = builder->function;
    builder->values = builder->blocks = (Map){.arena = builder->arena};
    builder->block = NULL;
    builder->line = 0;
    builder_register(builder, NULL);
}

Operand builder_register(const Builder *builder, const char *source_name) {
    PUSH(builder->arena, &builder->function->registers, source_name);
    return (Operand){.kind = OPERAND_REGISTER, .index = (uint32_t)builder->function->registers.count - 1};
}

Operand builder_local(const Builder *builder, Local local) {
    PUSH(builder->arena, &builder->function->locals, local);
    return (Operand){.kind = OPERAND_LOCAL, .index = (uint32_t)builder->function->locals.count - 1};
}

Block *builder_block(Builder *builder, const char *name) {
    void **slot = map_slot(&builder->blocks, name);
    if (!*slot) {
        *slot = COPY(builder->arena, &(Block){.number = builder->function->blocks.count});
        PUSH(builder->arena, &builder->function->blocks, *slot);
    }
    return *slot;
}

Operand builder_emit(const Builder *builder, Instruction instruction, const Operand *operands, size_t count) {
    if (!builder->function || !builder->block)
        return NO_OPERAND;
    instruction.operands = count ? arena_copy(builder->arena, operands, count * sizeof *operands) : NULL;
    instruction.count = count;
    instruction.line = builder->line;
    if (!instruction.result && instruction.opcode != DO_STORE)
        instruction.result = builder_register(builder, NULL).index;
    PUSH(builder->arena, &builder->block->instructions, instruction);
    return (Operand){.kind = OPERAND_REGISTER, .index = instruction.result};
}

void builder_emit_opaque(const Builder *builder, Operand given) {
    EMIT(builder, ((Instruction){.opcode = DO_CALL}), NO_OPERAND, NO_OPERAND, given);
}

void builder_refer(const Builder *builder, Symbol *holder, Symbol *symbol) {
    symbol->is_in_data = true;
    if (holder)
        PUSH(builder->arena, &holder->referents, symbol);
}

Strings lines_of(Arena *arena, Bytes text) {
    Strings lines = {0};
    char *rest = string_slice(arena, text.size ? (const char *)text.data : "", text.size);
    for (const char *line; (line = strsep(&rest, "\n"));)
        PUSH(arena, &lines, line);
    return lines;
}

bool read_number(const char **cursor, Wide *number) {
    const bool is_negative = **cursor == '-';
    const char *at = *cursor + is_negative;
    if (!is_digit(*at))
        return false;
    for (*number = 0; is_digit(*at) && *number <= UINT64_MAX; at++)
        *number = *number * 10 + (*at - '0');
    *number = is_negative ? -*number : *number;
    *cursor = at;
    return range_within(range_of(*number), range_of_type(TYPE_ANY));
}

Operand real_operand(const char *text) {
    const double value = strtod(text, NULL);
    return fabs(value) <= 1 << FLOAT_PRECISION && value == trunc(value)
               ? (Operand){(Wide)value, .kind = OPERAND_REAL}
               : NO_OPERAND;
}
