package dev.rocmbitcode.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium, which scripts/test installs. */
public final class Browser {
    private static final Pattern ANSWER = Pattern.compile("data-answer=\"([^\"]*)\"");

    private Browser() {}

    /** Opens a copy of a page, runs the body of a function after the page's own scripts, and gives what it returns. */
    public static JsonObject ask(Path page, Path temporary, String function, String... flags) throws IOException {
        Path chromium = Programs.require("chromium");
        Path folder = Files.createTempDirectory(temporary, "browser");
        Path copy = Files.writeString(folder.resolve("page.html"), Files.readString(page) + """
                <script>
                addEventListener('load', () => {
                  document.body.dataset.answer = encodeURIComponent(JSON.stringify((() => { %s })()));
                });
                </script>
                """.formatted(function));
        String dom = Programs.run(
                folder,
                chromium,
                List.of("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
                List.of("--disable-background-networking", "--disable-component-update"),
                // Chromium refuses to start as root with its sandbox on.
                System.getProperty("user.name").equals("root") ? List.of("--no-sandbox") : List.of(),
                List.of(flags),
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                copy.toUri());
        Matcher answer = ANSWER.matcher(dom);
        assertThat(answer.find()).as("the script ran to its end").isTrue();
        return JsonParser.parseString(URLDecoder.decode(answer.group(1), UTF_8)).getAsJsonObject();
    }
}
