// A launch call becomes launches: one for each kernel, and for each of a few blocks, that it may have.
#pragma once

#include "launch/launch.h"
#include "trace/launch_call.h"

void draft_launches(Tracer *tracer, const LaunchCall *call, Place place, Arena *arena, Launches *launches);
// Adds a record of the attributes of each kernel that has any, and that other files can launch.
void draft_attribute_records(Tracer *tracer, Arena *arena, Launches *launches);
