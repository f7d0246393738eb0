// probe.hpp writes three kinds of comment, with commas between the operands:
//     #nvcc-guard launch SITE, KERNEL, CALLED KERNEL, GRID x3, BLOCK x3, SHARED MEMORY, CLUSTER x3,
//     COOPERATIVE #nvcc-guard attribute KERNEL, ATTRIBUTE, VALUE #nvcc-guard kernel HOST SYMBOL, DEVICE
//     SYMBOL
#include "infer/assembly.h"

#include "util/map.h"
#include "util/text.h"

enum {
    LAUNCH_SITE,
    LAUNCH_KERNEL,
    LAUNCH_CALLED_KERNEL,
    LAUNCH_GRID,
    LAUNCH_BLOCK = LAUNCH_GRID + AXES,
    LAUNCH_SMEM = LAUNCH_BLOCK + AXES,
    LAUNCH_CLUSTER,
    LAUNCH_COOPERATIVE = LAUNCH_CLUSTER + AXES,
    LAUNCH_OPERANDS,
};

// Values of cudaFuncAttribute.
enum {
    MAX_DYNAMIC_SHARED_MEMORY_SIZE = 8,
    REQUIRED_CLUSTER_WIDTH = 11,
    NON_PORTABLE_CLUSTER_SIZE_ALLOWED = 14
};

typedef struct {
    Dim3 cluster;
    int64_t opt_in_bytes;
    bool opt_in;
    bool non_portable_cluster;
} Attributes;

typedef LIST(Strings) Records;

typedef struct {
    Map device_symbols; // by host symbol
    Map attributes;     // by device symbol
    Attributes of_unknown_kernel;
} Kernels;

static Records find_records(Arena *arena, Bytes assembly, const char *mark, size_t operand_count) {
    Records records = {0};
    Cursor cursor = {.rest = assembly};
    for (const uint8_t *found;
         cursor.rest.size && (found = memmem(cursor.rest.data, cursor.rest.size, mark, strlen(mark)));) {
        cursor_take(&cursor, (size_t)(found - cursor.rest.data) + strlen(mark));
        const uint8_t *newline = cursor.rest.size ? memchr(cursor.rest.data, '\n', cursor.rest.size) : NULL;
        if (!newline)
            break;
        const Bytes line = cursor_take(&cursor, (size_t)(newline - cursor.rest.data));
        const Strings operands = string_split(
            arena, line.size ? string_slice(arena, (const char *)line.data, line.size) : "", ",");
        if (operands.count == operand_count)
            PUSH(arena, &records, operands);
    }
    return records;
}

// x86-64 writes a constant as $256, and AArch64 as 256 or #256.
static int64_t read_figure(const char *operand) {
    operand += *operand == '$' || *operand == '#';
    if (!*operand || operand[strspn(operand, "0123456789")])
        return UNKNOWN;
    int64_t figure = 0;
    for (; *operand; operand++)
        figure = figure_add(figure_multiply(figure, 10), *operand - '0');
    return figure;
}

static Dim3 read_dim3(const char *const *operands) {
    return (Dim3){{read_figure(operands[0]), read_figure(operands[1]), read_figure(operands[2])}};
}

static const char *read_host_symbol(const char *operand) {
    const bool is_aarch64_register =
        word_in(operand, "sp xzr") || (*operand == 'x' && is_digit(operand[1]) && strlen(operand) <= 3);
    operand += *operand == '$';
    return !*operand || operand[word_length(operand)] || is_digit(*operand) || is_aarch64_register ? NULL
                                                                                                   : operand;
}

static const char *read_kernel(const Kernels *kernels, const char *operand) {
    const char *host = read_host_symbol(operand);
    const char *device = host ? map_get(&kernels->device_symbols, host) : NULL;
    // A kernel that is not registered here is another file's, and so has one name on both sides.
    return device ? device : host;
}

static void add_opt_in(Attributes *attributes, int64_t bytes) {
    const bool is_unknown = bytes == UNKNOWN || (attributes->opt_in && attributes->opt_in_bytes == UNKNOWN);
    attributes->opt_in_bytes = is_unknown ? UNKNOWN : figure_max(attributes->opt_in_bytes, bytes);
    attributes->opt_in = true;
}

static void read_attribute(Kernels *kernels, const char *const *operands) {
    const char *symbol = read_kernel(kernels, operands[0]);
    const int64_t attribute = read_figure(operands[1]);
    const int64_t value = read_figure(operands[2]);
    Attributes *attributes =
        symbol ? MAP_OBTAIN(&kernels->attributes, symbol, Attributes) : &kernels->of_unknown_kernel;
    if (attribute == MAX_DYNAMIC_SHARED_MEMORY_SIZE || attribute == UNKNOWN)
        add_opt_in(attributes, attribute == UNKNOWN ? UNKNOWN : value);
    if (attribute == NON_PORTABLE_CLUSTER_SIZE_ALLOWED || attribute == UNKNOWN)
        attributes->non_portable_cluster |= value != 0;
    if (attribute >= REQUIRED_CLUSTER_WIDTH && attribute < REQUIRED_CLUSTER_WIDTH + AXES) {
        int64_t *axis = &attributes->cluster.axis[attribute - REQUIRED_CLUSTER_WIDTH];
        *axis = !*axis || *axis == value ? value : UNKNOWN;
    }
}

static void apply_attributes(const Kernels *kernels, Launch *launch) {
    const Attributes *own = launch->symbol ? map_get(&kernels->attributes, launch->symbol) : NULL;
    Attributes attributes = own ? *own : (Attributes){0};
    // The amount may have been another kernel's, and so must not limit this one.
    if (kernels->of_unknown_kernel.opt_in)
        add_opt_in(&attributes, UNKNOWN);
    if (dim3_equals(launch->config.cluster, DIM3_NONE) && !dim3_equals(attributes.cluster, DIM3_NONE))
        launch->config.cluster = dim3_volume(attributes.cluster) > 0 ? attributes.cluster : DIM3_UNKNOWN;
    launch->config.opt_in = attributes.opt_in;
    launch->config.opt_in_bytes = attributes.opt_in ? attributes.opt_in_bytes : UNKNOWN;
    launch->config.non_portable_cluster =
        attributes.non_portable_cluster || kernels->of_unknown_kernel.non_portable_cluster;
}

static Launch read_launch(const Kernels *kernels, const char *const *operands, Place place) {
    const char *called = read_kernel(kernels, operands[LAUNCH_CALLED_KERNEL]);
    Launch launch = {.origin = ORIGIN_SOURCE,
                     .symbol = called ? called : read_kernel(kernels, operands[LAUNCH_KERNEL]),
                     .place = place,
                     .config = {.grid = read_dim3(&operands[LAUNCH_GRID]),
                                .block = read_dim3(&operands[LAUNCH_BLOCK]),
                                .cluster = read_dim3(&operands[LAUNCH_CLUSTER]),
                                .dynamic_smem = read_figure(operands[LAUNCH_SMEM]),
                                .cooperative = read_figure(operands[LAUNCH_COOPERATIVE]) > 0}};
    apply_attributes(kernels, &launch);
    return launch;
}

static int compare_dim3(Dim3 a, Dim3 b) {
    int order = 0;
    for (size_t i = 0; i < AXES && !order; i++)
        order = figure_compare(a.axis[i], b.axis[i]);
    return order;
}

// The opt-ins follow from the symbol, so they need no comparing.
static int compare_launches(const void *left, const void *right) {
    const Launch *a = left;
    const Launch *b = right;
    const int orders[] = {string_compare(a->place.file, b->place.file),
                          figure_compare(a->place.line, b->place.line),
                          string_compare(a->symbol, b->symbol),
                          compare_dim3(a->config.block, b->config.block),
                          compare_dim3(a->config.grid, b->config.grid),
                          figure_compare(a->config.dynamic_smem, b->config.dynamic_smem),
                          compare_dim3(a->config.cluster, b->config.cluster),
                          figure_compare(a->config.cooperative, b->config.cooperative)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

void infer_read_assembly(Arena *arena, Bytes assembly, const Places *sites, Launches *launches) {
    Kernels kernels = {.device_symbols = {.arena = arena}, .attributes = {.arena = arena}};
    Records records = find_records(arena, assembly, "nvcc-guard kernel ", 2);
    for (size_t i = 0; i < records.count; i++) {
        const char *host = read_host_symbol(records.items[i].items[0]);
        if (host)
            *map_slot(&kernels.device_symbols, host) = string_copy(arena, records.items[i].items[1]);
    }
    records = find_records(arena, assembly, "nvcc-guard attribute ", 3);
    for (size_t i = 0; i < records.count; i++)
        read_attribute(&kernels, records.items[i].items);

    Launches found = {0};
    records = find_records(arena, assembly, "nvcc-guard launch ", LAUNCH_OPERANDS);
    for (size_t i = 0; i < records.count; i++) {
        const int64_t site = read_figure(records.items[i].items[LAUNCH_SITE]);
        if (site != UNKNOWN && (size_t)site < sites->count)
            PUSH(arena, &found, read_launch(&kernels, records.items[i].items, sites->items[site]));
    }
    SORT(&found, compare_launches);
    for (size_t i = 0; i < found.count; i++)
        if (i == 0 || compare_launches(&found.items[i - 1], &found.items[i]) != 0)
            PUSH(arena, launches, found.items[i]);
}
