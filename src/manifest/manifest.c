#include "manifest/manifest.h"

#include "manifest/entry.h"
#include "manifest/inputs.h"
#include "util/file.h"
#include "util/path.h"
#include "util/text.h"

enum { MAX_MANIFEST_BYTES = 8 << 20, MAX_FILES = 1024, MAX_INCLUDE_DEPTH = 32 };

// What one file says. An including file's settings stand over those of the files that it includes.
typedef struct {
    TargetSpecs targets;
    Word mode;
    Word infer;
    Word coverage;
    Percentage headroom;
    LIST(Word) includes;
    StatedInputs inputs;
} Settings;

typedef struct {
    Reader reader;
    Strings open_files; // each includes the next
    Map seen_files;
    LIST(const Expr *) constant_uses; // one for each constant, so that the unused are checked too
    size_t bytes;
    size_t values;
} Loader;

static bool field_version(Reader *reader, const Node *value, void *unused) {
    (void)unused;
    return fields_expect(reader, value, NODE_TEXT, "a number") &&
           (word_in(value->text, "1 1.0") ||
            FAIL_AT(reader->error, value->place, "unknown version '%.40s': this nvcc-guard reads version 1",
                    value->text));
}

static bool read_target(Reader *reader, const Node *value, void *list) {
    static const Field fields[] = {{"arch", field_word, .offset = offsetof(TargetSpec, name)},
                                   {"sms", field_count, .offset = offsetof(TargetSpec, sms)},
                                   {"memory", field_count, .offset = offsetof(TargetSpec, memory_bytes)},
                                   {0}};
    TargetSpecs *targets = list;
    TargetSpec target = {0};
    if (value->kind == NODE_TEXT) {
        const Strings names = string_split(reader->arena, value->text, ",;");
        for (size_t i = 0; i < names.count; i++)
            PUSH(reader->arena, targets, (TargetSpec){.name = {names.items[i], value->place}});
        return true;
    }
    if (!fields_read(reader, value, "a target", &(FieldSet){fields, &target, NULL}))
        return false;
    if (target.memory_bytes && target.memory_bytes < (1 << 20))
        return FAIL_AT(reader->error, node_get(value, "memory")->place,
                       "'memory' needs a unit, as in 80 GiB");
    PUSH(reader->arena, targets, target);
    return target.name.text || FAIL_AT(reader->error, value->place, "this target has no 'arch'");
}

static bool read_include(Reader *reader, const Node *value, void *settings) {
    Word path;
    if (!field_word(reader, value, &path))
        return false;
    PUSH(reader->arena, &((Settings *)settings)->includes, path);
    return true;
}

static bool read_ignored(Reader *reader, const Node *value, void *unused) {
    (void)unused;
    PUSH(reader->arena, &reader->manifest->ignore, (Pattern){0});
    return field_pattern(reader, value, LAST(&reader->manifest->ignore));
}

static bool field_kernels(Reader *reader, const Node *value, void *unused) {
    return (value->kind == NODE_EMPTY ||
            fields_expect(reader, value, NODE_LIST, "a list of entries, each starting '- name:'")) &&
           fields_read_each(reader, value, entry_read, unused);
}

static bool field_rules(Reader *reader, const Node *value, void *unused) {
    (void)unused;
    if (value->kind != NODE_EMPTY &&
        !fields_expect(reader, value, NODE_MAP, "a mapping, such as {unlisted: off}"))
        return false;
    for (size_t i = 0; i < value->keys.count; i++) {
        RuleSetting setting = {.rule = {value->keys.items[i]->text, value->keys.items[i]->place}};
        reader->key = setting.rule.text;
        if (!field_word(reader, value->items.items[i], &setting.level))
            return false;
        PUSH(reader->arena, &reader->manifest->rules, setting);
    }
    return true;
}

static bool is_constant_name(const char *name) {
    return *name && !name[word_length(name)] && !is_digit(*name) &&
           !word_in(name, "runtime launch_bounds KiB MiB GiB");
}

static bool field_constants(Reader *reader, const Node *value, void *unused) {
    (void)unused;
    if (value->kind != NODE_EMPTY && !fields_expect(reader, value, NODE_MAP, "a mapping, such as {TILE: 32}"))
        return false;
    for (size_t i = 0; i < value->keys.count; i++) {
        const Node *name = value->keys.items[i];
        if (!is_constant_name(name->text))
            return FAIL_AT(reader->error, name->place, "'%.80s' cannot name a constant%s", name->text,
                           name->in_flow ? "; if it is the rest of a value that a comma cut, quote the value"
                                         : "");
        Constant *constant = MAP_OBTAIN(reader->constants, name->text, Constant);
        void **shared = map_slot(&reader->manifest->environment.constants, name->text);
        *shared = *shared ? *shared : constant;
        reader->key = name->text;
        if (!field_expression(reader, value->items.items[i], &constant->expr))
            return false;
    }
    return true;
}

static const Field top_fields[] = {
    {"kernels", field_kernels, .offset = 0},
    {"version", field_version, .offset = 0},
    {"targets", read_target, offsetof(Settings, targets), .is_list = true},
    {"mode", field_word, .offset = offsetof(Settings, mode)},
    {"infer", field_word, .offset = offsetof(Settings, infer)},
    {"coverage", field_word, .offset = offsetof(Settings, coverage)},
    {"headroom", field_percentage, .offset = offsetof(Settings, headroom)},
    {"include", read_include, .is_list = true},
    {"constants", field_constants, .offset = 0},
    {"inputs", field_inputs, .offset = offsetof(Settings, inputs)},
    {"ignore", read_ignored, .is_list = true},
    {"rules", field_rules, .offset = 0},
    {0},
};

static void adopt(Manifest *manifest, const Settings *settings) {
    manifest->targets = manifest->targets.count ? manifest->targets : settings->targets;
    manifest->mode = manifest->mode.text ? manifest->mode : settings->mode;
    manifest->infer = manifest->infer.text ? manifest->infer : settings->infer;
    manifest->coverage = manifest->coverage.text ? manifest->coverage : settings->coverage;
    manifest->headroom = manifest->headroom.place.file ? manifest->headroom : settings->headroom;
    for (size_t i = 0; i < settings->inputs.count; i++) {
        StatedInput *input = settings->inputs.items[i];
        void **slot = map_slot(&manifest->top_inputs, input->name.text);
        *slot = *slot ? *slot : input;
        input->is_top = true;
    }
}

static bool read_text(Loader *loader, Bytes text, const char *path);

static bool read_included(Loader *loader, const char *folder, Word include) {
    Arena *arena = loader->reader.arena;
    Error *error = loader->reader.error;
    const char *path = path_absolute(arena, path_join(arena, folder, include.text));
    const char *real = path_resolve(arena, path);
    Bytes text;
    if (!real || !file_is_regular(real))
        return FAIL_AT(error, include.place, "cannot include '%.200s': there is no such file", include.text);
    if (strings_contain(&loader->open_files, real))
        return FAIL_AT(error, include.place, "include loop: '%.200s' includes itself", include.text);
    if (!map_add(&loader->seen_files, real))
        return true;
    if (loader->reader.manifest->paths.count >= MAX_FILES || loader->open_files.count > MAX_INCLUDE_DEPTH)
        return FAIL_AT(error, include.place, "more than the limit of %d included files, or of %d levels",
                       MAX_FILES, MAX_INCLUDE_DEPTH);
    if (!file_read(arena, path, MAX_MANIFEST_BYTES, &text, error))
        return FAIL_AT(error, include.place, "cannot include '%.200s': %s", include.text, error->message);
    return read_text(loader, text, path);
}

static void remember_constants(Loader *loader, const Node *constants) {
    for (size_t i = 0; constants && i < constants->keys.count; i++) {
        const Node *name = constants->keys.items[i];
        Expr *use = NEW(loader->reader.arena, Expr, 1);
        *use = (Expr){.kind = EXPR_NAME,
                      .place = name->place,
                      .name = name->text,
                      .constants = loader->reader.constants};
        PUSH(loader->reader.arena, &loader->constant_uses, use);
    }
}

static bool read_text(Loader *loader, Bytes text, const char *path) {
    Reader *reader = &loader->reader;
    Arena *arena = reader->arena;
    const char *shown = path_for_report(arena, path);
    const char *folder = path_folder(arena, path);
    PUSH(arena, &reader->manifest->paths, path);
    const Node *root = document_parse(arena, text, shown, reader->error);
    if (!root)
        return false;
    loader->bytes += text.size;
    loader->values += root->weight;
    if (loader->bytes > MAX_MANIFEST_BYTES || loader->values > MAX_DOCUMENT_VALUES)
        return FAIL_AT(reader->error, root->place,
                       "with its includes the manifest is past the limit of 8 MiB or a million values");

    // A later version's keys would be unknown here, and its version is the better thing to say.
    const Node *version = node_get(root, "version");
    reader->key = "version";
    if (version && !field_version(reader, version, NULL))
        return false;
    Settings settings = {0};
    reader->folder = folder;
    reader->constants = NEW(arena, Map, 1);
    reader->constants->arena = arena;
    if (root->kind != NODE_EMPTY &&
        !fields_read(reader, root, "the manifest", &(FieldSet){top_fields, &settings, NULL}))
        return false;
    adopt(reader->manifest, &settings);
    remember_constants(loader, node_get(root, "constants"));
    PUSH(arena, &loader->open_files, path_resolve(arena, path));
    for (size_t i = 0; i < settings.includes.count; i++)
        if (!read_included(loader, folder, settings.includes.items[i]))
            return false;
    loader->open_files.count--;
    return true;
}

// A constant may use any entry's captures.
static bool check_constants(Loader *loader) {
    Reader *reader = &loader->reader;
    Manifest *manifest = reader->manifest;
    Captures all = {0};
    Map seen = {.arena = reader->arena};
    for (size_t i = 0; i < manifest->entries.count; i++) {
        const Captures *captures = &manifest->entries.items[i].name.captures;
        for (size_t j = 0; j < captures->count; j++)
            if (map_add(&seen, captures->items[j].name))
                PUSH(reader->arena, &all, captures->items[j]);
    }
    Scope scope;
    scope_start(&scope, &manifest->environment, &all, UNKNOWN, reader->error);
    for (size_t i = 0; i < loader->constant_uses.count; i++)
        if (!evaluate_names(&scope, loader->constant_uses.items[i]))
            return false;
    scope_start(&scope, &manifest->environment, &all, UNKNOWN, reader->error);
    for (size_t i = 0; i < loader->constant_uses.count; i++)
        if (!evaluate_for_faults(&scope, loader->constant_uses.items[i]))
            return false;
    return true;
}

Manifest *manifest_empty(Arena *arena) {
    Manifest *manifest = NEW(arena, Manifest, 1);
    manifest->environment.constants.arena = manifest->environment.input_names.arena =
        manifest->top_inputs.arena = manifest->top_domains.arena = arena;
    return manifest;
}

Manifest *manifest_parse(Arena *arena, Bytes text, const char *path, ArchLookup lookup, Error *error) {
    Manifest *manifest = manifest_empty(arena);
    Loader loader = {.reader = {.arena = arena, .manifest = manifest, .lookup = lookup, .error = error},
                     .seen_files.arena = arena};
    if (!read_text(&loader, text, path_absolute(arena, path)) || !check_constants(&loader) ||
        !inputs_check(arena, manifest, error))
        return NULL;
    for (size_t i = 0; i < manifest->entries.count; i++)
        if (!entry_check(arena, &manifest->entries.items[i], &manifest->environment, error))
            return NULL;
    return manifest;
}

Manifest *manifest_load(Arena *arena, const char *path, ArchLookup lookup, Error *error) {
    Bytes text;
    if (file_read(arena, path, MAX_MANIFEST_BYTES, &text, error))
        return manifest_parse(arena, text, path, lookup, error);
    error->place.file = path_for_report(arena, path);
    return NULL;
}

const char *manifest_find(Arena *arena, const char *folder) {
    static const char *const names[] = {"nvcc-guard.yaml", "nvcc-guard.yml"};
    for (folder = path_absolute(arena, folder);; folder = path_folder(arena, folder)) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const char *path = path_join(arena, folder, names[i]);
            // A broken link is found too, so that it is reported.
            if (file_is_listed(path))
                return path;
        }
        if (path_is_repository_root(arena, folder) || word_in(folder, "/ ."))
            return NULL;
    }
}
