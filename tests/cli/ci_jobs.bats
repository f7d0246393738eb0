#!/usr/bin/env bats
# The jobs of docs/ci.md, and the GitHub Action that one of them uses.
# shellcheck disable=SC2016 # the dollars are Make's and GitHub's
load helpers
load builds
skip_math_headers

setup() {
    enter_project
    cat "$DATA/heavy.cu" - >heavy.cu <<<'void go(float *p) { heavy<<<1, 1024>>>(p, 1); }'
    echo 'heavy.o: heavy.cu ; $(NVCC) -arch=sm_80 -c heavy.cu' >Makefile
    launch heavy 1024
    mkdir third_party "$BATS_TEST_TMPDIR/runner"
    ln -s "$ROOT" third_party/nvcc-guard
    export RUNNER_TEMP=$BATS_TEST_TMPDIR/runner GITHUB_STEP_SUMMARY=$BATS_TEST_TMPDIR/summary.md
}

# The YAML block under a heading of docs/ci.md.
job_under() {
    sed -n "/^## $1/,/^\`\`\`\$/p" "$ROOT/docs/ci.md" | sed '1,/^```yaml/d; $d'
}

# The guard is taken off PATH, so that the action has to put it there.
run_on_github() {
    PATH=${PATH#*:} /usr/bin/python3 "$BATS_TEST_DIRNAME/run-github-job.py"
}

@test "the GitHub job and the action pass actionlint" {
    needs_tool actionlint
    git init -q
    mkdir -p .github/workflows
    job_under 'GitHub Actions' >.github/workflows/job.yml
    actionlint
    # This shows that the action itself was read.
    sed -i 's/step: report/stpe: report/' .github/workflows/job.yml
    run -1 actionlint
    says 'input "stpe" is not defined'
}

# bats test_tags=install
@test "the GitHub job builds past a finding, reports it, fails, and passes once it is fixed" {
    run -1 run_on_github < <(job_under GitHub)
    [[ -s heavy.o ]]
    says '::error file=nvcc-guard.yaml'
    says "upload-sarif@v4 $RUNNER_TEMP/nvcc-guard.sarif"
    says "upload-artifact@v7 nvcc-guard $RUNNER_TEMP/nvcc-guard.html"
    grep -q 'cannot launch' "$RUNNER_TEMP/nvcc-guard.html"
    grep 'nvcc-guard: failed' "$GITHUB_STEP_SUMMARY"
    jq -e '.runs[0].results[0].level == "error"' "$RUNNER_TEMP/nvcc-guard.sarif"
    launch heavy 512
    run -0 run_on_github < <(job_under GitHub)
    says 'up to date'
    # With no entry, the launch in the source fails the job.
    rm nvcc-guard.yaml heavy.o
    run -1 run_on_github < <(job_under GitHub)
    says '::error file=heavy.cu'
}

# steps YAML...: a job of these steps.
steps() {
    printf '%s\n' 'jobs:' ' job:' '  steps:' "${@/#/  - }" | run_on_github
}

# bats test_tags=install
@test "the action's inputs reach the guard as text, and a build that went round it fails" {
    local use='uses: ./third_party/nvcc-guard'
    mv nvcc-guard.yaml '$(touch x) limits.yaml'
    run -2 steps "{$use, with: {step: report}}"
    says 'before the build'
    run -2 steps "{$use}" 'run: make NVCC=nvcc' "{$use, with: {step: report}}"
    says 'compiled nothing through the guard'
    run -0 steps "{$use, id: guard, with: {manifest: \$(touch x) limits.yaml, targets: RTX 3090}}" \
        'run: make -B && test -f "${{ steps.guard.outputs.cmake-include }}"' "{$use, with: {step: report, mode: warn}}"
    says "::warning file=\$(touch x) limits.yaml"
    says 'on RTX 3090'
    [[ ! -e x ]]
}

@test "the GitLab job reports, and fails a build that recompiled nothing" {
    # The job's variables and commands as one script, but for the installation.
    job_under GitLab | /usr/bin/python3 -c '
import sys, yaml
job = yaml.safe_load(sys.stdin)["kernels"]
for name, value in job["variables"].items():
    print(f"export {name}=\"{value}\"")
print(*job["script"], sep="\n")' >job.sh
    export CI_PROJECT_DIR=$PWD
    run -1 bash -e job.sh
    run -1 bash -e job.sh
    says 'up to date'
    jq -e '.[0].severity == "critical"' code-quality.json
    grep '<failure' junit.xml
    grep -q 'cannot launch' nvcc-guard.html
    launch heavy 512
    run -0 bash -e job.sh
    # With no entry, the launch in the source fails the job, unless the manifest asks for a warning.
    manifest 'rules: {registers: warning}'
    run -0 bash -e job.sh
    says 'heavy.cu:'
    rm nvcc-guard.yaml heavy.o
    run -1 bash -e job.sh
    jq -e '.[0] | .severity == "critical" and .location.path == "heavy.cu"' code-quality.json
    run -0 nvcc-guard check build/nvcc-guard
    run -2 nvcc-guard check --inferred fatal build/nvcc-guard
    says 'error or warning'
}
