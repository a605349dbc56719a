package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.inspect.BitcodeFile;
import dev.rocmbitcode.feature.inspect.Inspector;
import dev.rocmbitcode.maven.session.ConfigurationCheck;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.maven.session.Reactor;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.bundle.ManifestReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * Says what is in a bitcode file: producer, target, features, code object version, wave size, exports and imports. It
 * runs with or without a POM, and once for all modules.
 */
@Mojo(name = "inspect", requiresProject = false, aggregator = true, threadSafe = true)
public final class InspectMojo extends RocmMojo {
    /**
     * The file, relative to the project, or to the current folder where there is no POM. Default: each library that
     * the project and its modules have built.
     */
    @Parameter(property = "rocm.file")
    private @Nullable String file;

    /** Names, C++ names or globs of the symbols to list. Default: all of a short list, and a summary of a long one. */
    @Parameter(property = "rocm.filter")
    private @Nullable List<String> filter;

    @Override
    void run(MavenModule module) throws IOException {
        new ConfigurationCheck(module).run();
        Optional<Path> named = module.paths().optional(file);
        List<BitcodeFile> files = new ArrayList<>();
        for (Path path : named.isPresent() ? List.of(named.get()) : builtLibraries(module)) {
            files.add(BitcodeFile.at(path));
        }
        if (files.isEmpty()) {
            throw new BuildException("There is nothing to inspect. Name a file, as in -Drocm.file=libwave_gfx90a.bc"
                    + (module.hasPom() ? ", or run rocm-bitcode:build first." : "."));
        }
        new Inspector(
                        environment(module, /* needsHip= */ false),
                        Values.patterns(Values.list(filter)),
                        module.paths().project(),
                        new BuildLog(getLog()))
                .describe(files)
                .forEach(getLog()::info);
    }

    private List<Path> builtLibraries(MavenModule top) throws IOException {
        List<Path> files = new ArrayList<>();
        for (MavenProject project : top.session().getProjects()) {
            Path output = project.equals(top.project()) ? output(top) : new Reactor(top).configuredOutput(project);
            Path manifest = output.resolve(Manifest.FILE_NAME);
            if (Files.isRegularFile(manifest)) {
                ManifestReader.read(Files.readAllBytes(manifest), project.getArtifactId()).libraries().stream()
                        .flatMap(library -> library.files().stream())
                        .forEach(bitcode -> files.add(output.resolve(bitcode.file())));
            }
        }
        return files;
    }
}
