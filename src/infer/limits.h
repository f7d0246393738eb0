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
    // An enumerator whose expression is nested deeper, or which starts a later run of values, is no witness.
    MAX_ENUMERATOR_DEPTH = 16,
    MAX_ENUMERATOR_RUNS = 24,
    // How far a query's result is traced: through so many functions that are defined out of order, so far
    // into one expression, and so far down a chain of `else if`.
    MAX_QUERIED_ROUNDS = 5,
    MAX_QUERIED_TOKENS = 200,
    MAX_QUERIED_ARMS = 16,
    // In a header it is traced through only so many declarations, and fewer to a template, whose
    // instantiations all have the same names. Otherwise it would reach every name in a library like CUTLASS.
    MAX_QUERIED_HEADER_HOPS = 2,
    MAX_QUERIED_TEMPLATE_HOPS = 1,
};
