package dev.rocmbitcode.pipeline.plan;

import dev.rocmbitcode.engine.Scope;
import java.nio.file.Path;
import java.util.List;

/** What a goal adds to the graph of the libraries. This is the only way to add to it. */
public interface GraphExtension {
    /** The goal's own actions. */
    List<Scope> scopes();

    /** The files that the goal needs besides the finished libraries: by default, all that its actions write. */
    default List<Path> wanted() {
        return scopes().stream().flatMap(scope -> scope.outputs().stream()).toList();
    }

    /** The same actions, but only those needed for the given files are run. */
    default GraphExtension wanting(List<Path> files) {
        return new Some(scopes(), files);
    }

    /** Some actions, of which only those run that the wanted files need. */
    record Some(List<Scope> scopes, List<Path> wanted) implements GraphExtension {}
}
