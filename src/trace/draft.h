// A launch call becomes launches: one for each kernel, and for each of a few blocks, that it may have.
#pragma once

#include "launch/launch.h"
#include "trace/launch_call.h"

void draft_launches(Tracer *tracer, const LaunchCall *call, Place place, Arena *arena, Launches *launches);
