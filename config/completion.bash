# bash completion for nvcc-guard. A compile's arguments are nvcc's, and complete as files.

# Prints the options of the command $1.
_nvcc_guard_options() {
    local settings='--manifest --nvcc --mode --targets --infer --save --verbose'
    case $1 in
    check) echo --manifest --nvcc --mode --targets --format --baseline --inferred --help ;;
    explain)
        echo --targets --registers --static-smem --dynamic-smem --opt-in --stack --parameters \
            --launch-bounds --barriers --block --grid --cluster --non-portable-cluster --cooperative \
            --sms --memory --log --format --help
        ;;
    init) echo --output --manifest --nvcc --targets --help ;;
    doctor) echo "$settings" --help ;;
    cmake-include | help | version) ;;
    *) echo "${settings//--/--guard-}" ;;
    esac
}

# Prints the values of the option $2 of the command $1. Fails if the option takes no value, or takes a path.
_nvcc_guard_values() {
    case $1:${2/#--guard-/--} in
    check:--format | explain:--format) echo text summary ceilings html json markdown sarif junit github gitlab ;;
    check:--inferred) echo error warning ;;
    *:--mode) echo enforce strict warn off ;;
    *:--infer) echo auto always never ;;
    *:--verbose) echo 0 1 ;;
    *:--targets) echo built sm_70 sm_75 sm_80 sm_86 sm_87 sm_89 sm_90 sm_100 sm_103 sm_107 sm_110 sm_120 sm_121 ;;
    explain:--log | explain:--opt-in | explain:--non-portable-cluster | explain:--cooperative) return 1 ;;
    explain:--*) ;;
    *) return 1 ;;
    esac
}

_nvcc_guard() {
    local command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
    local words='' prefix=''
    # bash splits --name=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
        words='check explain init doctor cmake-include help version'
    elif words=$(_nvcc_guard_values "$command" "$option"); then
        [[ $word != *,* ]] || prefix=${word%,*},
        compopt +o default 2>/dev/null || true
    elif [[ $word == -* ]]; then
        words=$(_nvcc_guard_options "$command")
        if [[ $words == --guard-* ]]; then
            words="${words// /= }="
            compopt -o nospace 2>/dev/null || true
        fi
    elif [[ $command == explain ]] && ((COMP_CWORD == 2)); then
        words='rules registers shared-memory block-size grid-size launch-bounds local-memory parameters cluster
            cooperative no-image budget regression unlisted unchecked headroom stale-entry ceiling floor portability'
    fi
    mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$words" -- "${word#"$prefix"}")
}

complete -o default -F _nvcc_guard nvcc-guard
