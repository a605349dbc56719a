package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.build.config.Values;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Finds the input folders of a module in its POM, for when its goals may not have run yet. */
final class ConfiguredFolders {
    private static final Pattern NAMES_FOLDER = Pattern.compile("directory|includeDirectories|\\w*[sS]ourceDirectory");

    private ConfiguredFolders() {}

    /** All input folders that are the module's {@linkplain #own own}. */
    static List<Path> of(MavenProject project, String pluginKey) {
        return own(project, pluginKey, NAMES_FOLDER);
    }

    /** The folders of some parameters that are below the module's own folder, and outside its build directory. */
    static List<Path> own(MavenProject project, String pluginKey, Pattern parameters) {
        Path base = project.getBasedir().toPath();
        return named(project, pluginKey, project.getProperties(), parameters).stream()
                .filter(folder -> folder.startsWith(base)
                        && !folder.equals(base)
                        && !folder.startsWith(project.getBuild().getDirectory()))
                .toList();
    }

    /** The folders of some parameters, from the plugin's configuration and from properties. */
    static List<Path> named(MavenProject project, String pluginKey, Properties properties, Pattern parameters) {
        List<String> written = values(project, pluginKey, parameters);
        properties.stringPropertyNames().stream()
                .filter(name -> name.startsWith("rocm.")
                        && parameters.matcher(name.substring("rocm.".length())).matches())
                .forEach(name -> written.add(properties.getProperty(name)));
        Path base = project.getBasedir().toPath();
        return written.stream()
                .flatMap(text -> Values.text(text).stream())
                .flatMap(text -> resolve(base, text).stream())
                .toList();
    }

    /** The values of some parameters, at any depth of the plugin's configuration. */
    static List<String> values(MavenProject project, String pluginKey, Pattern parameters) {
        Plugin plugin = project.getPlugin(pluginKey);
        List<String> written = new ArrayList<>();
        if (plugin != null) {
            collect(plugin.getConfiguration(), parameters, false, written);
            plugin.getExecutions()
                    .forEach(execution -> collect(execution.getConfiguration(), parameters, false, written));
        }
        return written;
    }

    /** Resolves a path. The result is empty for a path that Java cannot use. The goal that reads the parameter reports that, with a remedy. */
    private static Optional<Path> resolve(Path base, String text) {
        try {
            return Optional.of(base.resolve(text.replace('\\', '/')).normalize());
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static void collect(
            @Nullable Object configuration, Pattern parameters, boolean inFolderList, List<String> written) {
        if (configuration instanceof Xpp3Dom element) {
            boolean folder =
                    inFolderList || parameters.matcher(element.getName()).matches();
            if (folder && element.getValue() != null) {
                written.add(element.getValue());
            }
            for (Xpp3Dom child : element.getChildren()) {
                collect(child, parameters, folder, written);
            }
        }
    }
}
