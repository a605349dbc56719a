package dev.rocmbitcode.engine;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Roots;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The actions of some {@link Scope}s, joined by the files that one writes and another reads. It is immutable. */
public final class Graph {
    private final Map<Path, Action> producers = new LinkedHashMap<>();
    private final IdentityHashMap<Action, String> scopes = new IdentityHashMap<>();
    private final Set<String> planned = new HashSet<>();

    /** Fails if two actions write the same file. */
    public Graph(List<Scope> all) {
        all.forEach(this::add);
    }

    /** A graph with more scopes. */
    public Graph plus(List<Scope> more) {
        Graph larger = new Graph(List.of());
        larger.producers.putAll(producers);
        larger.scopes.putAll(scopes);
        larger.planned.addAll(planned);
        more.forEach(larger::add);
        return larger;
    }

    private void add(Scope scope) {
        planned.add(scope.name());
        scope.actions().forEach(action -> register(scope.name(), action));
    }

    private void register(String scope, Action action) {
        if (scopes.put(action, scope) != null) {
            return;
        }
        for (Path output : action.outputs()) {
            Action other = producers.put(output, action);
            if (other != null) {
                throw writtenTwice(other, action, output);
            }
        }
        action.helpers().forEach(helper -> register(scope, helper));
    }

    static BuildException writtenTwice(Action one, Action other, Path file) {
        return new BuildException("'" + one.name() + "' and '" + other.name() + "' would both write " + file
                + ". Rename one of their files, or send it to another folder.");
    }

    /** The actions needed to build some files, in dependency order. Helper actions are not included. */
    List<Action> leadingTo(Collection<Path> files) {
        Set<Action> found = new LinkedHashSet<>();
        producersOf(files).forEach(action -> visit(action, found, new ArrayList<>()));
        return List.copyOf(found);
    }

    private void visit(Action action, Set<Action> found, List<Action> waiting) {
        if (found.contains(action)) {
            return;
        }
        if (waiting.contains(action)) {
            throw cycle(waiting.subList(waiting.indexOf(action), waiting.size()));
        }
        waiting.add(action);
        for (Action earlier : producersOf(action.awaited())) {
            visit(earlier, found, waiting);
        }
        waiting.remove(waiting.size() - 1);
        found.add(action);
    }

    private static BuildException cycle(List<Action> actions) {
        StringBuilder message = new StringBuilder("The build needs its own output, in a cycle:");
        for (int i = 0; i < actions.size(); i++) {
            Action next = actions.get((i + 1) % actions.size());
            Path file = actions.get(i).awaited().stream()
                    .filter(next.outputs()::contains)
                    .findFirst()
                    .orElseThrow();
            message.append(
                    "\n  '" + actions.get(i).name() + "' reads " + file + ", which '" + next.name() + "' writes");
        }
        return new BuildException(message + "\nName an input that this build does not write.");
    }

    /** Every action, in the order in which they were added. */
    Set<Action> actions() {
        return new LinkedHashSet<>(producers.values());
    }

    /** The name, ID, scope and recipe of each action that leads to some files, for {@link #firstUndone}. */
    public List<List<String>> claims(Collection<Path> files, Roots roots) {
        return leadingTo(files).stream()
                .map(action -> List.of(action.name(), action.id(roots), scopeOf(action), action.recipe(roots)))
                .toList();
    }

    /**
     * Given another graph's {@link #claims}, the name of the first action whose output this graph would remove or
     * rebuild differently.
     */
    public Optional<String> firstUndone(List<List<String>> claims, Roots roots) {
        for (List<String> claim : claims) {
            Action ours = producers.get(roots.resolve(claim.get(1)));
            if (ours == null ? plans(claim.get(2)) : !ours.recipe(roots).equals(claim.get(3))) {
                return Optional.of(claim.get(0));
            }
        }
        return Optional.empty();
    }

    Set<Action> producersOf(Collection<Path> files) {
        Set<Action> actions = new LinkedHashSet<>();
        for (Path file : files) {
            Action producer = producers.get(file);
            if (producer != null) {
                actions.add(producer);
            }
        }
        return actions;
    }

    boolean writes(Path file) {
        return producers.containsKey(file);
    }

    boolean plans(String scope) {
        return planned.contains(scope);
    }

    /** Whether an action of this graph writes a file, or may have forked the part that does. */
    boolean owns(Path file) {
        return writes(file) || writes(Fork.ownerOf(file));
    }

    /** An action's scope. A forked part is in that of the action that forked it. */
    String scopeOf(Action action) {
        String scope = scopes.get(action);
        return requireNonNull(
                scope != null
                        ? scope
                        : scopes.get(producers.get(Fork.ownerOf(action.outputs().get(0)))));
    }
}
