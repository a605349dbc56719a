package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.feature.watch.WatchedModule;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.project.MavenProject;

/**
 * Gathers the modules of a run for the watch goal. Maven runs the goal once in each module, with that module's
 * configuration. Each execution joins here and returns, except the last, which watches them all.
 */
public record WatchedModules(MavenModule module) {
    /**
     * Adds this module, which is empty if it is skipped. Gives all modules that are not skipped, in build order, if
     * this was the last to join, and otherwise none.
     */
    public List<WatchedModule> join(Optional<WatchedModule> own) {
        Map<String, Optional<?>> joined = module.shared("watched modules", HashMap::new);
        List<MavenProject> projects = module.session().getProjects();
        synchronized (joined) {
            joined.put(module.project().getId(), own);
            if (joined.size() < projects.size()) {
                return List.of();
            }
            return projects.stream()
                    .flatMap(project -> joined.getOrDefault(project.getId(), Optional.empty()).stream())
                    .map(other -> other instanceof WatchedModule ours ? ours : fromOtherLoader(other))
                    .toList();
        }
    }

    /** Wraps a module whose POM has made Maven load another copy of the plugin's classes. */
    private static WatchedModule fromOtherLoader(Object other) {
        return (WatchedModule) Proxy.newProxyInstance(
                WatchedModule.class.getClassLoader(),
                new Class<?>[] {WatchedModule.class},
                (proxy, method, arguments) -> {
                    try {
                        return other.getClass()
                                .getMethod(method.getName(), method.getParameterTypes())
                                .invoke(other, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    } catch (NoSuchMethodException e) {
                        throw new BuildException(
                                "The modules use versions of rocm-bitcode-maven-plugin that cannot be"
                                        + " watched together. Give them all the same version.",
                                e);
                    }
                });
    }
}
