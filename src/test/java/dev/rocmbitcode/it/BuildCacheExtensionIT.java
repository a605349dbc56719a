package dev.rocmbitcode.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Maven;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds under the real maven-build-cache-extension, with its defaults. */
class BuildCacheExtensionIT {
    private static final String EMBED =
            "<executions><execution><goals><goal>embed</goal></goals></execution></executions>";

    @TempDir
    Path temporary;

    @Test
    void modulesThatRunOurGoalsAndTheirDependentsAreLeftOutAndTheRestIsCached() throws IOException {
        useExtension("1.2.0");
        Maven.writePom(path("wave"), "wave", "rocm-bitcode", "", "");
        Maven.writePom(path("java"), "java", "jar", "", EMBED);
        Maven.writePom(path("plain"), "plain", "jar", "", "");
        writePom(
                "user",
                "jar",
                "<dependencies><dependency><groupId>it</groupId><artifactId>java</artifactId><version>1</version></dependency></dependencies>");
        writePom(
                "",
                "pom",
                "<modules><module>wave</module><module>java</module><module>user</module><module>plain</module></modules>");
        write("wave/src/main/hip/a.hip", Hip.include("value.h") + Hip.function("a", "VALUE"));
        write("wave/src/main/include/value.h", "#define VALUE 1111");
        write("java/src/main/hip/a.hip", Hip.function("a", 1111));
        maven().run(path(""), arguments());

        write("wave/src/main/include/value.h", "#define VALUE 2222");
        write("java/src/main/hip/a.hip", Hip.function("a", 3333));
        String log = maven().run(path(""), arguments("-Drocm.gpuTargets=gfx90a,gfx1030"));

        for (String target : List.of("gfx90a", "gfx1030")) {
            assertThat(ir("wave/target/wave-1.jar", "lib/libwave_" + target + ".bc"))
                    .contains("ret i32 2222");
            assertThat(ir("java/target/java-1.jar", "it/libjava_" + target + ".bc"))
                    .contains("ret i32 3333");
        }
        assertThat(saved()).containsExactly("plain");
        assertThat(log).contains("restoring it:plain from cache").doesNotContain("saves no module");
    }

    @Test
    void whereThePluginIsNoExtensionNothingIsSavedEvenByABuildThatSkipsIt() throws IOException {
        useExtension("1.2.0");
        writeJarProjectWithoutExtensions();
        assertThat(maven().run(path(""), arguments())).containsOnlyOnce("saves no module from here on");

        write("src/main/hip/a.hip", Hip.function("a", 2222));
        maven().run(path(""), arguments("-Drocm.skip"));
        assertThat(saved()).isEmpty();

        maven().run(path(""), arguments());
        assertThat(ir("target/java-1.jar", "it/libjava_gfx90a.bc")).contains("ret i32 2222");
    }

    @Test
    void aVersionThatCannotBeKeptFromSavingIsRefused() throws IOException {
        useExtension("1.1.0");
        writeJarProjectWithoutExtensions();

        assertThat(maven().failure(path(""), arguments())).contains("1.1.0 does not see HIP sources", "1.2.0 or later");
        assertThat(saved()).isEmpty();
    }

    private void writeJarProjectWithoutExtensions() throws IOException {
        Maven.writePom(path(""), "java", "jar", "", EMBED);
        write("pom.xml", Files.readString(path("pom.xml")).replace("<extensions>true</extensions>", ""));
        write("src/main/hip/a.hip", Hip.function("a", 1111));
    }

    private void useExtension(String version) throws IOException {
        write(".mvn/extensions.xml", """
                <extensions><extension>
                  <groupId>org.apache.maven.extensions</groupId><artifactId>maven-build-cache-extension</artifactId>
                  <version>%s</version>
                </extension></extensions>
                """.formatted(version));
    }

    private void writePom(String folder, String packaging, String elements) throws IOException {
        write(Path.of(folder, "pom.xml").toString(), """
                <project><modelVersion>4.0.0</modelVersion>
                  <groupId>it</groupId><artifactId>%s</artifactId><version>1</version><packaging>%s</packaging>%s
                </project>
                """.formatted(
                        folder.isEmpty() ? "root" : folder, packaging, elements));
    }

    private Maven maven() {
        return new Maven(temporary)
                .version("3")
                .environment("CXXFLAGS", "-nogpuinc -D__device__=__attribute__((device))");
    }

    private String[] arguments(String... more) {
        return Stream.concat(
                        Stream.of(
                                "package",
                                "-DskipTests",
                                "-Dmaven.build.cache.location=" + temporary.resolve("build-cache")),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    /** The artifactIds that the extension has an entry for. Each is in ARTIFACT/KEY/local. */
    private List<String> saved() throws IOException {
        try (Stream<Path> files = Files.walk(Files.createDirectories(temporary.resolve("build-cache")))) {
            return files.filter(file -> file.endsWith("buildinfo.xml"))
                    .map(file -> file.getName(file.getNameCount() - 4).toString())
                    .toList();
        }
    }

    private String ir(String jar, String entry) throws IOException {
        try (FileSystem archive = FileSystems.newFileSystem(path(jar))) {
            Path copy = Files.write(temporary.resolve("copy.bc"), Files.readAllBytes(archive.getPath(entry)));
            return Llvm.any().ir(copy).text();
        }
    }

    private Path path(String name) {
        return temporary.resolve("project").resolve(name);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(path(name).getParent());
        Files.writeString(path(name), text);
    }
}
