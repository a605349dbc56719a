package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.maven.session.MavenModule;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** The parameter of the goals that write into an install prefix. */
abstract class PrefixMojo extends InstallTreeMojo {
    /**
     * The root of the install tree. A relative path is below the module, but one given with -D is below the folder that
     * Maven was started in, so that all modules share it. Default: target/stage.
     */
    @Parameter(property = "rocm.prefix")
    private @Nullable String prefix;

    final Path prefix(MavenModule module) {
        return Values.text(prefix)
                .map(text -> resolve(module, text))
                .orElse(module.buildDirectory().resolve("stage"));
    }

    static Path resolve(MavenModule module, String text) {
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
