#compdef nvcc-guard
# zsh completion for nvcc-guard. It is installed as _nvcc-guard.

local -a commands rules architectures

commands=(
  'check:judge built files, logs or saved results'
  'explain:judge one launch from its figures, or describe a rule'
  'init:write a manifest from built files'
  'doctor:show the compiler, manifest and settings in force'
  'cmake-include:print the file that guards a whole CMake project'
  'help:show the usage'
  'version:show the version'
)
rules=(rules registers shared-memory block-size grid-size launch-bounds local-memory parameters cluster
  cooperative no-image budget regression unlisted unchecked headroom stale-entry ceiling floor portability)
architectures=(built sm_70 sm_75 sm_80 sm_86 sm_87 sm_89 sm_90 sm_100 sm_103 sm_107 sm_110 sm_120 sm_121)

local manifest='--manifest=[the manifest]:manifest:_files'
local nvcc='--nvcc=[the real compiler]:compiler:_files'
local mode='--mode=[which findings fail]:mode:(enforce strict warn off)'
local targets="--targets=[the GPUs that it must run on]:target:_sequence compadd - $architectures"
local format='--format=[the kind of report]:format:(text summary ceilings html json markdown sarif junit github gitlab)'
local help='--help[show the usage]'
local -a settings=($manifest $nvcc $mode $targets
  '--infer=[when to read launches from the source]:when:(auto always never)'
  '--save=[where each compile leaves its results]:folder:_files -/'
  '--verbose=[print the table of kernels after a compile]:verbose:(0 1)')

if (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then
  _describe -t commands command commands || _files
  return
fi

local command=$words[2]
if [[ -n ${(M)commands:#${(b)command}:*} ]]; then
  shift words
  (( CURRENT-- ))
fi

case $command in
  check)
    _arguments $manifest $nvcc $mode $targets $format $help \
      '--baseline=[earlier results to compare with]:results:_files' \
      '--inferred=[what a failing launch that was read from the source is]:severity:(error warning)' \
      '*:path:_files'
    ;;
  explain)
    _arguments $targets $format $help \
      '--registers=[registers per thread]:count: ' \
      '--static-smem=[static shared memory]:bytes: ' \
      '--dynamic-smem=[dynamic shared memory]:bytes: ' \
      '--opt-in[the program raises the limit on shared memory]' \
      '--stack=[stack per thread]:bytes: ' \
      '--parameters=[size of the parameters]:bytes: ' \
      '--launch-bounds=[the most threads that the kernel allows]:threads: ' \
      '--barriers=[named barriers that the kernel uses]:count: ' \
      '--block=[threads in a block]:X,Y,Z: ' \
      '--grid=[blocks in the grid]:X,Y,Z: ' \
      '--cluster=[blocks in a cluster]:X,Y,Z: ' \
      '--non-portable-cluster[the program allows a cluster of more than 8 blocks]' \
      '--cooperative[the launch is cooperative]' \
      '--sms=[SMs in the GPU]:count: ' \
      '--memory=[memory in the GPU]:bytes: ' \
      '--log=[take the figures from lines of ptxas]:log:_files' \
      "1::rule:($rules)"
    ;;
  init)
    _arguments $manifest $nvcc $targets $help '--output=[the manifest to write]:manifest:_files' '*:path:_files'
    ;;
  doctor)
    _arguments $settings $help '1::source:_files'
    ;;
  help | version)
    _message 'no more arguments'
    ;;
  *)
    # In a compile a setting's value must follow an = sign.
    settings=(${settings/#--/--guard-})
    _arguments ${settings/\=/\=-} '*:file:_files'
    ;;
esac
