// The dump's functions, blocks and jumps.
#include "ir/gcc.h"

#include "util/text.h"

#define INERT_STATEMENTS "nop predict debug resx eh_dispatch eh_must_not_throw"

typedef struct {
    Block *block;
    const char *label;
    size_t position; // among its cases, or SIZE_MAX for the default
} Jump;

typedef struct {
    GccReader gcc;
    LIST(Jump) jumps;
    size_t gotos_due; // after a condition
    bool is_in_successors;
    bool is_in_asm;
    bool goes_on; // the block has no jump of its own
} Reader;

// What lies between commas, outside brackets and strings.
static Strings split_arguments(Arena *arena, const char *at, const char *end) {
    Strings arguments = {0};
    int64_t depth = 0;
    bool is_quoted = false;
    for (const char *start = at; at <= end; at++) {
        if (at == end || (*at == ',' && !depth && !is_quoted)) {
            start += *start == ' ' && start < at;
            PUSH(arena, &arguments, string_slice(arena, start, (size_t)(at - start)));
            start = at + 1;
        }
        is_quoted ^= *at == '"';
        at += is_quoted && *at == '\\' && at + 1 < end;
        depth += is_quoted
                     ? 0
                     : (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
    }
    return arguments;
}

static void read_switch(Reader *reader, Strings words) {
    Block *block = reader->gcc.builder.block;
    Arena *arena = reader->gcc.builder.arena;
    block->operand = gcc_operand(&reader->gcc, words.items[0]).operand;
    for (size_t i = 1; i < words.count; i++) {
        const char *at = words.items[i];
        Range values = {0};
        const bool is_case = string_skip(&at, "case ") && read_number(&at, &values.low);
        values.high = values.low;
        if (string_skip(&at, " ... "))
            read_number(&at, &values.high);
        at += strcspn(at, " ");
        at += *at == ' ';
        PUSH(arena, &reader->jumps,
             (Jump){block, string_slice(arena, at, strcspn(at, " ")),
                    is_case ? block->cases.count : SIZE_MAX});
        if (is_case)
            PUSH(arena, &block->cases, (Case){values, NULL});
    }
}

static Block *block_at(Builder *builder, const char *digits) {
    return builder_block(builder, string_slice(builder->arena, digits, strspn(digits, "0123456789")));
}

static void read_phi(GccReader *reader, Strings words) {
    Builder *builder = &reader->builder;
    const Operand result = gcc_operand(reader, words.items[0]).operand;
    for (size_t i = 1; result.kind == OPERAND_REGISTER && i < words.count; i++) {
        const char *from = strrchr(words.items[i], '(');
        const Phi phi = {gcc_operand(reader, words.items[i]).operand,
                         from ? block_at(builder, from + 1) : NULL, result.index};
        PUSH(builder->arena, &builder->block->phis, phi);
    }
}

static void read_statement(Reader *reader, const char *line) {
    GccReader *gcc = &reader->gcc;
    Block *block = gcc->builder.block;
    const char *open = strchr(line, '<');
    const char *close = strrchr(line, '>');
    if (!open || !close || close < open) {
        gcc->builder.function->has_unread_line |=
            !word_in(string_slice(gcc->builder.arena, line, word_length(line)), INERT_STATEMENTS);
        return;
    }
    const Strings words = split_arguments(gcc->builder.arena, open + 1, close);
    if (!words.items)
        return;
    if (string_starts_with(line, "assign ") && words.count >= 4) {
        gcc_assignment(gcc, words.items);
    } else if (string_starts_with(line, "call ") && words.count >= CALL_ARGUMENTS) {
        gcc_call(gcc, words);
    } else if (string_starts_with(line, "cond ") && words.count >= 3) {
        const GccValue left = gcc_operand(gcc, words.items[1]);
        block->operand = gcc_operation(gcc, words.items[0], (GccValue){.type.integer = TYPE_BOOL}, left,
                                       gcc_operand(gcc, words.items[2]));
        reader->gotos_due = 2;
    } else if (string_starts_with(line, "switch ")) {
        read_switch(reader, words);
        reader->goes_on = false;
    } else if (string_starts_with(line, "return ")) {
        // GCC 8 adds the value's bounds, which are always NULL.
        const char *value = words.items[0];
        const size_t length = strlen(value) - (string_ends_with(value, " NULL") ? strlen(" NULL") : 0);
        block->operand = gcc_passed(gcc, string_slice(gcc->builder.arena, value, length));
        block->returns = true;
        block->line = gcc->builder.line;
    } else if (string_starts_with(line, "label ")) {
        *map_slot(&gcc->labels, words.items[0]) = block;
    } else if (string_starts_with(line, "goto ")) {
        gcc->builder.function->jumps_anywhere = true;
        reader->goes_on = false;
    } else if (string_starts_with(line, "phi ")) {
        read_phi(gcc, words);
    } else if (!word_in(string_slice(gcc->builder.arena, line, word_length(line)), INERT_STATEMENTS)) {
        builder_emit_opaque(&gcc->builder, gcc_unread(gcc, line));
    }
}

static void read_goto(Reader *reader, Block *target) {
    Builder *builder = &reader->gcc.builder;
    if (reader->gotos_due == 2)
        PUSH(builder->arena, &builder->block->cases, (Case){range_of(1), target});
    else
        builder->block->next = target;
    reader->gotos_due -= reader->gotos_due > 0;
    reader->goes_on = false;
}

// Only a call has both a jump and a handler. Whatever follows a block with no jump is settled at the next
// block.
static void read_successor(Reader *reader, const char *at) {
    Builder *builder = &reader->gcc.builder;
    at += strspn(at, " ");
    if (is_digit(*at) && !builder->block->cases.count &&
        !(reader->jumps.count && LAST(&reader->jumps)->block == builder->block) &&
        block_at(builder, at) != builder->block->next)
        PUSH(builder->arena, &builder->block->handlers, block_at(builder, at));
}

static void begin_block(Reader *reader, Block *block) {
    Block *before = reader->gcc.builder.block;
    for (size_t i = 0; before && reader->goes_on && !before->next && i < before->handlers.count; i++)
        if (before->handlers.items[i] == block) {
            before->next = block;
            before->handlers.items[i] = before->handlers.items[--before->handlers.count];
        }
    reader->gcc.builder.block = block;
    reader->goes_on = true;
    reader->gotos_due = 0;
    reader->is_in_successors = false;
}

// The length of the "[FILE:LINE:COLUMN] " that starts here, or 0. Newer releases add to the column, and where
// there is no location it is "[0:0] ".
static size_t read_location(const char *at, Wide *line) {
    const char *end = at + 1 + strcspn(at + 1, "[]");
    if (!string_starts_with(end, "] "))
        return 0;
    const char *column = memrchr(at, ':', (size_t)(end - at));
    if (string_starts_with(at, "[0:0"))
        return *line = 0, (size_t)(end - at) + 2;
    const char *digits = column ? memrchr(at, ':', (size_t)(column - at)) : NULL;
    return digits && (digits++, read_number(&digits, line)) && digits == column ? (size_t)(end - at) + 2 : 0;
}

// Each statement and operand starts with its location. The first one counts, and all are taken out.
static const char *without_locations(Builder *builder, const char *at) {
    char *copy = string_copy(builder->arena, at);
    char *to = copy;
    bool is_first = true;
    for (bool is_quoted = false; *at;) {
        Wide line;
        const size_t length = *at == '[' && !is_quoted ? read_location(at, &line) : 0;
        if (length) {
            builder->line = is_first ? (uint32_t)line : builder->line;
            is_first = false;
            at += length;
            continue;
        }
        is_quoted ^= *at == '"';
        if (is_quoted && *at == '\\' && at[1])
            *to++ = *at++;
        *to++ = *at++;
    }
    *to = 0;
    return copy;
}

static void read_body_line(Reader *reader, const char *line) {
    Builder *builder = &reader->gcc.builder;
    line = strchr(line, '[') ? without_locations(builder, line) : line;
    const bool is_asm_end = string_equals(line, "  >");
    line += strspn(line, " #");
    if (reader->is_in_asm) {
        // Its operands are on lines of their own.
        reader->is_in_asm = !is_asm_end;
        builder_emit_opaque(builder, gcc_unread(&reader->gcc, line));
    } else if (string_starts_with(line, "gimple_asm")) {
        reader->is_in_asm = true;
    } else if (string_skip(&line, "gimple_")) {
        read_statement(reader, line);
    } else if (string_skip(&line, "goto <bb ")) {
        read_goto(reader, block_at(builder, line));
    } else if (string_skip(&line, ";;    succ:") || (reader->is_in_successors && string_skip(&line, ";;"))) {
        reader->is_in_successors = true;
        read_successor(reader, line);
    } else if (*line && !string_starts_with(line, ";;") && !string_starts_with(line, "//") &&
               !word_in(line, "else GIMPLE_NOP")) {
        builder->function->has_unread_line = true;
    }
}

static void read_parameters(GccReader *reader, const char *open, const char *close) {
    const Strings declarations = split_arguments(reader->builder.arena, open, close);
    for (size_t i = 0; open < close && i < declarations.count; i++) {
        Parameter parameter = {0};
        parameter.in_memory = gcc_declare(reader, declarations.items[i], &parameter.variable).operand;
        PUSH(reader->builder.arena, &reader->builder.function->parameters, parameter);
    }
}

static void read_declaration(GccReader *reader, const char *line) {
    const char *initialiser = strstr(line, " = ");
    Local local;
    if (strstr(line, "[value-expr:") || initialiser || string_starts_with(line, "  static ") ||
        string_starts_with(line, "  extern ") || !string_ends_with(line, ";"))
        return;
    gcc_declare(reader, string_slice(reader->builder.arena, line, strlen(line) - 1), &local);
}

static bool is_returned(const Function *function, uint32_t index) {
    for (size_t i = 0; i < function->blocks.count; i++) {
        const Block *block = function->blocks.items[i];
        if (block->returns && block->operand.kind == OPERAND_REGISTER && block->operand.index == index)
            return true;
    }
    return false;
}

// An SSA name has only its parameter's name, if that has one. An aggregate has no SSA name.
static void bind_default(Function *function, uint32_t index, const char *spelling) {
    const char *name = function->registers.items[index];
    Parameter *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < function->parameters.count; i++)
        if (function->parameters.items[i].variable.type.kind != KIND_AGGREGATE &&
            string_equals(function->parameters.items[i].variable.name, name) && !count++)
            found = &function->parameters.items[i];
    if ((!found || !name) && (is_returned(function, index) || *spelling == '<')) {
        function->destination = index;
    } else if (count == 1) {
        found->in_register = index;
        found->in_memory = NO_OPERAND;
    } else {
        function->has_ambiguous_parameters |= count > 1;
    }
}

static void end_function(Reader *reader) {
    GccReader *gcc = &reader->gcc;
    for (const Jump *jump = reader->jumps.items; reader->jumps.count; reader->jumps.count--, jump++)
        *(jump->position == SIZE_MAX ? &jump->block->next
                                     : &jump->block->cases.items[jump->position].target) =
            map_get(&gcc->labels, jump->label);
    for (size_t i = 0; i < gcc->defaults.count; i++) {
        const GccValue *value = map_get(&gcc->builder.values, gcc->defaults.items[i]);
        bind_default(gcc->builder.function, value->operand.index, gcc->defaults.items[i]);
    }
    gcc->builder.function = NULL;
}

// ;; Function NAME (SYMBOL, funcdef_no=1, decl_uid=2, ...).
static void begin_function(Reader *reader, const char *line) {
    Builder *builder = &reader->gcc.builder;
    const char *end = strstr(line, ", funcdef_no=");
    const char *start = end ? memrchr(line, '(', (size_t)(end - line)) : NULL;
    if (!start)
        return;
    start += 1 + (start[1] == '*');
    builder_begin_function(builder, string_slice(builder->arena, start, (size_t)(end - start)));
    reader->gcc.types = reader->gcc.structures = reader->gcc.pointees = reader->gcc.labels =
        (Map){.arena = builder->arena};
    reader->is_in_asm = false;
    reader->gcc.defaults.count = reader->jumps.count = 0;
}

// The parameters are in the line's last brackets. Before GCC 12, nothing marks the name that they follow.
static void read_signature(Reader *reader, const char *line) {
    const char *end = line + strlen(line) - 1;
    const char *at = end;
    for (size_t depth = 1; depth && at > line;) {
        at--;
        depth += (size_t)(*at == ')') - (size_t)(*at == '(');
    }
    if (*at == '(')
        read_parameters(&reader->gcc, at + 1, end);
}

// A function that is passed is written as a structure that is passed, and only the assembly tells them apart.
// A symbol of another file may be either, and its address is the safer reading.
static void pass_functions_by_address(const Function *function) {
    for (size_t i = 0; function && i < function->blocks.count; i++)
        for (size_t j = 0; j < function->blocks.items[i]->instructions.count; j++) {
            Instruction *load = &function->blocks.items[i]->instructions.items[j];
            const Symbol *symbol = load->opcode == DO_LOAD && load->type.kind == KIND_AGGREGATE
                                       ? load->operands[0].symbol
                                       : NULL;
            if (symbol && (symbol->function || symbol->alias_of ||
                           !(symbol->is_internal || symbol->is_exported || symbol->known_bytes))) {
                load->opcode = DO_CONVERT;
                load->type = POINTER_TYPE;
            }
        }
}

Program *program_read_gcc(Arena *arena, Bytes dump, Bytes assembly, SourceFacts source) {
    Reader reader = {.gcc.builder = builder_start(arena, false)};
    Builder *builder = &reader.gcc.builder;
    builder->program->source = source;
    const Strings lines = lines_of(arena, dump);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (string_starts_with(line, ";; Function ")) {
            begin_function(&reader, line);
        } else if (!builder->function) {
            continue;
        } else if (!builder->block && string_ends_with(line, ")") && i + 1 < lines.count &&
                   string_equals(lines.items[i + 1], "{")) {
            read_signature(&reader, line);
        } else if (string_equals(line, "}")) {
            end_function(&reader);
        } else if (string_skip(&line, ";;   basic block ")) {
            begin_block(&reader, block_at(builder, line));
        } else if (builder->block) {
            read_body_line(&reader, line);
        } else {
            read_declaration(&reader.gcc, line);
        }
    }
    gcc_read_assembly(builder, assembly);
    for (size_t i = 0; i < builder->program->symbols.count; i++)
        pass_functions_by_address(builder->program->symbols.items[i]->function);
    return builder->program;
}
