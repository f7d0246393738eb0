#include "formula/gpu_words.h"

#include <ctype.h>
#include <string.h>

#include "util/text.h"

// A word stands by itself in a name. A phrase may be anywhere in its letters.
static const struct {
    uint32_t topics;
    const char *words;
    const char *phrases;
} vocabulary[] = {
    {TOPIC_ARCHITECTURE,
     "cc arch sm capability pascal volta turing ampere hopper blackwell tma wgmma supports", "computecap"},
    {TOPIC_SHARED_MEMORY, "smpb smpbo",
     "maxshared maxsmem maxshmem maxdynamicshared sharedmemper smemper smemlimit shmemlimit sharedmemlimit "
     "sharedmemorylimit optin smemcapacity"},
    {TOPIC_THREADS, "", "warpsize maxthread"},
    {TOPIC_THREADS | TOPIC_BLOCKS, "", "maxblock"},
    {TOPIC_BLOCKS, "sms nsm", "multiprocessor maxgrid"},
    {TOPIC_ANY, "", "deviceprop"},
};

// After any other word, `major` and `minor` tell the order of a tensor's axes.
static const char versioned[] =
    ". m g cc sm arch compute capability device dev gpu cuda prop props version ver get";

// As in getSMVersion, but not within numSMs.
static bool starts_word(const char *at) {
    return isupper((uint8_t)*at) && (islower((uint8_t)at[-1]) || (islower((uint8_t)at[1]) && at[1] != 's'));
}

static uint32_t topics_of_word(const char *word, const char *before) {
    if (word_in(word, "major minor"))
        return word_in(before, versioned) ? TOPIC_ARCHITECTURE : 0;
    for (size_t i = 0; i < COUNT_OF(vocabulary); i++)
        if (word_in(word, vocabulary[i].words))
            return vocabulary[i].topics;
    return 0;
}

static bool has_phrase(const char *letters, const char *phrases) {
    for (const char *at = phrases; *at; at += strspn(at, " ")) {
        if (memmem(letters, strlen(letters), at, word_length(at)))
            return true;
        at += word_length(at);
    }
    return false;
}

uint32_t gpu_topics_of_name(Arena *arena, const char *name) {
    Text words = {.arena = arena};
    Text letters = {.arena = arena};
    for (const char *at = name; *at; at++) {
        const char lower = (char)tolower((uint8_t)*at);
        const bool is_letter = lower >= 'a' && lower <= 'z';
        if (!is_letter || (at > name && starts_word(at)))
            text_add(&words, *at == '.' || *at == '(' ? " . " : " ");
        if (is_letter) {
            text_add_char(&words, lower);
            text_add_char(&letters, lower);
        }
    }
    uint32_t topics = 0;
    for (size_t i = 0; i < COUNT_OF(vocabulary); i++)
        topics |= has_phrase(text_string(&letters), vocabulary[i].phrases) ? vocabulary[i].topics : 0;
    const Strings list = string_split(arena, text_string(&words), " ");
    for (size_t i = 0; i < list.count; i++)
        topics |= topics_of_word(list.items[i], i ? list.items[i - 1] : ".");
    return topics;
}
