// A whole question, from the answers to its slices.
#include "formula/search.h"

// The blocks that an SM holds differ by kernel, so such a slice has no one answer. Nor is an answer kept if
// it had fewer steps than usual, since a later question might do better.
static bool may_remember(const Search *search, const GoalSlice *slice) {
    for (size_t i = 0; i < slice->terms.count; i++)
        if (slice->terms.items[i].op == OP_RESIDENT)
            return false;
    return search->memo && !search->is_hurried && search->steps_left >= STEPS_A_QUESTION;
}

static const Wide *start_of(const Search *search, Arena *arena, const GoalSlice *slice) {
    Wide *start = NEW(arena, Wide, slice->terms.count);
    for (size_t i = 0; i < slice->terms.count; i++) {
        const Formula original = slice->originals.items[i];
        start[i] = original < search->hint_count && range_is_point(search->hint[original])
                       ? search->hint[original].low
                       : 1;
    }
    return start;
}

static Answer answer_slice(Search *search, Arena *arena, GoalSlice *slice, Range *values) {
    slice->start = search->hint ? start_of(search, arena, slice) : NULL;
    const bool remembers = may_remember(search, slice);
    const uint32_t mode = (uint32_t)search->caps_may_wrap << 1 | search->ignores_types;
    const Fingerprint fingerprint = remembers ? memo_fingerprint(slice, mode) : (Fingerprint){0};
    const int64_t steps = search->steps_left;
    Memory memory = remembers ? memo_find(search->memo, fingerprint) : (Memory){0};
    if (!memory.is_known) {
        memory.is_impossible = search_slice(search, arena, slice, &memory.values) == ANSWER_NO;
        memory.steps = steps - search->steps_left;
        memory.is_known = true;
        if (remembers && memory.steps > STEPS_WORTH_KEEPING)
            memo_keep(search->memo, fingerprint, memory, slice->terms.count);
    }
    search->steps_left = steps - memory.steps;
    for (size_t i = 0; memory.values && i < slice->terms.count; i++)
        values[slice->originals.items[i]] = memory.values[i];
    return memory.values ? ANSWER_YES : memory.is_impossible ? ANSWER_NO : ANSWER_UNDECIDED;
}

Answer search_solve(Search *search, const Goals *goals, Formula focus) {
    const size_t count = search->terms->count;
    if (search->steps_left <= 0) {
        search->gave_up = true;
        return ANSWER_UNDECIDED;
    }
    search->steps_left -= (int64_t)count;
    Arena *arena = arena_new();
    Range *values = NEW(arena, Range, count);
    GoalSlices slices = {0};
    Answer answer =
        goals_slice(arena, search->terms, goals, focus, search->focus_only, &slices) ? ANSWER_YES : ANSWER_NO;
    for (size_t i = 0; i < count; i++)
        values[i] = search->terms->items[i].range;
    for (size_t i = 0; i < slices.count && answer != ANSWER_NO; i++) {
        const Answer own = answer_slice(search, arena, slices.items[i], values);
        answer = own == ANSWER_YES ? answer : own;
    }
    search->gave_up |= answer == ANSWER_UNDECIDED;
    if (answer == ANSWER_YES)
        search->values = arena_copy(search->arena, values, count * sizeof(Range));
    arena_free(arena);
    return answer;
}
