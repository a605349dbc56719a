package dev.rocmbitcode.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Maven;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A remote cache that speaks HTTP/1.0, as a few lines of script do: it never says "100 Continue". */
class OldHttpServerIT {
    private static final String SETTINGS = """
            <servers><server><id>cache</id><configuration>
              <httpHeaders><property><name>X-Team</name><value>wave</value></property></httpHeaders>
            </configuration></server></servers>
            """;

    private record Upload(String path, Map<String, String> headers) {}

    private final List<Upload> uploads = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"current", "3", "4"})
    void itTakesPushesWithTheHeadersFromSettings(String version, @TempDir Path temporary) throws IOException {
        Path project = temporary.resolve("demo");
        Maven.writePom(project, "demo", "pom", "", "");
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/hip")).resolve("a.hip"), Hip.function("a", 1));

        try (ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            new Thread(() -> serve(server)).start();
            String log = new Maven(temporary)
                    .version(version)
                    .settings(SETTINGS)
                    .environment("CXXFLAGS", "-nogpuinc -D__device__=__attribute__((device))")
                    .run(
                            project,
                            "rocm-bitcode:build",
                            "-Drocm.remoteCache=http://127.0.0.1:" + server.getLocalPort(),
                            "-Drocm.remoteCacheServerId=cache",
                            "-Drocm.remoteCachePush");

            assertThat(log).doesNotContain("remote cache", "Could not apply configuration");
        }
        assertThat(uploads)
                .anyMatch(upload -> upload.path.startsWith("/v1/results/"))
                .allSatisfy(upload -> assertThat(upload.headers)
                        .containsEntry("X-Team", "wave")
                        .doesNotContainKey("Expect"));
    }

    private void serve(ServerSocket server) {
        while (!server.isClosed()) {
            try (Socket client = server.accept()) {
                answer(client);
            } catch (IOException closed) {
                // The test is over, or Maven will report the broken request.
            }
        }
    }

    private void answer(Socket client) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
        String[] request = String.valueOf(in.readLine()).split(" ", -1);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        in.lines()
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.split(": ", 2))
                .forEach(header -> headers.put(header[0], header[1]));
        long length = Long.parseLong(headers.getOrDefault("Content-Length", "0"));
        boolean stored = in.skip(length) == length && request[0].equals("PUT");
        if (stored) {
            uploads.add(new Upload(request[1], headers));
        }
        client.getOutputStream()
                .write(("HTTP/1.0 " + (stored ? "201 Created" : "404 Not Found") + "\r\nContent-Length: 0\r\n\r\n")
                        .getBytes(ISO_8859_1));
    }
}
