package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.maven.session.Reactor;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Builds the host-side shared library from src/main/host, with the device code's toolchain, targets and defines. */
@Mojo(
        name = "host-library",
        defaultPhase = LifecyclePhase.COMPILE,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class HostLibraryMojo extends LibraryMojo {
    @Override
    void run(MavenModule module, Build build) throws IOException {
        if (build.pipeline().files(Milestone.HOST).isEmpty() && !new Reactor(module).awaitsLibraries()) {
            module.log().info("No host sources");
        } else {
            reach(module, build, Milestone.HOST);
        }
    }
}
