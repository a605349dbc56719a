package dev.rocmbitcode.maven.goal;

import static java.util.stream.Collectors.toSet;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.test.CTestResults;
import dev.rocmbitcode.feature.test.LastRun;
import dev.rocmbitcode.feature.test.SurefireReports;
import dev.rocmbitcode.feature.test.TestPlan;
import dev.rocmbitcode.feature.test.Verification;
import dev.rocmbitcode.feature.test.api.ApiCheck;
import dev.rocmbitcode.feature.test.budgets.BudgetElement;
import dev.rocmbitcode.feature.test.budgets.Budgets;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.TestTargets;
import dev.rocmbitcode.feature.test.consumers.ConsumerElement;
import dev.rocmbitcode.feature.test.coverage.Coverage;
import dev.rocmbitcode.feature.test.coverage.CoverageGoal;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import dev.rocmbitcode.feature.test.kernels.Tier;
import dev.rocmbitcode.feature.test.programs.Hazards;
import dev.rocmbitcode.feature.test.programs.ProgramPlan;
import dev.rocmbitcode.feature.test.programs.RunnerOptions;
import dev.rocmbitcode.feature.test.programs.TestProgram;
import dev.rocmbitcode.maven.session.Baselines;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.NamedTarget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** The parameters of the goals that run tests. */
abstract class TestingMojo extends LibraryMojo {
    /**
     * The folder of the test kernels. A subfolder may be named for a tier, or for the library that its kernels test.
     * Default: src/test/hip, and also src/test/c, src/test/cpp and src/test/opencl if a library is not all HIP. */
    @Parameter(property = "rocm.testSourceDirectory")
    private @Nullable String testSourceDirectory;

    /** The GPUs that the tests use, which may be others than a library is built for. Default: gpuTargets, with gfx90a and gfx1030 for amdgcn. */
    @Parameter(property = "rocm.testTargets")
    private @Nullable List<String> testTargets;

    /** Where the test programs run: cpu, once for each GPU target, or gpu, with the real HIP runtime. Default: cpu. */
    @Parameter(property = "rocm.testRunner")
    private @Nullable String testRunner;

    /** A command to put before each test program, such as srun --gpus=1. It is split into words as by a shell. */
    @Parameter(property = "rocm.testLauncher")
    private @Nullable String testLauncher;

    /** More arguments for linking the test programs, one in each element. GoogleTest's libraries are added as needed. */
    @Parameter
    private @Nullable List<String> testLinkerArguments;

    /** What a program that reaches something the CPU runner does not model is: a skip with a warning, or fail. Default: skip. */
    @Parameter(property = "rocm.ifProgramUnsupported")
    private @Nullable String ifProgramUnsupported;

    /** What the CPU runner looks for beyond crashes, deadlocks and stray accesses: all, none, or any of races, unset, arrays, host, leaks, barriers and order. Default: all. */
    @Parameter(property = "rocm.testChecks")
    private @Nullable List<String> testChecks;

    /** What a hazard does, which is a finding such as a race, that a program may survive: warn or fail. Default: warn. */
    @Parameter(property = "rocm.ifHazardFound")
    private @Nullable String ifHazardFound;

    /** The hazards to leave out, by names or globs of functions or files. One such as races:reduce is for one check only. */
    @Parameter(property = "rocm.suppressHazards")
    private @Nullable List<String> suppressHazards;

    /** Whether the programs run once more, to count the lines and branches of device code that they reach. Default: whether minimumCoverage is set. */
    @Parameter(property = "rocm.coverage")
    private @Nullable String coverage;

    /** The share of the device code's lines that the programs must reach on some GPU target, such as 80%. */
    @Parameter(property = "rocm.minimumCoverage")
    private @Nullable String minimumCoverage;

    /** How many devices the CPU runner has. Default: 2 for a program that calls a function for peers, and else 1. */
    @Parameter(property = "rocm.testDevices")
    private @Nullable String testDevices;

    /** Names or globs of the sources of the test kernels and programs to run, such as sums or quick/sort_*. Default: all. */
    @Parameter(property = "rocm.testFilter")
    private @Nullable List<String> testFilter;

    /** The suites to leave out: any of exports, kernels, programs, budgets, consumers and api. */
    @Parameter(property = "rocm.skipSuites")
    private @Nullable List<String> skipSuites;

    /** Names, C++ names or globs of the exports that the exports suite leaves out, and so does not measure. */
    @Parameter(property = "rocm.skipExports")
    private @Nullable List<String> skipExports;

    /** Which kernels and programs are tested: quick, standard, comprehensive or full. Each includes those before. Default: standard. */
    @Parameter(property = "rocm.testTier")
    private @Nullable String testTier;

    /** Limits on kernels and exports: each budget has any of vgprs, sgprs, scratch and lds, and may have symbols and gpuTargets. */
    @Parameter
    private @Nullable List<BudgetElement> budgets;

    /** Programs that must be able to link the libraries: each consumer has any of name, kind, llvmVersion, llvmPath, python and codeObjectVersion. */
    @Parameter
    private @Nullable List<ConsumerElement> consumers;

    /** An earlier release, whose exports and structures must all remain: a jar, an output folder, a manifest.json, a .bc file, groupId:artifactId:version, or a version of this module, of which RELEASE is the latest. */
    @Parameter(property = "rocm.apiBaseline")
    private @Nullable String apiBaseline;

    /** Whether the tests are skipped. Default: as -DskipTests and -Dmaven.test.skip say. */
    @Parameter(property = "rocm.skipTests")
    private @Nullable String skipTests;

    /** Whether the build goes on after a test has failed. Default: as -Dmaven.test.failure.ignore says. */
    @Parameter(property = "rocm.testFailureIgnore")
    private @Nullable String testFailureIgnore;

    /** The folder of the reports for CI. Default: target/surefire-reports. */
    @Parameter(property = "rocm.testReportDirectory")
    private @Nullable String testReportDirectory;

    final boolean skipsTests(MavenModule module) {
        return Values.isOn("skipTests", skipTests, isSet(module, "skipTests") || isSet(module, "maven.test.skip"));
    }

    /** Runs the tests that are not up to date, and reports on all. */
    final void test(MavenModule module, Build build) throws IOException {
        boolean lenient =
                Values.isOn("testFailureIgnore", testFailureIgnore, isSet(module, "maven.test.failure.ignore"));
        TestPlan plan = plan(module, build.pipeline().libraries());
        plan.gpus().warnings(build.pipeline().libraries()).forEach(module::warnOnce);
        for (String complaint : plan.idlePatterns()) {
            if (module.session().getProjects().size() == 1) {
                throw new BuildException(complaint);
            }
            // The pattern may be meant for another module.
            module.warnOnce(complaint);
        }
        Verification verification = new Verification(build.pipeline(), plan);
        Roots roots = build.pipeline().context().roots();
        LastRun.delete(roots.output());
        build.withdrawDescriptions(Coverage.folder(roots.output()));
        List<TestResult> results =
                new ArrayList<>(verification.run(build, module.info().notices()));
        Optional<Coverage> measured = verification.measureCoverage(build);
        plan.coverage().judge(measured, plan.runsAllPrograms()).ifPresent(results::add);
        List<Path> written = new ArrayList<>(reports(module).write(results));
        written.add(LastRun.of(results, measured).write(roots.output()));
        if (measured.isPresent()) {
            written.addAll(measured.get().write(roots));
            measured.get().summary().forEach(getLog()::info);
        }
        new CTestResults(roots.output()).write(results).ifPresent(written::add);
        build.describedBy(written);
        build.finish(verification.codeObjects(results));

        new TestLog(getLog()).summarize(results);
        Optional<String> failures = TestLog.failures(results);
        if (failures.isPresent()) {
            plan.examineHeaders(build.pipeline(), module.inputs());
        }
        if (failures.isPresent() && !lenient) {
            throw new BuildException(failures.get());
        }
        failures.ifPresent(getLog()::error);
    }

    private TestPlan plan(MavenModule module, List<Library> libraries) {
        Optional<Path> baseline = new Baselines(module, repositorySystem).find(ApiCheck.PARAMETER, apiBaseline);
        return new TestPlan(
                TestSource.kernels(
                        module.info(),
                        testSourceDirectory,
                        libraries.stream()
                                .flatMap(library -> library.languages().stream())
                                .collect(toSet())),
                programs(module),
                new Hazards(ifHazardFound, suppressHazards),
                CoverageGoal.read(coverage, minimumCoverage),
                new TestTargets(Values.words(testTargets).stream()
                        .map(text -> NamedTarget.parse(text).id())
                        .distinct()
                        .toList()),
                Values.text(testTier)
                        .map(text -> Spelling.oneOf("a testTier", text, Tier.values()))
                        .orElse(Tier.STANDARD),
                Values.list(testFilter),
                Values.list(skipSuites).stream()
                        .map(text -> Spelling.oneOf("a suite for skipSuites", text, Suite.values()))
                        .collect(toSet()),
                Values.patterns(Values.list(skipExports)),
                new Budgets(present(budgets).map(BudgetElement::read).toList()),
                present(consumers).map(consumer -> consumer.read(module.info())).toList(),
                baseline);
    }

    private ProgramPlan programs(MavenModule module) {
        List<TestProgram> sources = testPrograms(module);
        boolean onGpu = Values.choice("testRunner", testRunner, "cpu", "gpu").equals("gpu");
        List<String> launcher = new ArrayList<>(Values.command("testLauncher", testLauncher));
        if (sources.isEmpty() && (onGpu || !launcher.isEmpty())) {
            module.infoOnce("There is no test program here, so testRunner and testLauncher have no effect");
        } else if (!launcher.isEmpty()) {
            launcher.set(
                    0,
                    module.info().program("The <testLauncher>", launcher.get(0)).toString());
        }
        RunnerOptions runner = RunnerOptions.read(testChecks, testDevices);
        if ((sources.isEmpty() || onGpu)
                && !(runner.equals(RunnerOptions.read(null, null))
                        && new Hazards(ifHazardFound, suppressHazards).isDefault())) {
            module.infoOnce(
                    "No test program runs on the CPU here, so testChecks, ifHazardFound, suppressHazards and testDevices have no effect");
        }
        return new ProgramPlan(
                sources,
                onGpu,
                runner,
                launcher,
                module.environment(),
                Values.elements(testLinkerArguments),
                Values.choice("ifProgramUnsupported", ifProgramUnsupported, "skip", "fail")
                        .equals("fail"));
    }

    private static boolean isSet(MavenModule module, String property) {
        return Values.isOn(property, module.expressions().evaluate("${" + property + "}"), false);
    }

    final SurefireReports reports(MavenModule module) {
        return new SurefireReports(
                module.paths()
                        .optional(testReportDirectory)
                        .orElse(module.buildDirectory().resolve("surefire-reports")),
                module.project().getArtifactId());
    }
}
