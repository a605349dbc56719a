package dev.rocmbitcode.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A class data archive of Maven and the plugin. It saves each of the tests' many Mavens a quarter of its start. */
final class MavenClasses {
    static final Map<String, String> ENVIRONMENT = archive();

    private MavenClasses() {}

    private static Map<String, String> archive() {
        try {
            // Not in the checkout, whose path may have a space, at which Maven splits its options.
            Path file = Files.createTempFile("maven", ".jsa");
            file.toFile().deleteOnExit();
            Path project = SharedCache.FOLDER.resolve("maven-classes");
            Maven.writePom(project, "classes", "rocm-bitcode", "", "");
            Files.writeString(
                    Files.createDirectories(project.resolve("src/main/hip")).resolve("a.hip"), Hip.function("a", 1));
            String options = System.getenv().getOrDefault("MAVEN_OPTS", "") + " -Xlog:disable -XX:";
            new Maven(project, Map.of("MAVEN_OPTS", options + "ArchiveClassesAtExit=" + file)).run(project, "package");
            return Map.of("MAVEN_OPTS", options + "SharedArchiveFile=" + file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
