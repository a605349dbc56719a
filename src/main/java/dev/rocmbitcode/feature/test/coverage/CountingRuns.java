package dev.rocmbitcode.feature.test.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.TestTargets;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.kernels.KernelTarget;
import dev.rocmbitcode.feature.test.kernels.TestFile;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import dev.rocmbitcode.feature.test.programs.ProgramChecks;
import dev.rocmbitcode.feature.test.programs.ProgramPlan;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.Twin;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans a run of each program with a twin of the libraries that counts, so the files in {@code lib/} stay as they are. */
public final class CountingRuns implements GraphExtension {
    private final Pipeline pipeline;
    private final List<Action> actions = new ArrayList<>();
    private final Map<Path, String> results = new LinkedHashMap<>();
    private final List<ProgramChecks.Counted> runs;
    private final ProgramChecks programs;

    public CountingRuns(Pipeline pipeline, TestTargets gpus, ProgramPlan plan, Predicate<TestSource> selected) {
        this.pipeline = pipeline;
        Pipeline twin = pipeline.twin(Twin.COVERAGE, actions::add);
        Context context = twin.context();
        programs = new ProgramChecks(twin, gpus, plan.withoutChecks());
        actions.addAll(programs.actions());
        runs = programs.counted().stream()
                .filter(run -> selected.test(run.program().test()))
                .toList();
        runs.stream()
                .collect(groupingBy(run -> run.target().folderName(), TreeMap::new, Collectors.toList()))
                .forEach((folder, own) -> {
                    KernelTarget target = own.get(0).target();
                    List<Path> units = Stream.concat(
                                    own.stream()
                                            .flatMap(run -> run.target().files().stream())
                                            .flatMap(file -> units(twin, file)),
                                    own.stream()
                                            .flatMap(run -> run.units().stream())
                                            .map(TestFile::file))
                            .distinct()
                            .toList();
                    Path result = context.layout().own().resolve("counts/" + folder + ".json");
                    actions.add(Action.of(
                            "read the coverage of " + target,
                            new ReadCounts(
                                    context.tools(),
                                    units,
                                    own.stream()
                                            .map(ProgramChecks.Counted::counts)
                                            .toList(),
                                    result)));
                    results.put(result, target.id().processor() + target.id().fileSuffix());
                });
    }

    private static Stream<Path> units(Pipeline twin, PublishedFile file) {
        Platform platform = file.variant().platform();
        return file.library().groups(platform.target()).stream()
                .flatMap(group -> group.files().stream())
                .sorted()
                .map(source -> twin.context()
                        .layout()
                        .unit(file.library(), platform, source)
                        .bitcode());
    }

    @Override
    public List<Scope> scopes() {
        return List.of(new Scope("coverage", actions));
    }

    @Override
    public List<Path> wanted() {
        return List.copyOf(results.keySet());
    }

    /** Call it after the build. */
    public Coverage read() throws IOException {
        SortedMap<String, Counts> targets = new TreeMap<>();
        for (Map.Entry<Path, String> result : results.entrySet()) {
            Counts counts = Json.read(result.getKey(), Counts.class);
            counts.files().keySet().removeIf(file -> !isMeasured(file));
            targets.merge(result.getValue(), counts, (one, other) -> Counts.sum(List.of(one, other)));
        }
        Counts all = Counts.sum(targets.values());
        SortedMap<String, String> sources = new TreeMap<>();
        for (String file : all.files().keySet()) {
            sources.put(
                    file,
                    new String(
                            Files.readAllBytes(
                                    pipeline.context().roots().project().resolve(file)),
                            UTF_8));
        }
        return new Coverage(targets, sources, idleExports(all), troubles());
    }

    /** The libraries' sources and headers count. A module with no library has only its programs to measure. */
    private boolean isMeasured(String name) {
        Roots roots = pipeline.context().roots();
        Path file = roots.project().resolve(name).normalize();
        boolean ofTests = runs.stream()
                .anyMatch(run -> file.startsWith(run.program().test().directory())
                        || run.program().sources().stream()
                                .anyMatch(source -> source.file().equals(file)));
        boolean ofLibraries = pipeline.published().stream().anyMatch(published -> {
            GpuTarget target = published.variant().target();
            return published.library().includeDirectories(target).stream().anyMatch(file::startsWith)
                    || published.library().groups(target).stream()
                            .anyMatch(group -> group.files().contains(file));
        });
        return Files.isRegularFile(file)
                && (pipeline.libraries().isEmpty()
                        ? ofTests || (file.startsWith(roots.project()) && !file.startsWith(roots.output()))
                        : ofLibraries && !ofTests);
    }

    private List<String> idleExports(Counts all) throws IOException {
        SortedSet<String> exports = new TreeSet<>();
        for (PublishedFile file : pipeline.published()) {
            exports.addAll(
                    Json.read(file.symbolsFile(), ModuleSymbols.class).exports().keySet());
        }
        Map<String, Long> calls = all.files().values().stream()
                .flatMap(file -> file.functions().entrySet().stream())
                .collect(
                        toMap(Map.Entry::getKey, function -> function.getValue().count(), Long::sum));
        return exports.stream()
                .filter(export -> calls.getOrDefault(export, -1L) == 0)
                .toList();
    }

    private List<String> troubles() throws IOException {
        List<String> troubles = new ArrayList<>();
        for (TestSource test :
                runs.stream().map(run -> run.program().test()).distinct().toList()) {
            for (PlannedCheck run : programs.of(test)) {
                Verdict verdict = RunCheck.read(run.verdict());
                if (verdict.status() == Verdict.Status.FAILED) {
                    troubles.add(run.name() + ": "
                            + verdict.message().lines().findFirst().orElse("A case failed."));
                }
            }
        }
        return troubles;
    }
}
