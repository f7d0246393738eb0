#include "launch/launch.h"

#include "launch/formulas.h"
#include "util/text.h"

#define AS_TARGET "give its figures: {arch: sm_90, sms: 132, memory: 80 GiB}"

const OriginTraits origins[ORIGIN_COUNT] = {
    [ORIGIN_SOURCE] =
        {"source", .precedence = 0, .how_to_give_sms = AS_TARGET,
         .note =
             "this launch was read from the source; an entry in nvcc-guard.yaml confirms or dismisses it"},
    [ORIGIN_MANIFEST] = {"manifest", .precedence = 1, .is_stated = true, .has_keys = true,
                         .how_to_give_sms = AS_TARGET},
    [ORIGIN_ARGUMENTS] = {"arguments", .precedence = 2, .is_stated = true, .how_to_give_sms = "give --sms"},
};

LaunchConfig launch_config_default(void) {
    return (LaunchConfig){.block = DIM3_UNKNOWN, .grid = DIM3_UNKNOWN, .opt_in_bytes = UNKNOWN};
}

uint32_t unknown_groups(const LaunchConfig *config, const Needs *needs) {
    const int64_t *grid = config->grid.axis;
    const bool x_matters = config->cooperative || config->cluster.axis[0] > 1 ||
                           (needs->cluster_dims.axis[0] > 1 && !needs->grid_counts_clusters);
    return (uint32_t)(!dim3_is_known(config->block) << GROUP_BLOCK |
                      (grid[1] == UNKNOWN || grid[2] == UNKNOWN || (x_matters && grid[0] == UNKNOWN))
                          << GROUP_GRID |
                      (config->dynamic_smem == UNKNOWN) << GROUP_SMEM |
                      !dim3_is_known(config->cluster) << GROUP_CLUSTER);
}

const Loss *launch_why_unknown(const Launch *launch, FigureGroup group) {
    static const Loss no_bounds = {LOSS_KERNEL_FIGURES, .detail = "launch_bounds"};
    if (launch->loss)
        return launch->loss;
    if (launch->states.groups & 1U << group)
        return launch->states.lacks_launch_bounds ? &no_bounds : loss_of(LOSS_RUNTIME);
    return loss_of(origins[launch->origin].is_stated ? LOSS_NOT_STATED : LOSS_NOT_RECORDED);
}

bool configs_equal(const LaunchConfig *a, const LaunchConfig *b) {
    return dim3_equals(a->block, b->block) && dim3_equals(a->grid, b->grid) &&
           dim3_equals(a->cluster, b->cluster) && a->dynamic_smem == b->dynamic_smem &&
           a->opt_in_bytes == b->opt_in_bytes && a->opt_in == b->opt_in &&
           a->non_portable_cluster == b->non_portable_cluster && a->cooperative == b->cooperative;
}

// Saved launches with formulas have the numbers of whichever target they were judged on.
bool launches_equal(const Launch *first, const Launch *second) {
    const LaunchConfig *a = &first->config;
    const LaunchConfig *b = &second->config;
    const bool is_same_loss = first->loss && second->loss ? first->loss->reason == second->loss->reason
                                                          : first->loss == second->loss;
    return is_same_loss && places_share_line(first->place, second->place) &&
           a->non_portable_cluster == b->non_portable_cluster && a->cooperative == b->cooperative &&
           formulas_equal(first->formulas, second->formulas) && (first->formulas || configs_equal(a, b));
}

Place launch_lead(const Launch *launch) {
    const Trail *trail = trail_or_empty(launch->trail);
    for (size_t i = 0; launch->in_library && i < trail->routes.count; i++)
        if (route_users_call(trail->routes.items[i]).file)
            return route_users_call(trail->routes.items[i]);
    return launch->place;
}

bool launches_add(Arena *arena, Launches *launches, Launch launch) {
    for (Launch *same = launches->items; same && same < launches->items + launches->count; same++) {
        if (launches_equal(same, &launch)) {
            same->trail = trail_join(arena, same->trail, launch.trail);
            same->is_unasked &= launch.is_unasked;
            return false;
        }
    }
    PUSH(arena, launches, launch);
    return true;
}

void launch_index_add(LaunchIndex *index, Launch launch) {
    launches_add(index->arena, MAP_OBTAIN(index, launch.symbol ? launch.symbol : "", Launches), launch);
}

LaunchIndex launch_index_of(Arena *arena, Launches launches) {
    LaunchIndex index = {.arena = arena};
    for (size_t i = 0; i < launches.count; i++)
        launch_index_add(&index, launches.items[i]);
    return index;
}

Launches launch_index_find(const LaunchIndex *index, const char *symbol) {
    const Launches *own = map_get(index, symbol ? symbol : "");
    return own ? *own : (Launches){0};
}

Launch launch_lost(Arena *arena, const char *symbol, Loss loss) {
    Launch launch = {ORIGIN_SOURCE, loss.place, symbol, .config = launch_config_default(),
                     .loss = COPY(arena, &loss)};
    launch.config.dynamic_smem = UNKNOWN;
    return launch;
}
