package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Resolves the exports, drops all that they do not need, and optimizes the rest. */
@Mojo(
        name = "optimize",
        defaultPhase = LifecyclePhase.COMPILE,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class OptimizeMojo extends LibraryMojo {
    @Override
    void run(MavenModule module, Build build) throws IOException {
        reach(module, build, Milestone.OPTIMIZED);
    }
}
