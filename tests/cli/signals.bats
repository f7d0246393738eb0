#!/usr/bin/env bats
# Interruptions and faults: none may leave a child running, or an output that was never checked.
load helpers
load builds
skip_math_headers

setup() {
    enter_project
    cp "$DATA/heavy.cu" .
    launch heavy 1024
    export TMPDIR=$BATS_TEST_TMPDIR
}

teardown() {
    [[ ! -f held ]] || ! is_running "$(<held)" || kill "$(<held)"
}

is_running() {
    [[ -e /proc/$1 && $(cut -d' ' -f3 "/proc/$1/stat") != Z ]]
}

# The host compiler, which waits once it has written the object: the worst moment for a signal.
hold_compile() {
    cat >g++ <<'END'
#!/bin/sh
g++ "$@" || exit
[ -f heavy.o ] || exit 0
sleep 600 &
echo $! >held.new && mv held.new held
wait
END
    chmod +x g++
}

# interrupt SIGNAL COMMAND...: signals the command alone, and prints how it ended and what it left running.
# A shell cannot tell a death by signal from a status of 130, and starts background jobs with SIGINT ignored.
interrupt() {
    timeout 300 /usr/bin/python3 - "$@" <<'END'
import os, signal, subprocess, sys, time
number = signal.Signals[sys.argv[1]]
if number != signal.SIGKILL:
    signal.signal(number, signal.SIG_DFL)
guard = subprocess.Popen(sys.argv[2:], start_new_session=True)
while not os.path.exists("held") and guard.poll() is None:
    time.sleep(0.02)
guard.send_signal(number)
status = guard.wait()
print("ended by", signal.Signals(-status).name if status < 0 else f"status {status}")
try:
    os.killpg(guard.pid, signal.SIGKILL)
    print("left a child")
except ProcessLookupError:
    pass
END
}

# ends_cleanly_on SIGNAL [HOLDER]
ends_cleanly_on() {
    "${2:-hold_compile}"
    launch heavy 512
    run -0 interrupt "$1" nvcc-guard -ccbin "$PWD/g++" -arch=sm_80 -c heavy.cu
    says "ended by $1"
    never_says "left a child"
    [[ -f held && ! -e heavy.o ]]
}

@test "SIGINT ends the compile, and leaves no child and no output" {
    ends_cleanly_on SIGINT
}

@test "SIGTERM ends the compile, and leaves no child and no output" {
    ends_cleanly_on SIGTERM
}

@test "SIGHUP ends the compile, and leaves no child and no output" {
    ends_cleanly_on SIGHUP
}

# The compile of the guard's copy, which waits until nvcc has written the object beside it.
hold_reading() {
    cat >g++ <<'END'
#!/bin/sh
case " $* " in *" -S "*) ;; *) exec g++ "$@" ;; esac
until [ -s heavy.o ]; do sleep 0.1; done
sleep 600 &
echo $! >held.new && mv held.new held
wait
END
    chmod +x g++
    echo 'void go() { heavy<<<1, 32>>>(0, 0); }' >>heavy.cu
}

@test "a signal while the source is read beside nvcc leaves no child and no output" {
    ends_cleanly_on SIGTERM hold_reading
}

is_out_of_date() {
    [[ heavy.cu -nt heavy.o ]]
}

sigkill_outdates_object() {
    run -0 interrupt SIGKILL nvcc-guard -ccbin "$PWD/g++" -arch=sm_80 -c heavy.cu
    says "ended by SIGKILL"
    [[ -f heavy.o ]]
    wait_until is_out_of_date
}

@test "after SIGKILL, what nvcc wrote is not up to date" {
    hold_compile
    sigkill_outdates_object
}

@test "after SIGKILL while the source is read beside nvcc, its object is not up to date either" {
    hold_reading
    sigkill_outdates_object
}

@test "an output is not up to date until it has been judged, and then has its own date" {
    # shellcheck disable=SC2016 # for the script
    printf '%s\n' '#!/bin/sh' 'case " $* " in *" -S "*) stat -c %Y heavy.o >during ;; esac' 'exec g++ "$@"' >g++
    chmod +x g++
    launch heavy 512
    echo 'void go() { heavy<<<1, 32>>>(0, 0); }' >>heavy.cu
    # With -objtemp the source is read only once nvcc has ended.
    nvcc-guard -objtemp -ccbin "$PWD/g++" -arch=sm_80 -c heavy.cu
    [[ $(<during) == 1 && heavy.o -nt heavy.cu ]]
}

@test "under nohup, SIGHUP is ignored and the check still happens" {
    hold_compile
    nohup nvcc-guard -ccbin "$PWD/g++" -arch=sm_80 -c heavy.cu >log 2>&1 3>&- &
    local guard=$! status=0
    wait_until test -f held
    kill -HUP "$guard"
    kill "$(<held)"
    wait "$guard" || status=$?
    ((status == 1))
    grep -qF "[registers]" log
}

@test "an output left by a failed nvcc does not stay unchecked" {
    printf '%s\n' '#!/bin/sh' 'g++ "$@" && [ ! -f heavy.o ]' >g++
    chmod +x g++
    run ! nvcc-guard -ccbin "$PWD/g++" -arch=sm_80 -c heavy.cu
    [[ ! -e heavy.o ]]
}

@test "a closed, full or broken stderr does not turn a failure into a pass" {
    local compile="nvcc-guard -arch=sm_80 -cubin heavy.cu"
    run -1 bash -c "$compile 2>&-"
    [[ ! -e heavy.cubin ]]
    run -1 bash -c "$compile <&- >&- 2>&-"
    [[ ! -e heavy.cubin ]]
    run -1 bash -c "$compile 2>/dev/full"
    [[ ! -e heavy.cubin ]]
    run -1 bash -o pipefail -c "$compile 2>&1 | true"
    [[ ! -e heavy.cubin ]]
}

@test "a closed stderr does not turn a pass into a failure" {
    launch heavy 512
    run -0 bash -c "nvcc-guard -arch=sm_80 -cubin -Xptxas -v heavy.cu 2>&-"
    run -0 nvcc-guard check heavy.cubin
}

# The limit falls on the guard alone, as if the disk filled just as nvcc finished.
without_room() {
    printf '#!/bin/bash\nulimit -S -f unlimited\nexec %q "$@"\n' "$(real_nvcc)" >nvcc
    chmod +x nvcc
    (ulimit -S -f 0 && exec nvcc-guard --guard-nvcc=./nvcc -arch=sm_80 "$@") 2>&1 | cat
    return "${PIPESTATUS[0]}"
}

@test "a full disk does not lose a failure" {
    run ! without_room --guard-save=saved -c heavy.cu
    says "[registers]"
    [[ ! -e heavy.o ]]
}

@test "a full disk that loses OUTPUT.guard, or the depfile's line, costs a warning" {
    launch heavy 512
    run -0 without_room -dc heavy.cu
    says "heavy.o.guard: warning"
    [[ -s heavy.o ]]
    run -0 without_room -MMD -c heavy.cu
    says "heavy.d: warning"
    says "[unchecked]"
    grep -q heavy.cu heavy.d
}

@test "under make -j, findings do not interleave" {
    local job block
    nvcc -arch=sm_80 -ptx "$DATA/projects/modes/kernel.cu"
    # Each report is larger than a pipe's buffer, so it cannot go in one atomic write.
    for job in 1 2 3 4 5 6; do
        {
            echo "kernels:"
            for ((block = 2000; block < 2400; block++)); do
                echo "  - {name: fill, block: $block}"
            done
        } >"job$job.yaml"
    done
    # shellcheck disable=SC2016 # Make's variables
    echo '%.cubin: ; @nvcc-guard --guard-manifest=$*.yaml -arch=sm_80 -cubin kernel.ptx -o $@ || true' >Makefile
    make job{1..6}.cubin >serial 2>&1
    make -j6 job{1..6}.cubin 2>&1 | { sleep 2 && cat; } >parallel
    diff <(sort serial) <(sort parallel)
    [[ $(grep -o '^job[0-9]' parallel | uniq | wc -l) == 6 ]]
}
