package dev.rocmbitcode.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.io.AtomicFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A real Maven in a process of its own, with the plugin as the invoker has installed it. */
public final class Maven {
    private static final Path CHECKOUT = Path.of("").toAbsolutePath();

    private final Path temporary;
    private final Map<String, String> environment = new HashMap<>();
    private Path home = Path.of(System.getProperty("maven.current"));
    private Path repository = CHECKOUT.resolve("target/it-repository");
    private Llvm llvm = Llvm.any();
    private String settings = "";
    private List<String> launcher = List.of();
    private Path cacheParent;

    public Maven(Path temporary) {
        this(temporary, MavenClasses.ENVIRONMENT);
    }

    Maven(Path temporary, Map<String, String> environment) {
        this.environment.putAll(environment);
        this.temporary = temporary;
        this.cacheParent = temporary;
    }

    /** "current" is the Maven that runs the tests. "3" is 3.9, and "4" also runs on the newest JDK. */
    public Maven version(String version) {
        home = Path.of(System.getProperty("maven." + version));
        if (version.equals("4")) {
            environment.put("JAVA_HOME", System.getProperty("jdk.newest"));
        }
        return this;
    }

    public Maven on(Llvm toolchain) {
        llvm = toolchain;
        return this;
    }

    /** Uses a local repository that starts empty. */
    public Maven withEmptyRepository() {
        repository = temporary.resolve("repository");
        return this;
    }

    /** Uses the cache that other tests use too, so that only the first of them compiles an example. */
    public Maven sharingCache() {
        cacheParent = SharedCache.FOLDER;
        return this;
    }

    /** Runs in a mount namespace where no compiler, linker, header or LLVM library is to be seen. */
    public Maven withoutCompilers() {
        LeftOut.unless(
                Programs.attempt(temporary, Map.of(), "unshare", "-rm", "true").status() == 0,
                "needs mount namespaces");
        launcher = List.of("unshare", "-rm", "sh", "-ec", """
   for path in "$0" /opt/rocm* /usr/include /usr/local/include /usr/lib/gcc /usr/lib/llvm-* /usr/lib/clang /usr/lib/*/amdgcn; do
     if [ -d "$path" ]; then mount -t tmpfs none "$path"; fi
   done
   for path in /usr/bin/ld /usr/bin/ld.gold /usr/bin/as /usr/lib/*/libLLVM* /usr/lib/*/libclang* /usr/lib/*/libamdhip64* /usr/lib/*/*crt*.o /usr/lib/*/libc.so /usr/lib/*/libgtest*.a; do
     if [ -f "$path" ]; then mount --bind /dev/null "$path"; fi
   done
   exec "$@"
   """, Llvm.home().toString());
        return this;
    }

    /** Adds elements to settings.xml. */
    public Maven settings(String xml) {
        settings = xml;
        return this;
    }

    public Maven environment(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** The variables for a program, such as CMake, that starts this Maven. */
    public Map<String, String> environment() {
        return environment;
    }

    /** Adds options for Maven's JVM. */
    public Maven jvm(String options) {
        environment.merge("MAVEN_OPTS", options, (first, more) -> first + " " + more);
        return this;
    }

    /** Copies a folder of this checkout, without what has been built in it. */
    public Path copyOf(String folder) {
        Path copy = temporary.resolve(Path.of(folder).getFileName());
        Programs.run(temporary, "cp", "-r", CHECKOUT.resolve(folder), copy);
        Programs.run(copy, "find", ".", "-name", "target", "-prune", "-exec", "rm", "-r", "{}", "+");
        return copy;
    }

    /** Writes a POM that uses the plugin, with more elements in the project and in the plugin. */
    public static void writePom(Path directory, String artifactId, String packaging, String inProject, String inPlugin)
            throws IOException {
        Files.writeString(Files.createDirectories(directory).resolve("pom.xml"), """
                <project xmlns="http://maven.apache.org/POM/4.0.0">
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>it</groupId><artifactId>%s</artifactId><version>1</version><packaging>%s</packaging>
                  <properties><rocm.gpuTargets>gfx90a</rocm.gpuTargets></properties>
                  %s
                  <build><plugins><plugin>
                    <groupId>dev.rocmbitcode</groupId><artifactId>rocm-bitcode-maven-plugin</artifactId>
                    <version>%s</version><extensions>true</extensions>
                    %s
                  </plugin></plugins></build>
                </project>
                """.formatted(
                        artifactId, packaging, inProject, System.getProperty("plugin.version"), inPlugin));
    }

    /** The log of a run that must succeed. */
    public String run(Path directory, String... arguments) {
        Programs.Outcome outcome = attempt(directory, arguments);
        assertThat(outcome.status()).as(outcome.output()).isZero();
        return outcome.output();
    }

    /** The log of a run that must fail. */
    public String failure(Path directory, String... arguments) {
        Programs.Outcome outcome = attempt(directory, arguments);
        assertThat(outcome.status()).as(outcome.output()).isNotZero();
        return outcome.output();
    }

    public Programs.Outcome attempt(Path directory, String... arguments) {
        return Programs.attempt(directory, environment, command(arguments));
    }

    /** Starts a run, with its output in a file. */
    public Process start(Path directory, Path log, String... arguments) throws IOException {
        // What a script starts in the background ignores SIGINT, and so would all that it starts.
        List<String> command = new ArrayList<>(List.of("env", "--default-signal=INT"));
        command.addAll(command(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().putAll(environment);
        return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }

    private List<String> command(String... arguments) {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(
                home.resolve("bin/mvn").toString(),
                "-B",
                "-ntp",
                "-Drocm.path=" + (launcher.isEmpty() ? llvm.root() : "")));
        command.addAll(options());
        command.addAll(List.of(arguments));
        return command;
    }

    /** The options that keep a Maven to the tests' own settings, repository and cache. */
    public List<String> options() {
        return List.of(
                "-s",
                settingsFile().toString(),
                "-Dmaven.repo.local=" + repository,
                "-Drocm.cacheDirectory=" + Project.cacheIn(cacheParent));
    }

    /** Releases come from the developer's repository where it has them, which saves downloading them again. */
    private Path settingsFile() {
        String developer = "<id>developer</id><url>"
                + Path.of(System.getProperty("developer.repository")).toUri()
                + "</url><releases><checksumPolicy>ignore</checksumPolicy></releases><snapshots><enabled>false</enabled></snapshots>";
        Path file = temporary.resolve("settings.xml");
        try {
            AtomicFiles.write(
                    file, """
                    <settings>
                      %s
                      <profiles><profile><id>it</id>
                        <repositories><repository>%s</repository></repositories>
                        <pluginRepositories><pluginRepository>%s</pluginRepository></pluginRepositories>
                      </profile></profiles>
                      <activeProfiles><activeProfile>it</activeProfile></activeProfiles>
                    </settings>
                    """.formatted(settings, developer, developer).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }
}
