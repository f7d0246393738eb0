#include "cli/commands.h"

#include "cli/terminal.h"

static const char usage[] =
    "nvcc-guard is a drop-in for nvcc that fails a build whose launches cannot run.\n"
    "\n"
    "  nvcc-guard NVCC-ARGS...                  compile, as in: make NVCC=nvcc-guard\n"
    "  nvcc-guard [ccache|sccache] NVCC ARGS... the same, as a launcher\n"
    "  nvcc-guard check PATH...                 judge built files, logs (- is stdin)\n"
    "                                           and saved results, or their folders\n"
    "  nvcc-guard explain OPTIONS...            judge a launch from figures or a log\n"
    "  nvcc-guard explain RULE | rules          describe a rule, or list them\n"
    "  nvcc-guard init [--output FILE] PATH...  write a manifest from those files\n"
    "  nvcc-guard doctor [SOURCE]               show the nvcc, manifest and settings\n"
    "  nvcc-guard cmake-include                 the path for CMAKE_PROJECT_INCLUDE\n"
    "  nvcc-guard help | version                (--help and --version are nvcc's)\n"
    "\n"
    "Settings: --guard-NAME=VALUE in a compile, --NAME VALUE in a command, or\n"
    "NVCC_GUARD_NAME in the environment.\n"
    "  manifest  its path; by default the nearest nvcc-guard.yaml\n"
    "  nvcc      the real compiler; by default the first on PATH\n"
    "  mode      enforce, strict (warnings fail too), warn (nothing fails) or off\n"
    "  targets   such as sm_86,H100; by default the architectures built\n"
    "  infer     auto, always or never: when to read launches from the source\n"
    "  save      a folder for each compile's results\n"
    "  verbose   1 prints the table of kernels after a compile\n"
    "\n"
    "check:    --format text|summary|ceilings|html|json|markdown|sarif|junit|\n"
    "                   github|gitlab\n"
    "          --baseline FILE  --inferred error (any failing launch is an error)\n"
    "explain:  --targets LIST  --log FILE  --registers N  --static-smem BYTES\n"
    "          --stack BYTES  --parameters BYTES  --launch-bounds N  --barriers N\n"
    "          --block X[,Y[,Z]]  --grid X[,Y[,Z]]  --dynamic-smem BYTES  --opt-in\n"
    "          --cluster X[,Y[,Z]]  --non-portable-cluster  --cooperative\n"
    "          --sms N  --memory BYTES  --format FORMAT\n"
    "\n"
    "Exit status: nvcc's if it failed; else 0, 1 for a finding that fails, or 2 if\n"
    "the guard could not do its job. See nvcc-guard(1) and nvcc-guard(5).\n";

int command_help(Arena *arena, Strings words) {
    (void)words;
    fputs(usage, stdout);
    return terminal_finish(arena, STATUS_OK);
}

int command_version(Arena *arena, Strings words) {
    (void)words;
    puts("nvcc-guard " VERSION);
    return terminal_finish(arena, STATUS_OK);
}
