#include "launch/trail.h"

const Trail *trail_or_empty(const Trail *trail) {
    static Route direct;
    static const Trail empty = {.routes = {&direct, .count = 1}};
    return trail ? trail : &empty;
}

static bool routes_equal(Route a, Route b) {
    bool is_equal = a.count == b.count;
    for (size_t i = 0; is_equal && i < a.count; i++)
        is_equal = places_share_line(a.items[i].place, b.items[i].place);
    return is_equal;
}

static bool has_route(const Trail *trail, Route route) {
    for (size_t i = 0; i < trail->routes.count; i++)
        if (routes_equal(trail->routes.items[i], route))
            return true;
    return false;
}

static const Trail *with_route(Arena *arena, const Trail *trail, Route route) {
    const Trail *old = trail_or_empty(trail);
    if (old->has_more_routes || has_route(old, route))
        return trail;
    Trail joined = {.has_more_routes = old->routes.count == MAX_ROUTES, .caps = old->caps};
    PUSH_ALL(arena, &joined.routes, old->routes);
    if (joined.routes.count && !joined.has_more_routes) {
        const Route last = *LAST(&joined.routes);
        *LAST(&joined.routes) = last.count ? last : route;
        PUSH(arena, &joined.routes, last.count ? route : last);
    }
    return COPY(arena, &joined);
}

const Trail *trail_join(Arena *arena, const Trail *first, const Trail *second) {
    second = trail_or_empty(second);
    for (size_t i = 0; i < second->routes.count; i++)
        first = with_route(arena, first, second->routes.items[i]);
    if (!second->has_more_routes || trail_or_empty(first)->has_more_routes)
        return first;
    Trail *joined = COPY(arena, trail_or_empty(first));
    joined->has_more_routes = true;
    return joined;
}

Trail *trail_copy(Arena *arena, const Trail *trail) {
    if (!trail)
        return NULL;
    Trail copy = {.has_more_routes = trail->has_more_routes};
    for (size_t i = 0; i < trail->routes.count; i++) {
        Route route = {0};
        PUSH_ALL(arena, &route, trail->routes.items[i]);
        PUSH(arena, &copy.routes, route);
    }
    PUSH_ALL(arena, &copy.caps, trail->caps);
    return COPY(arena, &copy);
}

Place route_users_call(Route route) {
    for (size_t i = route.count; i--;)
        if (!route.items[i].in_library)
            return route.items[i].place;
    return (Place){0};
}
