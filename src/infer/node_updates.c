// A stream's capture makes a node of any launch. An update may read its kernel back from such a node, and it
// keeps the node's cluster and cooperation.
#include "infer/node_updates.h"

#include "infer/runtime.h"
#include "util/text.h"

static bool may_have_attributes(const Launch *launch) {
    return launch->config.cooperative || !dim3_equals(launch->config.cluster, DIM3_NONE);
}

void node_updates_doubt(Arena *arena, Places updates, uint32_t traits, Launches *launches) {
    const size_t count = launches->count;
    Map doubted = {.arena = arena};
    bool has_attributes = false;
    for (size_t i = 0; traits & (CAPTURES | READS_NODE) && i < count; i++)
        has_attributes |= may_have_attributes(&launches->items[i]);
    for (const Place *update = updates.items; update && update < updates.items + updates.count; update++) {
        bool is_of_any_kernel = false;
        for (size_t i = 0; traits & READS_NODE && i < count; i++)
            is_of_any_kernel |=
                !launches->items[i].symbol && places_share_line(launches->items[i].place, *update);
        const Loss loss = {is_of_any_kernel ? LOSS_UNKNOWN_KERNEL : LOSS_UNREAD, .place = *update};
        for (size_t i = 0; i < count; i++) {
            const Launch launch = launches->items[i];
            const bool inherits =
                has_attributes && places_share_line(launch.place, *update) && !may_have_attributes(&launch);
            if (launch.symbol && (is_of_any_kernel || inherits) && map_add(&doubted, launch.symbol))
                PUSH(arena, launches, launch_lost(arena, launch.symbol, loss));
        }
    }
}
