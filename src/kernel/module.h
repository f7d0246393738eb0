// Compiled device code: a module holds an image for each architecture, and an image holds kernels.
#pragma once

#include "launch/figures.h"
#include "util/bytes.h"
#include "util/map.h"

// What a kernel's figures rest on.
typedef enum {
    BASIS_FINAL,
    BASIS_LOWER_BOUND,
    BASIS_ESTIMATE,
    BASIS_LOG,
    BASIS_ARGUMENTS,
    BASIS_COUNT
} Basis;

extern const char *const basis_names[BASIS_COUNT];

typedef struct {
    const char *symbol;
    const char *name;
    Needs needs;
    const char *caveat;      // why a figure is missing or doubtful, or NULL
    bool is_interleaved;     // a log mixes its lines with another kernel's
    bool is_internal;        // it is static, or in an unnamed namespace, so no other file can launch it
    bool is_device_launched; // device code takes its address
    bool is_unused;          // saved results say that it is internal, and that its source does not launch it
    int64_t register_cap;    // what ptxas was held to, or 0
} Kernel;

// How the caveat of an interleaved kernel starts. Saved results have no other record of that.
#define INTERLEAVED_CAVEAT "the log is interleaved"

typedef LIST(Kernel) Kernels;

typedef enum { IMAGE_CUBIN, IMAGE_PTX, IMAGE_LTO } ImageKind;
typedef enum { PACKING_NONE, PACKING_LZ4, PACKING_ZSTD } Packing;

// An image's bytes, as they lie in the input.
typedef struct {
    Bytes bytes;
    Packing packing;
    uint64_t unpacked_size;
} Payload;

typedef struct {
    ImageKind kind;
    ArchId arch;
    Basis basis;
    Payload payload;
    const char *ptxas_options; // PTX: what the driver will assemble it with
    uint32_t estimated_for;    // PTX: the architecture for which `kernels` were assembled, or 0
    Kernels kernels;
    bool has_callees;      // it has functions besides kernels, which a link may find to need more
    bool has_dynamic_smem; // its source may declare `extern __shared__`
    const char *problem;   // why it could not be read, or NULL
    const char *damage;    // PTX: how it was found to be cut or corrupt, or NULL
} Image;

// One fatbin container, from which the driver loads one image.
typedef struct {
    const char *input;       // as reports show it
    const char *source;      // as reports show it, or NULL
    const char *source_path; // absolute, or NULL
    const char *source_stem; // from the host's symbol table, or NULL
    uint32_t index;          // among its input's modules
    bool relocatable;
    bool is_linked;    // nvlink made it
    bool may_hide_ptx; // the driver may have PTX for it that is not in sight
    bool mapped;       // its payloads lie in a file's mapping
    LIST(Image) images;

} Module;

typedef LIST(Module) Modules;

bool module_has(const Module *module, ImageKind kind);
bool module_has_kernels(const Module *module);
// Adds the symbols of its kernels to the list, each once. `seen` is the set of those that are in it.
void module_list_symbols(const Module *module, Map *seen, Strings *symbols);
// "sm_80", or "compute_80" for PTX; NULL if it is unknown.
const char *image_arch_text(Arena *arena, const Image *image);
// Sets `source` and `source_path`.
void module_set_source(Arena *arena, Module *module, const char *path);
