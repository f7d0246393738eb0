// A launch names files in its place, and in the reasons for what was lost. Reports want them relative, and
// the store wants them percent-encoded.
#include "compile/build.h"

#include "launch/formulas.h"

typedef struct {
    Arena *arena;
    PathChange change;
    Map paths;           // each as it was -> as it is now
    NumberMap positions; // formulas, by address -> 1 + a position in `copies`
    LIST(const Formulas *) copies;
    Strings all; // the keys of `paths`
} Changer;

static Place changed_place(Changer *changer, Place place) {
    void **path = place.file ? map_slot(&changer->paths, place.file) : NULL;
    if (path && !*path) {
        *path = (void *)changer->change(changer->arena, place.file);
        PUSH(changer->arena, &changer->all, place.file);
    }
    place.file = path ? *path : NULL;
    return place;
}

static const Loss *changed_loss(Changer *changer, const Loss *loss) {
    Loss *copy = COPY(changer->arena, loss);
    if (copy)
        copy->place = changed_place(changer, loss->place);
    return copy;
}

// Launches share their formulas, and most formulas have no lost value, so few are copied.
static const Formulas *changed_formulas(Changer *changer, const Formulas *formulas) {
    uint32_t *position = number_map_slot(&changer->positions, (uintptr_t)formulas, 0, 0);
    if (*position && changer->copies.items)
        return changer->copies.items[*position - 1];
    const Terms *terms = &formulas->terms;
    Formulas *copy = NULL;
    for (size_t i = 0; i < terms->count; i++) {
        if (!terms->items[i].loss)
            continue;
        if (!copy) {
            copy = COPY(changer->arena, formulas);
            copy->terms = (Terms){arena_copy(changer->arena, terms->items, terms->count * sizeof(Term)),
                                  .count = terms->count};
        }
        copy->terms.items[i].loss = changed_loss(changer, terms->items[i].loss);
    }
    PUSH(changer->arena, &changer->copies, copy ? copy : formulas);
    *position = (uint32_t)changer->copies.count;
    return *LAST(&changer->copies);
}

static const Trail *changed_trail(Changer *changer, const Trail *trail) {
    Trail *copy = trail_copy(changer->arena, trail);
    for (size_t i = 0; copy && i < copy->routes.count; i++)
        for (size_t j = 0; j < copy->routes.items[i].count; j++)
            copy->routes.items[i].items[j].place =
                changed_place(changer, copy->routes.items[i].items[j].place);
    for (size_t i = 0; copy && i < copy->caps.count; i++)
        copy->caps.items[i].place = changed_place(changer, copy->caps.items[i].place);
    return copy;
}

static Launches changed_launches(Changer *changer, Launches launches) {
    Launches changed = {NEW(changer->arena, Launch, launches.count), launches.count, launches.count};
    for (size_t i = 0; i < launches.count; i++) {
        Launch *launch = &changed.items[i];
        *launch = launches.items[i];
        launch->place = changed_place(changer, launch->place);
        launch->loss = changed_loss(changer, launch->loss);
        launch->trail = changed_trail(changer, launch->trail);
        launch->formulas = launch->formulas ? changed_formulas(changer, launch->formulas) : NULL;
    }
    return changed;
}

Launches launches_with_paths(Arena *arena, Launches launches, PathChange change) {
    return changed_launches(&(Changer){arena, change, .paths.arena = arena, .positions.arena = arena},
                            launches);
}

static const char *unchanged(Arena *arena, const char *path) {
    (void)arena;
    return path;
}

Strings launches_paths(Arena *arena, Launches launches) {
    Arena *scratch = arena_new();
    Changer changer = {scratch, unchanged, .paths.arena = scratch, .positions.arena = scratch};
    Strings paths = {0};
    changed_launches(&changer, launches);
    PUSH_ALL(arena, &paths, changer.all);
    arena_free(scratch);
    return paths;
}
