#include "nvcc/outputs.h"

#include <fcntl.h>
#include <unistd.h>

#include "util/file.h"
#include "util/path.h"
#include "util/text.h"

static Watched watch(const char *path) {
    Watched file = {.path = path};
    if (stat(path, &file.before) != 0)
        file.before = (struct stat){0};
    return file;
}

static const char *default_path(Arena *arena, const Invocation *invocation, const char *name) {
    const char *folder = invocation_value(invocation, "-odir");
    return folder ? path_join(arena, folder, name) : name;
}

static const char *default_name(Arena *arena, const Invocation *invocation, const char *source) {
    static const char *const suffixes[] = {[PHASE_PTX] = ".ptx",
                                           [PHASE_CUBIN] = ".cubin",
                                           [PHASE_FATBIN] = ".fatbin",
                                           [PHASE_OBJECT] = ".o",
                                           [PHASE_DEVICE_LINK] = ".o"};
    if (invocation->phase == PHASE_LINK || invocation->phase == PHASE_LIBRARY)
        return invocation->phase == PHASE_LINK ? "a.out" : "a.a";
    if (invocation->phase == PHASE_HOST_SOURCE)
        return string_printf(arena, "%s.cpp.ii", path_name(source));
    return string_printf(arena, "%s%s", invocation->device_link ? "a_dlink" : path_stem(arena, source),
                         suffixes[invocation->phase]);
}

static const char *depfile_path(Arena *arena, const Invocation *invocation, const char *source) {
    const char *named = invocation_value(invocation, "-MF");
    const char *output = invocation_value(invocation, "-o");
    if (named)
        return named;
    if (output)
        return string_printf(arena, "%.*s.d", (int)(strlen(output) - strlen(path_suffix(output))), output);
    return default_path(arena, invocation, string_printf(arena, "%s.d", path_stem(arena, source)));
}

static void add_output(Arena *arena, const Invocation *invocation, const char *source, Outputs *outputs) {
    const char *path = invocation_value(invocation, "-o");
    if (!path)
        path = default_path(arena, invocation, default_name(arena, invocation, source));
    PUSH(arena, outputs, (Output){.file = watch(path)});
}

Outputs outputs_predict(Arena *arena, const Invocation *invocation) {
    Outputs outputs = {0};
    if (invocation->phase == PHASE_NO_CODE)
        return outputs;

    const bool has_depfiles = invocation_has(invocation, "-MD") || invocation_has(invocation, "-MMD");
    const bool may_link_device_code =
        invocation_count_inputs(invocation, INPUT_BINARY) || invocation_has(invocation, "-l");
    if (invocation->device_link && may_link_device_code)
        add_output(arena, invocation, "", &outputs);
    for (size_t i = 0; i < invocation->inputs.count; i++) {
        const Input *input = &invocation->inputs.items[i];
        if (input->kind != INPUT_CUDA && input->kind != INPUT_PTX)
            continue;
        if (!invocation->combines_inputs || !outputs.count)
            add_output(arena, invocation, input->path, &outputs);
        PUSH(arena, &LAST(&outputs)->sources, input->path);
        if (has_depfiles)
            PUSH(arena, &LAST(&outputs)->depfiles, watch(depfile_path(arena, invocation, input->path)));
    }
    return outputs;
}

// /dev/stdout can lead to a regular file, such as the build's log, that is not the compile's to remove.
static bool names_a_stream(const char *path) {
    return string_starts_with(path, "/dev/std") || string_starts_with(path, "/dev/fd/") ||
           string_starts_with(path, "/proc/");
}

bool watched_was_written(const Watched *file) {
    struct stat now;
    if (names_a_stream(file->path) || stat(file->path, &now) != 0 || !S_ISREG(now.st_mode))
        return false;
    const struct stat *before = &file->before;
    return now.st_ino != before->st_ino || now.st_size != before->st_size ||
           now.st_ctim.tv_sec != before->st_ctim.tv_sec || now.st_ctim.tv_nsec != before->st_ctim.tv_nsec;
}

static void set_date(const char *path, struct timespec date) {
    const struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}, date};
    utimensat(AT_FDCWD, path, times, 0);
}

static void backdate(const char *path) {
    // Ninja reads a time of 0 as "absent".
    set_date(path, (struct timespec){.tv_sec = 1});
}

void output_hold(Output *output) {
    struct stat status;
    if (!watched_was_written(&output->file) || stat(output->file.path, &status) != 0)
        return;
    output->written = status.st_mtim;
    backdate(output->file.path);
}

void output_release(const Output *output) {
    if (output->written.tv_sec)
        set_date(output->file.path, output->written);
}

void output_discard(Arena *arena, const Output *output) {
    const char *real = watched_was_written(&output->file) ? path_resolve(arena, output->file.path) : NULL;
    if (real && unlink(real) != 0)
        backdate(real);
}

void output_backdate(const Output *output, const Invocation *invocation) {
    const char *path = output->file.path;
    for (size_t i = 0; i < invocation->inputs.count; i++)
        if (file_is_same(path, invocation->inputs.items[i].path))
            return;
    if (!names_a_stream(path) && file_is_regular(path))
        backdate(path);
}
