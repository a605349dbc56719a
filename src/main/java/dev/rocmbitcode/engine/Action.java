package dev.rocmbitcode.engine;

import dev.rocmbitcode.io.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One piece of work: what it reads, what it writes, and all else that decides its result. */
public final class Action {
    private final String name;
    private final List<Command> commands = new ArrayList<>();
    private final List<String> settings = new ArrayList<>();
    private final Set<Path> inputs = new LinkedHashSet<>();
    private final List<Path> prerequisites = new ArrayList<>();
    private final List<Path> outputs = new ArrayList<>();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final List<Action> helpers = new ArrayList<>();
    private @Nullable Work work;
    private @Nullable Path original;
    private long estimate = 100;

    /** What an action does when it runs. */
    public interface Work {
        void run(Job job) throws IOException;
    }

    /** How the engine treats an action. */
    public enum Trait {
        /** It learns of more inputs by running, and reports them with {@link Job#discovered}. */
        DISCOVERS,
        /** Its outputs are not worth caching, or are valid in this folder only. */
        UNCACHED,
        /** It is too small to be worth a line in the log. */
        QUIET,
        /** Users take its outputs for finished, so a failed build removes them unless they are current. */
        PUBLISHED
    }

    private Action(String name) {
        this.name = name;
    }

    public static Action named(String name) {
        return new Action(name);
    }

    public static Action copy(String name, Path source, Path target) {
        Action copy = named(name);
        copy.original = source;
        return copy.reads(source).writes(target).is(Trait.UNCACHED, Trait.QUIET).does(job -> job.copy(source, target));
    }

    public static Action write(String name, String text, Path target) {
        return named(name)
                .dependsOn(List.of(text))
                .writes(target)
                .is(Trait.UNCACHED, Trait.QUIET)
                .does(job -> Files.writeString(job.output(target), text));
    }

    /** Takes a command's inputs, outputs and arguments, and runs it unless {@link #does} says otherwise. */
    public Action runs(Command command) {
        commands.add(command);
        inputs.addAll(command.files(Command.Role.INPUT));
        outputs.addAll(command.files(Command.Role.OUTPUT));
        return this;
    }

    /** Sets work of its own, which may depend on nothing but the action's inputs, commands and settings. */
    public Action does(Work custom) {
        work = custom;
        return this;
    }

    public Action reads(Path file) {
        inputs.add(file);
        return this;
    }

    public Action reads(Collection<Path> files) {
        inputs.addAll(files);
        return this;
    }

    public Action writes(Path file) {
        outputs.add(file);
        return this;
    }

    /** Adds settings to the key. Each list is kept apart from the others. */
    public Action dependsOn(Collection<?> values) {
        settings.add(String.valueOf(values.size()));
        values.forEach(value -> settings.add(value.toString()));
        return this;
    }

    /** Waits for files that it may or may not turn out to read. */
    public Action after(Collection<Path> files) {
        prerequisites.addAll(files);
        return this;
    }

    /**
     * Names an action that is brought up to date only if this one has to run. The helper's outputs stay out of this
     * action's key, so it must take in whatever decides them. Helpers run in turn, so one may read an earlier one's
     * outputs.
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
        return Collections.unmodifiableList(outputs);
    }

    /** The file that it copies, if it is a {@link #copy}. */
    public Optional<Path> original() {
        return Optional.ofNullable(original);
    }

    /** Whether it is a copy that would give the bytes of a file, as things stand. */
    public boolean isCopyOf(Path file) throws IOException {
        return original != null
                && Files.isRegularFile(original)
                && Files.isRegularFile(file)
                && Files.mismatch(original, file) < 0;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** A digest of what it does, without the content of its inputs. */
    public String recipe(Roots roots) {
        List<String> key = new ArrayList<>(settings);
        for (Command command : commands) {
            command.addKeyTo(key, roots);
        }
        for (Path output : outputs) {
            key.add(roots.name(output));
        }
        return Sha256.of(key);
    }

    /** What the journal knows it by. */
    String id(Roots roots) {
        return roots.name(outputs.get(0));
    }

    Set<Path> inputs() {
        return inputs;
    }

    /** The files that must be finished before it is looked at. */
    List<Path> awaited() {
        List<Path> files = new ArrayList<>(inputs);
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

    /** What it does as things stand, for work that is to be wrapped around that. */
    public Work work() {
        return work != null ? work : this::runCommands;
    }

    void run(Job job) throws IOException {
        work().run(job);
    }

    private void runCommands(Job job) throws IOException {
        for (Command command : commands) {
            job.run(command);
        }
    }
}
