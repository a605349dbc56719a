package dev.rocmbitcode.maven.session;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.test.api.Baseline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** Finds the earlier release that a parameter names: by a path, by Maven coordinates, or by a version of this module. */
public record Baselines(MavenModule module, RepositorySystem repositories) {
    private static final Pattern COORDINATES = Pattern.compile("([\\w.-]{2,}:[\\w.-]+:[\\w.+-]+)(?::([\\w.-]+))?");
    private static final Pattern VERSION = Pattern.compile("(?i)release|\\d[\\w.+-]*(?<!\\.jar|\\.json|\\.bc)");

    /** The baseline's file, if the value is set. */
    public Optional<Path> find(String parameter, @Nullable String value) {
        return Values.text(value).map(text -> {
            Path file = Baseline.locate(resolve(parameter, text), parameter);
            module.inputs()
                    .file(
                            "the inputs, as the <" + parameter + ">",
                            module.inputs().examine(file));
            return file;
        });
    }

    private Path resolve(String parameter, String text) {
        MavenProject project = module.project();
        String classifier = new Artifacts(module).bundleClassifier();
        Matcher coordinates = COORDINATES.matcher(text);
        if (coordinates.matches()) {
            return fetch(parameter, coordinates.group(1), requireNonNullElse(coordinates.group(2), classifier));
        }
        Path path = module.inputs().examine(module.paths().resolve(text));
        return Files.exists(path) || !VERSION.matcher(text).matches()
                ? path
                : fetch(
                        parameter,
                        project.getGroupId() + ":" + project.getArtifactId() + ":"
                                + (text.equalsIgnoreCase("release") ? "RELEASE" : text),
                        classifier);
    }

    private Path fetch(String parameter, String coordinates, String classifier) {
        try {
            return new MavenArtifacts(module, repositories).resolvePublished(coordinates, classifier);
        } catch (IOException e) {
            throw new BuildException(
                    "The <" + parameter + "> " + coordinates
                            + " cannot be had. Install or deploy that release, or give the path of its jar. "
                            + e.getMessage(),
                    e);
        }
    }
}
