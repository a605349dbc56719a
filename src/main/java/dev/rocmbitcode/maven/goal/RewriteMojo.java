package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Strips and edits each optimized module as text IR, checks the result, and puts it in lib/. */
@Mojo(
        name = "rewrite",
        defaultPhase = LifecyclePhase.COMPILE,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class RewriteMojo extends LibraryMojo {
    @Override
    void run(MavenModule module, Build build) throws IOException {
        reach(module, build, Milestone.FINISHED);
    }
}
