package dev.rocmbitcode.feature.test.kernels;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.clang.pch.Precompiles;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.stage.Compile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The device compiles of some test sources for one platform. */
public record DeviceCompiles(Frontend frontend, List<TestFile> units, List<Action> actions) {

    public static DeviceCompiles plan(
            Pipeline pipeline, KernelInputs inputs, List<TestSource> sources, Platform platform) {
        Frontend frontend = inputs.frontend(pipeline, sources, platform);
        Precompiles precompiles =
                new Precompiles(pipeline.context(), frontend, pipeline.files(), pipeline.stagedHeaders());
        Map<Path, Compile> compiles = new HashMap<>();
        Compile.all(pipeline.context(), frontend, precompiles)
                .forEach(compile -> compiles.put(compile.source(), compile));
        List<TestFile> units = new ArrayList<>();
        List<Action> actions = new ArrayList<>();
        for (TestSource source : sources) {
            Compile compile = requireNonNull(compiles.get(source.file()));
            TestFile unit = TestFile.of(source, compile.bitcode());
            actions.add(compile.action(precompiles, unit.madeBy(compile)));
            units.add(unit);
        }
        actions.addAll(precompiles.headerActions());
        return new DeviceCompiles(frontend, units, actions);
    }
}
