package dev.rocmbitcode.build;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.MissingCodeException;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.build.config.LeftOutSources;
import dev.rocmbitcode.build.config.ModuleInfo;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.engine.UserFiles;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Milestone;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.plan.SplitFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The planned build of one module. A goal calls it for the files that it needs, and the call fails if any action fails.
 */
public final class Build {
    private final BuildRequest request;
    private final BuildEnvironment environment;
    private final Session session;
    private final Pipeline pipeline;
    private final Context context;
    private final AtomicBoolean splitFailed;
    private final Instant start;
    private final List<Engine> engines = new ArrayList<>();
    private List<Action> failed = List.of();
    /** The scopes of all extensions so far, since a later one may read what an earlier one wrote. */
    private final Map<String, Scope> added = new LinkedHashMap<>();

    Build(BuildRequest request, Instant start, BuildEnvironment environment, Session session, Pipeline pipeline) {
        this.start = start;
        this.request = request;
        this.environment = environment;
        this.session = session;
        this.pipeline = pipeline;
        this.context = pipeline.context();
        this.splitFailed = session.splitFailed();
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    /** Builds the libraries up to the given milestones. */
    public List<Event> reach(Milestone... milestones) throws IOException {
        List<Path> wanted = new ArrayList<>();
        for (Milestone milestone : milestones) {
            wanted.addAll(pipeline.files(milestone));
        }
        return make(List.of(), wanted);
    }

    /** Builds the finished libraries, together with the files that a goal adds to the graph. */
    public List<Event> finish(GraphExtension extension) throws IOException {
        List<Path> wanted = new ArrayList<>(pipeline.files(Milestone.FINISHED));
        wanted.addAll(extension.wanted());
        return make(scopesWith(extension), wanted);
    }

    /** Builds only the files that a goal adds, and what those need. */
    public List<Event> only(GraphExtension extension) throws IOException {
        return make(scopesWith(extension), extension.wanted());
    }

    private List<Scope> scopesWith(GraphExtension extension) {
        extension.scopes().forEach(scope -> added.put(scope.name(), scope));
        return List.copyOf(added.values());
    }

    /**
     * Registers files that describe the finished libraries, so that they are deleted when the libraries change or go.
     */
    public void describedBy(List<Path> files) throws IOException {
        Engine.describe(
                context.roots(),
                context.layout().manifest(),
                files,
                environment.processes().timeout(),
                session.listener());
    }

    /** Deletes the files in a folder that were given to {@link #describedBy}. */
    public void withdrawDescriptions(Path folder) throws IOException {
        Engine.withdrawDescriptions(
                context.roots(), folder, environment.processes().timeout(), session.listener());
    }

    /** The inputs that the calls so far have looked at, whether or not they succeeded; see {@link Engine#examined}. */
    public Map<Path, Boolean> examined() {
        Map<Path, Boolean> all = new HashMap<>();
        engines.forEach(engine -> engine.examined().forEach(all::putIfAbsent));
        return all;
    }

    /** The actions that failed in the last call. */
    public List<Action> failed() {
        return failed;
    }

    /** Whether this build's failure was its toolchain's, and there is another one to try. */
    public boolean findsBetterToolchain(BuildException failure) throws IOException {
        return environment.findsBetterThan(context.toolchain(), failure);
    }

    public Processes processes() {
        return environment.processes();
    }

    private List<Event> make(List<Scope> more, List<Path> wanted) throws IOException {
        Graph graph = pipeline.graph().plus(more);
        session.starting(graph, wanted, context.roots());
        List<Event> events = splitFailed.get() ? List.of() : run(graph, wanted);
        if (SplitFailure.mayExplain(events)) {
            splitFailed.set(true);
            session.listener()
                    .warn(
                            Diagnostics.failures(events)
                                    + "\nThat is the result with a library that was optimized in pieces. To rule those out as the cause, it is built again whole, which takes longer. If that succeeds, set <splitOptimization> to false to save the first attempt.");
        }
        if (splitFailed.get()) {
            events = run(pipeline.unsplitGraph().plus(more), wanted);
        }
        if (events.stream().anyMatch(event -> event.failure() instanceof MissingCodeException)) {
            throw new BuildException(Diagnostics.failures(events)
                    + new LeftOutSources(request.module().paths(), pipeline.libraries()).hint());
        }
        Diagnostics.requireSuccess(events);
        if (wanted.contains(context.layout().manifest())) {
            session.finished();
        }
        return events;
    }

    private List<Event> run(Graph graph, List<Path> wanted) throws IOException {
        Engine engine = new Engine(settings(), session.listener());
        engines.add(engine);
        List<Event> events = engine.build(graph, wanted);
        failed = Event.failed(events);
        session.ended(pipeline, events);
        return events;
    }

    private Engine.Settings settings() {
        ModuleInfo module = request.module();
        Toolchain toolchain = context.toolchain();
        return new Engine.Settings(
                context.roots(),
                new TreeMap<>(Map.of(
                        "the toolchain",
                        toolchain.fingerprint(),
                        "the plugin",
                        environment.request().plugin())),
                toolchain.fingerprintedPrograms(),
                context.timestamp().map(Instant::toString).orElse(""),
                environment.processes(),
                environment.jobs(),
                environment
                        .cache()
                        .map(folder -> request.caches().open(folder, module.notices()))
                        .orElse(List.of()),
                start,
                new UserFiles(
                        module.inputs().selections(),
                        searched(module, pipeline.libraries(), request.output()),
                        Optional.of(module.buildDirectory()),
                        session.neighbours()));
    }

    /**
     * The project's own include directories, in which no output may replace a file. Those outside the project are left
     * out, because a folder such as /usr/local/include is a usual place to install into.
     */
    private static List<Path> searched(ModuleInfo module, List<Library> libraries, Path output) {
        Path project = module.paths().project();
        Set<Path> folders = new LinkedHashSet<>();
        for (Library library : libraries) {
            for (Platform platform : library.platforms()) {
                folders.addAll(library.includeDirectories(platform.target()));
            }
        }
        folders.removeIf(folder -> !folder.startsWith(project)
                || folder.startsWith(module.buildDirectory())
                || folder.equals(project)
                || output.startsWith(folder));
        return List.copyOf(folders);
    }
}
