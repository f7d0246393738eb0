#include "trace/initializer.h"

#include "trace/usage.h"
#include "util/text.h"

typedef struct {
    Arena *arena;
    Initializer *rest;
    Initializer **of_block;
    Initializer **of_register; // where each is set
    Initializer **of_local;    // where each was last named
} Division;

static Symbol *guard_given(const Block *block, const char *callee_name) {
    for (size_t i = 0; i < block->instructions.count; i++) {
        const Instruction *call = &block->instructions.items[i];
        const Symbol *callee = instruction_callee(call);
        if (callee && call->count > CALL_ARGUMENTS && string_equals(callee->name, callee_name))
            return call->operands[CALL_ARGUMENTS].symbol;
    }
    return NULL;
}

static Block *target_if_true(const Block *block) {
    for (size_t i = 0; i < block->cases.count; i++)
        if (range_within((Range){1, 1}, block->cases.items[i].values))
            return block->cases.items[i].target;
    return block->next;
}

// An initialiser has the blocks from the taking of its guard to the release.
static void claim_blocks(const Division *division, const Block *taker, Initializer *own) {
    Blocks due = {0};
    for (PUSH(division->arena, &due, target_if_true(taker)); due.count;) {
        const Block *block = due.items[--due.count];
        if (!block || division->of_block[block->number] == own)
            continue;
        if (division->of_block[block->number] != division->rest || block->returns) {
            own->is_entangled = true;
            return;
        }
        division->of_block[block->number] = own;
        if (guard_given(block, "__cxa_guard_release") == own->guard)
            continue;
        PUSH(division->arena, &due, block->next);
        for (size_t i = 0; i < block->cases.count; i++)
            PUSH(division->arena, &due, block->cases.items[i].target);
    }
}

static void note_results(const Division *division, const Block *block) {
    for (size_t i = 0; i < block->phis.count; i++)
        division->of_register[block->phis.items[i].result] = division->of_block[block->number];
    for (size_t i = 0; i < block->instructions.count; i++)
        division->of_register[block->instructions.items[i].result] = division->of_block[block->number];
}

static void note_use(const Division *division, Initializer *user, Operand operand) {
    if (operand.kind == OPERAND_REGISTER)
        user->is_entangled |= division->of_register[operand.index] != user;
    if (operand.kind != OPERAND_LOCAL)
        return;
    Initializer **other = &division->of_local[operand.index];
    if (*other && *other != user)
        (*other)->is_entangled = user->is_entangled = true;
    *other = user;
}

static void note_uses(const Division *division, const Block *block) {
    Initializer *user = division->of_block[block->number];
    for (size_t i = 0; i < block->phis.count; i++)
        note_use(division, user, block->phis.items[i].value);
    for (size_t i = 0; i < block->instructions.count; i++)
        for (size_t j = 0; j < block->instructions.items[i].count; j++)
            note_use(division, user, block->instructions.items[i].operands[j]);
    note_use(division, user, block->operand);
}

Initializer **initializers_of(Arena *arena, const Program *program, const Function *function) {
    const Blocks blocks = function->blocks;
    Division division = {arena, COPY(arena, &(Initializer){.is_entangled = true}),
                         .of_block = NEW(arena, Initializer *, blocks.count)};
    bool has_any = false;
    for (size_t i = 0; i < blocks.count; i++)
        division.of_block[i] = division.rest;
    for (size_t i = 0; i < blocks.count && !function->has_ambiguous_parameters; i++) {
        Symbol *guard = guard_given(blocks.items[i], "__cxa_guard_acquire");
        const char *name = guard ? guard->name : "";
        if (!string_skip(&name, "_ZGVZ"))
            continue;
        Symbol *variable = map_get(&program->by_name, string_printf(arena, "_ZZ%s", name));
        claim_blocks(&division, blocks.items[i], COPY(arena, (&(Initializer){guard, variable, !variable})));
        has_any = true;
    }
    if (!has_any)
        return division.of_block;
    division.of_register = NEW(arena, Initializer *, function->registers.count);
    division.of_local = NEW(arena, Initializer *, function->locals.count);
    for (size_t i = 0; i < function->parameters.count; i++)
        note_use(&division, division.rest, function->parameters.items[i].in_memory);
    for (size_t i = 0; i < blocks.count; i++)
        note_results(&division, blocks.items[i]);
    for (size_t i = 0; i < blocks.count; i++)
        note_uses(&division, blocks.items[i]);
    return division.of_block;
}
