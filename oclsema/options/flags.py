"""How drivers, Clang, nvcc and hipcc spell their options."""

# What follows the flag, joined to it or as the next argument, is its value. Each maps to the name that we act on.
# A flag that maps to "" changes nothing that we check.
WITH_VALUE = {
    "-D": "define",
    "--define-macro": "define",
    "-U": "undefine",
    "--undefine-macro": "undefine",
    "-I": "include-path",
    "--include-path": "include-path",
    "--include-directory": "include-path",
    "-iquote": "include-path",
    "-isystem": "system-path",
    "--system-include": "system-path",
    "-idirafter": "system-path",
    "-include": "include",
    "--include": "include",
    "--pre-include": "include",
    "-imacros": "include",
    "-x": "language",
    "--x": "language",
    "--language": "language",
    "-std": "standard",
    "--std": "standard",
    "-cl-std": "standard",
    "-cl-ext": "extensions",
    "--builtins": "builtins",
    "-arch": "architecture",
    "--gpu-architecture": "architecture",
    "--offload-arch": "architecture",
    "--cuda-gpu-arch": "architecture",
    "--amdgpu-target": "architecture",
    "-gencode": "generate-code",
    "--generate-code": "generate-code",
    "-rdc": "relocatable",
    "--relocatable-device-code": "relocatable",
    "-fopenmp-version": "openmp-version",
    "-fopenmp-targets": "openmp-targets",
    "-target": "target",
    "--target": "target",
    "-triple": "target",
    "--machine": "machine",
    "-Xcompiler": "host-options",
    "--compiler-options": "host-options",
    "--options-file": "options-file",
    "-optf": "options-file",
}
WITH_VALUE |= dict.fromkeys(
    """
    -o --output-file --output-directory -odir -L --library-path -l --library -MF -MT -MQ -MJ --dependency-output
    --dependency-target-name -ccbin --compiler-bindir -code --gpu-code -maxrregcount --maxrregcount -Xptxas
    --ptxas-options -Xlinker --linker-options -Xnvlink --nvlink-options -Xfatbin -Xcudafe -Xcicc -Xassembler -Xarchive
    -t --threads -split-compile --split-compile -cudart --cudart -cudadevrt --cudadevrt -default-stream --default-stream
    -ftz --ftz -fmad --fmad -prec-div --prec-div -prec-sqrt --prec-sqrt -keep-dir --keep-dir -diag-suppress
    --diag-suppress -diag-error --diag-error -diag-warn --diag-warn --optimize -dopt --dopt --Werror -mllvm -isysroot
    --sysroot -resource-dir --cuda-path --rocm-path --hip-path --hip-device-lib-path --rocm-device-lib-path
    --gcc-toolchain -include-pch --param -Xopenmp-target -Xoffload-linker -target-dir --target-directory
    -compress-mode --compress-mode -static-global-template-stub --static-global-template-stub
    """.split(),  # noqa: SIM905
    "",
)

# These take a value with nothing in between. The longer come first.
JOINED = ("-idirafter", "-isystem", "-include", "-iquote", "-D", "-U", "-I", "-x")

# Each sets one attribute of `Options`.
SWITCHES: dict[str, tuple[str, object]] = {
    "-cl-single-precision-constant": ("single_precision_constants", True),
    "-cl-fast-relaxed-math": ("fast_relaxed_math", True),
    "-cl-finite-math-only": ("finite_math_only", True),
    "-cl-no-stdinc": ("prelude", False),
    "-nogpuinc": ("prelude", False),
    "-nocudainc": ("prelude", False),
    "--no-offload-inc": ("prelude", False),
    "-m32": ("address_bits", 32),
    "-m64": ("address_bits", 64),
    "-expt-relaxed-constexpr": ("relaxed_constexpr", True),
    "--expt-relaxed-constexpr": ("relaxed_constexpr", True),
    "-fgpu-rdc": ("relocatable_device_code", True),
    "-fcuda-rdc": ("relocatable_device_code", True),
    "-dc": ("relocatable_device_code", True),
    "--device-c": ("relocatable_device_code", True),
    "-fno-gpu-rdc": ("relocatable_device_code", False),
}

# Whether the host side and the device side are checked.
SIDES = {
    "--cuda-host-only": (True, False),
    "--offload-host-only": (True, False),
    "--cuda-device-only": (False, True),
    "--offload-device-only": (False, True),
    "-fcuda-is-device": (False, True),
    "--cuda-compile-host-device": (True, True),
    "--offload-host-device": (True, True),
}

# These steer optimisation, linking or output. -Xclang and its kin only pass on the next argument.
NO_EFFECT = frozenset(
    """
    -cl-denorms-are-zero -cl-fp32-correctly-rounded-divide-sqrt -cl-opt-disable -cl-strict-aliasing -cl-mad-enable
    -cl-no-signed-zeros -cl-no-signed-zeroes -cl-unsafe-math-optimizations -cl-uniform-work-group-size
    -cl-no-subgroup-ifp -cl-kernel-arg-info -create-library -enable-link-options
    -c --compile -S -M -MM -MD -MMD -MP -MG -P -G -g -g0 -g1 -g2 -g3 -pg -pipe -pthread -shared --shared -static
    -rdynamic -pedantic
    -emit-llvm -nostdinc -nostdinc++ -nostdlib -nogpulib -nocudalib -save-temps --save-temps -Xclang -Xpreprocessor
    -Xarch_host -Xarch_device --debug --device-debug -lineinfo --generate-line-info -ptx --ptx -cubin --cubin --fatbin
    -dlink --device-link -dlto -dw --device-w -keep --keep -use_fast_math --use_fast_math
    -expt-extended-lambda --expt-extended-lambda -extended-lambda --extended-lambda -restrict
    --restrict -res-usage --resource-usage -src-in-ptx --source-in-ptx -forward-unknown-to-host-compiler
    --forward-unknown-to-host-compiler -forward-unknown-to-host-linker --forward-unknown-to-host-linker
    -allow-unsupported-compiler --allow-unsupported-compiler --extra-device-vectorization --display-error-number
    --generate-dependencies-with-compile --Wno-deprecated-gpu-targets --Wno-deprecated-declarations --Wreorder
    --hip-link --genco --offload-compress --offload-new-driver --no-cuda-version-check --cuda-noopt-device-debug
    """.split()  # noqa: SIM905
)
NO_EFFECT_PREFIXES = tuple(
    """
    -O -l -L -Rpass -Wl, -Wa, -stdlib= --gpu-max-threads -ggdb -gdwarf -gline- -gsplit- -march= -mtune= -mcpu= -mavx
    -msse -mfma -mf16c -mno- -mwavefront -mcumode -mcode-object -munsafe-fp -fno- -fPI -fpic -fpie -fsyntax-only
    -ffast-math -ffp- -ffinite- -funsafe- -fdenormal- -fvisibility -fsanitize -fcolor- -fdiagnostics- -ferror-limit
    -fmessage- -fmax-errors -finclude-default-header -fdeclare-opencl-builtins -fcuda- -fgpu- -fhip- -foffload-
    -fopenmp- -fstack- -fomit- -fexceptions -fcxx- -frtti -fstrict- -funroll -finline -flto -fwrapv -fblocks -ftemplate-
    -fconstexpr- -fpermissive -ffunction- -fdata- -fdebug- -ffile- -fmacro- -fprofile- -fcoverage- -ftime- -fuse-ld
    -fcf- -fms- -fbin- -fatbin
    """.split()  # noqa: SIM905
)

VENDOR_PREFIXES = (
    "-qcom-",
    "-cl-qcom-",
    "-cl-nv-",
    "-nv-",
    "-cl-intel-",
    "-ze-",
    "-cl-arm-",
    "-cl-amd-",
    "-amd",
    "-img-",
)

# nvcc's -Werror is followed by some of these.
NVCC_WARNING_KINDS = frozenset(
    """
    all-warnings cross-execution-space-call reorder default-stream-launch missing-launch-bounds
    ext-lambda-captures-this deprecated-declarations
    """.split()  # noqa: SIM905
)

LANGUAGES = {"cl": "cl", "cl-header": "cl", "cuda": "cuda", "cu": "cuda", "hip": "hip", "c++": "c++", "none": ""}
CL_VERSIONS = {"cl": 100, "cl1.0": 100, "cl1.1": 110, "cl1.2": 120, "cl2.0": 200, "cl3.0": 300}
CXX_STANDARDS = {"98": 3, "03": 3, "0x": 11, "11": 11, "1y": 14, "14": 14, "1z": 17, "17": 17}
CXX_STANDARDS |= {"2a": 20, "20": 20, "2b": 23, "23": 23, "2c": 26, "26": 26}

COMPILERS = {"nvcc": "nvcc", "hipcc": "hipcc"}
COMPILERS |= dict.fromkeys(("clang", "clang++", "amdclang", "amdclang++"), "clang")
