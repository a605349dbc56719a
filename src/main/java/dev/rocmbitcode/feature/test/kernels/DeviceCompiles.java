package dev.rocmbitcode.feature.test.kernels;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The device compiles of a group of test sources, which are planned once for each platform that is asked for. */
public record DeviceCompiles(Frontend frontend, List<TestFile> units) {
    /** Gives each target's compiles. {@code actions} gets each action that is planned. */
    public static Function<KernelTarget, DeviceCompiles> of(
            Pipeline pipeline, KernelInputs inputs, List<TestSource> sources, Consumer<Action> actions) {
        Map<Platform, DeviceCompiles> platforms = new HashMap<>();
        return target -> platforms.computeIfAbsent(target.platform(), platform -> {
            Frontend frontend = inputs.frontend(pipeline, sources, platform);
            Map<Path, TestFile> units = new HashMap<>();
            pipeline.compile(frontend, actions, compile -> {
                TestSource source = sources.stream()
                        .filter(each -> each.file().equals(compile.source()))
                        .findFirst()
                        .orElseThrow();
                return units.computeIfAbsent(source.file(), file -> TestFile.of(source, compile.bitcode()))
                        .madeBy(compile);
            });
            return new DeviceCompiles(
                    frontend,
                    sources.stream()
                            .map(source -> requireNonNull(units.get(source.file())))
                            .toList());
        });
    }
}
