// Any bytes, as a launch's saved formulas, which are then judged with and without stated inputs.
#include "fuzz.h"
#include "manifest/manifest.h"
#include "prove/proof.h"
#include "results/json_formulas.h"

static const char manifest_text[] =
    "inputs: {n: 0..4096, rows: {one_of: [1..8, n * 2]}, cc: device.major * 100}";

static void judge(Arena *arena, const Launch *launch, const Bindings *bindings) {
    Gpu gpu;
    Error error;
    const Needs needs = {.registers = 72};
    gpu_parse(arena, "H100", &gpu, &error);
    const Proof proof = proof_of(arena, &gpu, &needs, &(Claim){launch, .bindings = bindings});
    assert(!(proof.unknown & ~proof.unproved));
    assert(!proof.is_launched || !proof.unknown == !proof.why.count);
    for (size_t i = 0; i < proof.failures.count; i++) {
        const Failure *failure = &proof.failures.items[i];
        assert(cause_is_failure(
            limits_check(&(Attempt){&gpu, needs, failure->at_witness}, failure->limit_kind).cause));
    }
    for (size_t i = 0; i < proof.ceilings.count; i++)
        assert(proof.ceilings.items[i].of && proof.ceilings.items[i].most > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    json_t *value = json_loadb((const char *)data, size, 0, NULL);
    const Launch launch = {ORIGIN_SOURCE, .config.cooperative = size % 2,
                           .formulas = formulas_read(arena, value)};
    json_decref(value);
    if (launch.formulas) {
        Error error;
        const Manifest *manifest =
            manifest_parse(arena, bytes_of_string(manifest_text), "nvcc-guard.yaml", gpu_arch_number, &error);
        judge(arena, &launch, NULL);
        judge(
            arena, &launch,
            &(Bindings){&manifest->top_domains, NEW(arena, bool, manifest->inputs.count), {.arena = arena}});
        value = formulas_value(arena, launch.formulas);
        assert(launch.formulas->terms.count > MAX_FORMULA_TERMS || formulas_read(arena, value));
        json_decref(value);
    }
    arena_free(arena);
    return 0;
}
