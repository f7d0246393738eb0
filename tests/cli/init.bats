#!/usr/bin/env bats
# `init`: a first manifest, from built files and saved results.
load helpers
skip_math_headers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    sed 's/^__global__ void __maxnreg__(128) heavy/template <int N> &/' "$DATA/heavy.cu" >family.cu
    cat >>family.cu <<'CUDA'
void run(float *p, int n) {
  heavy<1><<<1, 256>>>(p, n);
  heavy<2><<<1, n>>>(p, n);
}
CUDA
    nvcc -arch=sm_80 -c family.cu
    nvcc -arch=sm_90 -cubin "$DATA/heavy.cu" -Dheavy=hopper
}

@test "it groups instantiations, invents no launch, and the result passes check" {
    run -0 nvcc-guard init "$BATS_FILE_TMPDIR/family.o"
    run -0 grep -v '^#' nvcc-guard.yaml
    [ "$output" = 'version: 1
targets: [sm_80]
kernels:
  - name: "heavy"
    block: runtime # the largest block is 512, for the tightest of 2 instantiations' ]
    run -0 nvcc-guard check --mode strict "$BATS_FILE_TMPDIR/family.o"
}

@test "a kernel built for only some of the targets is limited to them" {
    run -0 nvcc-guard init "$BATS_FILE_TMPDIR"
    grep -qxF 'targets: [sm_80, sm_90]' nvcc-guard.yaml
    grep -A2 hopper nvcc-guard.yaml | grep -qF 'only: [sm_90]'
    run -0 nvcc-guard check --mode strict "$BATS_FILE_TMPDIR"
}

@test "from saved results, a kernel whose launch was read from the source needs no entry" {
    nvcc-guard --guard-save=saved -arch=sm_80 -c "$BATS_FILE_TMPDIR/family.cu"
    run -0 nvcc-guard init saved
    [ "$(grep name: nvcc-guard.yaml)" = '  - name: "heavy<2>"' ]
    run -0 nvcc-guard check saved --mode strict --format json
    json_is '[.kernels[] | .launches[] | [.origin, .block]]' '[["source",[256,1,1]],["manifest",null]]'
}

@test "it never overwrites a manifest, and writes nothing when it finds no kernel" {
    run -2 nvcc-guard init .
    [ ! -e nvcc-guard.yaml ]
    echo '# mine' >nvcc-guard.yml
    run -2 nvcc-guard init "$BATS_FILE_TMPDIR/family.o"
    mv nvcc-guard.yml nvcc-guard.yaml
    run -2 nvcc-guard init "$BATS_FILE_TMPDIR/family.o"
    says 'never overwrites'
    [ "$(cat nvcc-guard.yaml)" = '# mine' ]
    run -0 nvcc-guard init --output - "$BATS_FILE_TMPDIR/family.o"
    says 'block: runtime'
}

@test "under a manifest it writes what the coverage still needs, for the user's own targets" {
    manifest 'targets: [RTX 3090, {arch: A100, sms: 100}]' 'coverage: all' 'kernels: [{name: heavy, block: 64}]'
    run -1 nvcc-guard check "$BATS_FILE_TMPDIR/family.o"
    run -0 nvcc-guard init --output - "$BATS_FILE_TMPDIR/family.o"
    [ "$(grep -v '^#' <<<"$output")" = 'version: 1
targets: [RTX 3090, {arch: A100, sms: 100}]
coverage: all
kernels:
  - name: "light"
    block: runtime # the largest block is 1024' ]
    echo "$output" >more.yaml
    echo 'include: more.yaml' >>nvcc-guard.yaml
    run -0 nvcc-guard check --mode strict "$BATS_FILE_TMPDIR/family.o"
    run -0 nvcc-guard init --output - --targets T4,A100 "$BATS_FILE_TMPDIR/family.o"
    says 'targets: [T4, A100]'
    says 'kernels: []'
}
