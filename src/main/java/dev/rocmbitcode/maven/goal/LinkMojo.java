package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Merges each target's compiled sources into one module, with llvm-link. */
@Mojo(
        name = "link",
        defaultPhase = LifecyclePhase.COMPILE,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class LinkMojo extends LibraryMojo {
    @Override
    void run(MavenModule module, Build build) throws IOException {
        reach(module, build, Milestone.LINKED);
    }
}
