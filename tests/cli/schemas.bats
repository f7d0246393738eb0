#!/usr/bin/env bats
# The schemas in config/, against every example and against what the program takes and writes.
load helpers
skip_math_headers

# conforms manifest|results FILE...: prints each file that does not, and fails if there is one.
# The results' schema is open to later fields. It is closed here, so that it cannot fall behind the program.
conforms() {
    /usr/bin/python3 - "$ROOT/config/$1.schema.json" "${@:2}" <<'END'
import json, sys, jsonschema, yaml

schema = json.load(open(sys.argv[1]))
jsonschema.Draft7Validator.check_schema(schema)
for part in [schema, *schema["definitions"].values()]:
    if "properties" in part:
        part["additionalProperties"] = False
failed = False
for path in sys.argv[2:]:
    document = (yaml.safe_load if path.endswith("ml") else json.load)(open(path))
    error = jsonschema.exceptions.best_match(jsonschema.Draft7Validator(schema).iter_errors(document))
    if error:
        failed = True
        print(path, error.message[:200])
sys.exit(failed)
END
}

# Writes each block of the language $1 in the README and the docs to a file of its own.
extract_blocks() {
    local page
    for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
        [[ -f $page ]] || continue
        awk -v language="$1" -v page="${page##*/}" '
            /^```/ { file = $0 == "```" language ? page "-" NR "." language : ""; next }
            file { print >file }' "$page"
    done
}

gather_manifests() {
    extract_blocks yaml
    grep -LE '^(version|targets|mode|infer|coverage|headroom|include|constants|inputs|ignore|rules|kernels):' ./*.yaml | xargs -r rm
    # These are jobs, and GitLab's is named like a manifest's key.
    rm -f ci.md-*
    cp "$ROOT/config/example.yaml" .
    find "$ROOT/examples" -name 'nvcc-guard.y*ml' | nl -w1 | while read -r number path; do
        cp "$path" "examples-$number.yaml"
    done
    ls manifest.md-*.yaml examples-1.yaml
}

write_log() {
    printf '%s\n' "ptxas info    : Compiling entry function 'k' for 'sm_80'" 'ptxas info    : Used 128 registers' >build.log
}

@test "every manifest in config, examples and the docs fits the schema, and the program takes it" {
    gather_manifests
    conforms manifest ./*.yaml
    write_log
    mkdir lib
    touch lib/nvcc-guard.yaml
    for file in ./*.yaml; do
        echo "$file"
        nvcc-guard check --mode warn --manifest "$file" build.log
    done
}

@test "the schema and the program refuse the same mistakes" {
    local count=0
    write_log
    while read -r mistake; do
        count=$((count + 1))
        echo "$mistake" >"$count.yaml"
        run -2 nvcc-guard check --manifest "$count.yaml" build.log
    done <<'END'
version: 2
kernel: []
mode: loud
coverage: some
headroom: 5
rules: {register: off}
rules: {registers: maybe}
constants: {runtime: 1}
inputs: {n: [1, 2]}
inputs: {n: {one_of: []}}
targets: [{sms: 132}]
targets: [{arch: sm_90, memory: 80}]
kernels: {name: k}
kernels: [{block: 256}]
kernels: [{name: k, blocks: 256}]
kernels: [{name: k, block: -1}]
kernels: [{name: k, block: [1, 2, 3, 4]}]
kernels: [{name: k, block: {one_of: []}}]
kernels: [{name: k, dynamic_smem: [1, 2]}]
kernels: [{name: k, opt_in: 1}]
kernels: [{name: k, min_occupancy: 150%}]
kernels: [{name: k, max_registers: {one_of: [32, 64]}}]
kernels: [{name: k, launches: [{max_registers: 64}]}]
END
    run -1 conforms manifest ./*.yaml
    [ "${#lines[@]}" = "$count" ]
}

@test "both schemas name every rule" {
    run -1 nvcc-guard check --format sarif "$DATA/results/version-1.json"
    local rules='[.runs[0].tool.driver.rules[].id]'
    json_is "$rules" "$(jq -c .properties.rules.propertyNames.enum "$ROOT/config/manifest.schema.json")"
    json_is "$rules" "$(jq -c .definitions.finding.properties.rule.enum "$ROOT/config/results.schema.json")"
}

@test "the reference describes every key of the schemas, and the example uses every key of the manifest" {
    local keys='[.. | .properties? // {} | keys[]] | unique[]'
    for key in $(jq -r "$keys" "$ROOT/config/manifest.schema.json"); do
        echo "$key"
        grep -qE "\`$key\`|\b$key:" "$ROOT/docs/manifest.md"
        grep -q "\b$key:" "$ROOT/config/example.yaml"
    done
    for key in $(jq -r "$keys" "$ROOT/config/results.schema.json"); do
        echo "$key"
        grep -q "\`$key\`" "$ROOT/docs/results.md"
    done
}

@test "all that the program writes fits the schemas" {
    cat "$DATA/heavy.cu" - >k.cu <<'END'
void go(float *p, int n) { heavy<<<n / 256, 256>>>(p, n); light<<<1, n>>>(p); }
void prepare() { cudaFuncSetAttribute(heavy, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536); }
END
    manifest 'mode: warn' 'targets: [sm_75, A100, sm_90, sm_990]' 'kernels:' '  - {name: absent, block: 1}' \
        '  - {name: light, launches: [{label: big, block: 2048, grid: 4, cluster: 2}, {block: runtime}]}'
    nvcc-guard --guard-save=saved --guard-infer=always -arch=sm_80 -dc k.cu
    nvcc-guard --guard-save=saved -arch=sm_80 -dlink k.o -o linked.o
    nvcc-guard check --format json k.o linked.o >objects.json
    nvcc-guard check --format json --baseline "$DATA/results/version-1.json" saved >changes.json
    write_log
    nvcc-guard check --format json build.log >log.json
    nvcc-guard explain --format json --targets sm_86 --registers 32 --block 256 >explained.json
    jq -e '.inferred != [] and .source_path and .attributes' k.o.guard
    jq -e '.changes != [] and .highest_floors' changes.json
    conforms results ./*.json saved/*.json k.o.guard
    nvcc-guard init --output starter.yaml saved
    conforms manifest starter.yaml
}

@test "the documented and the committed results fit the schema, and broken ones do not" {
    extract_blocks json
    conforms results results.md-*.json "$DATA"/results/*.json
    nvcc-guard check results.md-*.json
    jq '.kernels[0].registers = -1' "$DATA/results/version-1.json" >negative.json
    jq 'del(.kernels[0].symbol)' "$DATA/results/version-1.json" >nameless.json
    run -1 conforms results negative.json nameless.json
    [ "${#lines[@]}" = 2 ]
}
