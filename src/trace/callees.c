#include "trace/callees.h"

#include <ctype.h>
#include <string.h>

#include "util/text.h"

static const char printing[] = "puts fputs putc fputc putchar fwrite fflush perror write syslog vsyslog warn "
                               "warnx fputws putwchar strerror";
// How the C++ library's functions start once mangled, with its streams and strings, which have short forms.
static const char *const standard_prefixes[] = {"_ZSt",          "_ZNSt",         "_ZNKSt", "_ZNSo",
                                                "_ZNSi",         "_ZNSs",         "_ZNKSs", "_ZNSa",
                                                "_ZN9__gnu_cxx", "_ZNK9__gnu_cxx"};
static const char nvidia_prefixes[] =
    "cu cuda cublas cudnn cufft curand cusolver cusparse cutensor nccl nvtx";

// What it hands on to a function of the program's is no part of the library.
bool callee_is_of_standard_library(const Symbol *callee) {
    for (size_t i = 0; i < COUNT_OF(standard_prefixes); i++)
        if (string_starts_with(callee->name, standard_prefixes[i]))
            return !string_starts_with(callee->name, "_ZNKSt8function");
    return false;
}

bool callee_gives_status(const Program *program, const Symbol *callee) {
    char prefix[16] = {0};
    size_t length = 0;
    for (; length + 1 < sizeof prefix && islower((uint8_t)callee->name[length]); length++)
        prefix[length] = callee->name[length];
    return map_get(&program->source.runtime_functions, callee->name) ||
           (isupper((uint8_t)callee->name[length]) && word_in(prefix, nvidia_prefixes));
}

bool callee_surely_returns(const Program *program, const Symbol *callee) {
    const char *name = callee->name;
    string_skip(&name, "__builtin_");
    const bool is_printf =
        word_in(name, "sprintf snprintf dprintf wprintf fwprintf asprintf vprintf vfprintf "
                      "vsprintf vsnprintf") ||
        string_ends_with(name, "printf_chk");
    return is_printf || word_in(name, printing) || callee_is_of_standard_library(callee) ||
           callee_gives_status(program, callee);
}
