#include "results/json_loss.h"

#include "util/text.h"

const char *const loss_reason_names[LOSS_COUNT] = {
    [LOSS_FLOATING_POINT] = "floating-point",
    [LOSS_LOOP] = "loop",
    [LOSS_CLOBBERED] = "clobbered",
    [LOSS_MEMORY] = "memory",
    [LOSS_CALL] = "call",
    [LOSS_OPERATION] = "operation",
    [LOSS_TOO_LARGE] = "too-large",
    [LOSS_NO_VALUE] = "no-value",
    [LOSS_RUNTIME] = "runtime",
    [LOSS_NOT_STATED] = "not-stated",
    [LOSS_ENTRY_FILE] = "entry-file",
    [LOSS_GPU_FACT] = "gpu-fact",
    [LOSS_ARCHITECTURE] = "architecture",
    [LOSS_KERNEL_FIGURES] = "kernel-figures",
    [LOSS_NO_CODE] = "no-code",
    [LOSS_NOT_RECORDED] = "not-recorded",
    [LOSS_GAVE_UP] = "gave-up",
    [LOSS_OPEN_INPUT] = "open-input",
    [LOSS_GPU_INPUT] = "gpu-input",
    [LOSS_TESTED_UNSEEN] = "tested-unseen",
    [LOSS_LOST_TEST] = "lost-test",
    [LOSS_NO_ENUMERATOR] = "no-enumerator",
    [LOSS_WRAP] = "wrap",
    [LOSS_NEAR_LIMIT] = "near-limit",
    [LOSS_OPT_IN] = "opt-in",
    [LOSS_UNREAD] = "unread",
    [LOSS_KERNEL_ESCAPED] = "kernel-escaped",
    [LOSS_UNKNOWN_KERNEL] = "unknown-kernel",
    [LOSS_DEVICE_LAUNCH] = "device-launch",
    [LOSS_FILE_SKIPPED] = "file-skipped",
    [LOSS_NO_KERNEL] = "no-kernel",
    [LOSS_SEVERAL_KERNELS] = "several-kernels",
    [LOSS_OTHER_FILE] = "other-file",
};

size_t name_position(const json_t *value, const char *const *names, size_t count) {
    size_t position = 0;
    while (position < count && !string_equals(json_string_value(value), names[position]))
        position++;
    return position;
}

json_t *figure_value(int64_t figure) {
    return figure == UNKNOWN ? json_null() : json_integer(figure);
}

json_t *groups_value(uint32_t groups) {
    json_t *array = json_array();
    for (FigureGroup group = 0; group < GROUP_COUNT; group++)
        if (groups & 1U << group)
            json_array_append_new(array, json_string(figure_group_names[group]));
    return array;
}

bool groups_read(const json_t *value, uint32_t *groups) {
    *groups = 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        *groups |= 1U << name_position(json_array_get(value, i), figure_group_names, GROUP_COUNT);
    return (!value || json_is_array(value)) && *groups < 1U << GROUP_COUNT;
}

json_t *loss_value(Arena *arena, const Loss *loss) {
    const Place place = loss->place;
    return json_pack("{ssss?soss?}", "reason", loss_reason_names[loss->reason], "file",
                     place.file ? string_as_utf8(arena, place.file) : NULL, "line",
                     place.line ? json_integer(place.line) : json_null(), "detail",
                     loss->detail ? string_as_utf8(arena, loss->detail) : NULL);
}

static bool is_absent(const json_t *value) {
    return !value || json_is_null(value);
}

static bool read_text(Arena *arena, const json_t *value, const char **text) {
    *text = json_is_string(value) ? string_copy(arena, json_string_value(value)) : NULL;
    return *text || is_absent(value);
}

const Loss *loss_read(Arena *arena, const json_t *value) {
    const json_t *line = json_object_get(value, "line");
    const json_int_t number = json_integer_value(line);
    Loss loss = {(LossReason)name_position(json_object_get(value, "reason"), loss_reason_names, LOSS_COUNT),
                 .place.line = (uint32_t)number};
    const bool ok = loss.reason < LOSS_COUNT && (is_absent(line) || (number > 0 && number <= UINT32_MAX)) &&
                    read_text(arena, json_object_get(value, "file"), &loss.place.file) &&
                    read_text(arena, json_object_get(value, "detail"), &loss.detail);
    return ok ? COPY(arena, &loss) : NULL;
}

void why_add(Arena *arena, json_t *object, const LaunchResult *result) {
    json_t *array = result->why.count ? json_array() : NULL;
    for (size_t i = 0; i < result->why.count; i++) {
        Loss loss = *result->why.items[i].loss;
        loss.place = loss.place.file ? loss.place : result->launch.place;
        json_t *item = loss_value(arena, &loss);
        if (result->why.items[i].groups)
            json_object_set_new(item, "figures", groups_value(result->why.items[i].groups));
        json_array_append_new(array, item);
    }
    if (array)
        json_object_set_new(object, "why", array);
}

bool why_read(Arena *arena, const json_t *object, LaunchResult *result) {
    const json_t *array = json_object_get(object, "why");
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        UncheckedCause cause = {.loss = loss_read(arena, item)};
        if (!cause.loss || !groups_read(json_object_get(item, "figures"), &cause.groups))
            return false;
        PUSH(arena, &result->why, cause);
    }
    return !array || json_is_array(array);
}
