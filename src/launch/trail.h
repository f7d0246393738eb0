// The lines of the source, besides its own, that bear on a launch: the calls that lead to it, and where its
// figures are capped.
#pragma once
#include "util/arena.h"
#include "util/error.h"

// A launch that more ways lead to keeps the first so many, and says that there are others.
enum { MAX_ROUTES = 16 };

typedef struct {
    Place place;
    bool in_library;
} Caller;

// One way to a launch, from the outermost call. It is empty if other files call the launch's own function.
typedef LIST(Caller) Route;

typedef struct {
    uint32_t group; // a FigureGroup
    Place place;
} Cap;

// Launches share these, so one is copied before it is changed. NULL stands for one empty route and no caps.
typedef struct {
    LIST(Route) routes; // at least one; an empty one is the last
    bool has_more_routes;
    LIST(Cap) caps;
} Trail;

const Trail *trail_or_empty(const Trail *trail);
// The first with the routes of both. It is the first itself if that has them all.
const Trail *trail_join(Arena *arena, const Trail *first, const Trail *second);
// A copy whose places can be changed. NULL for NULL.
Trail *trail_copy(Arena *arena, const Trail *trail);
// The innermost call that is not a library's; it has no file if there is none.
Place route_users_call(Route route);
