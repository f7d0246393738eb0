// `inputs`, at the top of a manifest and in an entry: the values that the source cannot know.
#pragma once

#include "manifest/fields.h"

// Adds to a StatedInputs, and to the manifest's own list.
bool field_inputs(Reader *reader, const Node *value, void *inputs);
// Gives the top's inputs their domains, and finds the mistakes in any input. Call it once all files are read.
bool inputs_check(Arena *arena, Manifest *manifest, Error *error);
