#!/usr/bin/env bats
# `explain`, and `check` on logs: the questions that people really asked.
load helpers
skip_math_headers

from_log() {
    local text=$1
    shift
    nvcc-guard explain --log - "$@" <<<"$text"
}

@test "every launch from the public reports gets its verdict and rule" {
    local target registers static dynamic opt_in block grid sms verdict rule rows=0 more status_wanted
    while read -r target registers static dynamic opt_in block grid sms verdict rule; do
        more=() status_wanted=0
        [[ $opt_in == 0 ]] || more+=(--opt-in)
        [[ $sms == 0 ]] || more+=(--cooperative --sms "$sms")
        [[ $verdict == fits ]] || status_wanted=1
        run "-$status_wanted" nvcc-guard explain --targets "$target" --registers "$registers" --static-smem "$static" \
            --dynamic-smem "$dynamic" --block "$block" --grid "$grid" "${more[@]}" --format json
        json_is '[.kernels[].launches[].verdict, (.findings | map(.rule) | join(",") | sub("^$"; "-"))]' "[\"$verdict\",\"$rule\"]"
        rows=$((rows + 1))
    done < <(tail -n +2 "$DATA/cases/launches.tsv")
    [ "$rows" -eq 35 ]
}

@test "it runs on one machine and not on its twin" {
    local log=$'ptxas info : Compiling entry function \xe2\x80\x98_Z1kPf\xe2\x80\x99 for \xe2\x80\x98sm_13\xe2\x80\x99\nptxas info : Used 51 registers, 192+0 bytes lmem, 16328+16 bytes smem'
    run -0 from_log "$log" --block 128
    says "'k' on sm_13: a block of 128 fits"
    [[ $output =~ shared\ memory,\ bytes\ +16344\ +16384\ +16384\ +40 ]]
    run -1 from_log "$log" --block 128 --dynamic-smem 41
    says '[shared-memory]'
}

@test "is 418 threads too much?" {
    run -0 from_log 'Used 17 registers, 6688 bytes smem' --targets M2075 --block 418
    says 'a block of 418 fits'
    says '3 blocks per SM'
    says 'a log cannot show launch bounds, dynamic shared memory, or the block really launched'
}

@test "30 pointer arguments launch and 32 do not" {
    local log='Used 64 registers, 320+0 bytes lmem, 240+16 bytes smem, 4084 bytes cmem[0]'
    run -0 from_log "$log" --targets 'Tesla C1060'
    says 'parameters live in shared memory'
    run -0 from_log "$log" --targets 1.3 --block 64 --parameters 240
    run -1 from_log "$log" --targets 1.3 --block 64 --parameters 256
    says '[parameters]'
}

@test "how large may the block be?" {
    run -0 from_log 'Used 42 registers, 12+0 bytes lmem, 72+68 bytes smem' --targets 1.0,1.3 --format json
    json_is '[.kernels[] | [.target, .max_threads, .basis]]' '[["sm_10",192,"log"],["sm_13",384,"log"]]'
    run -0 nvcc-guard explain --targets 1.3 --block 256 --registers 38 --static-smem 72
    [[ $output =~ registers\ per\ block\ +9728\ +9728 ]]
    [[ $output =~ shared\ memory,\ bytes\ +72\ +512 ]]
    says '1 block per SM, 25% occupancy, limited by registers'
    says 'warps 4, registers 1, shared memory 32'
    says 'use at most 32 registers for 2 blocks per SM'
    says '25%  <- this launch'
}

# bats test_tags=toolkit
@test "how do I see my kernel's registers? From the file, or from the log of its build" {
    nvcc -arch=sm_80 -cubin -Xptxas -v "$DATA/heavy.cu" 2>build.log
    run -0 nvcc-guard check heavy.cubin
    [[ $output =~ heavy\ +sm_80\ +128\  ]]
    manifest 'kernels: [{name: heavy, block: 1024}]'
    run -1 nvcc-guard check - <build.log
    [[ $output =~ heavy\ +sm_80\ +128\  ]]
    says 'a log cannot show launch bounds'
}

@test "a log that names no architecture asks for --targets" {
    echo 'Used 17 registers' >pasted.txt
    run -2 nvcc-guard explain --log pasted.txt
    says --targets
    run -2 nvcc-guard check pasted.txt
    says --targets
    run -0 nvcc-guard check pasted.txt --targets sm_86
}

@test "an interleaved log is unchecked, not guessed" {
    printf 'ptxas info : %s\n' "Compiling entry function 'a' for 'sm_80'" "Compiling entry function 'b' for 'sm_80'" \
        'Used 200 registers' 'Used 20 registers' >build.log
    manifest 'kernels: [{name: "*", block: 1024}]'
    run -0 nvcc-guard check build.log --format json
    json_is '[.kernels[] | [.registers, .launches[].verdict]]' '[[null,"unchecked"],[null,"unchecked"]]'
    says interleaved
}

@test "bad figures are status 2, and name the option" {
    local bad
    for bad in '--registers many' '--registers -3' '--block 1,2,3,4' '--dynamic-smem 48KB' '--opt-in=1' '--sms'; do
        # shellcheck disable=SC2086 # each is an option and its value
        run -2 nvcc-guard explain --targets sm_80 $bad
        says "${bad%%[ =]*}"
    done
    run -2 nvcc-guard explain --registers 32
    says --targets
}

@test "each rule is explained, and the docs come from the same table" {
    run -0 nvcc-guard explain rules
    [ "${#lines[@]}" -eq 19 ]
    local rule
    while read -r rule _; do
        run -0 nvcc-guard explain "$rule"
        says 'To fix it:'
    done < <(nvcc-guard explain rules)
    run -2 nvcc-guard explain register
    says "did you mean 'registers'"
    nvcc-guard explain rules --format markdown | diff - "$ROOT/docs/rules.md"
}

@test "on a terminal a long table fits the width, with the kernels nearest a limit first" {
    local i
    for i in $(seq 10 60); do
        echo "Compiling entry function 'a_very_long_name_$(printf 'x%.0s' {1..100})_$i' for 'sm_80' Used $i registers"
    done >build.log
    NO_COLOR=1 run -0 script -qec 'stty cols 90; nvcc-guard check build.log' /dev/null
    [[ ${lines[1]} == *...*_60\ \ sm_80* ]]
    [ "$(tr -d '\r' <<<"$output" | wc -L)" -le 90 ]
}

@test "the first line names a figure that decides the answer and was not given" {
    local options first
    while IFS='|' read -r options first; do
        # shellcheck disable=SC2086 # options and their values
        run -0 nvcc-guard explain --targets sm_90 $options
        [ "${lines[0]}" = "sm_90: $first" ]
    done <<'END'
--block 512|a block of 512 fits if it has at most 128 registers (give --registers)
--block 512 --registers 128|a block of 512 fits
--block 256|a block of 256 fits with any number of registers
|the largest block is 1024 threads if it has at most 64 registers (give --registers)
--block 64 --registers 8 --dynamic-smem 49000|a block of 64 fits if it has at most 152 bytes of static shared memory (give --static-smem)
--block 64 --registers 8 --cluster 2|a block of 64 fits if it has a grid of whole clusters (give --grid)
--block 64 --registers 8 --cooperative|the launch is unchecked without --grid, --sms
--block 64 --registers 8 --stack 400000|the launch is unchecked without --sms and --memory
END
    run -0 nvcc-guard explain --targets sm_90 --block 512 --format json
    json_is '[.kernels[].launches[].verdict, .summary[].proved]' '["unchecked",0]'
}
