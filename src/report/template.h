// Fills in the pages' templates, in src/report/page, from JSON.
//
//     {{name}}                  the value, as text
//     {{&name}}                 the value, which is markup already
//     {{#name}} ... {{/name}}   once for each item of a list, or once if the value is true or some text
//
// Within a list, names are the item's, and {{.}} is the item itself.
#pragma once

#include "util/text.h"

#include <jansson.h>

// Frees the values.
const char *template_fill(Arena *arena, const char *template, json_t *values);
// Users' text as a value. It takes NULL, and then gives null.
json_t *template_text(Arena *arena, const char *text);
json_t *template_texts(Arena *arena, Strings texts);
