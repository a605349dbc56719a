package dev.rocmbitcode.pipeline.plan;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.Subject;
import dev.rocmbitcode.pipeline.stage.Compile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compiles the sources once more, with debug information, which is where clang says what their types are. */
public final class SourceTypes {
    /** Without the second, clang leaves out a structure that a source only points to. */
    private static final List<String> ARGUMENTS = List.of("-g", "-fstandalone-debug", "-O1", "-w");

    private final List<Action> actions = new ArrayList<>();
    private final Map<Subject, List<Path>> units = new HashMap<>();

    public SourceTypes(Pipeline pipeline) {
        for (Library library : pipeline.libraries()) {
            Library described = library.compiledAlso(library.name() + ".types", ARGUMENTS);
            for (Platform platform : library.platforms()) {
                units.put(
                        new Subject(library.name(), platform),
                        pipeline.frontends(described, platform).stream()
                                .flatMap(frontend ->
                                        pipeline.compile(frontend, actions::add, compile -> compile).stream())
                                .map(Compile::bitcode)
                                .toList());
            }
        }
    }

    /** It has the same actions for every goal, of which a goal runs those that it needs. */
    public Scope scope() {
        return new Scope("source types", actions);
    }

    /** The units of a file's own sources. */
    public List<Path> units(PublishedFile file) {
        return requireNonNull(
                units.get(new Subject(file.library().name(), file.variant().platform())));
    }
}
