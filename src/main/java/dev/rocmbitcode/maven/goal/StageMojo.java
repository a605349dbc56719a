package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.config.Values;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.plan.GraphExtension;
import dev.rocmbitcode.ship.Component;
import dev.rocmbitcode.ship.InstallTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Copies the libraries, their headers and a relocatable CMake package into an install prefix. */
@Mojo(
        name = "stage",
        defaultPhase = LifecyclePhase.PACKAGE,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class StageMojo extends InstallTreeMojo {
    /**
     * The root of the install tree. A relative path is below the module, but one given with -D is below the folder that
     * Maven was started in, so that all modules share it. Default: target/stage.
     */
    @Parameter(property = "rocm.prefix")
    private @Nullable String prefix;

    @Override
    void run(MavenModule module, Build build) throws IOException {
        Path root = Values.text(prefix)
                .map(text -> resolve(module, text))
                .orElse(module.buildDirectory().resolve("stage"));
        List<Component> components = components(Component.LIB, Component.DEV, Component.DOC, Component.RUN);
        InstallTree tree = tree(module, build);
        GraphExtension copies = tree.stage(root, components);
        // Build the originals first. Only then is it known whether a copy would replace a header or another module's
        // file.
        build.finish(copies.wanting(tree.originals(components)));
        build.finish(copies);
        module.log().info(copies.wanted().size() + " files in " + root);
    }

    private static Path resolve(MavenModule module, String text) {
        String typedIn = module.session().getSystemProperties().getProperty("user.dir");
        boolean typed =
                text.equals(module.session().getUserProperties().getProperty("rocm.prefix")) && !text.startsWith("~/");
        return module.paths()
                .resolve(
                        typed && typedIn != null
                                ? Path.of(typedIn).resolve(text).toString()
                                : text);
    }
}
