// A launch's Trail in JSON: `via`, `other_via`, `more_via` and `caps`.
#pragma once
#include "launch/launch.h"

#include <jansson.h>

// A `file` and a `line`. Reading is false if it is damaged.
json_t *place_value(Arena *arena, Place place);
bool place_read(Arena *arena, const json_t *value, Place *place);

void trail_add(Arena *arena, json_t *object, const Trail *trail);
// False if it is damaged.
bool trail_read(Arena *arena, const json_t *object, Launch *launch);
