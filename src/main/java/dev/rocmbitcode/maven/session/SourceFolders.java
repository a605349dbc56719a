package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.build.config.DefaultFolders;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;

/**
 * Tells Maven where the sources of a module with our packaging are, so that maven-source-plugin finds them. No goal can
 * do that, because source:jar runs none of ours. The folders are added as resources and not as source roots, which would
 * be merged in the jar, and lose one of two files with the same name.
 */
public final class SourceFolders extends AbstractMavenLifecycleParticipant {
    private static final Pattern SOURCES = Pattern.compile("directory|sourceDirectory|hostSourceDirectory");
    private static final Pattern INCLUDES = Pattern.compile("includeDirectories");

    @Override
    public void afterProjectsRead(MavenSession session) {
        for (MavenProject project : session.getProjects()) {
            if (project.getPackaging().equals(Reactor.TYPE)) {
                Path base = project.getBasedir().toPath();
                Set<Path> folders = new LinkedHashSet<>();
                Stream.concat(
                                DefaultFolders.SOURCES.stream(),
                                Stream.of(DefaultFolders.HEADERS, DefaultFolders.HOST_SOURCES))
                        .forEach(name -> folders.add(base.resolve(name)));
                Properties properties = new Properties();
                properties.putAll(project.getProperties());
                properties.putAll(session.getUserProperties());
                folders.addAll(ConfiguredFolders.named(project, BuildCacheOptOut.PLUGIN, properties, SOURCES));
                // Of the include directories, only the module's own: the others hold the headers of other projects.
                folders.addAll(ConfiguredFolders.own(project, BuildCacheOptOut.PLUGIN, INCLUDES));
                folders.forEach(folder -> project.addResource(resource(project, folder)));
            }
        }
    }

    private static Resource resource(MavenProject project, Path folder) {
        Resource resource = new Resource();
        resource.setDirectory(folder.toString());
        String path =
                project.getBasedir().toPath().relativize(folder).toString().replace(File.separatorChar, '/');
        String inJar = path.replaceFirst("^(\\.\\.(/|$))+", "");
        resource.setTargetPath(inJar.isEmpty() ? null : inJar);
        Path built = Path.of(project.getBuild().getDirectory());
        if (built.startsWith(folder)) {
            resource.addExclude(Roots.below(folder, built) + "/**");
        }
        return resource;
    }
}
