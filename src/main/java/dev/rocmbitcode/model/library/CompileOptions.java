package dev.rocmbitcode.model.library;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How every source of a library is compiled.
 *
 * @param standard such as {@code c++17}
 * @param arguments the optimization level, the debug arguments and the user's own, which all follow the plugin's
 * @param invocations the {@code clang -cc1} command that the driver derives from them for each platform
 * @param linkDeviceLibraries whether what is needed of ocml and ockl goes inside the library
 * @param precompile whether headers may be precompiled
 * @param split whether a large library may be optimized in pieces
 */
public record CompileOptions(
        String standard,
        List<String> arguments,
        Map<Platform, Invocation> invocations,
        boolean linkDeviceLibraries,
        boolean precompile,
        boolean split) {
    public CompileOptions {
        arguments = List.copyOf(arguments);
    }

    /**
     * The invocation for a platform. A platform that the library lacks, such as a test kernel's full target ID, gets
     * the invocation of a platform with the same processor.
     */
    public Invocation invocation(Platform platform) {
        Invocation exact = invocations.get(platform);
        return exact != null ? exact : invocation(platform.target());
    }

    public Invocation invocation(GpuTarget target) {
        for (Map.Entry<Platform, Invocation> entry : invocations.entrySet()) {
            if (entry.getKey().target().processor().equals(target.processor())) {
                return entry.getValue();
            }
        }
        return invocations.values().iterator().next();
    }

    CompileOptions plus(List<String> more) {
        return new CompileOptions(
                standard,
                Stream.concat(arguments.stream(), more.stream()).toList(),
                invocations,
                linkDeviceLibraries,
                precompile,
                split);
    }

    public Optimization optimization(GpuTarget target) {
        return invocation(target).optimization();
    }

    /** Whether a target whose waves have 32 lanes by default is given 64, which each tool must then be told. */
    public boolean widensWaves(GpuTarget target) {
        return waveSize(target) != target.defaultWaveSize();
    }

    /** The number of lanes in a wave: the target's own, unless an argument asks for 64. */
    public int waveSize(GpuTarget target) {
        return invocation(target).hasWideWaves() ? 64 : target.defaultWaveSize();
    }
}
