package dev.rocmbitcode.model.library;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How a library, or one of its source sets, is compiled.
 *
 * @param standard such as {@code c++17}; it applies to HIP and C++ only
 * @param arguments the optimization level, the debug arguments and the user's own, which all follow the plugin's
 * @param invocations the {@code clang -cc1} command that the driver derives from them for each platform
 * @param precompile whether headers may be precompiled
 * @param split whether a large library may be optimized in pieces
 */
public record CompileOptions(
        Language language,
        String standard,
        List<String> arguments,
        Map<Platform, Invocation> invocations,
        DeviceLibraryUse deviceLibraries,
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

    public CompileOptions plus(List<String> more) {
        return new CompileOptions(
                language,
                standard,
                Stream.concat(arguments.stream(), more.stream()).toList(),
                invocations,
                deviceLibraries,
                precompile,
                split);
    }

    /** The same options for a kernel, which always gets the device libraries. */
    public CompileOptions forKernels() {
        return new CompileOptions(language, standard, arguments, invocations, DeviceLibraryUse.LINK, precompile, split);
    }

    public boolean linkDeviceLibraries() {
        return deviceLibraries == DeviceLibraryUse.LINK;
    }

    /** Whether there is an invocation for a target's processor. */
    boolean knows(GpuTarget target) {
        return invocations.keySet().stream()
                .anyMatch(platform -> platform.target().processor().equals(target.processor()));
    }

    public Optimization optimization(GpuTarget target) {
        return invocation(target).optimization();
    }

    /** Whether a target whose waves have 32 lanes by default is given 64, which each tool must then be told. */
    public boolean widensWaves(GpuTarget target) {
        return waveSize(target) != target.defaultWaveSize();
    }

    /** The number of lanes in a wave: the target's own, unless an argument asks for 64. It is 0 for {@code amdgcn}. */
    public int waveSize(GpuTarget target) {
        return !target.isAny() && invocation(target).hasWideWaves() ? 64 : target.defaultWaveSize();
    }
}
