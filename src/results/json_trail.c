#include "results/json_trail.h"

#include "results/json_loss.h"
#include "results/results.h"
#include "util/text.h"

json_t *place_value(Arena *arena, Place place) {
    return json_pack("{sssI}", "file", string_as_utf8(arena, place.file), "line", (json_int_t)place.line);
}

static json_t *route_value(Arena *arena, Route route) {
    json_t *array = json_array();
    for (size_t i = 0; i < route.count; i++) {
        json_t *caller = place_value(arena, route.items[i].place);
        if (route.items[i].in_library)
            json_object_set_new(caller, "library", json_true());
        json_array_append_new(array, caller);
    }
    return array;
}

static void set_unless_empty(json_t *object, const char *key, json_t *array) {
    if (json_array_size(array))
        json_object_set(object, key, array);
    json_decref(array);
}

void trail_add(Arena *arena, json_t *object, const Trail *trail) {
    if (!trail)
        return;
    json_t *others = json_array();
    json_t *caps = json_array();
    for (size_t i = 1; i < trail->routes.count; i++)
        json_array_append_new(others, route_value(arena, trail->routes.items[i]));
    for (size_t i = 0; i < trail->caps.count; i++) {
        json_t *cap = place_value(arena, trail->caps.items[i].place);
        json_object_set_new(cap, "figure", json_string(figure_group_names[trail->caps.items[i].group]));
        json_array_append_new(caps, cap);
    }
    set_unless_empty(object, "via", route_value(arena, trail->routes.items[0]));
    set_unless_empty(object, "other_via", others);
    if (trail->has_more_routes)
        json_object_set_new(object, "more_via", json_true());
    set_unless_empty(object, "caps", caps);
}

bool place_read(Arena *arena, const json_t *value, Place *place) {
    const char *file = json_string_value(json_object_get(value, "file"));
    const json_int_t line = json_integer_value(json_object_get(value, "line"));
    *place = (Place){file ? string_copy(arena, file) : NULL, .line = (uint32_t)line};
    return file && line >= 0 && line <= UINT32_MAX;
}

static bool is_list(const json_t *value) {
    return !value || json_is_array(value);
}

static bool read_route(Arena *arena, const json_t *array, Trail *trail) {
    Route route = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        Caller caller = {.in_library = json_is_true(json_object_get(item, "library"))};
        if (!place_read(arena, item, &caller.place))
            return false;
        PUSH(arena, &route, caller);
    }
    PUSH(arena, &trail->routes, route);
    return is_list(array);
}

bool trail_read(Arena *arena, const json_t *object, Launch *launch) {
    const json_t *via = json_object_get(object, "via");
    const json_t *others = json_object_get(object, "other_via");
    const json_t *caps = json_object_get(object, "caps");
    if (!via && !others && !caps)
        return true;
    Trail trail = {.has_more_routes = json_is_true(json_object_get(object, "more_via"))};
    bool ok = read_route(arena, via, &trail) && is_list(others) && is_list(caps) &&
              json_array_size(others) < MAX_ROUTES;
    for (size_t i = 0; ok && i < json_array_size(others); i++)
        ok = read_route(arena, json_array_get(others, i), &trail);
    for (size_t i = 0; ok && i < json_array_size(caps); i++) {
        const json_t *item = json_array_get(caps, i);
        Cap cap = {.group = (uint32_t)name_position(json_object_get(item, "figure"), figure_group_names,
                                                    GROUP_COUNT)};
        ok = cap.group < GROUP_COUNT && place_read(arena, item, &cap.place);
        PUSH(arena, &trail.caps, cap);
    }
    launch->trail = COPY(arena, &trail);
    return ok;
}
