// An ELF file in memory, through libelf, with cut files refused.
#pragma once

#include <gelf.h>

#include "util/bytes.h"
#include "util/error.h"

typedef struct {
    Elf *elf;
    Bytes bytes;
    GElf_Ehdr header;
    size_t section_count;
    Bytes section_names;
    Elf_Data *symbols; // NULL if it is stripped
    size_t symbol_count;
    Bytes symbol_names;
} ElfFile;

typedef struct {
    GElf_Shdr header;
    const char *name;
} Section;

// libelf's handle for an ELF file or an archive, or NULL.
Elf *elf_handle_of(Bytes bytes);
bool elf_file_open(Bytes bytes, ElfFile *file, Error *error);
void elf_file_close(ElfFile *file);

bool elf_file_section(const ElfFile *file, size_t index, Section *section, Error *error);
bool elf_file_contents(const ElfFile *file, const Section *section, Bytes *contents, Error *error);
// The symbol's name; NULL if the symbol is damaged.
const char *elf_file_symbol(const ElfFile *file, size_t index, GElf_Sym *symbol);
