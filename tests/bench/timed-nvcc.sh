#!/usr/bin/env bash
# nvcc, which notes that the source was read, and the seconds of the real compile: of CPU time, and on the clock.
if [[ $* == *-dryrun* ]]; then
    echo read >reading
    exec nvcc "$@"
fi
TIMEFORMAT=%3R
{ time nvcc "$@" 2>&3; } 3>&2 2>compile-clock || exit
# This shell is no part of the guard's cost either.
times >compile-cpu
