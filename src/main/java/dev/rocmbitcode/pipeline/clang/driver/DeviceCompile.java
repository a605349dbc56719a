package dev.rocmbitcode.pipeline.clang.driver;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.model.library.Platform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The arguments that compile a source to one platform's bitcode, and the check that the user's do not override them.
 */
public record DeviceCompile(Toolchain toolchain, Platform platform, String standard, boolean linkDeviceLibraries) {
    /**
     * A placeholder -I folder given to the driver, to show where the configured include directories fall in the order.
     */
    public static final String INCLUDE_DIRECTORIES = "<includeDirectories>";

    private static final String SOURCE = "<compilerArguments> or $CXXFLAGS";
    private static final Pattern OTHER_OUTPUT = Pattern.compile("-E|-S|-Eonly|-emit-(obj|llvm|pch)|-fsyntax-only");
    private static final Pattern NEEDS_RUNTIME = Pattern.compile("-fsanitize|-fprofile-instrument|-coverage-data-file");

    /** The arguments that select the kind of output: device bitcode for this platform. */
    public List<String> mode() {
        List<String> words =
                new ArrayList<>(List.of("-x", "hip", "--cuda-device-only", "--offload-arch=" + platform.target()));
        words.addAll(List.of("-mcode-object-version=" + platform.abi(), "-emit-llvm", "--no-gpu-bundle-output", "-c"));
        if (!linkDeviceLibraries) {
            words.add("-nogpulib");
        }
        return words;
    }

    /** The arguments that decide what a source means, for the device and the host alike. */
    public static List<String> language(String standard) {
        // Without -fgpu-rdc, clang drops every device function that no kernel calls.
        return List.of("-fgpu-rdc", "-std=" + standard);
    }

    /** Asks the driver about the user's arguments, and refuses those that a library could not honour. */
    public Arguments read(Driver driver, List<String> theirs) throws IOException {
        List<String> ours = mode();
        toolchain.hipArguments().forEach(argument -> ours.add(argument.toString()));
        ours.addAll(language(standard));
        ours.add("-I" + INCLUDE_DIRECTORIES);
        Arguments arguments = Arguments.read(driver, ours, theirs, SOURCE);
        change(arguments).ifPresent(what -> {
            throw new BuildException("An argument from " + SOURCE + " would change what is built without the plugin's"
                    + " knowledge: " + what + ". Remove it, and use <gpuTargets> and <codeObjectVersions> to choose"
                    + " what is built. The arguments are " + Shell.join(theirs));
        });
        List<Invocation.Option> instrumenting =
                arguments.plan().invocations().get(0).named(NEEDS_RUNTIME);
        if (!instrumenting.isEmpty()) {
            throw new BuildException(instrumenting.get(0) + " (from " + SOURCE + ") would instrument the code for "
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
        if (!invocation.has("-fcuda-is-device") || !invocation.last("-x").equals("hip")) {
            return Optional.of("the sources would not be compiled as HIP device code");
        } else if (invocation.has("-target-cpu")
                && !invocation.last("-target-cpu").equals(processor)) {
            return Optional.of("the processor would be " + invocation.last("-target-cpu") + ", not " + processor);
        } else if (!invocation.has("-fgpu-rdc")) {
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
