#include "cli/settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "util/spelling.h"
#include "util/text.h"

#define VERBOSE_ON "1 true yes on"
#define VERBOSE_OFF "0 false no off"

static const char *const setting_names[SETTING_COUNT] = {"manifest", "nvcc", "mode",   "targets",
                                                         "infer",    "save", "verbose"};

static Settings from_environment(Arena *arena) {
    Settings settings = {0};
    for (Setting i = 0; i < SETTING_COUNT; i++) {
        char *variable = string_printf(arena, "NVCC_GUARD_%s", setting_names[i]);
        for (char *at = variable; *at; at++)
            *at = (char)toupper((uint8_t)*at);
        const char *value = getenv(variable);
        settings.values[i] = value && *value ? value : NULL;
        settings.origins[i] = variable;
    }
    return settings;
}

// Where the option's value goes; NULL, with an error, if there is no such option.
static const char **find_option(Arena *arena, const char *prefix, const char *name,
                                const CommandOption *options, Settings *settings, bool *is_flag,
                                Error *error) {
    Nearest nearest = {.word = name};
    for (; options && options->name; options++) {
        *is_flag = options->is_flag;
        if (string_equals(name, options->name))
            return options->value;
        nearest_offer(&nearest, options->name);
    }
    for (Setting i = 0; i < SETTING_COUNT; i++) {
        *is_flag = false;
        if (string_equals(name, setting_names[i])) {
            settings->origins[i] = string_printf(arena, "%s%s", prefix, name);
            return &settings->values[i];
        }
        nearest_offer(&nearest, setting_names[i]);
    }
    error_set(error, (Place){0}, "unknown option '%s%.80s': did you mean '%s%s'?", prefix, name, prefix,
              nearest.best);
    return NULL;
}

static bool read_words(Arena *arena, Strings words, const char *prefix, const CommandOption *options,
                       Settings *settings, Strings *rest, Error *error) {
    *settings = from_environment(arena);
    *rest = (Strings){0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (options && string_equals(word, "--")) {
            while (++i < words.count)
                PUSH(arena, rest, words.items[i]);
            break;
        }
        if (!string_skip(&word, prefix)) {
            if (options && word[0] == '-' && word[1])
                return FAIL(error, "unknown option '%.80s': see 'nvcc-guard help'", word);
            PUSH(arena, rest, word);
            continue;
        }
        const char *name = string_slice(arena, word, strcspn(word, "="));
        const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
        const char *next = options && i + 1 < words.count ? words.items[i + 1] : NULL;
        bool is_flag;
        const char **slot = find_option(arena, prefix, name, options, settings, &is_flag, error);
        if (!slot)
            return false;
        if (is_flag && value)
            return FAIL(error, "%s%s takes no value", prefix, name);
        if (!value && slot == &settings->values[SET_VERBOSE] && !(next && word_in(next, "0 1")))
            value = "1";
        if (!value && !is_flag && next)
            value = words.items[++i];
        if (!is_flag && (!value || !*value))
            return FAIL(error, "%s%s needs a value, as in %s%s=VALUE", prefix, name, prefix, name);
        *slot = is_flag ? "" : value;
    }
    const char *verbose = settings->values[SET_VERBOSE];
    return !verbose || word_in(verbose, VERBOSE_ON " " VERBOSE_OFF) ||
           FAIL(error, "%s takes 1 or 0, and has '%.80s'", settings->origins[SET_VERBOSE], verbose);
}

bool settings_for_compile(Arena *arena, Strings words, Settings *settings, Strings *rest, Error *error) {
    return read_words(arena, words, "--guard-", NULL, settings, rest, error);
}

bool settings_for_command(Arena *arena, Strings words, const CommandOption *options, Settings *settings,
                          Strings *rest, Error *error) {
    return read_words(arena, words, "--", options, settings, rest, error);
}

bool settings_verbose(const Settings *settings) {
    return settings->values[SET_VERBOSE] && word_in(settings->values[SET_VERBOSE], VERBOSE_ON);
}

Project settings_project(Arena *arena, const Settings *settings, Error *error) {
    const char *const *values = settings->values;
    return (Project){arena, error, values[SET_MANIFEST],
                     .overrides = {values[SET_MODE], values[SET_TARGETS], values[SET_INFER]}};
}
