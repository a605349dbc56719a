package dev.rocmbitcode.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Maven;
import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteCacheIT {
    private static final String SERVER =
            "<servers><server><id>cache</id><username>ci</username><password>%s</password></server></servers>";

    @TempDir
    Path temporary;

    private Nginx nginx;
    private int machines;

    /** A build on a machine that has never built. */
    private record Visit(String log, String manifest) {
        List<String> warnings() {
            return log.lines()
                    .filter(line -> line.contains("WARN") && line.contains("remote cache"))
                    .toList();
        }
    }

    @BeforeEach
    void start() throws IOException, InterruptedException {
        nginx = new Nginx(Files.createDirectories(temporary.resolve("nginx")));
    }

    @AfterEach
    void stop() {
        if (nginx != null) {
            nginx.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"current", "3", "4"})
    void whatOneMachinePushesAnotherTakesWithoutRunningATool(String version) throws IOException {
        Visit pusher = visit(version, credentials("secret"), url("cache"), "-Drocm.remoteCachePush");
        String pushed = nginx.requests();

        Visit reader = visit(version, credentials("secret"), url("cache"));

        assertThat(pusher.warnings()).isEmpty();
        assertThat(reader.log)
                .contains("0 compiled, 2 from the cache")
                .doesNotContainPattern("\\[ *\\d+/\\d+]  ?(link|optimize|rewrite)");
        assertThat(reader.manifest).isEqualTo(pusher.manifest);
        assertThat(nginx.requests().substring(pushed.length())).contains("GET").doesNotContain("PUT");
    }

    @Test
    void aDamagedDownloadIsNotUsed() throws IOException {
        Visit pusher = visit("current", credentials("secret"), url("cache"), "-Drocm.remoteCachePush");
        Programs.run(
                nginx.entries().resolve("v1/files"),
                "find",
                ".",
                "-type",
                "f",
                "-exec",
                "truncate",
                "-s",
                "-1",
                "{}",
                "+");

        Visit reader = visit("current", credentials("secret"), url("cache"));

        assertThat(reader.warnings()).singleElement().asString().contains("damaged");
        assertThat(reader.log).contains("2 compiled");
        assertThat(reader.manifest).isEqualTo(pusher.manifest);
    }

    @Test
    void theProxyInSettingsIsUsedAndNothingIsPushedUnasked() throws IOException {
        // Nothing listens at the cache's own port, so a request can only arrive by way of the proxy.
        String proxy = "<proxies><proxy><id>p</id><protocol>http</protocol><host>127.0.0.1</host><port>" + nginx.port()
                + "</port></proxy></proxies>";
        int closed = Nginx.freePort();

        Visit visit = visit("current", credentials("secret") + proxy, "http://127.0.0.1:" + closed + "/cache");

        assertThat(visit.warnings()).isEmpty();
        assertThat(nginx.requests())
                .contains("GET http://127.0.0.1:" + closed + "/cache/v1/")
                .doesNotContain("PUT");
    }

    @ParameterizedTest
    @CsvSource({"dead, refused", "silent, too slowly", "portal, damaged", "broken, 500", "cache, 401"})
    void aDeadSlowOrWrongServerCostsOneWarning(String kind, String reason) throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String url = switch (kind) {
                case "dead" -> "http://127.0.0.1:" + Nginx.freePort();
                case "silent" -> "http://127.0.0.1:" + silent.getLocalPort();
                default -> url(kind);
            };

            Visit visit = visit("current", credentials("wrong"), url, "-Drocm.remoteCachePush");

            assertThat(visit.warnings()).singleElement().asString().contains(reason);
            assertThat(visit.manifest).contains("libdemo_gfx90a.bc");
        }
    }

    private static String credentials(String password) {
        return SERVER.replace("%s", password);
    }

    private String url(String location) {
        return "http://127.0.0.1:" + nginx.port() + "/" + location;
    }

    private Visit visit(String version, String settings, String url, String... more) throws IOException {
        Path machine = temporary.resolve("machine" + machines++);
        Path project = machine.resolve("demo");
        Maven.writePom(project, "demo", "pom", "", "");
        Path sources = Files.createDirectories(project.resolve("src/main/hip"));
        Files.writeString(sources.resolve("a.hip"), Hip.function("a", 1));
        Files.writeString(sources.resolve("b.hip"), Hip.function("b", 2));
        List<String> arguments = new ArrayList<>(
                List.of("rocm-bitcode:build", "-Drocm.remoteCache=" + url, "-Drocm.remoteCacheServerId=cache"));
        arguments.addAll(List.of(more));
        String log =
                new Maven(machine).version(version).settings(settings).run(project, arguments.toArray(String[]::new));
        return new Visit(log, Files.readString(project.resolve("target/rocm-bitcode/manifest.json")));
    }
}
