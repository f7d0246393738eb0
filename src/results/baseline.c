#include "results/baseline.h"

#include <inttypes.h>

#include "kernel/name.h"
#include "results/edge_formula.h"
#include "results/finding.h"
#include "results/summary.h"
#include "util/text.h"

typedef struct Earlier {
    const KernelResult *kernel;
    bool taken;
} Earlier;

// The earlier kernels that share a key, in order.
typedef struct {
    LIST(Earlier *) members;
    size_t next;
} Group;

typedef struct {
    bool by_source;
    bool by_input;
} Round;

// Kernels are paired in rounds, each with a looser key than the last.
static const Round rounds[] = {{true, true}, {true, false}, {false, true}, {false, false}};

typedef struct {
    Arena *arena;
    Shifts shifts;
    bool worse;
    bool better;
    bool is_less_sure; // less is proved, which by itself is no regression
} Difference;

static const char *pairing_key(Arena *arena, const KernelResult *kernel, Round round) {
    const char *place = kernel->target ? kernel->target : kernel->arch;
    if (round.by_source && !round.by_input && !kernel->source)
        return NULL;
    return string_printf(arena, "%s\n%d%d%s\n%s\n%s", name_identity(arena, kernel->symbol), !kernel->target,
                         kernel->basis == BASIS_LOWER_BOUND, place ? place : "",
                         round.by_source && kernel->source ? kernel->source : "",
                         round.by_input ? kernel->input : "");
}

static void pair_round(const Results *now, const KernelResult **partners, Earlier *earlier,
                       size_t earlier_count, Round round) {
    Arena *scratch = arena_new();
    Map groups = {.arena = scratch};
    for (size_t i = 0; i < earlier_count; i++) {
        const char *key = earlier[i].taken ? NULL : pairing_key(scratch, earlier[i].kernel, round);
        Group *group = key ? MAP_OBTAIN(&groups, key, Group) : NULL;
        if (group)
            PUSH(scratch, &group->members, &earlier[i]);
    }
    for (size_t i = 0; groups.table && i < now->kernels.count; i++) {
        const char *key = partners[i] ? NULL : pairing_key(scratch, &now->kernels.items[i], round);
        Group *group = key ? map_get(&groups, key) : NULL;
        if (!group || group->next == group->members.count)
            continue;
        Earlier *partner = group->members.items[group->next++];
        partner->taken = true;
        partners[i] = partner->kernel;
    }
    arena_free(scratch);
}

// `worse_sign` is the direction that is a regression; 0 if neither is one by itself.
static void note(Difference *difference, const char *figure, const Launch *launch, int64_t before,
                 int64_t after, int worse_sign) {
    if (before == UNKNOWN || after == UNKNOWN || before == after)
        return;
    const int sign = figure_compare(after, before);
    PUSH(difference->arena, &difference->shifts,
         (Shift){figure, launch, before, after, .is_worse = sign == worse_sign});
    difference->worse |= sign == worse_sign;
    difference->better |= worse_sign ? sign != worse_sign : sign < 0;
}

static bool same_shape(const LaunchResult *a, const LaunchResult *b) {
    return string_equals(a->launch.label, b->launch.label) &&
           dim3_equals(a->launch.config.block, b->launch.config.block);
}

// Another block is another launch: twice the threads in half the blocks is no loss.
static const LaunchResult *earlier_launch(const KernelResult *before, const KernelResult *after,
                                          size_t position) {
    const LaunchResult *launch = &after->launches.items[position];
    const LaunchResult *in_place =
        position < before->launches.count && same_shape(&before->launches.items[position], launch)
            ? &before->launches.items[position]
            : NULL;
    if (in_place && in_place->launch.config.dynamic_smem == launch->launch.config.dynamic_smem)
        return in_place;
    for (size_t i = 0; i < before->launches.count; i++)
        if (same_shape(&before->launches.items[i], launch) &&
            before->launches.items[i].launch.config.dynamic_smem == launch->launch.config.dynamic_smem)
            return &before->launches.items[i];
    return before->launches.count == after->launches.count ? in_place : NULL;
}

static size_t count_worse_than(const KernelResult *kernel, Outcome outcome) {
    size_t count = !kernel->launches.count && kernel_outcome(kernel) > outcome;
    for (size_t i = 0; i < kernel->launches.count; i++)
        count += kernel->launches.items[i].outcome > outcome;
    return count;
}

// Lines move and a block may no longer be a number, so the launch is told by its position if it can be.
static const char *place_of_loss(Arena *arena, const KernelResult *before, const KernelResult *after,
                                 Outcome outcome) {
    const bool is_paired = before->launches.count == after->launches.count;
    for (size_t i = 0; i < after->launches.count; i++) {
        const Place place = after->launches.items[i].launch.place;
        if (place.file && after->launches.items[i].outcome > outcome &&
            !(is_paired && before->launches.items[i].outcome > outcome))
            return string_printf(arena, " at %s:%" PRIu32, string_quotable(arena, place.file), place.line);
    }
    return "";
}

static void note_proofs(Difference *difference, const KernelResult *before, const KernelResult *after) {
    static const struct {
        Outcome outcome;
        const char *lost;
        const char *gained;
    } levels[] = {{OUTCOME_PROVED, "no longer proved", "now proved"},
                  {OUTCOME_CEILING, "no longer has a ceiling", "now has a ceiling"}};
    Arena *arena = difference->arena;
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const size_t open_before = count_worse_than(before, levels[i].outcome);
        const size_t open_after = count_worse_than(after, levels[i].outcome);
        // A launch that was only added or removed says nothing of the others.
        const bool is_lost =
            open_after > open_before &&
            (!open_before || after->launches.count + open_before < before->launches.count + open_after);
        const bool is_gained = open_before && !open_after;
        if (!is_lost && !is_gained)
            continue;
        PUSH(arena, &difference->shifts,
             (Shift){.words = is_gained
                                  ? levels[i].gained
                                  : string_printf(arena, "%s%s", levels[i].lost,
                                                  place_of_loss(arena, before, after, levels[i].outcome))});
        difference->is_less_sure |= is_lost;
        difference->better |= is_gained;
        return;
    }
}

// A ceiling or a floor. `room` grows with the inputs that it allows, so a floor's is its negative.
typedef struct {
    const char *of;
    const char *key; // equal ones are paired
    int64_t room;
    RuleId rule;
    EdgeChange *change;
} Allowance;

typedef LIST(Allowance) Allowances;

static int compare_allowances(const void *left, const void *right) {
    const Allowance *a = left;
    const Allowance *b = right;
    return string_equals(a->key, b->key) ? figure_compare(a->room, b->room) : string_compare(a->key, b->key);
}

static Allowances allowances_of(Arena *arena, const KernelResult *kernel, bool of_floors) {
    Allowances all = {0};
    for (size_t i = 0; i < kernel->launches.count; i++) {
        const LaunchResult *launch = &kernel->launches.items[i];
        for (Ceiling *own = launch->ceilings.items;
             !of_floors && own && own < launch->ceilings.items + launch->ceilings.count; own++)
            PUSH(arena, &all, (Allowance){own->of, own->of, own->most, own->rule, &own->change});
        for (Floor *own = launch->floors.items;
             of_floors && own && own < launch->floors.items + launch->floors.count; own++)
            PUSH(arena, &all,
                 (Allowance){own->of, own->of, -figure_or_zero(own->least), own->rule, &own->change});
    }
    return all;
}

static bool knows_name_in(const KernelResult *kernel, const char *of) {
    for (size_t i = 0; i < kernel->launches.count; i++)
        if (launch_has_name_in(&kernel->launches.items[i].launch, of))
            return true;
    return false;
}

// `rows * 2` and `height * 2` have one shape.
static const char *shape_of(Arena *arena, const Allowance *allowance) {
    Text shape = {.arena = arena};
    text_printf(&shape, "%s: ", rules[allowance->rule].name);
    for (const char *at = allowance->of; *at;) {
        const bool is_name = is_identifier_char(*at) && !is_digit(*at);
        text_add_char(&shape, (char)(is_name ? '_' : *at));
        at += is_name ? word_length(at) : 1;
    }
    return text_string(&shape);
}

// An input that one side has and the other has never heard of has been renamed, and is paired by its rule and
// its shape. So is a formula that the other side has no edge on.
static Allowances keyed(Arena *arena, const KernelResult *kernel, const KernelResult *other, bool of_floors) {
    Allowances all = allowances_of(arena, kernel, of_floors);
    const Allowances others = allowances_of(arena, other, of_floors);
    Map keys = {.arena = arena}; // by `of`
    for (size_t i = 0; i < others.count; i++)
        *map_slot(&keys, others.items[i].of) = (void *)others.items[i].of;
    for (Allowance *own = all.items; own && own < all.items + all.count; own++) {
        void **key = map_slot(&keys, own->of);
        if (!*key && !strchr(own->of, ' ') && knows_name_in(other, own->of))
            *key = (void *)own->of;
        own->key = *key ? *key : shape_of(arena, own);
    }
    SORT(&all, compare_allowances);
    return all;
}

// How many from this position on have the key.
static size_t run_of(Allowances all, size_t first, const char *key) {
    size_t end = first;
    while (end < all.count && string_equals(all.items[end].key, key))
        end++;
    return end - first;
}

static void note_pair(Difference *difference, const Allowance *old, const Allowance *now, bool of_floors) {
    Arena *arena = difference->arena;
    const int sign = of_floors ? -1 : 1;
    *now->change = now->room < old->room ? EDGE_TIGHTER : EDGE_UNCHANGED;
    if (old->room == now->room)
        return;
    const char *former = string_equals(old->of, now->of)
                             ? ""
                             : string_printf(arena, " (once %s)", string_quotable(arena, old->of));
    note(difference,
         string_printf(arena, "%s of %s%s", of_floors ? "floor" : "ceiling", string_quotable(arena, now->of),
                       former),
         NULL, sign * old->room, sign * now->room, -sign);
}

// An input's ceilings, or its floors, are paired from the tightest, so that the order of the launches does
// not matter. If their number has changed, only the tightest are, and those with a value that it lacked are
// new. A baseline from before floors has none to pair.
static void note_allowances(Difference *difference, const KernelResult *before, const KernelResult *after,
                            bool of_floors) {
    const Allowances old = keyed(difference->arena, before, after, of_floors);
    const Allowances now = keyed(difference->arena, after, before, of_floors);
    if (of_floors && before->launches.count && before->launches.items[0].predates_floors)
        return;
    for (size_t i = 0, j = 0; j < now.count;) {
        while (i < old.count && string_compare(old.items[i].key, now.items[j].key) < 0)
            i++;
        const size_t old_run = run_of(old, i, now.items[j].key);
        const size_t now_run = run_of(now, j, now.items[j].key);
        for (size_t k = 0, same = i; k < now_run; k++) {
            const Allowance *own = &now.items[j + k];
            while (same < i + old_run && old.items[same].room < own->room)
                same++;
            if (old_run == now_run || (old_run && !k))
                note_pair(difference, &old.items[i + k], own, of_floors);
            else if (same == i + old_run || old.items[same].room != own->room)
                *own->change = EDGE_NEW;
        }
        j += now_run;
    }
}

static Difference measure(Arena *arena, const KernelResult *before, const KernelResult *after) {
    Difference difference = {.arena = arena};
    note(&difference, "registers", NULL, before->needs.registers, after->needs.registers, 0);
    note(&difference, "static shared memory", NULL, before->needs.static_smem, after->needs.static_smem, 0);
    note(&difference, "stack", NULL, before->needs.stack, after->needs.stack, 1);
    note(&difference, "spill bytes", NULL, before->needs.spill_bytes, after->needs.spill_bytes, 1);
    note(&difference, "largest block", NULL, before->max_threads, after->max_threads, -1);
    for (size_t i = 0; i < after->launches.count; i++) {
        const LaunchResult *launch = &after->launches.items[i];
        const LaunchResult *old = earlier_launch(before, after, i);
        if (old)
            note(&difference, "blocks per SM", &launch->launch, old->blocks_per_sm, launch->blocks_per_sm,
                 -1);
    }
    return difference;
}

static void add_change(Arena *arena, Results *now, ChangeKind kind, const KernelResult *kernel,
                       Shifts shifts) {
    if (kernel->target && !kernel->ignored)
        PUSH(arena, &now->changes, (Change){kind, kernel->name, kernel->target, kernel->input, shifts, NULL});
}

static void compare(Arena *arena, Results *now, const Enforcement *enforcement, const KernelResult *before,
                    const KernelResult *after, bool has_proofs) {
    Difference difference = measure(arena, before, after);
    if (has_proofs) {
        note_proofs(&difference, before, after);
        note_allowances(&difference, before, after, false);
        note_allowances(&difference, before, after, true);
    }
    if (!difference.shifts.count || !after->target || after->ignored)
        return;
    add_change(arena, now,
               difference.worse                                ? CHANGE_REGRESSED
               : difference.better && !difference.is_less_sure ? CHANGE_IMPROVED
                                                               : CHANGE_CHANGED,
               after, difference.shifts);
    if (difference.worse)
        finding_add(arena, now, enforcement,
                    (Details){RULE_REGRESSION, FOUND_REGRESSION, .place = kernel_place(after),
                              .kernel = after, .shifts = difference.shifts});
}

void baseline_compare(Arena *arena, Results *now, const Enforcement *enforcement, const Results *baseline) {
    const KernelResult **partners = arena_alloc(arena, now->kernels.count, sizeof(void *));
    Earlier *earlier = NEW(arena, Earlier, baseline->kernels.count);
    for (size_t i = 0; i < baseline->kernels.count; i++)
        earlier[i].kernel = &baseline->kernels.items[i];
    for (size_t i = 0; i < COUNT_OF(rounds); i++)
        pair_round(now, partners, earlier, baseline->kernels.count, rounds[i]);
    now->has_baseline = true;
    for (size_t i = 0; i < now->kernels.count; i++) {
        const KernelResult *kernel = &now->kernels.items[i];
        if (partners[i]) {
            compare(arena, now, enforcement, partners[i], kernel, baseline->records_proofs);
            continue;
        }
        add_change(arena, now, CHANGE_NEW, kernel, (Shifts){0});
        for (size_t of_floors = 0; of_floors < 2; of_floors++)
            note_allowances(&(Difference){.arena = arena}, &(KernelResult){0}, kernel, of_floors);
    }
    for (size_t i = 0; i < baseline->kernels.count; i++)
        if (!earlier[i].taken)
            add_change(arena, now, CHANGE_GONE, earlier[i].kernel, (Shifts){0});
}
