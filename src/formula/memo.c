#include "formula/memo.h"

static void mix(Fingerprint *fingerprint, uint64_t word) {
    static const uint64_t factors[] = {0x9e3779b97f4a7c15U, 0xc2b2ae3d27d4eb4fU};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        const uint64_t product = (fingerprint->halves[i] ^ word) * factors[i];
        fingerprint->halves[i] = product ^ product >> (29 + 4 * i);
    }
}

static void mix_range(Fingerprint *fingerprint, Range range) {
    mix(fingerprint, (uint64_t)range.low);
    mix(fingerprint, (uint64_t)(range.low >> 64));
    mix(fingerprint, (uint64_t)range.high);
    mix(fingerprint, (uint64_t)(range.high >> 64));
}

Fingerprint memo_fingerprint(const GoalSlice *slice, uint32_t mode) {
    Fingerprint fingerprint = {{slice->terms.count, slice->goals.count}};
    mix(&fingerprint, (uint64_t)slice->focus << 2 | mode);
    for (const Term *term = slice->terms.items; term < slice->terms.items + slice->terms.count; term++) {
        mix(&fingerprint, (uint64_t)term->operands[0] << 32 | (uint64_t)term->op << 24 |
                              (uint64_t)term->type.bits << 16 | (uint64_t)term->type.sign << 8 |
                              (term->traits & HAS_STATED));
        mix(&fingerprint, (uint64_t)term->operands[1] << 32 | term->operands[2]);
        if (!operation_arity(term->op))
            mix_range(&fingerprint, term->range);
        if (!operation_arity(term->op) && slice->start)
            mix_range(&fingerprint, range_of(slice->start[term - slice->terms.items]));
    }
    for (size_t i = 0; i < slice->goals.count; i++) {
        mix(&fingerprint, (uint64_t)slice->goals.items[i].formula << 1 | slice->goals.items[i].is_exact);
        mix_range(&fingerprint, slice->goals.items[i].range);
    }
    return fingerprint;
}

Memory memo_find(const Memo *memo, Fingerprint fingerprint) {
    const uint32_t place = number_map_get(&memo->places, fingerprint.halves[0], fingerprint.halves[1], 0);
    return place ? memo->memories.items[place - 1] : (Memory){0};
}

void memo_keep(Memo *memo, Fingerprint fingerprint, Memory memory, size_t count) {
    const size_t bytes = memory.values ? count * sizeof(Range) : 0;
    if (memo->bytes > MAX_MEMO_BYTES)
        return;
    memo->bytes += bytes + sizeof memory;
    memory.values = arena_copy(memo->places.arena, memory.values, bytes);
    PUSH(memo->places.arena, &memo->memories, memory);
    *number_map_slot(&memo->places, fingerprint.halves[0], fingerprint.halves[1], 0) =
        (uint32_t)memo->memories.count;
}
