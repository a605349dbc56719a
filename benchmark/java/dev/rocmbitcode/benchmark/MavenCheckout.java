package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A workload that the plugin builds. */
record MavenCheckout(Setup setup, Workload workload, Path project, Path cache) implements Checkout {
    static MavenCheckout create(Setup setup, Workload workload, Path project, Path cache) throws IOException {
        workload.writeTo(project);
        Template pom = Template.load("pom.xml.in")
                .with("NAME", workload.name())
                .with("PLUGIN_VERSION", setup.pluginVersion())
                .with("TARGETS", String.join(",", workload.targets()))
                .with("VERSIONS", String.join(",", workload.versions()))
                .with("CONFIGURATION", workload.recipe().configuration());
        Files.writeString(project.resolve("pom.xml"), pom.text(), UTF_8);
        // Maven looks upward for .mvn, and would take the options of the repository around this project.
        Files.createDirectories(project.resolve(".mvn"));
        return new MavenCheckout(setup, workload, project, cache);
    }

    @Override
    public Path libraries() {
        return output().resolve("lib");
    }

    @Override
    public Path stepLog() {
        return output().resolve("trace.json");
    }

    @Override
    public double build() throws IOException, InterruptedException {
        return timed(maven());
    }

    double buildWith(String option) throws IOException, InterruptedException {
        return timed(maven(option));
    }

    /** Not quiet, because its log tells when a round has ended. */
    Command watchCommand() {
        return goal("watch", List.of());
    }

    double buildInSmallHeap() throws IOException, InterruptedException {
        String inherited = System.getenv().getOrDefault("MAVEN_OPTS", "");
        return timed(maven().with(Map.of("MAVEN_OPTS", inherited + " -Xmx256m -Xlog:gc:file=gc.log")));
    }

    /** The most megabytes that any collection left in the heap, during the last {@link #buildInSmallHeap}. */
    int peakHeap() throws IOException {
        return Pattern.compile("->(\\d+)M\\(")
                .matcher(Files.readString(project.resolve("gc.log"), UTF_8))
                .results()
                .mapToInt(match -> Integer.parseInt(match.group(1)))
                .max()
                .orElse(0);
    }

    /** The time of the same command when the plugin does nothing: Maven's own start. */
    double skip() throws IOException, InterruptedException {
        return maven("-Drocm.skip").seconds();
    }

    @Override
    public void clean() throws IOException {
        Folder.delete(project.resolve("target"));
    }

    @Override
    public void emptyCache() throws IOException {
        Folder.delete(cache);
    }

    @Override
    public MavenCheckout another(Path other) throws IOException {
        return create(setup, workload, other, cache);
    }

    /** What the latest build ran. */
    Trace trace() throws IOException {
        return Trace.read(stepLog());
    }

    List<Path> keptText() throws IOException {
        return Folder.filesEndingIn(".ll", output().resolve("obj"));
    }

    private double timed(Command command) throws IOException, InterruptedException {
        Files.deleteIfExists(stepLog());
        return command.seconds();
    }

    private Command maven(String... extra) {
        return goal("build", Stream.concat(Stream.of("-q"), Stream.of(extra)).toList());
    }

    private Command goal(String goal, List<String> extra) {
        List<String> words = new ArrayList<>(List.of(
                "mvn",
                "-o",
                "-B",
                "rocm-bitcode:" + goal,
                "-Drocm.path=" + setup.rocm(),
                "-Drocm.cacheDirectory=" + cache));
        words.addAll(extra);
        return new Command(project, Map.of(), words);
    }

    private Path output() {
        return project.resolve("target/rocm-bitcode");
    }
}
