package dev.rocmbitcode.feature.triton;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes a wheel, in the format of PEP 427, whose bytes depend on its files alone.
 *
 * @param entries the files, by their names in the wheel
 */
record WriteWheel(
        String project,
        String version,
        @Input SortedMap<String, Path> entries,
        @Output Path wheel) implements Task {
    private static final String TAG = "py3-none-any";
    private static final LocalDateTime TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

    static Action action(String project, String version, SortedMap<String, Path> entries, Path folder) {
        Path wheel = folder.resolve(stem(project, version) + "-" + TAG + ".whl");
        return Action.of("write " + wheel.getFileName(), new WriteWheel(project, version, entries, wheel))
                .is(Action.Trait.UNCACHED, Action.Trait.QUIET, Action.Trait.PUBLISHED);
    }

    private static String stem(String project, String version) {
        return (project.replace('-', '_') + "-" + version).toLowerCase(Locale.ROOT);
    }

    @Override
    public void run(Job job) throws IOException {
        String info = stem(project, version) + ".dist-info/";
        StringBuilder list = new StringBuilder();
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(job.output(wheel)))) {
            for (Map.Entry<String, Path> entry : entries.entrySet()) {
                list.append(add(out, entry.getKey(), Files.readAllBytes(entry.getValue())));
            }
            String metadata =
                    "Metadata-Version: 2.1\nName: " + project + "\nVersion: " + version + "\nRequires-Python: >=3.10\n";
            String format = "Wheel-Version: 1.0\nGenerator: rocm-bitcode-maven-plugin\nRoot-Is-Purelib: true\nTag: "
                    + TAG + "\n";
            list.append(add(out, info + "METADATA", metadata.getBytes(UTF_8)))
                    .append(add(out, info + "WHEEL", format.getBytes(UTF_8)));
            add(out, info + "RECORD", (list + info + "RECORD,,\n").getBytes(UTF_8));
        }
    }

    /** Returns the entry's line for the list of files. */
    private static String add(ZipOutputStream out, String name, byte[] content) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(TIME);
        out.putNextEntry(entry);
        out.write(content);
        String digest = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(HexFormat.of().parseHex(Sha256.of(content)));
        return name + ",sha256=" + digest + "," + content.length + "\n";
    }
}
