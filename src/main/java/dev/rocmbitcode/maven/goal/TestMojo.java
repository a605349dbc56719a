package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.maven.session.MavenModule;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Tests the libraries, by default without a GPU: takes every export through the GPU back end, links test kernels into code
 * objects, runs test programs, and checks budgets, consumers and the API.
 */
@Mojo(
        name = "test",
        defaultPhase = LifecyclePhase.TEST,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class TestMojo extends TestingMojo {
    @Override
    void run(MavenModule module) throws IOException {
        if (skipsTests(module)) {
            getLog().info("Tests are skipped.");
            skipped(module.project());
        } else {
            // Delete old reports first, so that they are not mistaken for this run's if the libraries fail to build.
            reports(module).delete();
            super.run(module);
        }
    }

    @Override
    void run(MavenModule module, Build build) throws IOException {
        test(module, build);
    }
}
