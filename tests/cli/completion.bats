#!/usr/bin/env bats
# Completion in real shells, and its lists and the manual's against what the program takes.
load helpers

# complete_in_bash WORD...: the last word is the one being typed.
complete_in_bash() {
    # shellcheck disable=SC2016 # the inner shell expands these
    bash -c 'source "$0"; COMP_WORDS=(nvcc-guard "$@") COMP_CWORD=$#; _nvcc_guard; echo "${COMPREPLY[*]}"' \
        "$ROOT/config/completion.bash" "$@"
}

# complete_in_zsh LINE...: types each line and a tab at an interactive zsh, and prints what the line became.
complete_in_zsh() {
    mkdir -p functions
    cp "$ROOT/config/completion.zsh" functions/_nvcc-guard
    cat >.zshrc <<'END'
fpath=($PWD/functions $fpath)
autoload -U compinit && compinit -u -D
record() { print -r -- "${BUFFER% }" >>completed; BUFFER=; }
zle -N record
bindkey -e '^T' record
PROMPT='ready> '
END
    ZDOTDIR=$PWD TERM=xterm timeout 120 zsh -f /dev/stdin "$@" <<'END'
zmodload zsh/zpty
zpty shell zsh -d -i
zpty -r shell screen '*ready> *'
for line; zpty -w -n shell "nvcc-guard $line"$'\t\C-t'
zpty -w shell 'print fin""ished'
zpty -r shell screen '*finished*'
zpty -d shell
END
    cat completed
}

@test "bash completes commands, options, values and rules" {
    [ "$(complete_in_bash ch)" = check ]
    [ "$(complete_in_bash check --b)" = --baseline ]
    [ "$(complete_in_bash check --format git)" = 'github gitlab' ]
    [ "$(complete_in_bash check --format = j)" = 'json junit' ]
    [ "$(complete_in_bash explain --format =)" = 'text summary ceilings html json markdown sarif junit github gitlab' ]
    [ "$(complete_in_bash explain --targets sm_80,sm_9)" = sm_80,sm_90 ]
    [ "$(complete_in_bash explain sta)" = stale-entry ]
    [ "$(complete_in_bash init --o)" = --output ]
    [ "$(complete_in_bash -c k.cu --guard-m)" = '--guard-manifest= --guard-mode=' ]
    [ "$(complete_in_bash --guard-mode = s)" = strict ]
}

@test "bash leaves paths to its own completion" {
    [ -z "$(complete_in_bash check --baseline '')" ]
    [ -z "$(complete_in_bash explain --log '')" ]
    [ -z "$(complete_in_bash -c '')" ]
}

@test "zsh completes commands, options, values, rules and files" {
    touch kernel.cu
    run -0 complete_in_zsh ch 'check --format sa' 'check --mode=st' 'check ker' 'explain sta' 'explain --coo' \
        'explain --targets sm_9' 'doctor --infer al' '-c ker' '--guard-mode=w'
    diff - <(cut -d' ' -f2- <<<"${output//,/}") <<'END'
check
check --format sarif
check --mode=strict
check kernel.cu
explain stale-entry
explain --cooperative
explain --targets sm_90
doctor --infer always
-c kernel.cu
--guard-mode=warn
END
}

@test "both shells offer every rule" {
    run -1 nvcc-guard check --format sarif "$DATA/results/version-1.json"
    local rules
    rules=$(jq -r '[.runs[0].tool.driver.rules[].id] | join(" ")' <<<"$output")
    [ "$(complete_in_bash explain '')" = "rules $rules" ]
    [[ $(tr -s ' \n' ' ' <"$ROOT/config/completion.zsh") == *"rules=(rules $rules)"* ]]
}

@test "the program takes every format that bash offers" {
    for format in $(complete_in_bash check --format ''); do
        run -1 nvcc-guard check --format "$format" "$DATA/results/version-1.json"
        says heavy
    done
}

@test "the program takes every option that bash offers" {
    for command in check explain init doctor; do
        run -2 nvcc-guard "$command" --no-such-option
        says 'unknown option'
        for option in $(complete_in_bash "$command" --); do
            run nvcc-guard "$command" "$option" </dev/null
            never_says 'unknown option'
        done
    done
}

@test "every option in the help is in both completions and the manual" {
    local options
    options=$(nvcc-guard help | grep -oE -- '--[a-z-]+[a-z]\b' | grep -v -e --guard -e --version | sort -u)
    [[ $options == *--baseline*--registers* ]]
    for option in $options; do
        echo "$option"
        grep -qe "$option" "$ROOT/config/completion.bash"
        grep -qe "$option" "$ROOT/config/completion.zsh"
        grep -qe "$option" "$ROOT/docs/commands.md"
    done
}
