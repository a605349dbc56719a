package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

    Row millionThreads(String title) throws IOException, InterruptedException {
        Path project = wave("threads");
        Files.writeString(
                project.resolve("src/test/programs/threads.hip"),
                Template.load("threads.hip").text());
        test(project);
        Samples times = new Samples();
        for (int repeat = 0; repeat < options.repeats(); repeat++) {
            times.add(Command.in(
                            project,
                            project.resolve("target/rocm-bitcode/programs/gfx90a_co5/threads_hip")
                                    .toString())
                    .seconds());
        }
        return row(title, Timings.format(times.median()), times.median(), 2);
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
        return Command.in(
                        project,
                        "mvn",
                        "-o",
                        "-B",
                        "-q",
                        "test",
                        "-Drocm.path=" + setup.rocm(),
                        "-Drocm.cacheDirectory=target/cache",
                        "-Drocm.ifProgramUnsupported=fail")
                .seconds();
    }
}
