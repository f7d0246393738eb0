// Any bytes, as LLVM's IR, or as GCC's dump with its assembly after the first NUL; and then through the
// tracer.
#include <assert.h>
#include <string.h>

#include "launch/formulas.h"
#include "trace/trace.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { SITES = 32 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const uint8_t *end = size ? memchr(data, 0, size) : NULL;
    const size_t length = end ? (size_t)(end - data) : size;
    Program *program = end ? program_read_gcc(arena, (Bytes){data, length},
                                              (Bytes){end + 1, size - length - 1}, (SourceFacts){0})
                           : program_read_clang(arena, (Bytes){data, size}, (SourceFacts){0});
    Places sites = {0};
    for (uint32_t line = 1; line <= SITES; line++)
        PUSH(arena, &sites, (Place){.file = "a.cu", .line = line});
    Launches launches;
    trace_launches(arena, program, &(SourceMap){.sites = sites}, &launches);
    for (size_t i = 0; i < launches.count; i++) {
        const Formulas *formulas = launches.items[i].formulas;
        assert(!formulas || formulas->terms.count <= MAX_FORMULA_TERMS);
        for (size_t j = 0; formulas && j < formulas->terms.count; j++)
            assert(formulas->terms.items[j].op < OP_HANDLE);
    }
    arena_free(arena);
    return 0;
}
