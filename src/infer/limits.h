// The limits of reading nvcc's host code.
#pragma once

enum {
    // The host code, its stub, and what the host compiler makes of them. With PyTorch's headers the largest
    // is a few tens of MiB. Past this, inference fails and says so.
    MAX_CODE_BYTES = 512 << 20,
    // An object in which the ids of internal kernels are looked up. Past this, they keep the rerun's ids.
    MAX_OUTPUT_BYTES = 1 << 30,
    // Namespaces and classes within one another, which are read by recursion.
    MAX_SCOPE_DEPTH = 64,
    // A `<` with no `>` this near is a comparison. It keeps a long row of them from taking quadratic time.
    MAX_TEMPLATE_ARGUMENT_TOKENS = 2000,
    // The blocks from a kernel's call to the hook that follows it. Only an exception's edge divides them.
    MAX_BLOCKS_TO_FIRE = 4,
    // The characters between `R"` and `(` in a raw string, as C++ limits them.
    MAX_RAW_DELIMITER = 16,
};
