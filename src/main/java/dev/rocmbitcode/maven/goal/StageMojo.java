package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.feature.ship.Component;
import dev.rocmbitcode.feature.ship.InstallTree;
import dev.rocmbitcode.feature.ship.Staging;
import dev.rocmbitcode.feature.triton.Bindings;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Copies the libraries, their headers and a relocatable CMake package into an install prefix. */
@Mojo(
        name = "stage",
        defaultPhase = LifecyclePhase.PACKAGE,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class StageMojo extends PrefixMojo {

    @Override
    void run(MavenModule module, Build build) throws IOException {

        List<Component> components = Bindings.haveBeenWritten(output(module))
                ? components(Component.LIB, Component.DEV, Component.DOC, Component.RUN, Component.PYTHON)
                : components(Component.LIB, Component.DEV, Component.DOC, Component.RUN);
        Staging staging = new Staging(prefix(module), components, destinations(module));
        stage(module, build, staging);
        staging.remember(build.pipeline().context().roots());
    }

    static void stage(MavenModule module, Build build, Staging staging) throws IOException {
        InstallTree tree = tree(module, build, staging.components(), staging.destinations());
        GraphExtension copies = tree.stage(staging.prefix(), staging.components());
        // Build the originals first. Only then is it known whether a copy would replace a header or another module's
        // file.
        build.finish(copies.wanting(tree.originals(staging.components())));
        build.finish(copies);
        module.log().info(copies.wanted().size() + " files in " + staging.prefix());
    }
}
