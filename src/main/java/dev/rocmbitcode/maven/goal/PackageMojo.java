package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.ship.Component;
import dev.rocmbitcode.feature.ship.Packaging;
import dev.rocmbitcode.feature.test.api.RecordLayouts;
import dev.rocmbitcode.maven.session.Artifacts;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.maven.session.Reactor;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Packs all variants, the public headers and the manifest into the one reproducible jar that dependents use. */
@Mojo(
        name = "package",
        defaultPhase = LifecyclePhase.PACKAGE,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class PackageMojo extends InstallTreeMojo {
    /** Whether each .bc file is attached by itself too, with its target as the classifier. Default: false. */
    @Parameter(property = "rocm.attachVariants")
    private @Nullable String attachVariants;

    /** Whether the bundle holds the layouts of the exports' structures, for compare and apiBaseline. That compiles the sources once more. Default: true. */
    @Parameter(property = "rocm.recordLayouts")
    private @Nullable String recordLayouts;

    @Override
    void run(MavenModule module, Build build) throws IOException {
        Artifacts artifacts = new Artifacts(module);
        Packaging packaging = new Packaging(build.pipeline(), tree(module, build, components(), destinations(module)));
        boolean variants = Values.isOn("attachVariants", attachVariants, false);
        Path bundle = jar(module, artifacts.bundleClassifier());
        packaging.bundle(
                bundle, Values.isOn("recordLayouts", recordLayouts, true) ? layouts(module, build) : Optional.empty());
        Map<String, Path> classified = new LinkedHashMap<>();

        for (Component component : components()) {
            Path jar = jar(module, component.toString());
            if (packaging.component(jar, component)) {
                classified.put(component.toString(), jar);
            }
        }
        build.finish(packaging);

        artifacts.setBundle(bundle);
        classified.forEach((classifier, jar) -> artifacts.attach("jar", classifier, jar));
        if (variants) {
            packaging.variants().forEach((classifier, file) -> artifacts.attach("bc", classifier, file));
        }
        module.log().info("Bundle: " + bundle);
    }

    /** A library that compiles only with its own arguments can still be published. */
    private static Optional<Path> layouts(MavenModule module, Build build) throws IOException {
        build.reach(Milestone.FINISHED);
        try {
            build.only(RecordLayouts.plan(build.pipeline()));
            return Optional.of(RecordLayouts.file(build.pipeline()));
        } catch (BuildException failure) {
            module.warnOnce(
                    "The bundle holds no layouts of structures, since the sources do not compile with -g -O1. Correct that, or set <recordLayouts> to false.\n"
                            + failure.getMessage());
            return Optional.empty();
        }
    }

    /** Also skips install and deploy, which would fail without a bundle although the build was allowed to skip. */
    @Override
    void skipped(MavenProject project) {
        super.skipped(project);
        if (project.getPackaging().equals(Reactor.TYPE)) {
            project.getProperties().setProperty("maven.install.skip", "true");
            project.getProperties().setProperty("maven.deploy.skip", "true");
        }
    }

    private static Path jar(MavenModule module, String classifier) {
        return module.buildDirectory()
                .resolve(module.project().getBuild().getFinalName() + (classifier.isEmpty() ? "" : "-" + classifier)
                        + ".jar");
    }
}
