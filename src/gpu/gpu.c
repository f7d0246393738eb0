#include "gpu/gpu.h"

#include <assert.h>
#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "util/document.h"
#include "util/embed.h"
#include "util/spelling.h"
#include "util/text.h"

EMBED_FILE(gpus_yaml, "config/gpus.yaml");

typedef struct {
    const char *key; // its name or an alias, as compared
    Gpu gpu;
} Named;

static Arena *table_arena;
static LIST(Named) table;
static const Node *series;
static const Node *generations;
static const Node *best_known;

static const char *comparable(Arena *arena, const char *name) {
    static const char *const brands[] = {"nvidia", "geforce", "tesla"};
    char *key = NEW(arena, char, strlen(name) + 1);
    for (char *out = key; *name;) {
        size_t skipped = strspn(name, " -_");
        for (size_t i = 0; i < COUNT_OF(brands); i++)
            skipped = strncasecmp(name, brands[i], strlen(brands[i])) == 0 ? strlen(brands[i]) : skipped;
        if (!skipped)
            *out++ = (char)tolower((uint8_t)*name++);
        name += skipped;
    }
    return key;
}

static int64_t figure_in(const Node *row, const char *key) {
    const Node *value = node_get(row, key);
    return value ? strtoll(value->text, NULL, 10) : 0;
}

// Most builds name no GPU, so this waits until one does.
static void load_table(void) {
    if (table_arena)
        return;
    table_arena = arena_new();
    Error error;
    const Node *root = document_parse(table_arena, bytes_of_string(gpus_yaml), "gpus.yaml", &error);
    assert(root);
    const Node *rows = node_get(root, "gpus");
    series = node_get(root, "series");
    generations = node_get(root, "generations");
    best_known = node_get(root, "best_known");
    for (size_t i = 0; i < rows->items.count; i++) {
        const Node *row = rows->items.items[i];
        const Node *aliases = node_get(row, "aliases");
        ArchId id = {0};
        arch_id_parse(node_get(row, "arch")->text, &id);
        const Gpu gpu = {node_get(row, "name")->text,
                         id.number,
                         arch_find(id.number),
                         figure_in(row, "sms"),
                         figure_in(row, "memory_mib") << 20,
                         figure_in(row, "most_sms")};
        assert(gpu.arch);
        PUSH(table_arena, &table, (Named){comparable(table_arena, gpu.name), gpu});
        for (size_t j = 0; aliases && j < aliases->items.count; j++)
            PUSH(table_arena, &table, (Named){comparable(table_arena, aliases->items.items[j]->text), gpu});
    }
}

Gpu gpu_of_arch(Arena *arena, uint32_t number) {
    return (Gpu){.name = arch_id_text(arena, "sm", (ArchId){.number = number}),
                 .number = number,
                 .arch = arch_find(number)};
}

// CMake and PyTorch say with a suffix which kind of code to build.
static const char *without_code_kind(Arena *arena, const char *name) {
    static const char *const kinds[] = {"+ptx", "-real", "-virtual"};
    const size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (length > strlen(kinds[i]) && strcasecmp(name + length - strlen(kinds[i]), kinds[i]) == 0)
            return string_slice(arena, name, length - strlen(kinds[i]));
    return name;
}

static bool parse_arch(Arena *arena, const char *name, ArchId *id) {
    // Four digits alone are a GeForce without its letters.
    return strspn(name, "0123456789") < 4 && arch_id_parse(without_code_kind(arena, name), id);
}

static const char *generation_of(Arena *arena, const char *name) {
    load_table();
    const Node *archs = node_get(generations, comparable(arena, without_code_kind(arena, name)));
    return archs ? archs->text : NULL;
}

Strings gpu_split_list(Arena *arena, const char *list) {
    const Strings items = string_split(arena, list, ",;\n");
    Strings names = {0};
    for (size_t i = 0; i < items.count; i++) {
        const Strings words = string_split(arena, items.items[i], " \t");
        Strings archs = {0};
        bool are_archs = true;
        for (size_t j = 0; are_archs && j < words.count; j++) {
            ArchId id;
            const char *meant = parse_arch(arena, words.items[j], &id) ? words.items[j]
                                                                       : generation_of(arena, words.items[j]);
            const Strings parts = string_split(arena, meant ? meant : "", " ");
            PUSH_ALL(arena, &archs, parts);
            are_archs = meant != NULL;
        }
        if (are_archs) {
            PUSH_ALL(arena, &names, archs);
        } else {
            PUSH(arena, &names, items.items[i]);
        }
    }
    return names;
}

static bool find_named(Arena *arena, Strings words, Gpu *gpu) {
    const char *key = comparable(arena, strings_join(arena, words, " "));
    for (size_t i = 0; i < table.count; i++)
        if (string_equals(key, table.items[i].key)) {
            *gpu = table.items[i].gpu;
            return true;
        }
    return false;
}

static bool matches_any(Arena *arena, const char *globs, const char *word) {
    const Strings each = string_split(arena, globs, " ");
    for (size_t i = 0; i < each.count; i++)
        if (fnmatch(each.items[i], word, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

// A listed chip with another amount of memory, as in "RTX 4090 24GB".
static bool find_with_memory(Arena *arena, Strings words, Gpu *gpu) {
    const bool is_split = words.count > 2 && matches_any(arena, "GB GiB", *LAST(&words));
    if (words.count < 2 || !(is_split || matches_any(arena, "[1-9]*GB [1-9]*GiB [1-9]*G", *LAST(&words))))
        return false;
    words.count -= is_split ? 2 : 1;
    char *unit;
    const int64_t gibibytes = strtoll(words.items[words.count], &unit, 10);
    if (gibibytes <= 0 || gibibytes > INT16_MAX || (*unit && !matches_any(arena, "G GB GiB", unit)) ||
        !find_named(arena, words, gpu))
        return false;
    gpu->name = string_printf(arena, "%s %dGB", gpu->name, (int)gibibytes);
    gpu->memory_bytes = gibibytes << 30;
    return true;
}

// A laptop part, a slice or an unlisted model has its namesake's architecture, but not its SMs or memory.
static uint32_t arch_of_relative(Arena *arena, Strings words) {
    static const char qualifiers[] = "laptop notebook mobile gpu with max q design generation mig [1-9]g.*gb "
                                     "[1-9]*gb [1-9]*[abcq] sxm* pcie hbm* nvl";
    const char *key = comparable(arena, strings_join(arena, words, " "));
    Gpu gpu;
    while (words.count > 1 && matches_any(arena, qualifiers, *LAST(&words))) {
        words.count--;
        if (find_named(arena, words, &gpu))
            return gpu.number;
    }
    ArchId id = {0};
    for (size_t i = 0; !id.number && i < series->keys.count; i++)
        if (matches_any(arena, series->items.items[i]->text, key))
            arch_id_parse(series->keys.items[i]->text, &id);
    return id.number;
}

static bool refuse(Arena *arena, const char *name, Error *error) {
    if (word_in(name, "native all all-major"))
        return FAIL(error,
                    "'%s' depends on the machine or the toolkit: write 'built' for the architectures that "
                    "the build makes, or name the GPUs",
                    name);
    const char *key = comparable(arena, name);
    Nearest nearest = {.word = is_digit(*key) && strlen(key) == 4 ? string_printf(arena, "rtx%s", key) : key};
    const char *suggestion = "";
    for (size_t i = 0; i < table.count; i++)
        suggestion = nearest_offer(&nearest, table.items[i].key) ? table.items[i].gpu.name : suggestion;
    if (nearest.distance <= 2 && nearest.distance * 4 <= strlen(key))
        return FAIL(error,
                    "unknown GPU '%.80s': did you mean '%s'? An architecture, such as sm_90, also works",
                    name, suggestion);
    return FAIL(error,
                "unknown GPU '%.80s': write its architecture, such as sm_90 or 9.0, which 'nvidia-smi "
                "--query-gpu=compute_cap --format=csv' shows",
                name);
}

bool gpu_parse(Arena *arena, const char *name, Gpu *gpu, Error *error) {
    ArchId id;
    if (word_in(name, "10 11 12"))
        return FAIL(error, "'%s' could be %s.0 or 1.%c: write it with its point", name, name, name[1]);
    if (parse_arch(arena, name, &id)) {
        *gpu = gpu_of_arch(arena, id.number);
        return true;
    }
    load_table();
    if (find_named(arena, string_split(arena, name, " "), gpu))
        return true;
    // nvidia-smi -L writes "GPU 0: NAME (UUID: ...)".
    const char *own = matches_any(arena, "GPU?[0-9]*:*", name) ? strchr(name, ':') + 1 : name;
    const Strings words = string_split(arena, string_slice(arena, own, strcspn(own, "(")), " -_");
    if (find_named(arena, words, gpu) || find_with_memory(arena, words, gpu))
        return true;
    *gpu = gpu_of_arch(arena, arch_of_relative(arena, words));
    return gpu->number || refuse(arena, name, error);
}

bool gpu_arch_number(const char *name, uint32_t *number, Error *error) {
    Arena *arena = arena_new();
    Gpu gpu = {0};
    const bool ok = gpu_parse(arena, name, &gpu, error);
    *number = gpu.number;
    arena_free(arena);
    return ok;
}

const char *gpu_title(Arena *arena, const Gpu *gpu) {
    return string_starts_with(gpu->name, "sm_") ? gpu->name
                                                : string_printf(arena, "%s (sm_%u)", gpu->name, gpu->number);
}

const char *gpu_best_known(uint32_t number) {
    load_table();
    const Node *name =
        node_get(best_known, string_printf(table_arena, "%" PRIu32 ".%" PRIu32, number / 10, number % 10));
    return name ? name->text : NULL;
}

int64_t gpu_least_memory_per_sm(uint32_t number) {
    load_table();
    int64_t least = 0;
    for (size_t i = 0; i < table.count; i++) {
        const Gpu *gpu = &table.items[i].gpu;
        if (gpu->number == number && gpu->sms && gpu->memory_bytes)
            least = least ? figure_min(least, gpu->memory_bytes / gpu->sms) : gpu->memory_bytes / gpu->sms;
    }
    return least;
}
