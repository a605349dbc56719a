package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.build.config.InputFolders;
import dev.rocmbitcode.build.config.ModuleInfo;
import dev.rocmbitcode.build.config.Notices;
import dev.rocmbitcode.build.config.ProjectPaths;
import dev.rocmbitcode.build.config.Values;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.maven.archiver.MavenArchiver;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/**
 * The Maven project that a goal runs in, or the current folder where there is none.
 *
 * @param start when the goal began
 */
public record MavenModule(
        MavenSession session,
        MavenProject project,
        MojoExecution execution,
        Log log,
        ProjectPaths paths,
        Expressions expressions,
        Map<String, String> environment,
        InputFolders inputs,
        Instant start)
        implements Notices {

    public static MavenModule of(MavenSession session, MavenProject project, MojoExecution execution, Log log)
            throws IOException {
        File basedir = project.getBasedir();
        Path folder = (basedir == null ? Path.of("") : basedir.toPath()).toAbsolutePath();
        Path checkout = folder;
        for (MavenProject above = project; above != null && above.getBasedir() != null; above = above.getParent()) {
            checkout = folder.startsWith(above.getBasedir().toPath())
                    ? above.getBasedir().toPath()
                    : checkout;
        }
        Map<String, String> environment = new HashMap<>();
        session.getSystemProperties().forEach((key, value) -> {
            if (key.toString().startsWith("env.")) {
                environment.put(key.toString().substring("env.".length()), value.toString());
            }
        });
        return new MavenModule(
                session,
                project,
                execution,
                log,
                ProjectPaths.of(folder, checkout),
                new Expressions(session, execution),
                environment,
                new InputFolders(),
                Instant.now());
    }

    /**
     * A copy of this module for a new round of the watch goal. The round starts now, and has no inputs yet. The expressions are
     * kept, because they are bound to the project that was Maven's current one when they were made.
     */
    public MavenModule anew() {
        return new MavenModule(
                session, project, execution, log, paths, expressions, environment, new InputFolders(), Instant.now());
    }

    /** The facts about this module that the configuration readers need. */
    public ModuleInfo info() {
        return new ModuleInfo(
                project.getArtifactId(), paths, buildDirectory(), environment, this::property, this, inputs);
    }

    private Optional<String> property(String name) {
        return Optional.ofNullable(
                name.startsWith("project.")
                        ? expressions.evaluate("${" + name + "}")
                        : session.getUserProperties()
                                .getProperty(name, project.getProperties().getProperty(name)));
    }

    public boolean hasPom() {
        return project.getBasedir() != null;
    }

    /** The build directory. Without a POM, Maven's value has an unresolved ${project.basedir}, so "target" is used. */
    public Path buildDirectory() {
        return paths.resolve(hasPom() ? project.getBuild().getDirectory() : "target");
    }

    public boolean isFromCommandLine() {
        return execution.getSource() == MojoExecution.Source.CLI;
    }

    /**
     * A value that all goals of one Maven run share. Goals may load the plugin in class loaders of their own, so it
     * must be of a JDK type.
     */
    @SuppressWarnings("unchecked")
    public <T> T shared(String name, Supplier<T> create) {
        SessionData data = session.getRepositorySession().getData();
        String key = "dev.rocmbitcode:" + name;
        data.set(key, null, create.get());
        return (T) data.get(key);
    }

    /**
     * Like {@link #shared}, for a value that describes one build of the modules. A Maven run is one round, unless the
     * watch goal starts more.
     */
    @SuppressWarnings("unchecked")
    public <T> T sharedInRound(String name, Supplier<T> create) {
        return (T) round().computeIfAbsent(name, key -> create.get());
    }

    /** Drops the values of {@link #sharedInRound}, for all modules. */
    public void startRound() {
        round().clear();
    }

    private Map<String, Object> round() {
        return shared("round", ConcurrentHashMap::new);
    }

    @Override
    public void debug(String message) {
        log.debug(message);
    }

    @Override
    public void warnOnce(String message) {
        if (this.<Set<String>>sharedInRound("warned", ConcurrentHashMap::newKeySet)
                .add(paths.project() + message)) {
            log.warn(message);
        }
    }

    @Override
    public void infoOnce(String message) {
        if (this.<Set<String>>shared("said", ConcurrentHashMap::newKeySet).add(paths.project() + message)) {
            log.info(message);
        }
    }

    /** The fixed timestamp for a reproducible build, if one is set. */
    public Optional<Instant> timestamp() {
        // Maven's convention is that a single character switches an inherited value off.
        return Values.text(expressions.evaluate("${project.build.outputTimestamp}"))
                .filter(text -> text.length() > 1 || Character.isDigit(text.charAt(0)))
                .or(() -> Values.text(environment.get("SOURCE_DATE_EPOCH")))
                .flatMap(MavenModule::instant);
    }

    private static Optional<Instant> instant(String text) {
        try {
            return MavenArchiver.parseBuildOutputTimestamp(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw Values.invalid(
                    "project.build.outputTimestamp or $SOURCE_DATE_EPOCH",
                    text,
                    "seconds since 1970, or 2026-01-31T12:00:00Z.");
        }
    }
}
