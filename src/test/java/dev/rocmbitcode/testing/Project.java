package dev.rocmbitcode.testing;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.base.io.Shell;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.DefaultMavenExecutionResult;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.DefaultRepositorySystemSession;

/** A user's project, named "demo", built for gfx90a by a real toolchain, with a cache of its own beside it. */
public final class Project {
    private static final Path SHARED_DISCOVERY =
            Path.of("target/test-discovery").toAbsolutePath();

    private final Path directory;
    private final Llvm llvm;
    private final Properties properties = new Properties();
    private final Properties commandLine = new Properties();
    private final Properties system = new Properties();
    private final Map<Project, String> dependencies = new LinkedHashMap<>();
    private String artifactId = "demo";
    private String configuration = "";
    private MavenProject last;

    public Project(Path temporary, Llvm llvm) {
        this(temporary, "demo", llvm);
    }

    /** Projects in one temporary folder share their cache. */
    public Project(Path temporary, String folder, Llvm llvm) {
        this.directory = temporary.resolve(folder);
        this.llvm = llvm;
        assertThat(directory.toFile().mkdirs() || Files.isDirectory(directory)).isTrue();
        property("rocm.cacheDirectory", cacheIn(temporary));
        property("rocm.path", llvm.root());
        property("rocm.gpuTargets", "gfx90a");
        environment("PATH", "/usr/bin:/bin");
    }

    /** A cache for one test. All tests share what is known of the toolchains, which takes a second to find out. */
    static synchronized Path cacheIn(Path temporary) {
        try {
            Path cache = Files.createDirectories(temporary.resolve("cache"));
            if (!Files.exists(cache.resolve("discovery"))) {
                Files.createSymbolicLink(cache.resolve("discovery"), Files.createDirectories(SHARED_DISCOVERY));
            }
            return cache;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Leaves out the headers that clang adds to HIP, so that a compile takes a tenth of the time. */
    public Project bare() {
        return environment("CXXFLAGS", "-nogpuinc -D__device__=__attribute__((device))");
    }

    /** For a test that needs HIP's API, but no device function. See {@link Hip#LEAN}. */
    public Project lean(String... moreArguments) {
        return environment("CXXFLAGS", Shell.join(Hip.LEAN) + " " + String.join(" ", moreArguments));
    }

    /** Uses the cache that other tests use too, so that only the first of them compiles an example. */
    public Project sharingCache() {
        return property("rocm.cacheDirectory", cacheIn(SharedCache.FOLDER));
    }

    public Project named(String name) {
        artifactId = name;
        return this;
    }

    /** Adds a module that has been built to the dependencies, as if Maven had collected it. */
    public Project dependsOn(Project other, String scope) {
        dependencies.put(other, scope);
        return this;
    }

    /** Sets what is inside the plugin's configuration element. */
    public Project configure(String xml) {
        configuration = xml;
        return this;
    }

    /** Sets a property as the POM does. */
    public Project property(String name, Object value) {
        properties.setProperty(name, value.toString());
        return this;
    }

    /** Sets a property as -D does. */
    public Project define(String name, Object value) {
        commandLine.setProperty(name, value.toString());
        return this;
    }

    public Project environment(String name, Object value) {
        system.setProperty("env." + name, value.toString());
        return this;
    }

    public Project write(String name, String text) {
        try {
            Files.createDirectories(path(name).getParent());
            Files.writeString(path(name), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a file in src/main/hip. */
    public Project source(String name, String text) {
        return write("src/main/hip/" + name, text);
    }

    /** Writes an executable shell script. */
    public Path script(String name, String body) {
        write(name, "#!/bin/sh\n" + body + "\n");
        assertThat(path(name).toFile().setExecutable(true)).isTrue();
        return path(name);
    }

    public Project delete(String name) {
        Programs.run(directory, "rm", "-r", "--", name);
        return this;
    }

    public String read(String name) {
        try {
            return Files.readString(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path path(String name) {
        return directory.resolve(name);
    }

    /** A file in target/rocm-bitcode. */
    public Path output(String name) {
        return path("target/rocm-bitcode/" + name);
    }

    public Path library() {
        return output("lib/lib" + artifactId + "_gfx90a.bc");
    }

    public Ir ir() {
        return llvm.ir(library());
    }

    public JsonObject manifest() {
        return JsonParser.parseString(read("target/rocm-bitcode/manifest.json")).getAsJsonObject();
    }

    /** The digest of each file in lib/ and of the manifest, by name. */
    public Map<String, String> results() {
        Map<String, String> digests = new TreeMap<>();
        try {
            for (File file : requireNonNullElse(output("lib").toFile().listFiles(), new File[0])) {
                digests.put(file.getName(), Sha256.of(file.toPath()));
            }
            if (Files.exists(output("manifest.json"))) {
                digests.put("manifest.json", Sha256.of(output("manifest.json")));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return digests;
    }

    /** Maven's view of the project after the last run. */
    public MavenProject model() {
        return last;
    }

    public Run build() {
        return run("build");
    }

    /** Runs goals in one session. They must succeed. */
    public Run run(String... goals) {
        Run run = attempt(goals);
        assertThat(run.failure()).as(run.text()).isNull();
        return run;
    }

    /** Runs goals that must fail, and gives the message. */
    public String failure(String... goals) {
        Run run = attempt(goals.length == 0 ? new String[] {"build"} : goals);
        assertThat(run.failure()).as(run.text()).isNotNull();
        return run.failure();
    }

    public Run attempt(String... goals) {
        if (List.of(goals).contains("test")) {
            lendRuntime();
        }
        return execute(goals);
    }

    private void lendRuntime() {
        if (Files.exists(path("src/test/programs"))) {
            SharedCache.lendRuntime(llvm, directory.resolveSibling("cache"));
        }
    }

    Run execute(String... goals) {
        RecordingLog log = new RecordingLog();
        MavenSession session = session();
        String failure = null;
        try {
            Files.deleteIfExists(output("trace.json"));
            for (String goal : goals) {
                Goals.execute(goal, configuration, session, log);
            }
        } catch (MojoFailureException e) {
            failure = e.getMessage();
        } catch (Exception e) {
            throw new AssertionError(e + "\n" + String.join("\n", log.lines), e);
        }
        return new Run(log.lines, log.commands, actions(), failure);
    }

    /** Starts the watch goal in a thread of its own. */
    public Watching watch() {
        lendRuntime();
        MavenSession session = session();
        return new Watching(
                log -> () -> {
                    Goals.execute("watch", configuration, session, log);
                    return null;
                },
                this::actions);
    }

    private Map<String, List<String>> actions() {
        Map<String, List<String>> actions = new HashMap<>();
        if (Files.exists(output("trace.json"))) {
            JsonObject trace = JsonParser.parseString(read("target/rocm-bitcode/trace.json"))
                    .getAsJsonObject();
            for (JsonElement element : trace.getAsJsonArray("traceEvents")) {
                JsonObject event = element.getAsJsonObject();
                actions.computeIfAbsent(event.get("cat").getAsString(), key -> new ArrayList<>())
                        .add(event.get("name").getAsString());
            }
        }
        return actions;
    }

    @SuppressWarnings("deprecation")
    private MavenSession session() {
        last = new MavenProject();
        last.setGroupId("test");
        last.setArtifactId(artifactId);
        last.setVersion("1");
        last.setPackaging("pom");
        last.setArtifact(Goals.artifact(artifactId, "pom"));
        last.setArtifacts(new LinkedHashSet<>());
        dependencies.forEach((other, scope) -> {
            var artifact = Goals.artifact(other.artifactId, "rocm-bitcode");
            artifact.setScope(scope);
            last.getArtifacts().add(artifact);
        });
        last.setFile(path("pom.xml").toFile());
        last.getBuild().setDirectory(path("target").toString());
        last.getBuild().setOutputDirectory(path("target/classes").toString());
        last.getBuild().setFinalName(artifactId + "-1");
        last.getProperties().putAll(properties);
        DefaultMavenExecutionRequest request = new DefaultMavenExecutionRequest();
        request.setUserProperties(commandLine).setSystemProperties(system);
        MavenSession session = new MavenSession(
                null, new DefaultRepositorySystemSession(), request, new DefaultMavenExecutionResult());
        session.setProjects(List.of(last));
        session.setAllProjects(
                Stream.concat(Stream.of(last), dependencies.keySet().stream().map(Project::model))
                        .toList());
        return session;
    }
}
