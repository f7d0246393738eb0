#include "inputs/inputs.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "inputs/file_kind.h"
#include "inputs/sidecar.h"
#include "kernel/archive.h"
#include "kernel/binary.h"
#include "results/json.h"
#include "util/file.h"
#include "util/mapping.h"
#include "util/path.h"
#include "util/text.h"

enum { MAX_RESULTS_BYTES = 1 << 30 };

Log *inputs_read_log(Arena *arena, const char *path, uint32_t assumed_arch, Error *error) {
    const bool is_stdin = string_equals(path, "-");
    const int descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    Log *log = log_new(arena);
    uint8_t chunk[1 << 16];
    ssize_t count = -1;
    while (descriptor >= 0 && (count = read(descriptor, chunk, sizeof chunk)) > 0)
        log_feed(log, (Bytes){chunk, (size_t)count});
    if (count < 0)
        error_set(error, (Place){.file = path}, "cannot read it: %s", strerror(errno));
    if (descriptor >= 0 && !is_stdin)
        close(descriptor);
    log_finish(log, assumed_arch);
    return count < 0 ? NULL : log;
}

// In a folder, only files named as logs are read as logs: a source or a README may quote ptxas.
static bool read_log(Inputs *inputs, const char *path, bool is_named) {
    if (!is_named && !word_in(path_suffix(path), ".log .txt"))
        return true;
    const Log *log = inputs_read_log(inputs->arena, path, inputs->assumed_arch, inputs->error);
    const Module blank = {.input =
                              string_equals(path, "-") ? "<stdin>" : path_for_report(inputs->arena, path)};
    const size_t before = inputs->modules.count;
    if (log)
        log_modules(log, &blank, &inputs->modules);
    return log && (!is_named || inputs->modules.count > before ||
                   FAIL_IN(inputs->error, string_equals(path, "-") ? blank.input : path,
                           "no kernel found: this is not an object, archive, library, program, fatbin, "
                           "cubin, PTX or saved results, nor a log with ptxas's 'Used N registers' lines"));
}

static bool read_binary(Inputs *inputs, Bytes bytes, InputFile *file) {
    Arena *arena = inputs->arena;
    Module blank = {.input = path_for_report(arena, file->path), .mapped = true};
    Sidecars sidecars = {0};
    sidecar_read(arena, file->path, &sidecars, &inputs->unread);
    if (sidecars.count) {
        file->sidecar = &sidecars.items[0];
        if (sidecars.items[0].source_path)
            module_set_source(arena, &blank, sidecars.items[0].source_path);
    }
    return binary_scan(arena, bytes, &blank, &inputs->modules, inputs->error) ||
           FAIL_IN(inputs->error, file->path, "%s", inputs->error->message);
}

static bool read_saved(Arena *arena, Bytes bytes, const char *path, Results *saved, Error *error) {
    if (bytes.size > MAX_RESULTS_BYTES)
        return FAIL_IN(error, path, "it is larger than the limit of 1 GiB for results");
    return json_read_results(arena, bytes, path, saved, error);
}

static bool read_file(Inputs *inputs, const char *path, bool is_named);

static bool read_thin_archive(Inputs *inputs, Bytes bytes, const char *path, bool is_named) {
    Strings members = {0};
    if (!archive_list_thin(inputs->arena, bytes, path, &members, inputs->error))
        return FAIL_IN(inputs->error, path, "%s", inputs->error->message);
    for (size_t i = 0; i < members.count; i++) {
        if (file_is_regular(members.items[i])) {
            if (!read_file(inputs, members.items[i], false))
                return false;
            continue;
        }
        const char *cause =
            string_printf(inputs->arena, "this thin archive names %s, which is missing", members.items[i]);
        if (is_named)
            return FAIL_IN(inputs->error, path, "%s", cause);
        PUSH(inputs->arena, &inputs->unread,
             (UnreadFile){path_for_report(inputs->arena, path), FOUND_UNREAD_FILE, cause});
    }
    return true;
}

// Beside code that can be read, or among other files, it costs a warning.
static bool note_obstacle(Inputs *inputs, Bytes bytes, const InputFile *file, bool is_named) {
    const bool is_essential = is_named || file_kind_is_saved_result(file->path);
    const char *obstacle =
        is_essential || file_kind_is_expected(file->path) ? file_kind_obstacle(bytes) : NULL;
    if (obstacle && is_essential && !(binary_is_one(bytes) && binary_hides_kernels(bytes)))
        return FAIL_IN(inputs->error, file->path, "no kernel found: %s", obstacle);
    if (obstacle)
        PUSH(inputs->arena, &inputs->unread,
             (UnreadFile){path_for_report(inputs->arena, file->path), FOUND_UNREAD_FILE, obstacle});
    return true;
}

static bool read_contents(Inputs *inputs, Bytes bytes, InputFile *file, bool is_named) {
    const bool is_json = string_equals(path_suffix(file->path), ".json");
    if (binary_is_one(bytes))
        return read_binary(inputs, bytes, file);
    if (!(is_named && is_json) && !((is_named || is_json) && json_claims_results(bytes)))
        return read_log(inputs, file->path, is_named);
    Results *saved = NEW(inputs->arena, Results, 1);
    file->saved = saved;
    return read_saved(inputs->arena, bytes, file->path, saved, inputs->error);
}

static bool read_regular(Inputs *inputs, InputFile *file, bool is_named) {
    Bytes bytes;
    if (!mapping_open(file->path, &bytes, inputs->error))
        return false;
    const bool is_thin = archive_is_thin(bytes);
    const bool ok = is_thin ? read_thin_archive(inputs, bytes, file->path, is_named)
                            : note_obstacle(inputs, bytes, file, is_named) &&
                                  read_contents(inputs, bytes, file, is_named);
    // Its members are inputs of their own.
    file->first_module = is_thin ? inputs->modules.count : file->first_module;
    // Modules point into the file.
    if (inputs->modules.count == file->first_module || !binary_is_one(bytes))
        mapping_close(bytes);
    return ok;
}

static bool read_file(Inputs *inputs, const char *path, bool is_named) {
    InputFile file = {.path = path, .first_module = inputs->modules.count};
    struct stat status = {0};
    if (!string_equals(path, "-") && stat(path, &status) != 0)
        return FAIL_IN(inputs->error, path, "cannot read it: %s", strerror(errno));
    // A library is often there under several names.
    if (!map_add(&inputs->seen,
                 string_printf(inputs->arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)))
        return true;
    if (S_ISCHR(status.st_mode) && !string_equals(path, "/dev/stdin"))
        return FAIL_IN(inputs->error, path, "no kernel found: this is a device, not a file");
    if (!(S_ISREG(status.st_mode) ? read_regular(inputs, &file, is_named) : read_log(inputs, path, true)))
        return false;
    file.end_module = inputs->modules.count;
    if (file.saved || file.end_module > file.first_module)
        PUSH(inputs->arena, &inputs->files, file);
    return true;
}

static bool is_skipped_folder(const char *name) {
    return word_in(name, ".git .hg CMakeScratch CMakeTmp CompilerIdCUDA meson-private");
}

static bool read_path(Inputs *inputs, const char *path) {
    Strings files = {0};
    if (!folder_exists(path))
        return read_file(inputs, path, true);
    if (!folder_list(inputs->arena, path, is_skipped_folder, &files, inputs->error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (!read_file(inputs, files.items[i], false))
            return false;
    return true;
}

static bool refuse_unreadable(const Inputs *inputs, const InputFile *file) {
    for (size_t i = file->first_module; i < file->end_module; i++)
        for (size_t j = 0; j < inputs->modules.items[i].images.count; j++)
            if (inputs->modules.items[i].images.items[j].problem)
                return FAIL_IN(inputs->error, file->path, "%s",
                               inputs->modules.items[i].images.items[j].problem);
    return true;
}

bool inputs_read(Inputs *inputs, Strings paths) {
    inputs->seen.arena = inputs->arena;
    for (size_t i = 0; i < paths.count; i++)
        if (!read_path(inputs, paths.items[i]))
            return false;
    modules_load(inputs->arena, &inputs->modules, inputs->progress);
    for (size_t i = 0; i < inputs->files.count; i++)
        if (!refuse_unreadable(inputs, &inputs->files.items[i]))
            return false;
    return true;
}

bool inputs_read_baseline(Arena *arena, const char *path, Results *baseline, Error *error) {
    const bool is_folder = folder_exists(path);
    Strings files = {0};
    bool found = false;
    if (!is_folder)
        PUSH(arena, &files, path);
    else if (!folder_list(arena, path, is_skipped_folder, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        Arena *scratch = arena_new();
        Bytes bytes;
        Results part = {0};
        const bool is_wanted = !is_folder || string_ends_with(files.items[i], ".json");
        const bool ok = !is_wanted || (file_read(scratch, files.items[i], MAX_RESULTS_BYTES, &bytes, error) &&
                                       read_saved(arena, bytes, files.items[i], &part, error));
        arena_free(scratch);
        if (!ok)
            return false;
        found |= is_wanted;
        if (baseline->kernels.count)
            results_add(arena, baseline, &part);
        else
            *baseline = part;
    }
    results_sort_kernels(baseline);
    return found || FAIL_IN(error, path, "this folder holds no results to use as a baseline");
}
