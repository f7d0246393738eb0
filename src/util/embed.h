// Builds a file into the program as a NUL-terminated string. The path is relative to the top of the tree.
#pragma once

#define EMBED_FILE(name, path)                                                                               \
    __asm__(".pushsection .rodata\n.global " #name "\n.hidden " #name "\n" #name ":\n.incbin \"" path        \
            "\"\n.byte 0\n.popsection");                                                                     \
    extern const char name[]
