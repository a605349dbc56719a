package dev.rocmbitcode.feature.test;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.build.config.InputFolders;
import dev.rocmbitcode.feature.test.budgets.Budgets;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestTargets;
import dev.rocmbitcode.feature.test.consumers.ConsumerProfile;
import dev.rocmbitcode.feature.test.coverage.CoverageGoal;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import dev.rocmbitcode.feature.test.kernels.Tier;
import dev.rocmbitcode.feature.test.programs.Hazards;
import dev.rocmbitcode.feature.test.programs.ProgramPlan;
import dev.rocmbitcode.feature.test.programs.TestProgram;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.clang.headers.Include;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a module asks to have tested.
 *
 * @param sources the test kernels of all tiers
 * @param filter names or globs of the kernels and programs to test; empty for all
 */
public record TestPlan(
        List<TestSource> sources,
        ProgramPlan programs,
        Hazards hazards,
        CoverageGoal coverage,
        TestTargets gpus,
        Tier tier,
        List<String> filter,
        Set<Suite> skippedSuites,
        List<SymbolPattern> skippedExports,
        Budgets budgets,
        List<ConsumerProfile> consumers,
        Optional<Path> apiBaseline) {
    static final String SKIPPED_SUITE = "skipSuites leaves it out.";

    public TestPlan {
        Set<String> names = new HashSet<>();
        for (ConsumerProfile consumer : consumers) {
            if (!names.add(consumer.name().toLowerCase(Locale.ROOT))) {
                throw new BuildException(
                        "Two consumers are named '" + consumer.name() + "'. Give each <consumer> its own <name>.");
            }
        }
    }

    /** A message for each pattern of the filter that selects nothing to run. */
    public List<String> idlePatterns() {
        List<String> complaints = new ArrayList<>();
        List<TestSource> all =
                Stream.concat(sources.stream(), programs.sources().stream()).toList();
        for (String pattern : filter) {
            if (all.stream().noneMatch(source -> source.matches(pattern))) {
                complaints.add("'" + pattern + "' in <testFilter> matches no test kernel and no test program."
                        + Spelling.hint(
                                pattern, all.stream().map(TestSource::stem).toList())
                        + " Name a source file, or write a glob.");
            } else if (all.stream().noneMatch(source -> source.matches(pattern) && tier.includes(source.tier()))) {
                complaints.add("'" + pattern + "' in <testFilter> matches only tests beyond the " + tier
                        + " tier. Add -Drocm.testTier=full.");
            }
        }
        return complaints;
    }

    /** Records the headers that the tests' own files may include, for a watch. The engine does not learn those of a compile that fails. */
    public void examineHeaders(Pipeline pipeline, InputFolders inputs) {
        Set<Path> folders = new LinkedHashSet<>();
        pipeline.testedFiles()
                .forEach(file -> folders.addAll(
                        file.library().includeDirectories(file.variant().target())));
        Deque<Path> pending = new ArrayDeque<>();
        List<TestSource> all = new ArrayList<>(sources);
        for (TestProgram program : programs.programs()) {
            all.addAll(program.sources());
            folders.addAll(program.settings().includeDirectories());
        }
        for (TestSource source : all) {
            folders.add(source.directory());
            pending.add(source.file());
        }
        Set<Path> seen = new HashSet<>();
        for (Path file = pending.poll(); file != null; file = pending.poll()) {
            if (seen.add(file.normalize()) && Files.isRegularFile(inputs.examine(file))) {
                for (Include include : pipeline.files().scan(file).includes()) {
                    pending.add(file.resolveSibling(include.name()));
                    folders.forEach(folder -> pending.add(folder.resolve(include.name())));
                }
            }
        }
    }

    /** Whether each program of the tier runs. */
    public boolean runsAllPrograms() {
        return filter.isEmpty() && !skippedSuites.contains(Suite.PROGRAMS);
    }

    /** Why a source is not tested in this run, if it is not. */
    Optional<String> reasonToSkip(TestSource source) {
        if (skippedSuites.contains(sources.contains(source) ? Suite.KERNELS : Suite.PROGRAMS)) {
            return Optional.of(SKIPPED_SUITE);
        }
        if (!tier.includes(source.tier())) {
            return Optional.of("It is in the " + source.tier() + " tier, and testTier is " + tier + ".");
        }
        return filter.isEmpty() || filter.stream().anyMatch(source::matches)
                ? Optional.empty()
                : Optional.of("testFilter leaves it out.");
    }
}
