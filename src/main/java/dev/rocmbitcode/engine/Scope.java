package dev.rocmbitcode.engine;

import java.nio.file.Path;
import java.util.List;

/**
 * A named group of actions that is planned whole or not at all, such as the libraries, the tests or one install prefix.
 * A file that an earlier build wrote in a scope is deleted once that scope is planned without it.
 */
public record Scope(String name, List<Action> actions) {
    public Scope {
        actions = List.copyOf(actions);
    }

    public List<Path> outputs() {
        return actions.stream().flatMap(action -> action.outputs().stream()).toList();
    }
}
