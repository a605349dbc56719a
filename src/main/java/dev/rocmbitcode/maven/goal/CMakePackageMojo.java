package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.feature.ship.Component;
import dev.rocmbitcode.feature.ship.InstallTree;
import dev.rocmbitcode.maven.session.MavenModule;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Writes only the CMake package into the prefix, and compiles nothing. A CMake project can so learn the targets while it
 * is configured, and run the stage goal when it is built.
 */
@Mojo(name = "cmake-package", requiresDependencyCollection = ResolutionScope.TEST, threadSafe = true)
public final class CMakePackageMojo extends PrefixMojo {

    @Override
    void run(MavenModule module, Build build) throws IOException {
        build.only(tree(module, build, List.of(Component.DEV), destinations(module))
                .stageCMakePackage(prefix(module)));
        build.only(InstallTree.listTemplates(build.pipeline(), programNames(module)));
        module.log().info("The CMake package is in " + prefix(module));
    }

    /** A program that is not there yet may be generated later. If it is not, the test goal says so. */
    private List<String> programNames(MavenModule module) {
        try {
            return testPrograms(module).stream()
                    .map(program -> program.test().name())
                    .toList();
        } catch (BuildException e) {
            module.warnOnce("ctest gets no test for each program. " + e.getMessage());
            return List.of();
        }
    }
}
