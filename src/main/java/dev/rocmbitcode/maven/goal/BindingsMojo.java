package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.feature.triton.Bindings;
import dev.rocmbitcode.feature.triton.PythonPackage;
import dev.rocmbitcode.maven.session.Artifacts;
import dev.rocmbitcode.maven.session.MavenModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes a Python package for each library, with its bitcode and a Triton function for each export, and attaches all as one wheel. */
@Mojo(
        name = "bindings",
        defaultPhase = LifecyclePhase.PREPARE_PACKAGE,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class BindingsMojo extends LibraryMojo {
    private static final int MOST_SHOWN = 10;

    @Override
    void run(MavenModule module, Build build) throws IOException {
        Path wheel = write(module, build).wheelFile();
        new Artifacts(module).attach("whl", "triton", wheel);
        module.log()
                .info("Install with: pip install "
                        + Shell.quote(Bindings.folder(output(module)).toString()));
        module.log().info("Wheel: " + wheel);
    }

    /** Brings the packages and their wheel up to date. */
    static Bindings.Written write(MavenModule module, Build build) throws IOException {
        Bindings bindings = new Bindings(build.pipeline());
        build.finish(bindings);
        List<PythonPackage> packages = bindings.packages();
        Bindings.Written files = bindings.writing(
                packages, module.project().getArtifactId(), module.project().getVersion());
        build.finish(files);
        bindings.warnings().forEach(module::warnOnce);
        for (PythonPackage each : packages) {
            Map<String, String> uncallable = each.uncallable();
            module.infoOnce(each.name() + "  " + each.callable().size()
                    + (each.callable().size() == 1 ? " function" : " functions")
                    + (uncallable.isEmpty()
                            ? ""
                            : ". Triton cannot call " + uncallable.size() + " exports, which " + each.name()
                                    + ".UNCALLABLE lists:"));
            uncallable.entrySet().stream()
                    .limit(MOST_SHOWN)
                    .forEach(entry -> module.infoOnce("  " + entry.getKey() + ": " + entry.getValue()));
            each.contested().values().stream().limit(MOST_SHOWN).forEach(message -> module.infoOnce("  " + message));
        }
        return files;
    }
}
