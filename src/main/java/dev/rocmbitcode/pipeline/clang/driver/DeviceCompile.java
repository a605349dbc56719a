package dev.rocmbitcode.pipeline.clang.driver;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.llvm.toolchain.HipArgument;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The arguments that compile a source to one platform's bitcode, and the check that the user's do not override them.
 */
public record DeviceCompile(Toolchain toolchain, Platform platform, Language language, String standard) {
    /**
     * A placeholder -I folder given to the driver, to show where the configured include directories fall in the order.
     */
    public static final String INCLUDE_DIRECTORIES = "<includeDirectories>";

    /** The start of the names of the macros that would fix the wave size in a file for all GPUs. */
    public static final String WAVE_MACROS = "__AMDGCN_WAVEFRONT_SIZE";

    private static final Pattern OTHER_OUTPUT = Pattern.compile("-E|-S|-Eonly|-emit-(obj|llvm|pch)|-fsyntax-only");
    private static final Pattern NEEDS_RUNTIME = Pattern.compile("-fsanitize|-fprofile-instrument|-coverage-data-file");

    /** The arguments that select the kind of output: device bitcode for this platform. */
    public List<String> mode(boolean linkDeviceLibraries) {
        List<String> words = new ArrayList<>(List.of("-x", language.forClang()));
        GpuTarget target = platform.target();
        String version = "-mcode-object-version=" + platform.abi();
        if (language == Language.HIP) {
            words.addAll(List.of(
                    "--cuda-device-only",
                    "--offload-arch=" + target,
                    version,
                    "-emit-llvm",
                    "--no-gpu-bundle-output",
                    "-c"));
        } else {
            words.addAll(List.of("--target=amdgcn-amd-amdhsa", "-emit-llvm", "-c"));
            words.addAll(target.isAny() ? forAnyGpu() : List.of("-mcpu=" + target, version));
        }
        if (!linkDeviceLibraries || target.isAny() || toolchain.deviceLibraries() == null) {
            words.add("-nogpulib");
        }
        return words;
    }

    /** Before LLVM 22, clang would define the wave size's macros as 64. Without them, only {@code #ifdef} may mention them. */
    private static List<String> forAnyGpu() {
        return List.of(
                "-Xclang",
                "-mcode-object-version=none",
                "-Wno-builtin-macro-redefined",
                "-U" + WAVE_MACROS,
                "-U" + WAVE_MACROS + "__",
                "-Wundef-prefix=" + WAVE_MACROS,
                "-Werror=undef-prefix");
    }

    /** The arguments that point clang at the toolchain's HIP or at its device libraries, as far as this compile uses them. */
    public List<HipArgument> locations(boolean linkDeviceLibraries) {
        Path folder = toolchain.deviceLibraries();
        if (language == Language.HIP) {
            return toolchain.hipArguments();
        } else if (!linkDeviceLibraries || folder == null) {
            return List.of();
        } else if (!platform.target().isAny()) {
            return List.of(new HipArgument("--rocm-device-lib-path=", folder));
        }
        // The driver would also link the control constants, and so needs a processor.
        List<HipArgument> arguments = new ArrayList<>();
        for (String name : language == Language.OPENCL ? List.of("opencl", "ocml", "ockl") : List.of("ocml", "ockl")) {
            Stream.of("-Xclang", "-mlink-builtin-bitcode", "-Xclang")
                    .forEach(word -> arguments.add(new HipArgument(word, null)));
            arguments.add(new HipArgument("", folder.resolve(name + ".bc")));
        }
        return arguments;
    }

    /** The arguments that decide what a source means, for the device and the host alike. */
    public List<String> dialect() {
        if (language == Language.HIP) {
            // Without -fgpu-rdc, clang drops every device function that no kernel calls.
            return List.of("-fgpu-rdc", "-std=" + standard);
        }
        // Some compilers would search the host's headers, and older ones would move calls that lanes must make
        // together.
        List<String> words = new ArrayList<>(List.of("-nostdlibinc", "-Xclang", "-fconvergent-functions"));
        if (language == Language.CXX) {
            // With exceptions, a destructor would make the library need a C++ runtime, which no GPU has.
            words.addAll(List.of("-std=" + standard, "-fno-exceptions"));
        }
        return words;
    }

    private String source() {
        return "<compilerArguments>"
                + (language.isCxx() ? " or $CXXFLAGS" : language == Language.C ? " or $CFLAGS" : "");
    }

    /** Asks the driver about the user's arguments, and refuses those that a library could not honour. */
    public Arguments read(Driver driver, List<String> theirs, boolean linkDeviceLibraries) throws IOException {
        if (language == Language.HIP && platform.target().isAny()) {
            throw new BuildException(
                    "HIP cannot be built for the target amdgcn, as its headers fix the wave size and the processor. Name processors in"
                            + " <gpuTargets>, or set <language> to c, c++ or opencl.");
        }
        List<String> ours = mode(linkDeviceLibraries);
        locations(linkDeviceLibraries).forEach(argument -> ours.add(argument.toString()));
        ours.addAll(dialect());
        ours.add("-I" + INCLUDE_DIRECTORIES);
        Arguments arguments = Arguments.read(driver, ours, theirs, source());
        change(arguments).ifPresent(what -> {
            throw new BuildException("An argument from " + source() + " would change what is built without the plugin's"
                    + " knowledge: " + what + ". Remove it, and use <gpuTargets> and <codeObjectVersions> to choose"
                    + " what is built. The arguments are " + Shell.join(theirs));
        });
        List<Invocation.Option> instrumenting =
                arguments.plan().invocations().get(0).named(NEEDS_RUNTIME);
        if (!instrumenting.isEmpty()) {
            throw new BuildException(instrumenting.get(0) + " (from " + source() + ") would instrument the code for "
                    + platform.target() + ", which then needs a runtime that a bitcode library cannot bring. Remove"
                    + " it, or put -Xarch_host before it to keep it for the host library.");
        }
        return arguments;
    }

    private Optional<String> change(Arguments arguments) {
        DriverPlan plan = arguments.plan();
        if (plan.steps() != 1 || plan.invocations().size() != 1) {
            return Optional.of("clang would take " + plan.steps() + " steps for each source, not one");
        }
        Invocation invocation = plan.invocations().get(0);
        String processor = platform.target().processor();
        boolean hip = language == Language.HIP;
        if (!invocation.last("-x").equals(language.forClang())
                || !(hip
                        ? invocation.has("-fcuda-is-device")
                        : invocation.last("-triple").matches("amdg.*-amdhsa.*"))) {
            return Optional.of("the sources would not be compiled as " + (hip ? "HIP" : language) + " device code");
        } else if (invocation.has("-target-cpu")
                && !invocation.last("-target-cpu").equals(processor)) {
            return Optional.of("the processor would be " + invocation.last("-target-cpu") + ", not " + processor);
        } else if (platform.target().isAny() && invocation.has("-target-feature")) {
            return Optional.of("every function would have the features "
                    + String.join(",", invocation.values("-target-feature")) + ", which amdgcn leaves to the consumer");
        } else if (hip && !invocation.has("-fgpu-rdc")) {
            return Optional.of("the code would not be relocatable, and would lose what no kernel calls");
        } else if (!invocation.has("-emit-llvm-bc")
                || !invocation.named(OTHER_OUTPUT).isEmpty()) {
            return Optional.of("the output would not be bitcode");
        } else if (!invocation.last("-o").startsWith("-")) {
            // The source is "-", so the driver's default output name starts with "-". Any other came from the user.
            return Optional.of("the output would go to " + invocation.last("-o"));
        }
        List<String> versions = invocation.values("-mcode-object-version");
        // The driver keeps only the last -mcode-object-version, so a user's that equals the plugin's can be seen only
        // in the user's arguments.
        boolean repeated =
                versions.size() == 1 && arguments.words().contains("-mcode-object-version=" + platform.abi());
        return repeated || !Set.of("none", String.valueOf(platform.abi())).containsAll(versions)
                ? Optional.of("it sets the code object version")
                : Optional.empty();
    }
}
