// Records refer to one another only by order, which parallel builds disturb. So the reader keeps the kernels
// that still await their "Used" line, and gives figures only when there is just one.
#include "kernel/log.h"

#include "kernel/cubin.h"
#include "kernel/log_lines.h"
#include "kernel/log_record.h"
#include "kernel/name.h"
#include "util/map.h"

// A record that starts on a line may end this many lines later.
enum { LOOKAHEAD_LINES = 8 };

typedef struct Logged {
    Kernel kernel;
    ArchId arch;
    bool linked;
    bool replaced;
    struct Logged *earlier; // with the same symbol
} Logged;

typedef LIST(Logged *) LoggedList;

// Kernels that have been named, and await their figures.
typedef struct {
    LoggedList kernels;
    size_t answers;
} Waiting;

struct Log {
    Arena *arena;
    LogLines lines;
    Text window;
    size_t window_lines;
    size_t window_read; // how much of it records have taken
    LoggedList all;
    Map latest; // by symbol
    Waiting compiling;
    Waiting linking;
    const char *described; // the function of the last "Function properties", until a "Used" line
    size_t frames_due;
    Needs frame; // of `described`
    ArchId dump_arch;
};

// A symbol that was wrapped is joined again; a demangled name was wrapped at a space.
static const char *unwrap(Arena *arena, Bytes name) {
    char *text = NEW(arena, char, name.size + 1);
    const bool is_symbol = !memchr(name.data, '(', name.size);
    for (size_t i = 0, length = 0; i < name.size; i++)
        if (name.data[i] > ' ' || !is_symbol)
            text[length++] = (char)(name.data[i] == '\n' ? ' ' : name.data[i]);
    return text;
}

static Logged *add_kernel(Log *log, const char *symbol, ArchId arch) {
    Logged *logged = NEW(log->arena, Logged, 1);
    Logged **latest = (Logged **)map_slot(&log->latest, symbol);
    *logged =
        (Logged){.kernel = {symbol, .needs = needs_unknown(), .caveat = "the log ends before its figures"},
                 .arch = arch,
                 .earlier = *latest};
    logged->kernel.name = *latest ? (*latest)->kernel.name : name_demangle(log->arena, symbol);
    *latest = logged;
    PUSH(log->arena, &log->all, logged);
    return logged;
}

static void on_frame(Log *log, const Record *record) {
    const bool is_clear = log->frames_due == 1 && log->described;
    log->frames_due -= log->frames_due > 0;
    log->frame = is_clear ? record->needs : needs_unknown();
    // Device functions have frames too, before or after their callers'.
    Logged *owner = is_clear ? map_get(&log->latest, log->described) : NULL;
    if (owner && owner->kernel.needs.spill_bytes == UNKNOWN) {
        owner->kernel.needs.stack = figure_max(owner->kernel.needs.stack, record->needs.stack);
        owner->kernel.needs.spill_bytes = record->needs.spill_bytes;
    }
    if (!is_clear)
        log->described = NULL;
}

static void set_figures(Log *log, Logged *logged, const Record *record) {
    Needs *needs = &logged->kernel.needs;
    needs->registers = record->needs.registers;
    needs->static_smem = record->needs.static_smem;
    needs->barriers = record->needs.barriers;
    needs->stack = figure_max(needs->stack, record->needs.stack);
    logged->kernel.caveat = NULL;
    if (record->arch.number)
        logged->arch = record->arch;
    if (record->smem_overlap)
        logged->kernel.caveat = string_printf(log->arena,
                                              "its shared memory is an upper bound: the log's second figure, "
                                              "%s bytes, may be part of its first",
                                              number_grouped(log->arena, record->smem_overlap));
}

static void mark_ambiguous(Log *log, const Waiting *waiting) {
    const LoggedList *kernels = &waiting->kernels;
    for (size_t i = kernels->count; i > 0 && !kernels->items[i - 1]->kernel.is_interleaved; i--) {
        kernels->items[i - 1]->kernel.is_interleaved = true;
        kernels->items[i - 1]->kernel.caveat =
            string_printf(log->arena,
                          INTERLEAVED_CAVEAT ", and a 'Used' line could be this kernel's or that of '%s': "
                                             "check the built files, or build with make -O or without -j",
                          string_shorten(log->arena, kernels->items[i > 1 ? i - 2 : 1]->kernel.name, 80));
    }
}

static void on_used(Log *log, Waiting *waiting, const Record *record) {
    if (!waiting->kernels.count) {
        // The log starts in the middle of a kernel.
        const bool is_named = log->described && !map_get(&log->latest, log->described);
        Logged *logged = add_kernel(log, is_named ? log->described : "(unnamed kernel)", (ArchId){0});
        logged->kernel.needs = is_named ? log->frame : needs_unknown();
        set_figures(log, logged, record);
    } else if (waiting->kernels.count == 1) {
        set_figures(log, waiting->kernels.items[0], record);
    } else {
        mark_ambiguous(log, waiting);
    }
    if (++waiting->answers >= waiting->kernels.count)
        waiting->answers = waiting->kernels.count = log->frames_due = 0;
    log->described = NULL;
}

static int64_t without_reserve(int64_t smem_bytes) {
    return smem_bytes >= RESERVED_SMEM_BYTES ? smem_bytes - RESERVED_SMEM_BYTES : smem_bytes;
}

static void on_record(Log *log, const Record *record) {
    const char *name = record->name.size ? unwrap(log->arena, record->name) : "";
    switch (record->kind) {
    case RECORD_ENTRY:
        PUSH(log->arena, &log->compiling.kernels, add_kernel(log, name, record->arch));
        break;
    case RECORD_PROPERTIES:
        log->described = name;
        log->frame = needs_unknown();
        log->frames_due++;
        break;
    case RECORD_LINK_PROPERTIES:
        PUSH(log->arena, &log->linking.kernels, add_kernel(log, name, record->arch));
        (*LAST(&log->all))->linked = true;
        break;
    case RECORD_FRAME:
        on_frame(log, record);
        break;
    case RECORD_USED:
        on_used(log, &log->compiling, record);
        break;
    case RECORD_LINK_USED:
        // In lower case it may be prose, unless nvlink's other fields follow.
        if (log->linking.kernels.count || record->needs.stack != UNKNOWN)
            on_used(log, &log->linking, record);
        break;
    case RECORD_DUMP_ARCH:
        log->dump_arch = record->arch;
        break;
    case RECORD_DUMP_FUNCTION: {
        Logged *logged = add_kernel(log, name, log->dump_arch);
        set_figures(log, logged, record);
        if (logged->arch.number >= RESERVED_SMEM_COUNTED_FROM)
            logged->kernel.needs.static_smem = without_reserve(record->needs.static_smem);
        break;
    }
    }
}

// Reads the records that start on the window's first line, and drops that line.
static void read_first_line(Log *log) {
    char *window = log->window.bytes;
    const char *line_end = strchr(window, '\n') + 1;
    const char *at = window + log->window_read;
    while (at < line_end) {
        Record record;
        if (log_record_read(&at, &record)) {
            on_record(log, &record);
            continue;
        }
        at += word_length(at) + 1;
    }
    const size_t kept = log->window.length - (size_t)(line_end - window);
    log->window_read = (size_t)(at - line_end);
    memmove(window, line_end, kept);
    text_truncate(&log->window, kept);
    log->window_lines--;
}

static void on_line(void *context, const char *line) {
    Log *log = context;
    text_add(&log->window, line);
    text_add_char(&log->window, '\n');
    if (++log->window_lines > LOOKAHEAD_LINES)
        read_first_line(log);
}

Log *log_new(Arena *arena) {
    Log *log = NEW(arena, Log, 1);
    *log = (Log){.arena = arena,
                 .lines = {.on_line = on_line, .context = log, .line.arena = arena},
                 .window.arena = arena,
                 .latest.arena = arena};
    return log;
}

void log_feed(Log *log, Bytes chunk) {
    log_lines_feed(&log->lines, chunk);
}

// nvlink's figures replace those that ptxas gave for the same kernel, all but the spills.
static void settle_link(Logged *linked, uint32_t assumed) {
    size_t looked_at = 0;
    for (Logged *before = linked->earlier; before && looked_at++ < 64; before = before->earlier) {
        if (linked->arch.number && before->arch.number && before->arch.number != linked->arch.number)
            continue;
        if (!linked->arch.number)
            linked->arch = before->arch;
        if (linked->kernel.needs.spill_bytes == UNKNOWN)
            linked->kernel.needs.spill_bytes = before->kernel.needs.spill_bytes;
        before->replaced |= !before->linked;
    }
    // Only for sm_90 does nvlink count the reserved shared memory.
    if ((linked->arch.number ? linked->arch.number : assumed) == RESERVED_SMEM_COUNTED_FROM)
        linked->kernel.needs.static_smem = without_reserve(linked->kernel.needs.static_smem);
}

void log_finish(Log *log, uint32_t assumed) {
    log_lines_finish(&log->lines);
    while (log->window_lines)
        read_first_line(log);
    for (size_t i = 0; i < log->all.count; i++)
        if (log->all.items[i]->linked)
            settle_link(log->all.items[i], assumed);
}

static bool has_arch(const Module *module, ArchId arch) {
    for (size_t i = 0; i < module->images.count; i++)
        if (module->images.items[i].arch.number == arch.number &&
            module->images.items[i].arch.suffix == arch.suffix)
            return true;
    return false;
}

void log_modules(const Log *log, const Module *blank, Modules *modules) {
    Map open_modules = {.arena = log->arena}; // by symbol: 1 + the position of its latest module
    const size_t first = modules->count;
    for (size_t i = 0; i < log->all.count; i++) {
        Logged *logged = log->all.items[i];
        if (logged->replaced)
            continue;
        size_t *position = MAP_OBTAIN(&open_modules, logged->kernel.symbol, size_t);
        if (!*position || has_arch(&modules->items[*position - 1], logged->arch)) {
            PUSH(log->arena, modules, *blank);
            LAST(modules)->index = (uint32_t)(modules->count - 1 - first);
            LAST(modules)->may_hide_ptx = true;
            *position = modules->count;
        }
        const Image image = {.arch = logged->arch, .basis = BASIS_LOG, .kernels = {&logged->kernel, 1, 1}};
        PUSH(log->arena, &modules->items[*position - 1].images, image);
    }
}

bool log_has_kernels(const Log *log) {
    return log->all.count > 0;
}

bool log_covers(const Log *log, const Module *module) {
    for (size_t i = 0; i < module->images.count; i++) {
        const Kernels *kernels = &module->images.items[i].kernels;
        if (kernels->count && map_get(&log->latest, kernels->items[0].symbol))
            return true;
    }
    return false;
}

void log_add_spills(const Log *log, ArchId arch, Image *image) {
    for (size_t i = 0; i < image->kernels.count; i++) {
        Kernel *kernel = &image->kernels.items[i];
        // Static kernels of two sources can share a symbol: the registers tell them apart, or the larger
        // stands.
        for (const Logged *logged = map_get(&log->latest, kernel->symbol); logged; logged = logged->earlier)
            if (logged->arch.number == arch.number &&
                logged->kernel.needs.registers == kernel->needs.registers)
                kernel->needs.spill_bytes =
                    figure_max(kernel->needs.spill_bytes, logged->kernel.needs.spill_bytes);
    }
}
