name: nvcc-guard
description: Fail a CUDA build whose kernel launch cannot run, with no GPU. Use it before the build, and again after it.
inputs:
  step:
    description: "`setup` installs the guard and sets it up for the build. `report` writes the summary, the annotations and the verdict."
    default: setup
  manifest:
    description: The manifest's path. By default, the nearest nvcc-guard.yaml.
    default: ""
  targets:
    description: Architectures or GPU names, in place of the manifest's.
    default: ""
  mode:
    description: For `report`, in place of the manifest's. `strict` fails on warnings too, and `warn` on nothing.
    default: ""
  inferred:
    description: For `report`, what a failing launch that was read from the source is. `error` fails the job.
    default: warning
  baseline:
    description: For `report`, earlier results to compare each kernel with.
    default: ""
outputs:
  cmake-include:
    description: From `setup`, the value for CMAKE_PROJECT_INCLUDE.
    value: ${{ steps.guard.outputs.cmake-include }}
  sarif:
    description: From `report`, the path of the findings as SARIF.
    value: ${{ steps.guard.outputs.sarif }}
  html:
    description: From `report`, the path of the page.
    value: ${{ steps.guard.outputs.html }}
runs:
  using: composite
  steps:
    - id: guard
      shell: bash
      # Inputs go through the environment, so that they stay text.
      env:
        INPUT_STEP: ${{ inputs.step }}
        INPUT_MANIFEST: ${{ inputs.manifest }}
        INPUT_TARGETS: ${{ inputs.targets }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_INFERRED: ${{ inputs.inferred }}
        INPUT_BASELINE: ${{ inputs.baseline }}
      run: '"$GITHUB_ACTION_PATH/action/run.sh"'
