#include "compile/early_reading.h"

#include "util/path.h"
#include "util/text.h"

#include <stdalign.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

// With several architectures a source's files are X.compute_90.cudafe1.cpp and the like.
#define HOST_CODE ".cudafe1.cpp"
#define STUB ".cudafe1.stub.c"

typedef struct {
    const char *source;
    const char *stem;
    const char *prefix;  // of its host code's name, once that is written
    const char *version; // of the files that were read, or NULL
    Launches launches;
    bool is_tried;
} EarlySource;

struct EarlyReading {
    Arena *arena;
    Inference *inference;
    const char *folder;
    int descriptor;
    int watch;
    Map written; // the set of the names of the files that nvcc has closed
    LIST(EarlySource) sources;
};

// Nothing says that nvcc's steps write a file only once.
static const char *version_of(const EarlyReading *early, const EarlySource *own) {
    static const char *const suffixes[] = {HOST_CODE, STUB};
    Text version = {.arena = early->arena};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        struct stat status = {0};
        stat(string_printf(early->arena, "%s/%s%s", early->folder, own->prefix, suffixes[i]), &status);
        text_printf(&version, "%jd %jd.%ld ", (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                    status.st_mtim.tv_nsec);
    }
    return text_string(&version);
}

static void note_written(EarlyReading *early, const char *name) {
    map_add(&early->written, string_copy(early->arena, name));
    for (size_t i = 0; string_ends_with(name, HOST_CODE) && i < early->sources.count; i++) {
        const char *rest = name;
        if (string_skip(&rest, early->sources.items[i].stem) &&
            (string_equals(rest, HOST_CODE) || string_starts_with(rest, ".compute_")))
            early->sources.items[i].prefix =
                string_slice(early->arena, name, strlen(name) - strlen(HOST_CODE));
    }
}

static void read_events(EarlyReading *early) {
    alignas(struct inotify_event) char events[4096];
    for (ssize_t size; (size = read(early->descriptor, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            if (event->len)
                note_written(early, event->name);
            at += sizeof *event + event->len;
        }
    }
}

static void attend(void *context) {
    EarlyReading *early = context;
    bool is_done = true;
    read_events(early);
    for (EarlySource *own = early->sources.items; own < early->sources.items + early->sources.count; own++) {
        if (!own->is_tried && own->prefix &&
            map_get(&early->written, string_printf(early->arena, "%s" STUB, own->prefix))) {
            const char *version = version_of(early, own);
            own->is_tried = true;
            if (inference_glance(early->inference, own->source) == GLANCE_MAY_LAUNCH &&
                inference_read_early(early->inference, own->source, &own->launches))
                own->version = version;
        }
        is_done &= own->is_tried;
    }
    // The kernel takes some milliseconds to let go of a watch, and would keep the guard waiting at its end.
    if (is_done)
        inotify_rm_watch(early->descriptor, early->watch);
}

EarlyReading *early_reading_start(Arena *arena, Inference *inference, const char *kept_folder,
                                  Strings sources, Process *nvcc) {
    EarlyReading early = {arena, inference, kept_folder, .written.arena = arena};
    if (!sources.count || (early.descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) < 0)
        return NULL;
    early.watch = inotify_add_watch(early.descriptor, kept_folder, IN_CLOSE_WRITE);
    for (size_t i = 0; i < sources.count; i++)
        PUSH(arena, &early.sources,
             (EarlySource){sources.items[i], .stem = invocation_stem(arena, sources.items[i])});
    nvcc->side_work = attend;
    nvcc->side_context = COPY(arena, &early);
    nvcc->side_descriptor = early.descriptor;
    return nvcc->side_context;
}

bool early_reading_take(const EarlyReading *early, const char *source, Launches *launches) {
    for (size_t i = 0; early && i < early->sources.count; i++) {
        const EarlySource *own = &early->sources.items[i];
        if (own->version && string_equals(own->source, source) &&
            string_equals(own->version, version_of(early, own))) {
            *launches = own->launches;
            return true;
        }
    }
    return false;
}

void early_reading_end(const EarlyReading *early) {
    if (early)
        close(early->descriptor);
}
