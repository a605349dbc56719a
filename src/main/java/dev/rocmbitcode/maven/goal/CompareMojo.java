package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.compare.Comparison;
import dev.rocmbitcode.feature.compare.Growth;
import dev.rocmbitcode.feature.compare.Outcome;
import dev.rocmbitcode.feature.test.api.Baseline;
import dev.rocmbitcode.maven.session.Baselines;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Writes compare.md for a pull request: what has changed since a release in the exports, in their structures, and in their code, registers and occupancy. */
@Mojo(
        name = "compare",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class CompareMojo extends LibraryMojo {
    /** The release to compare with: a bundle's jar, an output folder, groupId:artifactId:version, or a version of this module, of which RELEASE is the latest. */
    @Parameter(property = "rocm.baseline")
    private @Nullable String baseline;

    /** The share by which an export's code, registers, scratch or LDS may grow before the goal fails, such as 5%. Default: any. */
    @Parameter(property = "rocm.maximumGrowth")
    private @Nullable String maximumGrowth;

    /** Names, C++ names or globs of the exports that the exports suite leaves out, and so does not measure. */
    @Parameter(property = "rocm.skipExports")
    private @Nullable List<String> skipExports;

    @Override
    void run(MavenModule module, Build build) throws IOException {
        Path page = Comparison.page(output(module));
        // Delete the old page first, so that it is not mistaken for this run's if that fails.
        Files.deleteIfExists(page);
        if (build.pipeline().libraries().isEmpty()) {
            module.infoOnce("This module has no library to compare");
            return;
        }
        Optional<Growth> limit = Growth.read(maximumGrowth);
        Path file = new Baselines(module, repositorySystem)
                .find("baseline", baseline)
                .orElseThrow(
                        () -> new BuildException(
                                "There is nothing to compare with. Add -Drocm.baseline=RELEASE for the latest release, or give a version, a jar or an output folder."));
        Path manifest = build.pipeline().context().layout().manifest();
        if (Files.exists(manifest) && Files.isSameFile(file, manifest)) {
            throw new BuildException(
                    "The baseline is this build's own output folder, which the build would overwrite. Copy that folder elsewhere first.");
        }
        Baseline earlier = Baseline.read(file, "baseline");
        build.reach(Milestone.FINISHED);
        String label = file.endsWith(Manifest.FILE_NAME)
                ? Values.text(baseline).orElseThrow()
                : String.valueOf(file.getFileName());
        Comparison comparison =
                new Comparison(build.pipeline(), earlier, label, Values.patterns(Values.list(skipExports)), limit);
        build.only(comparison);

        Outcome outcome = comparison.outcome();
        getLog().info(outcome.summary());
        outcome.leftOut().forEach(reason -> getLog().warn("Not compared: " + reason));
        getLog().info("Wrote " + page);
        if (!outcome.excesses().isEmpty()) {
            throw new BuildException("maximumGrowth is " + limit.orElseThrow() + ", and these are beyond it:\n  "
                    + String.join("\n  ", outcome.excesses())
                    + "\nMake them smaller, or raise the limit if the growth is meant.");
        }
    }
}
