package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.report.Findings;
import dev.rocmbitcode.feature.report.Report;
import dev.rocmbitcode.maven.session.MavenModule;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/**
 * Writes report.html: the files that were built, what each export costs on each target, the imports, and a timeline of
 * the last build that did any work.
 */
@Mojo(
        name = "report",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class ReportMojo extends LibraryMojo {

    /** Names, C++ names or globs of the exports that the exports suite leaves out, and so does not measure. */
    @Parameter(property = "rocm.skipExports")
    private @Nullable List<String> skipExports;

    @Override
    void run(MavenModule module, Build build) throws IOException {
        Report report = new Report(build.pipeline(), Values.patterns(Values.list(skipExports)));
        // Delete the old page first, so that it is not mistaken for this build's if the build fails.
        Files.deleteIfExists(report.page());
        build.finish(report);
        Findings findings = report.findings();
        report.write(findings);
        build.describedBy(List.of(report.page()));
        Log log = module.log();
        for (String file : findings.unmeasured()) {
            log.warn("The GPU back end gave no figures for " + file + ". Run rocm-bitcode:test to learn why.");
        }
        log.info("Wrote " + report.page());
    }
}
