package dev.rocmbitcode.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.LeftOut;
import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real nginx on loopback: WebDAV behind a password under /cache, and some wrong servers beside it. */
final class Nginx implements AutoCloseable {
    private final Path root;
    private final int port;
    private final Process process;

    Nginx(Path root) throws IOException, InterruptedException {
        this.root = root;
        port = freePort();
        Files.createDirectories(root.resolve("www/cache"));
        Files.writeString(root.resolve("users"), "ci:{PLAIN}secret\n");
        Files.writeString(root.resolve("nginx.conf"), """
                daemon off; master_process off; pid nginx.pid; error_log error.log;
                events {}
                http {
                  access_log access.log;
                  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
                  uwsgi_temp_path uwsgi; scgi_temp_path scgi;
                  server {
                    listen 127.0.0.1:%d;
                    root www;
                    location /cache/ {
                      dav_methods PUT; create_full_put_path on; client_max_body_size 0;
                      auth_basic cache; auth_basic_user_file users;
                    }
                    location /portal/ { return 200 "<html>Please sign in</html>"; }
                    location /broken/ { return 500; }
                  }
                }
                """.formatted(port));
        String program = Programs.require(Files.exists(Path.of("/usr/sbin/nginx")) ? "/usr/sbin/nginx" : "nginx")
                .toString();
        LeftOut.unless(
                Programs.run(root, program, "-V").contains("--with-http_dav_module"),
                "needs an nginx with the WebDAV module");
        process = new ProcessBuilder(
                        program,
                        "-p",
                        root + "/",
                        "-e",
                        "error.log",
                        "-c",
                        root.resolve("nginx.conf").toString())
                .redirectErrorStream(true)
                .redirectOutput(root.resolve("output.log").toFile())
                .start();
        while (!Files.exists(root.resolve("nginx.pid"))) {
            assertThat(process.isAlive())
                    .as(Files.readString(root.resolve("output.log")))
                    .isTrue();
            Thread.sleep(20);
        }
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    int port() {
        return port;
    }

    Path entries() {
        return root.resolve("www/cache");
    }

    String requests() throws IOException {
        return Files.readString(root.resolve("access.log"));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
