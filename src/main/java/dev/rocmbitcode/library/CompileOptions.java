package dev.rocmbitcode.library;

import dev.rocmbitcode.error.BuildException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How every source of a library is compiled.
 *
 * @param standard such as {@code c++17}
 * @param arguments the debug arguments and the user's own, which follow ours
 * @param linkDeviceLibraries whether what is needed of ocml and ockl goes inside the library
 * @param precompile whether headers may be precompiled
 */
public record CompileOptions(
        String standard,
        Optimization optimization,
        List<String> arguments,
        boolean linkDeviceLibraries,
        boolean precompile) {
    private static final Pattern OURS = Pattern.compile(
            "--(offload|cuda-gpu)-arch=.*|--amdgpu-target=.*|-mcode-object-version=.*|-fno-gpu-rdc|-o|-E|-S|-M|-MM"
                    + "|-fsyntax-only|--cuda-host-only|--offload-host-only|@.*");

    public CompileOptions {
        if (!standard.matches("(c|gnu)\\+\\+\\w\\w")) {
            throw new BuildException("'" + standard + "' is not a C++ standard. Write it as c++17 or gnu++20.");
        }
        for (int i = 0; i < arguments.size(); i++) {
            boolean passedOn = i > 0 && arguments.get(i - 1).matches("-X\\w+|-mllvm|-include|-I|-isystem");
            if (arguments.get(i).matches("-[^D\\s]\\S*\\s+-\\S.*")) {
                throw new BuildException("The compiler argument '" + arguments.get(i)
                        + "' is several. Put each in an <arg> of its own.");
            }
            if (!passedOn && OURS.matcher(arguments.get(i)).matches()) {
                throw new BuildException("The compiler argument '" + arguments.get(i) + "' (from <compilerArguments>"
                        + " or $CXXFLAGS) would change what is built without the plugin's knowledge. Remove it: use"
                        + " <gpuTargets> and <codeObjectVersions>, and one <arg> for each line of a response file.");
            }
        }
        arguments = List.copyOf(arguments);
    }

    /** Whether a target whose waves have 32 lanes by default is given 64, which each tool must then be told. */
    public boolean widensWaves(GpuTarget target) {
        return target.generation() >= 10 && waveSize(target) == 64;
    }

    /** The number of lanes in a wave: 64 before gfx10, and from then on 32 unless an argument asks for 64. */
    public int waveSize(GpuTarget target) {
        boolean wide = arguments.lastIndexOf("-mwavefrontsize64") > arguments.lastIndexOf("-mno-wavefrontsize64");
        return wide || target.generation() < 10 ? 64 : 32;
    }
}
