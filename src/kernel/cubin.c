#include "kernel/cubin.h"

#include "kernel/elf_file.h"
#include "kernel/name.h"
#include "util/text.h"

enum {
    OSABI_CUDA_7 = 0x33,
    OSABI_CUDA_8 = 0x41,
    SYMBOL_IS_ENTRY = 0x10,
    SYMBOL_IS_SHARED = 0x40,
    DYNAMIC_SMEM_ALIGNMENT = 16,
    FORMAT_SIZED = 4,
    NO_REGISTER_CAP = 255
};

enum {
    ATTRIBUTE_MAX_THREADS = 0x05,
    ATTRIBUTE_REQUIRED_BLOCK = 0x10,
    ATTRIBUTE_FRAME = 0x11,
    ATTRIBUTE_STACK = 0x12,
    ATTRIBUTE_PARAMETER_BYTES = 0x19,
    ATTRIBUTE_REGISTER_CAP = 0x1b,
    ATTRIBUTE_REGISTERS = 0x2f,
    ATTRIBUTE_CLUSTER_DIMS = 0x3d,
    ATTRIBUTE_EXPLICIT_CLUSTER = 0x3e,
    ATTRIBUTE_MAX_CLUSTER = 0x3f,
    ATTRIBUTE_BARRIERS = 0x4c,
    ATTRIBUTE_GRID_COUNTS_CLUSTERS = 0x5b,
    COMPAT_ARCH_SPECIFIC = 9,
};

typedef struct {
    uint8_t id;
    int64_t value; // the 16 bits in its header, or the first 32 of its payload
    Bytes payload;
} Attribute;

typedef struct {
    Arena *scratch;
    ElfFile file;
    ArchId arch;
    Kernel **by_symbol_index;
    Map by_symbol;
    bool has_callees;
    bool has_dynamic_smem;
} Cubin;

bool cubin_is_one(Bytes bytes) {
    return bytes_start_with(bytes, ELFMAG) &&
           bytes_number(bytes, offsetof(Elf64_Ehdr, e_machine), 2) == EM_CUDA;
}

static int64_t payload_word(Bytes payload, size_t index) {
    return (int64_t)bytes_number(payload, index * 4, 4);
}

static Dim3 payload_dim3(Bytes payload) {
    return (Dim3){{payload_word(payload, 0), payload_word(payload, 1), payload_word(payload, 2)}};
}

static void apply_global(Cubin *cubin, Attribute attribute) {
    Kernel *kernel =
        (uint64_t)attribute.value < cubin->file.symbol_count ? cubin->by_symbol_index[attribute.value] : NULL;
    if (!kernel)
        return;
    Needs *needs = &kernel->needs;
    const int64_t figure = payload_word(attribute.payload, 1);
    if (attribute.id == ATTRIBUTE_REGISTERS)
        needs->registers = figure;
    else if ((attribute.id == ATTRIBUTE_STACK || attribute.id == ATTRIBUTE_FRAME) && needs->stack != UNKNOWN)
        needs->stack = figure == UINT32_MAX ? UNKNOWN : figure_max(needs->stack, figure);
}

static void apply_to_kernel(Kernel *kernel, Attribute attribute) {
    Needs *needs = &kernel->needs;
    switch (attribute.id) {
    case ATTRIBUTE_REGISTER_CAP:
        kernel->register_cap = attribute.value;
        break;
    case ATTRIBUTE_MAX_THREADS:
        needs->launch_bounds = dim3_volume(payload_dim3(attribute.payload));
        break;
    case ATTRIBUTE_REQUIRED_BLOCK:
        needs->required_block = payload_dim3(attribute.payload);
        break;
    case ATTRIBUTE_PARAMETER_BYTES:
        needs->parameter_bytes = attribute.value;
        break;
    case ATTRIBUTE_CLUSTER_DIMS:
        needs->cluster_dims = payload_dim3(attribute.payload);
        break;
    case ATTRIBUTE_EXPLICIT_CLUSTER:
        needs->cluster_required = true;
        break;
    case ATTRIBUTE_MAX_CLUSTER:
        needs->max_cluster = attribute.value;
        break;
    case ATTRIBUTE_BARRIERS:
        needs->barriers = attribute.value;
        break;
    case ATTRIBUTE_GRID_COUNTS_CLUSTERS:
        needs->grid_counts_clusters = true;
        break;
    default:
        break;
    }
}

// `kernel` is the one that the section describes; NULL for .nv.info and .nv.compat.
static bool read_attributes(Cubin *cubin, const Section *section, Kernel *kernel, Error *error) {
    const bool is_compat = string_equals(section->name, ".nv.compat");
    Cursor cursor = {0};
    if (!elf_file_contents(&cubin->file, section, &cursor.rest, error))
        return false;
    while (cursor.rest.size) {
        const uint64_t format = cursor_number(&cursor, 1);
        Attribute attribute = {.id = (uint8_t)cursor_number(&cursor, 1)};
        attribute.value = (int64_t)cursor_number(&cursor, 2);
        if (format == FORMAT_SIZED) {
            attribute.payload = cursor_take(&cursor, (uint64_t)attribute.value);
            attribute.value = payload_word(attribute.payload, 0);
        }
        if (cursor.overrun || format == 0 || format > FORMAT_SIZED)
            return FAIL(error, "damaged cubin: section '%.80s' has a broken attribute", section->name);
        if (kernel)
            apply_to_kernel(kernel, attribute);
        else if (!is_compat)
            apply_global(cubin, attribute);
        else if (attribute.id == COMPAT_ARCH_SPECIFIC && attribute.value == 1)
            cubin->arch.suffix = 'a';
    }
    return true;
}

static Kernel *kernel_of(const Cubin *cubin, const char *section_name, const char *prefix) {
    return string_skip(&section_name, prefix) ? map_get(&cubin->by_symbol, section_name) : NULL;
}

// These relocations give a function's descriptor, which is what a launch takes: in Kepler's instructions and
// in data, then in Maxwell's instructions, and in those from Volta on.
static bool gives_descriptor(uint64_t type) {
    return (type >= 0x1f && type <= 0x23) || (type >= 0x2f && type <= 0x31) || (type >= 0x3d && type <= 0x3f);
}

// As .text.KERNEL and .nv.constant2.KERNEL are.
static bool is_section_of(const char *name, const Kernel *kernel) {
    const char *dot = string_skip(&name, ".nv.") || string_skip(&name, ".") ? strchr(name, '.') : NULL;
    return dot && string_equals(dot + 1, kernel->symbol);
}

// Device code can launch a kernel only if it has the kernel's address, which a relocation gives it. Two other
// kinds of relocation name a kernel too: those of debug information, which is never loaded, and those of the
// kernel's own sections, for its return addresses and jump tables.
static bool read_relocations(Cubin *cubin, const Section *section, Error *error) {
    const size_t size = section->header.sh_type == SHT_REL ? sizeof(Elf64_Rel) : sizeof(Elf64_Rela);
    Section patched;
    Cursor cursor = {0};
    if (!elf_file_section(&cubin->file, section->header.sh_info, &patched, error))
        return false;
    if (!(patched.header.sh_flags & SHF_ALLOC))
        return true;
    if (!elf_file_contents(&cubin->file, section, &cursor.rest, error))
        return false;
    while (cursor.rest.size >= size) {
        const uint64_t info = bytes_number(cursor_take(&cursor, size), offsetof(Elf64_Rel, r_info), 8);
        Kernel *kernel =
            ELF64_R_SYM(info) < cubin->file.symbol_count ? cubin->by_symbol_index[ELF64_R_SYM(info)] : NULL;
        if (kernel && (gives_descriptor(ELF64_R_TYPE(info)) || !is_section_of(patched.name, kernel)))
            kernel->is_device_launched = true;
    }
    return true;
}

static bool read_section(Cubin *cubin, const Section *section, Error *error) {
    const GElf_Ehdr *header = &cubin->file.header;
    if (section->header.sh_type == SHT_REL || section->header.sh_type == SHT_RELA)
        return read_relocations(cubin, section, error);
    Kernel *kernel = kernel_of(cubin, section->name, ".nv.info.");
    if (kernel || word_in(section->name, ".nv.info .nv.compat"))
        return read_attributes(cubin, section, kernel, error);
    kernel = kernel_of(cubin, section->name, ".nv.shared.");
    if (kernel) {
        const int64_t size = (int64_t)(section->header.sh_size & INT64_MAX);
        // The link adds it, so relocatable and -ewp code lack it.
        const bool holds_reserve = header->e_type == ET_EXEC &&
                                   cubin->arch.number >= RESERVED_SMEM_COUNTED_FROM &&
                                   size >= RESERVED_SMEM_BYTES;
        kernel->needs.static_smem = size - (holds_reserve ? RESERVED_SMEM_BYTES : 0);
        // A wide static array is aligned so too, and that costs only a reading of the source.
        cubin->has_dynamic_smem |= section->header.sh_addralign >= DYNAMIC_SMEM_ALIGNMENT;
        return true;
    }
    kernel = kernel_of(cubin, section->name, ".text.");
    if (kernel && header->e_ident[EI_OSABI] == OSABI_CUDA_7 && !kernel->needs.barriers)
        kernel->needs.barriers = (int64_t)(section->header.sh_flags >> 20 & 31);
    // Older cubins have the count only here.
    if (kernel && kernel->needs.registers == UNKNOWN && section->header.sh_info >> 24)
        kernel->needs.registers = section->header.sh_info >> 24;
    return true;
}

static bool read_arch(Cubin *cubin, Error *error) {
    const GElf_Ehdr *header = &cubin->file.header;
    const uint32_t flags = header->e_flags;
    if (header->e_machine != EM_CUDA)
        return FAIL(error, "damaged cubin: it is not for a GPU");
    if (header->e_ident[EI_OSABI] == OSABI_CUDA_7)
        cubin->arch = (ArchId){flags & 0xff, flags & 0x800 ? 'a' : '\0'};
    else if (header->e_ident[EI_OSABI] == OSABI_CUDA_8 && header->e_ident[EI_ABIVERSION] == 8)
        cubin->arch = (ArchId){flags >> 8 & 0xff, flags & 8 ? 'a' : '\0'};
    else
        return FAIL(error, "the cubin's ELF ABI (%#x, version %d) is not one that this release can read",
                    header->e_ident[EI_OSABI], header->e_ident[EI_ABIVERSION]);
    return cubin->arch.number >= 10 || FAIL(error, "damaged cubin: it names no architecture");
}

static Kernel new_kernel(Arena *arena, Map *names, const char *symbol) {
    const Kernel *known = map_get(names, symbol);
    if (!known) {
        Kernel *first = NEW(names->arena, Kernel, 1);
        first->symbol = string_copy(arena, symbol);
        first->name = name_demangle(arena, first->symbol);
        first->needs = (Needs){.registers = UNKNOWN, .spill_bytes = UNKNOWN};
        known = *map_slot(names, first->symbol) = first;
    }
    return *known;
}

static bool find_kernels(Arena *arena, Cubin *cubin, Map *names, Kernels *kernels, Error *error) {
    LIST(size_t) entries = {0};
    GElf_Sym symbol;
    // Symbols that share one long name could otherwise ask for far more memory than the file has.
    size_t name_bytes = 0;
    for (size_t i = 1; i < cubin->file.symbol_count; i++) {
        const char *name = elf_file_symbol(&cubin->file, i, &symbol);
        if (!name)
            return FAIL(error, "damaged cubin: symbol %zu cannot be read", i);
        // Relocatable code leaves it to the link.
        cubin->has_dynamic_smem |= symbol.st_shndx == SHN_UNDEF && symbol.st_other & SYMBOL_IS_SHARED &&
                                   !string_starts_with(name, ".nv.");
        cubin->has_callees |=
            GELF_ST_TYPE(symbol.st_info) == STT_FUNC && !(symbol.st_other & SYMBOL_IS_ENTRY);
        if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC || !(symbol.st_other & SYMBOL_IS_ENTRY) ||
            symbol.st_shndx == SHN_UNDEF)
            continue;
        name_bytes += strlen(name);
        if (name_bytes > cubin->file.bytes.size)
            return FAIL(error, "damaged cubin: its kernels' names overlap");
        PUSH(cubin->scratch, &entries, i);
    }
    *kernels = (Kernels){NEW(arena, Kernel, entries.count), entries.count, entries.count};
    cubin->by_symbol_index = arena_alloc(cubin->scratch, cubin->file.symbol_count, sizeof(void *));
    for (size_t i = 0; i < entries.count; i++) {
        Kernel *kernel = &kernels->items[i];
        *kernel = new_kernel(arena, names, elf_file_symbol(&cubin->file, entries.items[i], &symbol));
        kernel->is_internal = GELF_ST_BIND(symbol.st_info) == STB_LOCAL;
        cubin->by_symbol_index[entries.items[i]] = *map_slot(&cubin->by_symbol, kernel->symbol) = kernel;
    }
    return true;
}

static bool read_kernels(Arena *arena, Cubin *cubin, Map *names, Kernels *kernels, Error *error) {
    if (!cubin->file.symbols)
        return FAIL(error, "damaged cubin: it has no symbol table");
    if (!read_arch(cubin, error) || !find_kernels(arena, cubin, names, kernels, error))
        return false;
    for (size_t i = 1; i < cubin->file.section_count; i++) {
        Section section;
        if (!elf_file_section(&cubin->file, i, &section, error) || !read_section(cubin, &section, error))
            return false;
    }
    for (Kernel *kernel = kernels->items; kernel < kernels->items + kernels->count; kernel++) {
        if (kernel->needs.registers == UNKNOWN)
            return FAIL(error, "damaged cubin: '%.200s' has no register count", kernel->name);
        // Launch bounds and a required block set a cap of their own.
        kernel->needs.caps_registers = kernel->register_cap && kernel->register_cap < NO_REGISTER_CAP &&
                                       !kernel->needs.launch_bounds &&
                                       !dim3_is_set(kernel->needs.required_block);
    }
    return true;
}

bool cubin_read(Arena *arena, Bytes bytes, Map *names, Image *image, Error *error) {
    Cubin cubin = {0};
    if (!elf_file_open(bytes, &cubin.file, error))
        return false;
    cubin.scratch = cubin.by_symbol.arena = arena_new();
    Kernels kernels = {0};
    const bool ok = read_kernels(arena, &cubin, names, &kernels, error);
    if (ok) {
        image->kernels = kernels;
        image->has_callees = cubin.has_callees;
        image->has_dynamic_smem = cubin.has_dynamic_smem;
        image->basis = cubin.file.header.e_type == ET_REL ? BASIS_LOWER_BOUND : BASIS_FINAL;
        // Only a fatbin's entry tells a family target from a plain one.
        image->arch = image->arch.number ? image->arch : cubin.arch;
    }
    elf_file_close(&cubin.file);
    arena_free(cubin.scratch);
    return ok;
}
