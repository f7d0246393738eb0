#!/usr/bin/env bats
# Each report, read by the kind of program that will read it in CI.
# shellcheck disable=SC2016 # backticks are Markdown's, and dollars jq's
load helpers
skip_math_headers

FORMATS=(text summary json markdown sarif junit github gitlab)

setup_file() {
    mkdir "$BATS_FILE_TMPDIR/.git"
    cd "$BATS_FILE_TMPDIR" || return
    sed 's/^__global__/static &/' "$DATA/heavy.cu" - >k.cu \
        <<<'void go(float *p) { heavy<<<1, 1>>>(p, 1); light<<<1, 1>>>(p); }'
    nvcc -arch=sm_80 -c k.cu
}

setup() {
    enter_project
    cp "$BATS_FILE_TMPDIR"/k.{cu,o} .
    manifest 'targets: [sm_80, sm_86]' 'kernels:' '  - name: heavy' '    launches:' '      - {label: wide, block: 1024}' \
        '      - {block: 256}' '  - {name: light, block: 256}' '  - {name: absent, block: 256}'
}

# Writes hostile.json: results whose names, labels and paths are markup, commands and terminal codes.
make_hostile_results() {
    local folder=$'a b,c:d%0A<i>&"#?\e[31m\n::error::x\xff'
    mkdir "$folder"
    mv k.o "$folder"
    rm nvcc-guard.yaml
    cat >"$folder/m.yaml" <<'END'
kernels:
  - name: heavy
    block: 1024
    label: "<b>&amp; ]]> [x](y) {0} @me ``` \e]0;title\a \r\n::error::forged \u202e\uFFFE\x9b"
END
    nvcc-guard check --format json --manifest "$folder/m.yaml" "$folder/k.o" >honest.json || [ $? = 1 ]
    jq --arg name $'<img src=x>|`a`\\|\e[2J\n## ' '.kernels[].name |= $name + . | .findings[].kernel |= $name + .' \
        honest.json >hostile.json
    jq '.kernels[].max_threads = 1024 | .kernels[1].symbol = "other"' hostile.json >baseline.json
}

report_hostile() {
    run -1 nvcc-guard check --format "$1" --baseline baseline.json hostile.json
}

# Prints the JUnit report on stdin as JSON, by way of junitparser.
read_junit() {
    /usr/bin/python3 -c '
import json, sys, junitparser
(suite,) = junitparser.JUnitXml.fromstring(sys.stdin.buffer.read())
cases = [{"name": case.name, "class": case.classname, "out": case.system_out,
          "results": [{"kind": type(r).__name__, "message": r.message, "text": r.text} for r in case.result]}
         for case in suite]
json.dump({"totals": [suite.tests, suite.failures, suite.skipped], "cases": cases}, sys.stdout)'
}

is_inert() {
    /usr/bin/python3 -c '
import sys, unicodedata
text = sys.stdin.buffer.read().decode()
sys.exit(any(unicodedata.category(c) in ("Cc", "Cf", "Cn") for c in text.replace("\n", "")))'
}

@test "the status is the same in every format" {
    for format in "${FORMATS[@]}"; do
        run -1 nvcc-guard check --format "$format" k.o
        run -0 nvcc-guard check --format "$format" --mode warn k.o
        run -2 sh -c "nvcc-guard check --format $format k.o >/dev/full"
    done
    run -2 nvcc-guard check --format xml k.o
    says junit
}

@test "a clean check is a valid, empty report" {
    manifest 'kernels: [{name: heavy, block: 256}]'
    run -0 nvcc-guard check --format gitlab k.o
    json_is . '[]'
    run -0 nvcc-guard check --format sarif k.o
    json_is '.runs[0].results' '[]'
    run -0 nvcc-guard check --format github k.o
    never_says ::
    run -0 nvcc-guard check --format markdown k.o
    says '## nvcc-guard: passed (0 of 2 kernels proved, 2 unchecked)'
    run -0 read_junit < <(nvcc-guard check --format junit k.o)
    json_is '[.totals, [.cases[].results[].message]]' '[[2,0,1],["no launch is known"]]'
}

@test "the summary says what code each target would run, and has no table of kernels" {
    manifest 'targets: [T4, A100, H100]' 'coverage: none' 'mode: warn'
    run -0 nvcc-guard check --format json k.o
    json_is '[.summary[] | [.target, .kernels, .unchecked, .native, .jit, .no_code]]' \
        '[["T4",2,2,0,0,2],["A100",2,2,2,0,0],["H100",2,2,0,2,0]]'
    run -0 nvcc-guard check --format summary k.o
    [[ $output =~ T4[\ 0-9]+none.A100[\ 0-9]+native.H100[\ 0-9]+compiled\ by\ the\ driver ]]
    says '[no-image]'
    says NVCC_GUARD_SAVE
    never_says 'largest block'
}

@test "SARIF has the rule, place, arithmetic and fixes of each finding" {
    run -1 nvcc-guard check --format sarif k.o
    json_is '.runs[0] | .tool.driver.rules as $rules | [.results[] | [.ruleId, $rules[.ruleIndex].id, .level]] | unique' \
        '[["registers","registers","error"],["stale-entry","stale-entry","warning"]]'
    json_is '.runs[0].results[0].locations[0].physicalLocation | [.artifactLocation.uri, .region.startLine]' \
        '["nvcc-guard.yaml",5]'
    json_is '[.runs[0].tool.driver.rules[] | select(.id == "ceiling").defaultConfiguration]' '[{"level":"warning","enabled":false}]'
    json_is '.runs[0].results[0].partialFingerprints | keys' '["nvccGuardFinding/v1"]'
    json_is '.runs[0].results[0].message.text | contains("131,072") and contains("help: ")' true
}

@test "SARIF passes Microsoft's validator with GitHub's rules" {
    needs_tool sarif-multitool
    nvcc-guard check --format sarif k.o >plain.sarif || [ $? = 1 ]
    make_hostile_results
    report_hostile sarif
    echo "$output" >hostile.sarif
    # The validator's status says nothing, so this shows that its findings are being read.
    jq 'del(.runs[0].results[0].locations) | .runs[0].results[1].ruleIndex = 99' plain.sarif >broken.sarif
    # This rule would go to the network.
    cat >offline.xml <<'END'
<Properties>
  <Properties Key="SARIF2006.UrisShouldBeReachable.Options">
    <Property Key="RuleEnabled" Value="Disabled" Type="Driver.RuleEnabledState" />
  </Properties>
</Properties>
END
    # npm's wrapper hands its arguments to a shell, which would cut 'Gh;Sarif' in two.
    for kind in Gh Sarif; do
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 sarif-multitool validate {plain,hostile,broken}.sarif \
            --rule-kind "$kind" --level Error --config "$PWD/offline.xml" --output "$kind.json"
        run -0 jq '[.runs[0].results[].locations[0].physicalLocation.artifactLocation.uri]' "$kind.json"
        json_is 'map(sub(".*/"; "")) | unique' '["broken.sarif"]'
    done
}

@test "JUnit has a case for each kernel and target, passing ones too" {
    run -0 read_junit < <(nvcc-guard check --format junit k.o)
    json_is .totals '[5,2,1]'
    json_is '[.cases[:4][] | [.name, .results[].kind]]' \
        '[["heavy on sm_80","Failure"],["heavy on sm_86","Failure"],["light on sm_80"],["light on sm_86"]]'
    json_is '.cases[0].results[0] | .message == .text and (.text | contains("131,072"))' true
    json_is '.cases[4].out | contains("stale-entry")' true
    run -0 read_junit < <(nvcc-guard check --format junit --mode strict k.o)
    json_is .totals '[5,3,0]'
}

@test "JUnit's names stay unique when two inputs hold one kernel" {
    cp k.o copy.o
    run -0 read_junit < <(nvcc-guard check --format junit k.o copy.o)
    json_is '[.totals[0], ([.cases[].name] | unique | length)]' '[9,9]'
}

@test "GitHub annotations are one line each, and warnings under mode warn" {
    run -1 nvcc-guard check --format github k.o
    says "::error file=nvcc-guard.yaml,line=5,col=9,title=nvcc-guard [registers]::'heavy' (wide) cannot"
    [[ ${lines[0]} == *%0Ahelp:* ]]
    says '::warning file=nvcc-guard.yaml,line=8,'
    run -0 nvcc-guard check --format github --mode warn k.o
    never_says ::error
}

@test "GitLab's report has the fields that it asks for, with paths from the repository's root" {
    mkdir build
    cd build
    run -1 nvcc-guard check --format gitlab ../k.o
    json_is '[.[] | [.check_name, .severity, .location.path, .location.lines.begin]] | unique' \
        '[["registers","critical","nvcc-guard.yaml",5],["stale-entry","minor","nvcc-guard.yaml",8]]'
    json_is '.[0].description | contains("heavy")' true
}

@test "fingerprints differ by target and launch, and outlast a recompile and a moved line" {
    manifest 'targets: [sm_80, sm_86]' 'kernels: [{name: heavy, block: {one_of: [768, 1024]}}]'
    for copy in one two; do
        mkdir "$copy"
        cp k.cu "$copy"
        nvcc -arch=sm_80 -dc "$copy/k.cu" -o k.o
        nvcc-guard check --format gitlab k.o |
            jq -c '[.[] | select(.check_name == "registers") | .fingerprint]' >"$copy/gitlab"
        nvcc-guard check --format sarif k.o | jq -c '[.runs[0].results[].partialFingerprints[]]' >"$copy/sarif"
        sed -i '1i # a new line' nvcc-guard.yaml
    done
    diff -r one two
    [ "$(jq 'unique | length' one/gitlab)" = 4 ]
    [ "$(jq 'length >= 4 and length == (unique | length)' one/sarif)" = true ]
}

@test "a huge project stays within the services' limits for a summary, SARIF and JUnit" {
    seq 26000 | awk -v pad="$(printf '%0150d' 0)" '{
        printf "ptxas info    : Compiling entry function '\''k%d_%s'\'' for '\''sm_80'\''\n", $1, pad
        print "ptxas info    : Used 128 registers" }' >build.log
    manifest 'kernels: [{name: "*", block: 1024}]'
    nvcc-guard check --format markdown build.log >summary.md || [ $? = 1 ]
    (($(wc -c <summary.md) < 1048576))
    (($(nvcc-guard check --format summary build.log | wc -l) <= 24))
    [ "$(grep -c '^25,800 more not shown' summary.md)" = 2 ]
    nvcc-guard check --format sarif build.log >report.sarif || [ $? = 1 ]
    run -0 jq '.runs[0] | [(.results | length), .invocations[0].toolExecutionNotifications[0].message.text[:9]]' report.sarif
    json_is . '[25000,"1000 more"]'
    nvcc-guard check --format junit build.log >junit.xml || [ $? = 1 ]
    (($(wc -c <junit.xml) < 30000000))
    tail junit.xml | grep 'more cases are left out'
}

@test "no format passes on a control character or a stray byte" {
    make_hostile_results
    # JSON is for programs, and keeps each name as it is.
    for format in text summary markdown sarif junit github gitlab; do
        report_hostile "$format"
        says forged
        is_inert <<<"$output"
    done
    report_hostile json
    json_is '.findings[0].label | contains("\u001b]0;title\u0007")' true
}

@test "on a terminal the only escape codes are the guard's colours" {
    make_hostile_results
    run -1 env -u NO_COLOR TERM=xterm script -qec 'nvcc-guard check --baseline baseline.json hostile.json' /dev/null </dev/null
    says $'\e['
    says '\x1b[31m'
    never_says $'<i>&"#?\e'
    sed -E $'s/\e\\[[0-9;]*[mK]//g' <<<"${output//$'\r'/}" | is_inert
}

@test "hostile text stays text in Markdown" {
    needs_tool cmark-gfm
    make_hostile_results
    report_hostile markdown
    run -0 cmark-gfm --unsafe -e table -e autolink -e strikethrough <<<"$output"
    says '<td><code>&lt;img src=x&gt;|`a`\x5c|\x1b[2J\x0a## heavy</code></td>'
    says '&lt;b&gt;&amp;amp; ]]&gt; [x](y) {0} @me ```'
    [ "$(grep -oE '<[a-z0-9]+' <<<"$output" | tr -d '<' | sort -u | xargs)" = \
        'code h2 h3 p pre strong table tbody td th thead tr' ]
    [ "$(grep -c '<h2' <<<"$output")" = 1 ]
}

@test "hostile text stays text in JUnit and SARIF" {
    make_hostile_results
    report_hostile junit
    run -0 read_junit <<<"$output"
    json_is '.cases[0].name' '"<img src=x>|`a`\\|\\x1b[2J\\x0a## heavy on sm_80"'
    json_is '.cases[0].results[0].message | contains("<b>&amp; ]]> [x](y)")' true
    report_hostile sarif
    json_is '.runs[0].results[0].message.text | contains("\\[x\\](y) {{0}}")' true
    json_is '.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri[:43]' \
        '"a%20b%2Cc%3Ad%250A%3Ci%3E%26%22%23%3F%1B%5B"'
}

@test "hostile text forges no workflow command" {
    make_hostile_results
    report_hostile github
    [ "$(grep -c '^ *::' <<<"$output")" = 2 ]
    [[ ${lines[0]} == '::error file=a b%2Cc%3Ad%250A<i>&"#?\x1b[31m\x0a%3A%3Aerror%3A%3Ax\xff/m.yaml,line=2,'* ]]
    # A job's log is read for commands too.
    report_hostile text
    run ! grep '^ *::' <<<"$output"
}

@test "no line of any report starts with :: or holds ##[" {
    printf '%s\n' "Compiling entry function '::error::a##[error]b' for 'sm_80'" 'Used 128 registers' >::warning::c.log
    manifest 'kernels: [{name: "*", block: 1024, label: "##[group]"}]' 'rules: {registers: off}' 'coverage: all'
    for format in text summary markdown sarif junit github gitlab; do
        for options in '--manifest nvcc-guard.yaml' '--manifest /dev/null'; do
            # shellcheck disable=SC2086 # an option and its value
            run -0 nvcc-guard check --format "$format" $options ./::warning::c.log
            never_says '##['
            run ! grep -P '^ *::(?!warning file=)' <<<"$output"
        done
    done
}
