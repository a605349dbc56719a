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
        List<Scope> scopes = scopes();
        return new GraphExtension() {
            @Override
            public List<Scope> scopes() {
                return scopes;
            }

            @Override
            public List<Path> wanted() {
                return files;
            }
        };
    }
}
