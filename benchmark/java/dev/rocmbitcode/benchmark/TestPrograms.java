package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** Times the CPU runner. CMake has no counterpart of it, so the comparison is with the same tests without programs. */
record TestPrograms(Setup setup, Options options) {

    List<Row> added(String title) throws IOException, InterruptedException {
        Path with = wave("with-programs");
        Path without = wave("without-programs");
        Folder.delete(without.resolve("src/test/programs"));
        return List.of(
                difference(title + ", cold", with, without, true, options.coldRepeats(), 10),
                difference(title + ", unchanged", with, without, false, options.repeatsAgainstSkip(), 0.1));
    }

    private Row difference(String title, Path with, Path without, boolean cold, int repeats, double most)
            throws IOException, InterruptedException {
        Map<Path, Samples> times = Map.of(with, new Samples(), without, new Samples());
        for (int repeat = 0; repeat < repeats; repeat++) {
            for (Path project : List.of(with, without)) {
                if (cold) {
                    Folder.delete(project.resolve("target"));
                }
                times.get(project).add(test(project));
            }
        }
        double base = times.get(without).median();
        double added = times.get(with).median() - base;
        return row(title, String.format(Locale.ROOT, "%+.2f s over %s", added, Timings.format(base)), added, most);
    }

    /** Each save changes a constant in a function that the programs call, by too little for them to fail. */
    Row underWatch(String title) throws IOException, InterruptedException {
        Path project = wave("watched");
        Files.writeString(project.resolve(".mvn/maven.config"), "-Drocm.gpuTargets=gfx90a");
        Samples cold = new Samples();
        for (int repeat = 0; repeat < options.coldRepeats(); repeat++) {
            Folder.delete(project.resolve("target"));
            cold.add(test(project));
        }
        Path source = project.resolve("src/main/hip/activations.hip");
        String text = Files.readString(source);
        Samples rounds = new Samples();
        try (Watch watch =
                Watch.start(maven(project, "rocm-bitcode:watch", "-Drocm.watchTests"), Duration.ofMinutes(5))) {
            watch.awaitFirstRound();
            for (int repeat = 1; repeat <= options.repeats(); repeat++) {
                long saved = System.nanoTime();
                Files.writeString(source, text.replace("0.5f * x", "(0.5f + " + repeat + "e-7f) * x"));
                rounds.add(watch.awaitRoundAfter(saved));
            }
            if (watch.output().contains("[ERROR]")
                    || watch.output()
                                    .lines()
                                    .filter(line -> line.contains("] run values.hip"))
                                    .count()
                            < options.repeats()) {
                throw new IOException("Not every save ran the program and passed:\n" + watch.output());
            }
        }
        double share = rounds.median() / cold.median();
        String cell = String.format(
                Locale.ROOT,
                "%s, %.2f of a cold mvn test's %s",
                Timings.format(rounds.median()),
                share,
                Timings.format(cold.median()));
        return new Row(
                title, Map.of(Side.OURS, cell), OptionalDouble.empty(), "at most a quarter", Verdict.of(share <= 0.25));
    }

    Row millionThreads(String title) throws IOException, InterruptedException {
        Path program = built("threads", "all");
        Samples times = new Samples();
        for (int repeat = 0; repeat < options.repeats(); repeat++) {
            times.add(Command.in(program.getParent(), program.toString()).seconds());
        }
        return row(title, Timings.format(times.median()), times.median(), 2);
    }

    /** With all checks, the goal runs a program once with them, and once more without for the order of the waves. */
    List<Row> matrixProduct(String title) throws IOException, InterruptedException {
        String plain = built("product", "none").toString();
        String watched = built("product", "all").toString();
        return List.of(
                againstLoops(title + ", no checks", 8, Map.of("none", plain)),
                againstLoops(title + ", all checks", 30, Map.of("all", watched, "none", watched)));
    }

    /** Adds up the runs, which are programs by their checks. Each prints the kernel's time and that of the loops. */
    private Row againstLoops(String title, int most, Map<String, String> runs)
            throws IOException, InterruptedException {
        Samples kernel = new Samples();
        Samples loops = new Samples();
        for (int repeat = 0; repeat < options.repeats(); repeat++) {
            double sum = 0;
            for (Map.Entry<String, String> run : runs.entrySet()) {
                List<String> lines = Command.in(
                                setup.directory(), "env", "ROCM_CPU_CHECKS=" + run.getKey(), run.getValue())
                        .output()
                        .lines()
                        .toList();
                sum += Double.parseDouble(lines.get(0));
                loops.add(Double.parseDouble(lines.get(1)));
            }
            kernel.add(sum);
        }
        double ratio = kernel.median() / loops.median();
        String cell = String.format(
                Locale.ROOT, "%.3f s, %.1f times the loops' %.3f s", kernel.median(), ratio, loops.median());
        return new Row(
                title,
                Map.of(Side.OURS, cell),
                OptionalDouble.empty(),
                "at most " + most + " times",
                Verdict.of(ratio <= most));
    }

    private Path built(String name, String checks) throws IOException, InterruptedException {
        Path project = wave(name + "-" + checks);
        Files.writeString(project.resolve(".mvn/maven.config"), "-Drocm.testChecks=" + checks);
        Files.writeString(
                project.resolve("src/test/programs/" + name + ".hip"),
                Template.load(name + ".hip").text());
        test(project);
        return project.resolve("target/rocm-bitcode/programs/gfx90a_co5/" + name + "_hip")
                .toAbsolutePath();
    }

    private static Row row(String title, String cell, double seconds, double most) {
        return new Row(
                title,
                Map.of(Side.OURS, cell),
                OptionalDouble.empty(),
                "at most " + most + " s",
                Verdict.of(seconds <= most));
    }

    private Path wave(String name) throws IOException, InterruptedException {
        Path project = setup.directory().resolve(name);
        Path example = Path.of("examples/wave").toAbsolutePath();
        Command.in(
                        project,
                        "cp",
                        "-r",
                        example.resolve("pom.xml").toString(),
                        example.resolve("src").toString(),
                        ".")
                .output();
        Files.createDirectories(project.resolve(".mvn"));
        return project;
    }

    /** The cache is in the project's build folder, so a build without that folder is cold. */
    private double test(Path project) throws IOException, InterruptedException {
        return maven(project, "test", "-q").seconds();
    }

    private Command maven(Path project, String goal, String option) {
        return Command.in(
                project,
                "mvn",
                "-o",
                "-B",
                goal,
                option,
                "-Drocm.path=" + setup.rocm(),
                "-Drocm.cacheDirectory=target/cache",
                "-Drocm.ifProgramUnsupported=fail");
    }
}
