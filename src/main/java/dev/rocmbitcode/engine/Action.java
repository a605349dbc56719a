package dev.rocmbitcode.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.io.Roots;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A {@link Task} with a name, and with what the engine needs to schedule it. */
public final class Action {
    private final String name;
    private final Task task;
    private final Recipe recipe;
    private final List<Path> outputs;
    private final List<Path> prerequisites = new ArrayList<>();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final List<Action> helpers = new ArrayList<>();
    private long estimate = 100;

    /** How the engine and the log treat an action. */
    public enum Trait {
        /** It compiles one source, and is counted in the build's summary. */
        COMPILES,
        /** Its outputs are not worth caching, or are valid in this folder only. */
        UNCACHED,
        /** It is too small to be worth a line in the log. */
        QUIET,
        /** Users treat its outputs as finished files, so a failed build removes them unless they are up to date. */
        PUBLISHED
    }

    private record Copy(@Input Path source, @Output Path target) implements Task {
        @Override
        public void run(Job job) throws IOException {
            job.copy(source, target);
        }
    }

    private record Write(
            String text, String charset, @Output Path target) implements Task {
        @Override
        public void run(Job job) throws IOException {
            Files.writeString(job.output(target), text, Charset.forName(charset));
        }
    }

    private Action(String name, Task task) {
        this.name = name;
        this.task = task;
        this.recipe = new Recipe(task);
        this.outputs = List.copyOf(recipe.outputs());
        if (outputs.isEmpty()) {
            throw new IllegalArgumentException("'" + name + "' has no @Output, so nothing could ask for it");
        }
    }

    /** The name is what the log shows, such as "link wave gfx90a". */
    public static Action of(String name, Task task) {
        return new Action(name, task);
    }

    public static Action copy(String name, Path source, Path target) {
        return of(name, new Copy(source, target)).is(Trait.UNCACHED, Trait.QUIET);
    }

    public static Action write(String name, String text, Path target) {
        return write(name, text, UTF_8, target);
    }

    public static Action write(String name, String text, Charset charset, Path target) {
        return of(name, new Write(text, charset.name(), target)).is(Trait.UNCACHED, Trait.QUIET);
    }

    /** Stands for the first half of this action, once it has forked. It is never run. */
    Action firstHalf(String halfName) {
        return write(halfName, "", Fork.folderOf(outputs.get(0)).resolve("fork"));
    }

    /** Makes the action wait for files that it may read, without putting them in its cache key. */
    public Action after(Collection<Path> files) {
        prerequisites.addAll(files);
        return this;
    }

    /**
     * Adds a helper: an action that is brought up to date only if this one has to run. The helper's outputs stay out of
     * this action's key, so the task must hold whatever determines those outputs. Helpers run in order, so one may read
     * an earlier one's outputs.
     */
    public Action helpedBy(Action other) {
        helpers.add(other);
        return this;
    }

    public Action is(Trait... more) {
        traits.addAll(List.of(more));
        return this;
    }

    /** How long it may take, for scheduling until a time has been recorded. */
    public Action takesAbout(long millis) {
        estimate = millis;
        return this;
    }

    public String name() {
        return name;
    }

    public List<Path> outputs() {
        return outputs;
    }

    /** The file that it copies, if it is a {@link #copy}. */
    public Optional<Path> original() {
        return task instanceof Copy copy ? Optional.of(copy.source) : Optional.empty();
    }

    /** Whether this is a {@link #copy} whose source currently has the same bytes as the given file. */
    public boolean isCopyOf(Path file) throws IOException {
        return task instanceof Copy copy
                && Files.isRegularFile(copy.source)
                && Files.isRegularFile(file)
                && Files.mismatch(copy.source, file) < 0;
    }

    public boolean runs(Class<? extends Task> kind) {
        return kind.isInstance(task);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** A digest of its settings, without the content of its inputs. */
    String recipe(Roots roots) {
        return recipe.digest(roots);
    }

    /** The ID of its journal entry: the portable name of its first output. */
    String id(Roots roots) {
        return roots.name(outputs.get(0));
    }

    /** The files that its task declares as inputs. */
    public Set<Path> inputs() {
        return recipe.inputs();
    }

    /** The files that must be built before the action can be checked or run. */
    List<Path> awaited() {
        List<Path> files = new ArrayList<>(inputs());
        files.addAll(prerequisites);
        helpers.forEach(helper -> files.addAll(helper.awaited()));
        helpers.forEach(helper -> files.removeAll(helper.outputs));
        return files;
    }

    List<Action> helpers() {
        return helpers;
    }

    long estimate() {
        return estimate;
    }

    void run(Job job) throws IOException {
        task.run(job);
    }
}
