package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.ship.Embed;
import dev.rocmbitcode.maven.session.MavenModule;
import java.io.IOException;
import java.nio.file.Path;
import javax.lang.model.SourceVersion;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Makes the libraries, their headers and the manifest resources of a Java project, and generates a class that picks the right one for a GPU. */
@Mojo(
        name = "embed",
        defaultPhase = LifecyclePhase.GENERATE_SOURCES,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class EmbedMojo extends LibraryMojo {
    /** The package of the generated class and of the resources. Default: the groupId, with _ for each hyphen. */
    @Parameter(property = "rocm.javaPackage")
    private @Nullable String javaPackage;

    @Override
    void run(MavenModule module, Build build) throws IOException {
        MavenProject project = module.project();
        String name = Values.text(javaPackage).orElse(project.getGroupId().replace('-', '_'));
        if (!SourceVersion.isName(name)) {
            throw Values.invalid("javaPackage", name, "a Java package name, such as com.example.gpu.");
        }
        Path sources = module.buildDirectory().resolve("generated-sources/rocm-bitcode");
        Path classes = module.paths().resolve(project.getBuild().getOutputDirectory());
        build.finish(new Embed(build.pipeline(), project.getArtifactId(), name, classes, sources));
        project.addCompileSourceRoot(sources.toString());
    }
}
