package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Compiles, links, optimizes and rewrites as one graph, with no barrier between the stages. */
@Mojo(name = "build", requiresDependencyCollection = ResolutionScope.TEST, threadSafe = true)
public final class BuildMojo extends LibraryMojo {
    @Override
    void run(MavenModule module, Build build) throws IOException {
        reach(module, build, Milestone.FINISHED);
    }
}
