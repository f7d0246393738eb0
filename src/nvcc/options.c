#include "nvcc/options.h"

#include <string.h>

#define FLAG .takes_value = false
#define VALUE .takes_value = true
#define PHASE(stop) .sets_phase = true, .phase = (stop)

static const Option options[] = {
    {"-E", "--preprocess", PHASE(PHASE_NO_CODE)},
    {"-M", "--generate-dependencies", PHASE(PHASE_NO_CODE)},
    {"-MM", "--generate-nonsystem-dependencies", PHASE(PHASE_NO_CODE)},
    {"-dryrun", "--dryrun", PHASE(PHASE_NO_CODE)},
    {"-h", "--help", PHASE(PHASE_NO_CODE)},
    {"-V", "--version", PHASE(PHASE_NO_CODE)},
    {"-code-ls", "--list-gpu-code", PHASE(PHASE_NO_CODE)},
    {"-arch-ls", "--list-gpu-arch", PHASE(PHASE_NO_CODE)},
    {"-clean", "--clean-targets", PHASE(PHASE_NO_CODE)},
    {"-fdevice-syntax-only", "--fdevice-syntax-only", PHASE(PHASE_NO_CODE)},
    {"-optix-ir", "--optix-ir", PHASE(PHASE_NO_CODE)},
    {"-ltoir", "--ltoir", PHASE(PHASE_NO_CODE)},
    {"-ptx", "--ptx", PHASE(PHASE_PTX)},
    {"-cubin", "--cubin", PHASE(PHASE_CUBIN)},
    {"-fatbin", "--fatbin", PHASE(PHASE_FATBIN)},
    {"-cuda", "--cuda", PHASE(PHASE_HOST_SOURCE)},
    {"-c", "--compile", PHASE(PHASE_OBJECT)},
    {"-dc", "--device-c", PHASE(PHASE_OBJECT)},
    {"-dw", "--device-w", PHASE(PHASE_OBJECT)},
    {"-dlink", "--device-link", PHASE(PHASE_DEVICE_LINK)},
    {"-lib", "--lib", PHASE(PHASE_LIBRARY)},
    {"-dlto", "--dlink-time-opt", FLAG},
    {"-ewp", "--extensible-whole-program", FLAG},
    {"-g", "--debug", FLAG},
    {"-G", "--device-debug", FLAG},
    {"-keep", "--keep", FLAG},
    {"-lineinfo", "--generate-line-info", FLAG},
    {"-link", "--link", FLAG},
    {"-lto", "--lto", FLAG},
    {"-MD", "--generate-dependencies-with-compile", FLAG},
    {"-MMD", "--generate-nonsystem-dependencies-with-compile", FLAG},
    {"-MP", "--generate-dependency-targets", FLAG},
    {"-nodlink", "--no-device-link", FLAG},
    {"-objtemp", "--objdir-as-tempdir", FLAG},
    {"-r", "--relocatable-link", FLAG},
    {"-res-usage", "--resource-usage", FLAG},
    {"-run", "--run", FLAG},
    {"-save-temps", "--save-temps", FLAG},
    {"-shared", "--shared", FLAG},
    {"-v", "--verbose", FLAG},
    {"-arbin", "--archiver-binary", VALUE},
    {"-arch", "--gpu-architecture", VALUE},
    {"-brief-diag", "--brief-diagnostics", VALUE},
    {"-ccbin", "--compiler-bindir", VALUE},
    {"-code", "--gpu-code", VALUE},
    {"-compress-mode", "--compress-mode", VALUE},
    {"-cudadevrt", "--cudadevrt", VALUE},
    {"-cudart", "--cudart", VALUE},
    {"-D", "--define-macro", VALUE},
    {"-ddp", "--dependency-drive-prefix", VALUE},
    {"-default-stream", "--default-stream", VALUE},
    {"-device-entity-has-hidden-visibility", "--device-entity-has-hidden-visibility", VALUE},
    {"-device-stack-protector", "--device-stack-protector", VALUE},
    {"-diag-error", "--diag-error", VALUE},
    {"-diag-suppress", "--diag-suppress", VALUE},
    {"-diag-warn", "--diag-warn", VALUE},
    {"-dopt", "--dopt", VALUE},
    {"-dp", "--drive-prefix", VALUE},
    {"-e", "--entries", VALUE},
    {"-fdevice-sanitize", "--fdevice-sanitize", VALUE},
    {"-fdevice-time-trace", "--fdevice-time-trace", VALUE},
    {"-fmad", "--fmad", VALUE},
    {"-frandom-seed", "--frandom-seed", VALUE},
    {"-ftemplate-backtrace-limit", "--ftemplate-backtrace-limit", VALUE},
    {"-ftemplate-depth", "--ftemplate-depth", VALUE},
    {"-ftz", "--ftz", VALUE},
    {"-gencode", "--generate-code", VALUE},
    {"-hls", "--host-linker-script", VALUE},
    {"-I", "--include-path", VALUE},
    {"-idp", "--input-drive-prefix", VALUE},
    {"-include", "--pre-include", VALUE},
    {"-isystem", "--system-include", VALUE},
    {"-jtd", "--jump-table-density", VALUE},
    {"-keep-dir", "--keep-dir", VALUE},
    {"-l", "--library", VALUE},
    {"-L", "--library-path", VALUE},
    {"-ldir", "--libdevice-directory", VALUE},
    {"-m", "--machine", VALUE},
    {"-maxrregcount", "--maxrregcount", VALUE},
    {"-MF", "--dependency-output", VALUE},
    {"-MT", "--dependency-target-name", VALUE},
    {"-nvvm-version", "--nvvm-version", VALUE},
    {"-O", "--optimize", VALUE},
    {"-o", "--output-file", VALUE},
    {"-odir", "--output-directory", VALUE},
    {"-Ofc", "--Ofast-compile", VALUE},
    {"-opt-info", "--optimization-info", VALUE},
    {"-optf", "--options-file", VALUE},
    {"-prec-div", "--prec-div", VALUE},
    {"-prec-sqrt", "--prec-sqrt", VALUE},
    {"-qpp-config", "--qpp-config", VALUE},
    {"-rdc", "--relocatable-device-code", VALUE},
    {"-run-args", "--run-args", VALUE},
    {"-sanitize", "--sanitize", VALUE},
    {"-split-compile", "--split-compile", VALUE},
    {"-split-compile-extended", "--split-compile-extended", VALUE},
    {"-static-global-template-stub", "--static-global-template-stub", VALUE},
    {"-std", "--std", VALUE},
    {"-t", "--threads", VALUE},
    {"-target-dir", "--target-directory", VALUE},
    {"-time", "--time", VALUE},
    {"-U", "--undefine-macro", VALUE},
    {"-Werror", "--Werror", VALUE},
    {"-x", "--x", VALUE},
    {"-Xarchive", "--archive-options", VALUE},
    {"-Xcicc", "--cicc-options", VALUE},
    {"-Xcompiler", "--compiler-options", VALUE},
    {"-Xcudafe", "--cudafe-options", VALUE},
    {"-Xfatbin", "--fatbin-options", VALUE},
    {"-Xlinker", "--linker-options", VALUE},
    {"-Xnvlink", "--nvlink-options", VALUE},
    {"-Xptxas", "--ptxas-options", VALUE},
};

static bool names(const char *name, const char *word, size_t length) {
    return strncmp(name, word, length) == 0 && !name[length];
}

static const Option *find_by_name(const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (names(options[i].short_name, word, length) || names(options[i].long_name, word, length))
            return &options[i];
    return NULL;
}

const Option *option_find(const char *word, const char **attached) {
    const size_t length = strcspn(word, "=");
    const Option *option = find_by_name(word, length);
    *attached = option && word[length] ? word + length + 1 : NULL;
    // Only these take a value with nothing between: -Ipath works, and -ofile does not.
    if (!option && word[1] && strchr("DILOUl", word[1])) {
        option = find_by_name(word, 2);
        *attached = word + 2;
    }
    return option;
}
