// One instruction of a function.
#include "ir/llvm.h"

#include "util/text.h"

#define PURE_INSTRUCTIONS                                                                                    \
    "fadd fsub fneg frem fcmp freeze insertvalue insertelement extractelement shufflevector landingpad "     \
    "addrspacecast"
// The ends of paths that do not go on, and the clauses of a landingpad.
#define INERT_WORDS "unreachable resume cleanup catch filter"

static const struct {
    const char *word; // an instruction, or a predicate of icmp
    Operation op;
    Sign sign;
} operations[] = {
    {"add", OP_ADD, SIGN_EITHER},
    {"sub", OP_SUBTRACT, SIGN_EITHER},
    {"mul", OP_MULTIPLY, SIGN_EITHER},
    {"shl", OP_SHIFT_LEFT, SIGN_EITHER},
    {"and", OP_AND, SIGN_EITHER},
    {"or", OP_OR, SIGN_EITHER},
    {"xor", OP_XOR, SIGN_EITHER},
    {"fmul", OP_MULTIPLY, SIGN_SIGNED},
    {"fdiv", OP_DIVIDE, SIGN_SIGNED},
    {"sdiv", OP_DIVIDE, SIGN_SIGNED},
    {"udiv", OP_DIVIDE, SIGN_UNSIGNED},
    {"srem", OP_REMAINDER, SIGN_SIGNED},
    {"urem", OP_REMAINDER, SIGN_UNSIGNED},
    {"ashr", OP_SHIFT_RIGHT, SIGN_SIGNED},
    {"lshr", OP_SHIFT_RIGHT, SIGN_UNSIGNED},
};

Operand llvm_typed_value(LlvmReader *reader, const Layout **layout) {
    llvm_skip(reader, ",");
    *layout = llvm_type(reader);
    return llvm_value(reader);
}

Block *llvm_label(LlvmReader *reader) {
    reader->at += strcspn(reader->at, "%");
    return llvm_skip(reader, "%") ? builder_block(&reader->builder, llvm_name(reader)) : NULL;
}

static IntType with_sign(const Layout *layout, Sign sign) {
    const uint8_t bits = layout->type.integer.bits;
    return (IntType){bits, bits == 1 ? SIGN_UNSIGNED : sign};
}

static void read_arithmetic(LlvmReader *reader, Instruction instruction, Sign sign) {
    const Layout *layout;
    instruction.cannot_overflow = strstr(reader->at, "nsw ") && instruction.op != OP_SHIFT_LEFT;
    const Operand left = llvm_typed_value(reader, &layout);
    llvm_skip(reader, ",");
    const Operand right = llvm_value(reader);
    const bool is_signless = sign == SIGN_EITHER && instruction.op != OP_ADD &&
                             instruction.op != OP_SUBTRACT && instruction.op != OP_MULTIPLY;
    sign = instruction.cannot_overflow           ? SIGN_SIGNED
           : sign == SIGN_EITHER && !is_signless ? SIGN_UNSIGNED
                                                 : sign;
    instruction.type = layout->type;
    instruction.type.integer = with_sign(layout, sign);
    instruction.view = is_signless ? TYPE_ANY : instruction.type.integer;
    EMIT(&reader->builder, instruction, left, right);
}

static void read_comparison(LlvmReader *reader, uint32_t result) {
    const Layout *layout;
    llvm_skip(reader, "");
    const char *predicate = llvm_name(reader);
    const bool is_equality = word_in(predicate, "eq ne");
    const bool negates = word_in(predicate, "ne sle ule sge uge");
    const bool swaps = word_in(predicate, "sgt ugt sle ule");
    Operand operands[2] = {llvm_typed_value(reader, &layout)};
    llvm_skip(reader, ",");
    operands[1] = llvm_value(reader);
    const Sign sign = is_equality ? SIGN_EITHER : *predicate == 's' ? SIGN_SIGNED : SIGN_UNSIGNED;
    const Instruction test = {DO_COMPUTE, is_equality ? OP_EQUAL : OP_LESS, .result = negates ? 0 : result,
                              .type.integer = TYPE_BOOL, .view = with_sign(layout, sign)};
    const Operand value = EMIT(&reader->builder, test, operands[swaps], operands[!swaps]);
    if (negates)
        EMIT(&reader->builder,
             ((Instruction){DO_COMPUTE, OP_EQUAL, .result = result, .type.integer = TYPE_BOOL}), value,
             NUMBER(0));
}

static void read_cast(LlvmReader *reader, const char *word, uint32_t result) {
    const Layout *from;
    const Operand value = llvm_typed_value(reader, &from);
    llvm_skip(reader, "to ");
    const Layout *to = llvm_type(reader);
    Instruction cast = {DO_CONVERT, .result = result, .type = to->type};
    if (word_in(word, "zext sext sitofp uitofp"))
        cast.view = (IntType){from->type.integer.bits, *word == 's' ? SIGN_SIGNED : SIGN_UNSIGNED};
    if (string_ends_with(word, "tofp")) {
        cast.opcode = DO_TO_REAL;
    } else if (string_starts_with(word, "fpto")) {
        cast.opcode = DO_TRUNCATE;
        cast.type.integer.sign = string_equals(word, "fptosi") ? SIGN_SIGNED : SIGN_UNSIGNED;
    }
    // Clang narrows to one bit only what holds a bool.
    if (to->type.integer.bits == 1)
        EMIT(&reader->builder, ((Instruction){DO_SELECT, .result = result, .type = to->type}), value,
             NUMBER(1), NUMBER(0));
    else
        EMIT(&reader->builder, cast, value);
}

static void read_call(LlvmReader *reader, uint32_t result) {
    const Layout *layout = llvm_type(reader);
    Operands operands = {0};
    const bool is_assembly = llvm_skip(reader, "asm ");
    const Operand callee = is_assembly ? NO_OPERAND : llvm_value(reader);
    reader->at = is_assembly && strstr(reader->at, "\"(") ? strstr(reader->at, "\"(") + 1 : reader->at;
    PUSH(reader->builder.arena, &operands, callee);
    PUSH(reader->builder.arena, &operands, NO_OPERAND);
    for (bool more = llvm_skip(reader, "(") && !llvm_skip(reader, ")"); more; more = llvm_skip(reader, ",")) {
        const Layout *own;
        const char *start = reader->at;
        const Operand argument = llvm_typed_value(reader, &own);
        if (reader->at > start && memmem(start, (size_t)(reader->at - start), " sret(", strlen(" sret(")))
            operands.items[CALL_DESTINATION] = argument;
        else
            PUSH(reader->builder.arena, &operands, argument);
    }
    builder_emit(&reader->builder,
                 (Instruction){DO_CALL, .result = result, .type = layout->type, .size = SIZE_WHOLE},
                 operands.items, operands.count);
}

static void read_phi(LlvmReader *reader, uint32_t result) {
    llvm_type(reader);
    while (llvm_skip(reader, "[")) {
        const Operand value = llvm_value(reader);
        const Phi phi = {value, llvm_label(reader), result};
        PUSH(reader->builder.arena, &reader->builder.block->phis, phi);
        llvm_skip(reader, "],");
    }
}

static void read_access(LlvmReader *reader, const char *word, uint32_t result) {
    const Layout *layout;
    const Layout *pointer;
    const bool is_volatile = llvm_skip(reader, "volatile ") || llvm_skip(reader, "atomic ");
    const bool is_store = *word == 's';
    const Operand value =
        is_store ? llvm_typed_value(reader, &layout) : (layout = llvm_type(reader), NO_OPERAND);
    const Operand address = llvm_typed_value(reader, &pointer);
    EMIT(&reader->builder,
         ((Instruction){is_store ? DO_STORE : DO_LOAD, .result = result, .type = layout->type,
                        .size = layout->size, .is_volatile = is_volatile}),
         address, value);
}

static void read_extraction(LlvmReader *reader, uint32_t result) {
    const Layout *layout;
    const Operand whole = llvm_typed_value(reader, &layout);
    llvm_skip(reader, ",");
    const Wide index = llvm_value(reader).number;
    if (index < 0 || index >= (Wide)layout->members.count || llvm_skip(reader, ",")) {
        EMIT(&reader->builder, ((Instruction){DO_UNKNOWN, .result = result}), whole);
        return;
    }
    const Layout *member = layout->members.items[index];
    EMIT(&reader->builder,
         ((Instruction){DO_EXTRACT, .result = result, .type = member->type, .size = member->size}), whole,
         NUMBER(layout->fields[index].offset));
}

static void read_jump(LlvmReader *reader, const char *word) {
    Block *block = reader->builder.block;
    const Layout *layout;
    if (!llvm_skip(reader, "label ")) {
        block->operand = llvm_typed_value(reader, &layout);
        block->view = layout->type.integer;
        block->returns = *word == 'r';
        block->line = reader->builder.line;
    }
    if (*word == 'b' && block->view.bits) {
        const Case taken = {range_of(1), llvm_label(reader)};
        PUSH(reader->builder.arena, &block->cases, taken);
    }
    block->next = block->returns ? NULL : llvm_label(reader);
}

// Any but a few may write to memory, as an atomic operation does.
static void read_other(LlvmReader *reader, const char *word, uint32_t result) {
    const Operands operands = llvm_mentions(reader, reader->at, true);
    const Instruction unknown = {DO_UNKNOWN, .result = result, .type.kind = KIND_OTHER};
    const Operand value = builder_emit(&reader->builder, unknown, operands.items, operands.count);
    if (!word_in(word, PURE_INSTRUCTIONS))
        builder_emit_opaque(&reader->builder, value);
}

// Clang's own variables have a dot in their names, or a number for one.
const char *llvm_source_name(Arena *arena, const char *name) {
    const char *suffix = strstr(name, ".addr") ? strstr(name, ".addr") : strstr(name, ".coerce");
    name = suffix ? string_slice(arena, name, (size_t)(suffix - name)) : name;
    return !*name || is_digit(*name) || strchr(name, '.') || word_in(name, "retval coerce tmp") ? NULL : name;
}

void llvm_instruction(LlvmReader *reader, const char *word, const char *name) {
    Builder *builder = &reader->builder;
    Operand *own = MAP_OBTAIN(&builder->values, name, Operand);
    const Layout *layout;
    if (string_equals(word, "alloca")) {
        *own = builder_local(
            builder, (Local){llvm_source_name(builder->arena, name), .type = llvm_type(reader)->type});
        return;
    }
    *own = own->kind || !*name ? *own : builder_register(builder, NULL);
    const uint32_t result = own->kind == OPERAND_REGISTER ? own->index : 0;
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        if (string_equals(word, operations[i].word)) {
            read_arithmetic(reader, (Instruction){DO_COMPUTE, operations[i].op, .result = result},
                            operations[i].sign);
            return;
        }
    if (word_in(word, "load store")) {
        read_access(reader, word, result);
    } else if (string_equals(word, "getelementptr")) {
        const Operand address = llvm_address(reader, name);
        EMIT(builder, ((Instruction){DO_CONVERT, .result = result, .type = POINTER_TYPE}), address);
    } else if (word_in(word, "call invoke tail musttail notail")) {
        read_call(reader, result);
    } else if (word_in(word, "br switch ret")) {
        read_jump(reader, word);
    } else if (string_equals(word, "indirectbr")) {
        builder->function->jumps_anywhere = true;
        for (const char *label; (label = strstr(reader->at, "label %"));) {
            reader->at = label;
            Block *target = llvm_label(reader);
            PUSH(builder->arena, &builder->block->handlers, target);
        }
    } else if (string_equals(word, "icmp")) {
        read_comparison(reader, result);
    } else if (word_in(
                   word,
                   "zext sext trunc bitcast ptrtoint inttoptr sitofp uitofp fptosi fptoui fpext fptrunc")) {
        read_cast(reader, word, result);
    } else if (string_equals(word, "phi")) {
        read_phi(reader, result);
    } else if (string_equals(word, "select")) {
        const Operand condition = llvm_typed_value(reader, &layout);
        const Operand first = llvm_typed_value(reader, &layout);
        const Operand second = llvm_typed_value(reader, &layout);
        EMIT(builder, ((Instruction){DO_SELECT, .result = result, .type = layout->type}), condition, first,
             second);
    } else if (string_equals(word, "extractvalue")) {
        read_extraction(reader, result);
    } else if (*word && !word_in(word, INERT_WORDS)) {
        read_other(reader, word, result);
    }
}
