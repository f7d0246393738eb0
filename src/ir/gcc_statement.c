// Assignments and calls.
#include "ir/gcc.h"

#include "util/text.h"

#define TYPE_KEEPING_CODES                                                                                   \
    "plus_expr minus_expr mult_expr trunc_div_expr exact_div_expr trunc_mod_expr negate_expr "               \
    "lshift_expr rshift_expr bit_and_expr bit_ior_expr bit_xor_expr bit_not_expr min_expr max_expr abs_expr"

static const struct {
    const char *codes;
    Operation op;
    bool swaps;
    bool negates;
} operations[] = {
    {"plus_expr", .op = OP_ADD},
    {"minus_expr pointer_diff_expr", .op = OP_SUBTRACT},
    {"mult_expr", .op = OP_MULTIPLY},
    {"trunc_div_expr exact_div_expr", .op = OP_DIVIDE},
    {"trunc_mod_expr", .op = OP_REMAINDER},
    {"lshift_expr", .op = OP_SHIFT_LEFT},
    {"rshift_expr", .op = OP_SHIFT_RIGHT},
    {"bit_and_expr", .op = OP_AND},
    {"bit_ior_expr", .op = OP_OR},
    {"bit_xor_expr", .op = OP_XOR},
    {"min_expr", .op = OP_MIN},
    {"max_expr", .op = OP_MAX},
    {"eq_expr", .op = OP_EQUAL},
    {"ne_expr", OP_EQUAL, false, true},
    {"lt_expr", .op = OP_LESS},
    {"ge_expr", OP_LESS, false, true},
    {"gt_expr", OP_LESS, true, false},
    {"le_expr", OP_LESS, true, true},
};

static int64_t size_of(Type type) {
    return (type.integer.bits + 7) / 8;
}

static Operand load(const Builder *builder, GccValue value, Type type, uint32_t result) {
    const int64_t size = type.kind != KIND_AGGREGATE     ? size_of(type)
                         : value.size == SIZE_SOME_BYTES ? value.size
                                                         : 0;
    return EMIT(builder,
                ((Instruction){DO_LOAD, .result = result, .type = type, .view = type.integer, .size = size,
                               .is_volatile = value.is_volatile}),
                value.operand);
}

// Only an aggregate is passed straight from memory.
Operand gcc_passed(GccReader *reader, const char *text) {
    const GccValue value = gcc_operand(reader, text);
    return value.is_place ? load(&reader->builder, value, (Type){.kind = KIND_AGGREGATE}, 0) : value.operand;
}

static Operand compute(const Builder *builder, Operation op, GccValue result, Operand left, Operand right) {
    const IntType type = result.type.integer;
    // Without the width there is no telling x + 4294967295 from x - 1.
    const bool is_unclear =
        !type.bits && right.kind == OPERAND_NUMBER && right.number > INT32_MAX && op != OP_AND;
    return EMIT(builder,
                ((Instruction){is_unclear ? DO_UNKNOWN : DO_COMPUTE, op, .result = result.operand.index,
                               .type = result.type,
                               .cannot_overflow = type.sign == SIGN_SIGNED && op != OP_SHIFT_LEFT}),
                left, right);
}

Operand gcc_operation(GccReader *reader, const char *code, GccValue result, GccValue left, GccValue right) {
    const Builder *builder = &reader->builder;
    const GccValue temporary = {.type = result.type};
    const Instruction plain = {DO_UNKNOWN, .result = result.operand.index, .type = result.type};
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (!word_in(code, operations[i].codes))
            continue;
        const Operand operands[] = {left.operand, right.operand};
        const Operand value = compute(builder, operations[i].op, operations[i].negates ? temporary : result,
                                      operands[operations[i].swaps], operands[!operations[i].swaps]);
        return operations[i].negates ? compute(builder, OP_EQUAL, result, value, NUMBER(0)) : value;
    }
    if (string_equals(code, "negate_expr"))
        return compute(builder, OP_SUBTRACT, result, NUMBER(0), left.operand);
    if (string_equals(code, "bit_not_expr") && result.type.integer.bits == 1)
        return compute(builder, OP_EQUAL, result, left.operand, NUMBER(0));
    if (string_equals(code, "bit_not_expr") && result.type.integer.bits)
        return compute(builder, OP_SUBTRACT, result,
                       NUMBER(range_wrap(range_of(-1), result.type.integer).low), left.operand);
    if (word_in(code, "abs_expr absu_expr"))
        return compute(builder, OP_MAX, result, left.operand,
                       compute(builder, OP_SUBTRACT, (GccValue){0}, NUMBER(0), left.operand));
    Instruction instruction = plain;
    if (string_equals(code, "pointer_plus_expr"))
        instruction = (Instruction){DO_INDEX, .result = plain.result, .size = 1};
    else if (word_in(code, "float_expr fix_trunc_expr"))
        instruction.opcode = string_equals(code, "float_expr") ? DO_TO_REAL : DO_TRUNCATE;
    else if (string_equals(code, "rdiv_expr") && result.type.precision)
        instruction = (Instruction){DO_COMPUTE, OP_DIVIDE, .result = plain.result, .type = result.type};
    else if (word_in(code, "ssa_name integer_cst real_cst nop_expr convert_expr addr_expr paren_expr"))
        instruction.opcode = DO_CONVERT;
    return EMIT(builder, instruction, left.operand, right.operand);
}

static void assign(GccReader *reader, const char *const *words, GccValue result, GccValue left,
                   GccValue right) {
    const Builder *builder = &reader->builder;
    const char *code = words[0];
    const bool converts = word_in(code, "nop_expr convert_expr");
    const Type operand = left.type.integer.bits || strstr(code, "shift") ? left.type : right.type;
    const Types *types = !result.type.integer.bits && (converts || word_in(code, TYPE_KEEPING_CODES))
                             ? gcc_settle_type(reader, words[1], operand, converts, &result.type)
                             : NULL;
    Operand value = gcc_operation(reader, code, types ? (GccValue){0} : result, left, right);
    if (!types)
        return;
    // It is known where every type that it may have leaves it as it is.
    for (size_t i = 0; i < types->count; i++) {
        const Operand converted = EMIT(builder, ((Instruction){DO_CONVERT, .type = types->items[i]}), value);
        const Operand is_kept =
            compute(builder, OP_EQUAL, (GccValue){.type.integer = TYPE_BOOL}, converted, value);
        value = EMIT(builder, ((Instruction){.opcode = DO_SELECT}), is_kept, value, NO_OPERAND);
    }
    EMIT(builder, ((Instruction){DO_CONVERT, .result = result.operand.index}), value);
}

void gcc_assignment(GccReader *reader, const char *const *words) {
    const Builder *builder = &reader->builder;
    if (string_starts_with(words[2], "{CLOBBER"))
        return;
    GccValue result = gcc_operand(reader, words[1]);
    GccValue left =
        string_equals(words[2], "{}") ? (GccValue){.operand = NUMBER(0)} : gcc_operand(reader, words[2]);
    // A function's address is written as a variable is, but no operation takes its operand straight from
    // memory.
    left.is_place &= !string_ends_with(words[0], "_expr") || string_equals(words[0], "view_convert_expr");
    if (result.is_place) {
        const bool is_aggregate = left.is_place || *words[2] == '{' || string_equals(words[0], "string_cst");
        const Operand value =
            left.is_place ? load(builder, left, (Type){.kind = KIND_AGGREGATE}, 0) : left.operand;
        const int64_t size = is_aggregate || result.size == SIZE_SOME_BYTES
                                 ? result.size
                                 : size_of(left.type.integer.bits ? left.type : result.type);
        EMIT(builder, ((Instruction){DO_STORE, .size = size}), result.operand, value);
    } else if (result.operand.kind == OPERAND_REGISTER && left.is_place) {
        load(builder, left, result.type, result.operand.index);
    } else if (result.operand.kind == OPERAND_REGISTER) {
        assign(reader, words, result, left, gcc_operand(reader, words[3]));
    }
}

void gcc_call(GccReader *reader, Strings words) {
    const GccValue result = gcc_operand(reader, words.items[1]);
    if (string_equals(words.items[0], ".LAUNDER") && words.count > CALL_ARGUMENTS &&
        result.operand.kind == OPERAND_REGISTER) {
        gcc_operation(reader, "ssa_name", result, gcc_operand(reader, words.items[CALL_ARGUMENTS]),
                      (GccValue){0});
        return;
    }
    Operands operands = {0};
    for (size_t i = 0; i < words.count; i++) {
        const Operand operand = i == CALL_CALLEE        ? gcc_operand(reader, words.items[i]).operand
                                : i != CALL_DESTINATION ? gcc_passed(reader, words.items[i])
                                : result.is_place       ? result.operand
                                                        : NO_OPERAND;
        PUSH(reader->builder.arena, &operands, operand);
    }
    const uint32_t own = result.operand.kind == OPERAND_REGISTER ? result.operand.index : 0;
    builder_emit(&reader->builder,
                 (Instruction){DO_CALL, .result = own, .type = result.type, .size = result.size},
                 operands.items, operands.count);
}
