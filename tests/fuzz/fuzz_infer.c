// Any bytes, as nvcc's host code, its stub, and its source before and after the preprocessor.
#include "compile/waiver_comments.h"
#include "infer/audit.h"
#include "infer/glance.h"
#include "infer/rewrite.h"
#include "util/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Without this the rewrite would stop before its deeper parts.
static const char preamble[] = "# 1 \"/cuda/crt/device_functions.h\"\n"
                               "unsigned __cudaPushCallConfiguration(dim3, dim3);\n"
                               "# 1 \"main.cu\"\n"
                               "void first() { (__cudaPushCallConfiguration(1, 2)) ? (void)0 : k(); }\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const Bytes input = {(const uint8_t *)string_slice(arena, (const char *)data, size), size};
    Text host_code = {.arena = arena};
    text_add(&host_code, preamble);
    text_add_bytes(&host_code, (const char *)data, size);
    ProbeProgram program;
    Error error;
    infer_rewrite(arena, &(HostCode){input, input, input}, REWRITE_WHOLE, &program, &error);
    infer_rewrite(arena, &(HostCode){{(const uint8_t *)host_code.bytes, host_code.length}, input, input},
                  REWRITE_PRUNED | REWRITE_LAYOUTS, &program, &error);
    audit_unread_launches(arena, &program.reading);
    glance_may_launch((Bytes){data, size});
    waiver_comments_find(arena, (Bytes){data, size}, "a.cu", &(Waivers){0});
    arena_free(arena);
    return 0;
}
