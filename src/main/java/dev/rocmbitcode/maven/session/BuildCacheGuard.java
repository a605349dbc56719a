package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.base.error.BuildException;
import java.util.Objects;
import java.util.Optional;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;

/**
 * Stops maven-build-cache-extension from saving a module that {@link BuildCacheOptOut} has not opted out. None of this
 * plugin's code runs when a cache entry is restored, so the only defence is to prevent the entry.
 */
public record BuildCacheGuard(MavenSession session, MavenProject project, Log log) {
    private static final String SKIP_SAVE = "maven.build.cache.skipSave";
    private static final String REMEDY = "<extensions>true</extensions> to rocm-bitcode-maven-plugin in the POM";

    public void run() {
        if (!"false".equalsIgnoreCase(commandLine(BuildCacheOptOut.ENABLED))) {
            extensionVersion().ifPresent(this::keepOut);
        }
    }

    private void keepOut(String version) {
        BuildCacheOptOut.dependentsOf(project, session);
        boolean optedOut = "false".equalsIgnoreCase(project.getProperties().getProperty(BuildCacheOptOut.ENABLED));
        // The extension has had the per-module switch since 1.0.1, and skipSave since 1.2.0.
        if (optedOut && isAtLeast(version, "1.0.1")) {
            return;
        }
        String danger = "maven-build-cache-extension " + version
                + " does not see HIP sources, and would restore old code for " + project.getArtifactId() + ".";
        if (!isAtLeast(version, "1.2.0")) {
            throw new BuildException(danger + " Use its version 1.2.0 or later, and add " + REMEDY + ".");
        }
        if (!Boolean.parseBoolean(commandLine(SKIP_SAVE))) {
            // The extension cannot skip saving for just one module.
            session.getUserProperties().setProperty(SKIP_SAVE, "true");
            log.warn(danger + " So it saves no module from here on. To leave out only this one and its dependents,"
                    + " bind the goal to a phase and add " + REMEDY + ".");
        }
    }

    private String commandLine(String name) {
        return session.getUserProperties()
                .getProperty(name, session.getSystemProperties().getProperty(name, ""));
    }

    /**
     * The extension's version, found from the call stack: however it is installed, it is the caller of each goal. Empty
     * if the extension is not in use.
     */
    private static Optional<String> extensionVersion() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.filter(frame -> frame.getClassName().startsWith("org.apache.maven.buildcache."))
                        .findFirst())
                .map(frame -> Objects.requireNonNullElse(
                        frame.getDeclaringClass().getPackage().getImplementationVersion(), "0"));
    }

    private static boolean isAtLeast(String version, String least) {
        return new ComparableVersion(version).compareTo(new ComparableVersion(least)) >= 0;
    }
}
