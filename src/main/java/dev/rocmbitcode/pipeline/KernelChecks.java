package dev.rocmbitcode.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.bundle.Upstream;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.verify.TestSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Plans the test of each source for each target, with one compile for all targets of a platform. */
final class KernelChecks {
    private final Pipeline pipeline;
    private final List<Action> actions = new ArrayList<>();
    private final Map<TestSource, List<KernelCheck>> tests = new HashMap<>();

    KernelChecks(Pipeline pipeline, List<TestSource> sources) {
        this.pipeline = pipeline;
        List<Library> libraries =
                pipeline.published().stream().map(Publish::library).distinct().toList();
        sources.stream()
                .collect(Collectors.groupingBy(
                        source -> source.owner(libraries), LinkedHashMap::new, Collectors.toList()))
                .forEach((owner, group) -> plan(
                        new KernelInputs(
                                pipeline.published(), pipeline.context().dependencies(), owner),
                        group));
    }

    private void plan(KernelInputs inputs, List<TestSource> sources) {
        Context context = pipeline.context();
        Map<Platform, List<KernelUnit>> units = new HashMap<>();
        for (KernelTarget target : KernelTarget.all(context.toolchain(), pipeline.published(), inputs::tests)) {
            for (KernelUnit unit :
                    units.computeIfAbsent(target.platform(), platform -> compile(inputs, sources, platform))) {
                KernelCheck test = new KernelCheck(context, inputs, unit, target);
                tests.computeIfAbsent(unit.source(), source -> new ArrayList<>())
                        .add(test);
                actions.add(test.action());
            }
        }
    }

    private List<KernelUnit> compile(KernelInputs inputs, List<TestSource> sources, Platform platform) {
        Context context = pipeline.context();
        Frontend frontend = new Frontend(
                context,
                inputs.asLibrary(sources, platform.target()),
                platform,
                pipeline.files(),
                new Frontend.Extras(List.of(), scope -> scope != Upstream.Scope.RUNTIME));
        Precompiles precompiles = new Precompiles(context, frontend, pipeline.stagedHeaders());
        Map<Path, Action> compiles = new HashMap<>();
        for (Action action : new Compile(context, frontend, precompiles, pipeline.stagedHeaders()).actions()) {
            compiles.put(action.outputs().get(0), action);
            actions.add(action);
        }
        actions.addAll(precompiles.headerActions());
        List<KernelUnit> units = sources.stream()
                .map(source -> new KernelUnit(context, frontend, source))
                .toList();
        units.forEach(unit -> unit.judge(requireNonNull(compiles.get(unit.bitcode()))));
        return units;
    }

    List<Action> actions() {
        return actions;
    }

    List<KernelCheck> of(TestSource source) {
        return requireNonNull(tests.get(source));
    }
}
