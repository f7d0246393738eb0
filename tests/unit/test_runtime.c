// The table of the runtime's functions, against the headers of the toolkit on PATH.
#include "infer/outline.h"
#include "support.h"
#include "util/process.h"

// The types by which a function is given a kernel, and the names of those parameters that are only `void *`.
#define KERNEL_WORDS                                                                                         \
    "CUfunction CUkernel cudaFunction_t cudaKernel_t func kernel symbolPtr entryFuncAddr "                   \
    "cudaKernelNodeParams cudaKernelNodeParamsV2 cudaGraphNodeParams cudaLaunchParams cudaLaunchConfig_t "   \
    "CUDA_KERNEL_NODE_PARAMS CUgraphNodeParams CUDA_LAUNCH_PARAMS CUlaunchConfig"

// These have Launch in their names, and start a graph or a host function.
#define NO_KERNEL_LAUNCHES                                                                                   \
    "cudaGraphLaunch cuGraphLaunch cudaLaunchHostFunc cuLaunchHostFunc cudaLaunchHostFunc_v2 "               \
    "cuLaunchHostFunc_v2"

static const char *output_of(const char *first, const char *last) {
    Command command = {string_split(arena, first, " "), .deadline_seconds = QUESTION_SECONDS};
    Text output = {.arena = arena};
    Error error;
    if (last)
        PUSH(arena, &command.arguments, last);
    EXPECT(process_capture(arena, command, &output, &error), "%s: %s", error.message, text_string(&output));
    return text_string(&output);
}

TEST(each_function_that_takes_a_kernel_is_classified) {
    const char *folder = string_split(arena, output_of("tests/cuda-include.sh", NULL), "\n").items[0];
    const char *headers =
        output_of("c++ -E -P -w -xc++ -include cuda.h -include cuda_runtime_api.h /dev/null -I", folder);
    Tokens tokens;
    Error error;
    assert_true(tokens_read(arena, bytes_of_string(headers), (Bytes){0}, &tokens, &error));
    const Outline outline = outline_read(&tokens);
    size_t found = 0;
    for (size_t i = 0; i < outline.count; i++) {
        const Declaration *function = &outline.items[i];
        if (function->kind != DECLARES_FUNCTION || function->enclosing_class != NO_CLASS || !function->name ||
            !string_starts_with(function->name->text, "cu"))
            continue;
        const char *name = function->name->text;
        const RuntimeFunction *known = function->name->runtime;
        if (strstr(name, "Launch") && !word_in(name, NO_KERNEL_LAUNCHES))
            EXPECT(known && known->kind == RUNTIME_LAUNCHES, "%s is not known as a launch", name);
        if (!tokens_mention(&tokens, function->arguments, KERNEL_WORDS))
            continue;
        EXPECT(known, "%s takes a kernel, and src/infer/runtime.c does not say what it does with it", name);
        found++;
    }
    assert_in_range(found, 50, 500);
}

TEST(a_version_or_a_stream_suffix_is_the_same_function) {
    const RuntimeFunction *add = runtime_function("cuGraphAddKernelNode");
    assert_non_null(add);
    assert_ptr_equal(runtime_function("cuGraphAddKernelNode_v2"), add);
    assert_ptr_equal(runtime_function("cuGraphAddKernelNode_v2_ptsz"), add);
    assert_null(runtime_function("cuGraphAddKernelNode_mine"));
    assert_null(runtime_function("cudaLaunchKernels"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_function_that_takes_a_kernel_is_classified),
        CASE(a_version_or_a_stream_suffix_is_the_same_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
