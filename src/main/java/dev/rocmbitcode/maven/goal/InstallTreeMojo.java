package dev.rocmbitcode.maven.goal;

import static java.util.stream.Collectors.toMap;

import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.ship.Component;
import dev.rocmbitcode.feature.ship.Destinations;
import dev.rocmbitcode.feature.ship.ExtraFiles;
import dev.rocmbitcode.feature.ship.InstallTree;
import dev.rocmbitcode.feature.triton.Bindings;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** The parameters of the goals that lay the libraries out as they are installed. */
abstract class InstallTreeMojo extends LibraryMojo {
    /**
     * Any of lib, dev, dbg, doc, run, python and test. The stage goal copies these (default: lib, dev, doc and run, and python
     * once the bindings goal has run), and the package goal attaches a jar for each that has content (default: none).
     */
    @Parameter(property = "rocm.components")
    private @Nullable List<String> components;

    /** Where the bitcode goes below the prefix. Default: lib. */
    @Parameter(property = "rocm.bitcodeDestination")
    private @Nullable String bitcodeDestination;

    /** Where the public headers go below the prefix. Default: include. */
    @Parameter(property = "rocm.headerDestination")
    private @Nullable String headerDestination;

    /** Where the host library goes below the prefix. Default: lib. */
    @Parameter(property = "rocm.hostLibraryDestination")
    private @Nullable String hostLibraryDestination;

    /** Where the CMake package goes below the prefix. Default: lib/cmake/ and the artifactId. */
    @Parameter(property = "rocm.cmakeDestination")
    private @Nullable String cmakeDestination;

    final List<Component> components(Component... unset) {
        List<String> written = Values.words(components);
        return written.isEmpty()
                ? List.of(unset)
                : written.stream()
                        .map(text -> Spelling.oneOf("a component", text, Component.values()))
                        .distinct()
                        .toList();
    }

    final Destinations destinations(MavenModule module) {
        return new Destinations(
                Values.text(bitcodeDestination).orElse("lib"),
                Values.text(headerDestination).orElse("include"),
                Values.text(hostLibraryDestination).orElse("lib"),
                Values.text(cmakeDestination)
                        .orElse("lib/cmake/" + module.project().getArtifactId()));
    }

    /** Lists the files of some components. Those of the others may be missing from the tree. */
    static InstallTree tree(MavenModule module, Build build, List<Component> wanted, Destinations destinations)
            throws IOException {
        Path output = build.pipeline().context().roots().output();
        if (wanted.contains(Component.TEST)) {
            // Build first: that removes test code objects linked with outdated libraries, before they are listed.
            build.reach(Milestone.FINISHED);
        }

        Map<Component, Map<String, Path>> extras = new EnumMap<>(ExtraFiles.find(module.info(), output));
        if (wanted.contains(Component.PYTHON)) {
            extras.put(
                    Component.PYTHON,
                    BindingsMojo.write(module, build).project().outputs().stream()
                            .collect(toMap(file -> Roots.below(Bindings.folder(output), file), file -> file)));
        }

        InstallTree tree = new InstallTree(
                build.pipeline(),
                module.project().getArtifactId(),
                module.project().getVersion(),
                destinations,
                extras);
        if (wanted.contains(Component.LIB)) {
            tree.withoutArchives().ifPresent(module::warnOnce);
        }
        return tree;
    }
}
