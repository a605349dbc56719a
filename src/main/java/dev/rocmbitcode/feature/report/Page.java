package dev.rocmbitcode.feature.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.Markup;
import dev.rocmbitcode.base.io.Resources;
import dev.rocmbitcode.feature.test.LastRun;
import dev.rocmbitcode.model.bundle.Manifest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.StringSubstitutor;

/** The report: one HTML file that needs no other. */
public record Page(Findings findings, Timeline timeline, Optional<LastRun> tests) {
    public static final String FILE_NAME = "report.html";

    public void write(Path file) throws IOException {
        Manifest manifest = findings.manifest();
        Manifest.BuiltWith toolchain = manifest.toolchain();
        Tables tables = new Tables(findings);
        Map<String, Object> parts = Map.of(
                "title",
                        Markup.escape(manifest.libraries().stream()
                                .map(Manifest.Entry::name)
                                .collect(joining(", "))),
                "toolchain",
                        Markup.escape(
                                (toolchain.rocmVersion().isEmpty() ? "" : "ROCm " + toolchain.rocmVersion() + " and ")
                                        + "LLVM " + toolchain.llvmVersion()),
                "matrix", tables.matrix(),
                "exports", tables.exports(),
                "imports", tables.imports(),
                "tests", new TestTables(tests).html(),
                "coverage",
                        tests.map(LastRun::coverage)
                                .map(coverage -> new CoverageTables(coverage, findings).html())
                                .orElseGet(() -> Markup.of("p")
                                        .text("Not measured. Run mvn test rocm-bitcode:report -Drocm.coverage.")),
                "timeline", new TimelineChart(timeline).html(),
                "style", Resources.text(Page.class, "report.css"),
                "script", Resources.text(Page.class, "report.js"));
        // A symbol's name, like the script, may hold what looks like a placeholder.
        StringSubstitutor template = new StringSubstitutor(parts).setDisableSubstitutionInValues(true);
        AtomicFiles.write(
                file,
                template.replace(Resources.text(Page.class, "report.html")).getBytes(UTF_8));
    }
}
