#include "trace/trails.h"

#include "trace/frame.h"
#include "util/text.h"

struct Trails {
    Places places;
    NumberMap positions; // from 1, by an operation and its operands
};

struct Trails *trails_new(Arena *arena) {
    return COPY(arena, &(struct Trails){.positions.arena = arena});
}

// A lambda that a macro calls at once repeats the macro's line.
const Trail *trails_route_to(Tracer *tracer, Formula site) {
    const size_t number = (size_t)tracer_term(tracer, site).range.low;
    Place inner =
        number && number <= tracer->map->sites.count ? tracer->map->sites.items[number - 1] : (Place){0};
    Route backwards = {0};
    for (const Frame *frame = tracer->frame; frame->caller; frame = frame->caller) {
        const SourceLine line = frame->called_at;
        if (!line.place.file || line.is_standard || places_share_line(line.place, inner) ||
            string_starts_with(frame->function->symbol->name, PROBE_PREFIX))
            continue;
        PUSH(tracer->arena, &backwards, (Caller){.place = line.place});
        inner = line.place;
    }
    Route route = {0};
    while (backwards.count)
        PUSH(tracer->arena, &route, backwards.items[--backwards.count]);
    return route.count ? COPY(tracer->arena, (&(Trail){.routes = {COPY(tracer->arena, &route), .count = 1}}))
                       : NULL;
}

void trails_note_result(Tracer *tracer, Formula result) {
    struct Trails *trails = tracer->trails;
    const Pool *pool = &tracer->pool;
    const Term *term = formula_term(pool, formula_uncast(pool, result));
    term = term->op == OP_EQUAL && !term->operands[1] ? formula_term(pool, term->operands[0]) : term;
    if ((term->op != OP_LESS && term->op != OP_MIN) || !tracer->line.place.file)
        return;
    uint32_t *position = number_map_slot(&trails->positions, term->op, term->operands[0], term->operands[1]);
    if (!*position) {
        PUSH(tracer->arena, &trails->places, tracer->line.place);
        *position = (uint32_t)trails->places.count;
    }
}

// `if (n > 1024) n = 1024` has become a minimum too, and then the test has the line. It is spelled n < 1025.
static const Place *line_of_minimum(Tracer *tracer, Formula a, Formula b) {
    const NumberMap *positions = &tracer->trails->positions;
    const Formula above =
        formula_is_number(&tracer->pool, b) ? formula_apply(&tracer->pool, OP_ADD, b, FORMULA_ONE) : b;
    const uint32_t found[] = {
        number_map_get(positions, OP_MIN, a, b), number_map_get(positions, OP_LESS, a, above),
        number_map_get(positions, OP_LESS, a, b), number_map_get(positions, OP_LESS, b, a)};
    for (size_t i = 0; i < COUNT_OF(found); i++)
        if (found[i])
            return &tracer->trails->places.items[found[i] - 1];
    return NULL;
}

// The outermost minimum is the cap that counts. One in a divisor or in a test caps nothing.
static const Place *find_cap(Tracer *tracer, Formula formula, size_t *terms) {
    const Term term = tracer_term(tracer, value_here(tracer, formula));
    const Place *place =
        term.op == OP_MIN ? line_of_minimum(tracer, term.operands[0], term.operands[1]) : NULL;
    const size_t end = term.op == OP_DIVIDE || term.op == OP_SUBTRACT ? 1 : operation_arity(term.op);
    for (size_t i = term.op == OP_IF; !place && i < end && ++*terms <= MAX_TERMS_TO_CAP; i++)
        place = find_cap(tracer, term.operands[i], terms);
    return place;
}

const Trail *trails_finish(Tracer *tracer, Arena *arena, const Trail *routes,
                           const Formula figures[FIGURE_COUNT]) {
    Trail trail = *trail_or_empty(routes);
    for (Figure i = FIGURE_GRID; i < FIGURE_OPT_IN; i++) {
        const Place *place = find_cap(tracer, figures[i], &(size_t){0});
        const Cap *last = trail.caps.count ? LAST(&trail.caps) : NULL;
        if (place && !(last && last->group == figure_group_of(i) && places_share_line(last->place, *place)))
            PUSH(tracer->arena, &trail.caps, (Cap){figure_group_of(i), *place});
    }
    return routes || trail.caps.count ? trail_copy(arena, &trail) : NULL;
}
