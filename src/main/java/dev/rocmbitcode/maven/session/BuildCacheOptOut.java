package dev.rocmbitcode.maven.session;

import java.util.List;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.ProjectDependencyGraph;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;

/**
 * Keeps the modules that run our goals out of maven-build-cache-extension. The extension's cache key ignores the
 * toolchain, properties and the headers that a compile finds, and on a hit it runs no goal. Maven loads this class
 * where a POM declares the plugin as an extension; {@link BuildCacheGuard} covers the other builds.
 */
public final class BuildCacheOptOut extends AbstractMavenLifecycleParticipant {
    /** The extension reads this from a module's properties, just before it builds the module. */
    static final String ENABLED = "maven.build.cache.enabled";

    static final String PLUGIN = "dev.rocmbitcode:rocm-bitcode-maven-plugin";

    @Override
    public void afterProjectsRead(MavenSession session) {
        for (MavenProject project : session.getProjects()) {
            if (runsGoals(project)) {
                project.getProperties().setProperty(ENABLED, "false");
                dependentsOf(project, session);
            }
        }
    }

    private static boolean runsGoals(MavenProject project) {
        Plugin plugin = project.getPlugin(PLUGIN);
        return project.getPackaging().equals(Reactor.TYPE)
                || (plugin != null && !plugin.getExecutions().isEmpty());
    }

    /**
     * Opts out a module's dependents too. Their cache keys use the module's key, not its jar, and miss the same
     * changes.
     */
    static void dependentsOf(MavenProject project, MavenSession session) {
        ProjectDependencyGraph graph = session.getProjectDependencyGraph();
        for (MavenProject dependent :
                graph == null ? List.<MavenProject>of() : graph.getDownstreamProjects(project, true)) {
            dependent.getProperties().setProperty(ENABLED, "false");
        }
    }
}
