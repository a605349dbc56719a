package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.config.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Finds the input folders of another module in its POM, because its goals may not have run yet. */
final class ConfiguredFolders {
    private static final Pattern NAMES_FOLDER = Pattern.compile("directory|includeDirectories|\\w*[sS]ourceDirectory");

    private ConfiguredFolders() {}

    /** Those below the module's own folder, and outside its build directory. */
    static List<Path> of(MavenProject project, String pluginKey) {
        Plugin plugin = project.getPlugin(pluginKey);
        List<String> written = new ArrayList<>();
        if (plugin != null) {
            collect(plugin.getConfiguration(), false, written);
            plugin.getExecutions().forEach(execution -> collect(execution.getConfiguration(), false, written));
        }
        project.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("rocm.")
                        && NAMES_FOLDER
                                .matcher(name.substring("rocm.".length()))
                                .matches())
                .forEach(name -> written.add(project.getProperties().getProperty(name)));
        Path base = project.getBasedir().toPath();
        return written.stream()
                .flatMap(text -> Values.text(text).stream())
                .map(text -> base.resolve(text.replace('\\', '/')).normalize())
                .filter(folder -> folder.startsWith(base)
                        && !folder.equals(base)
                        && !folder.startsWith(project.getBuild().getDirectory()))
                .toList();
    }

    private static void collect(@Nullable Object configuration, boolean inFolderList, List<String> written) {
        if (configuration instanceof Xpp3Dom element) {
            boolean folder =
                    inFolderList || NAMES_FOLDER.matcher(element.getName()).matches();
            if (folder && element.getValue() != null) {
                written.add(element.getValue());
            }
            for (Xpp3Dom child : element.getChildren()) {
                collect(child, folder, written);
            }
        }
    }
}
