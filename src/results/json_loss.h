// Why a value or a launch is not known, in JSON. docs/results.md has the reasons.
#pragma once

#include <jansson.h>

#include "results/results.h"

extern const char *const loss_reason_names[LOSS_COUNT];

json_t *loss_value(Arena *arena, const Loss *loss);
// NULL if it is damaged.
const Loss *loss_read(Arena *arena, const json_t *value);
// Adds `why`, if the launch has any.
void why_add(Arena *arena, json_t *object, const LaunchResult *result);
// False if the object's `why` is damaged.
bool why_read(Arena *arena, const json_t *object, LaunchResult *result);

// null if it is UNKNOWN.
json_t *figure_value(int64_t figure);
// A set of FigureGroup, as a list of their names; and back, where NULL is the empty set.
json_t *groups_value(uint32_t groups);
bool groups_read(const json_t *value, uint32_t *groups);
// `count` if the value is none of the names.
size_t name_position(const json_t *value, const char *const *names, size_t count);
