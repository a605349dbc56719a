package dev.rocmbitcode.engine;

import dev.rocmbitcode.base.io.Excerpt;
import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a running task is given: a scratch folder, a way to run tools, and a way to report inputs and warnings. Each
 * tool that it runs, and each file that it gives a tool as input, becomes part of the result's cache key.
 */
public final class Job {
    /** Windows allows 32,767 characters, the least of any system. */
    private static final int LONGEST_COMMAND = 30_000;

    private final Action action;
    private final Path directory;
    private final Roots roots;
    private final Processes processes;
    private final Set<Path> fingerprintedTools;
    private final Consumer<String> debug;
    private final Map<Path, SoftReference<?>> readings;
    private final Set<Path> used = new LinkedHashSet<>();
    private final List<Collection<DiscoveredInput>> discovered = new ArrayList<>();
    private final StringBuilder messages = new StringBuilder();
    private String summary = "";
    private boolean provisional;
    private @Nullable Fork fork;
    private int commands;

    Job(
            Action action,
            Path directory,
            Engine.Settings settings,
            Consumer<String> debug,
            Map<Path, SoftReference<?>> readings) {
        this.readings = readings;
        this.action = action;
        this.directory = directory;
        this.roots = settings.roots();
        this.processes = settings.processes();
        this.fingerprintedTools = settings.fingerprintedTools();
        this.debug = debug;
    }

    /** The folders that this build runs in. An output that mentions them is not the same in another checkout. */
    public Roots roots() {
        return roots;
    }

    /** The task's declared outputs. */
    public List<Path> outputs() {
        return action.outputs();
    }

    /** Where to write a declared output. It is moved into place once the action has succeeded. */
    public Path output(Path declared) {
        int index = action.outputs().indexOf(declared);
        return index < 0 ? declared : directory.resolve("output" + index + extension(declared));
    }

    private static String extension(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.contains(".") ? name.substring(name.lastIndexOf('.')) : "";
    }

    /** A file for this run alone. A failed run leaves it behind, so that its command can be repeated. */
    public Path scratch(String name) {
        return directory.resolve(name);
    }

    /** Copies a file to a declared output. Of the file's permissions, only the executable bit is kept. */
    public void copy(Path source, Path declared) throws IOException {
        try (InputStream in = Files.newInputStream(source)) {
            Files.copy(in, output(declared));
        }
        if (Files.isExecutable(source)) {
            boolean unused = output(declared).toFile().setExecutable(true, false);
        }
    }

    /** Runs a tool that must succeed, and gives all that it printed. Its diagnostics become a warning. */
    public String run(Command command) throws IOException {
        return run(command, null);
    }

    /** Like {@link #run(Command)}, but sends standard output to a file if one is given. */
    public String run(Command command, @Nullable Path standardOutput) throws IOException {
        for (Path file : command.files(Command.Role.OUTPUT)) {
            // Delete any file that an earlier command left here, so that it is not mistaken for this one's output.
            Files.deleteIfExists(output(file));
        }
        Exit exit = start(command, standardOutput);
        if (!exit.succeeded()) {
            throw failure(command, exit);
        }
        for (Path file : command.files(Command.Role.OUTPUT)) {
            if (!Files.exists(output(file))) {
                throw failure(command, "exited with status 0 and did not write " + file.getFileName(), exit);
            }
        }
        warn(command.diagnostics(exit.output()));
        return exit.output();
    }

    /** Runs a tool that must succeed, with the scratch folder as its working folder. Some tools cannot take every path. It gets plain file names. */
    public void runInScratch(Command command) throws IOException {
        Exit exit = processes.run(prepare(command), command.variables(), directory, null);
        if (!exit.succeeded()) {
            throw failure(command, exit);
        }
    }

    /** Runs a tool that may reject its input. A crash, a timeout or a full disk is still a failure. */
    public Exit attempt(Command command) throws IOException {
        Exit exit = start(command, null);
        if (exit.status() != 0 && (exit.status() != 1 || exit.output().contains("No space left on device"))) {
            throw failure(command, exit);
        }
        return exit;
    }

    /** Runs a program whose every ending is a result, as a test's is. All that it prints goes to the stream. */
    public Exit observe(Command command, OutputStream output, Duration timeout) throws IOException {
        return processes.inSessions(timeout).stream(prepare(command), command.variables(), roots.project(), output);
    }

    /** The time limit for a tool. A task should also apply it to any work of its own that might never end. */
    public Duration timeout() {
        return processes.timeout();
    }

    /** A command as it can be pasted into a shell. */
    public String pasteable(Command command) {
        List<String> words = command.program();
        words.addAll(command.arguments(roots, this::output));
        return "cd " + Shell.quote(roots.project().toString()) + " && " + Shell.join(words);
    }

    /** The failure to throw for a command that was {@linkplain #attempt attempted} in vain. */
    public ToolFailure failure(Command command, Exit exit) {
        // A compiler's driver ends with this status, and maybe without a word, when the compiler proper has crashed.
        boolean crashed = exit.status() == 254;
        ToolFailure failure = failure(command, crashed ? "crashed (status 254)" : exit.description(), exit);
        return crashed && exit.output().isBlank()
                ? failure.withHint(
                        "It printed nothing. That is a fault in this LLVM, which some code brings out. Try another toolchain, or another optimization level. -X shows each command.")
                : failure;
    }

    private ToolFailure failure(Command command, String what, Exit exit) {
        String tool = String.valueOf(Path.of(command.program().get(0)).getFileName());
        String diagnostics = command.diagnostics(exit.output());
        return new ToolFailure(tool + " " + what, diagnostics.stripTrailing() + hints(diagnostics), pasteable(command));
    }

    /** What to append to a failed command's output; see {@link Processes#hints}. */
    public String hints(String output) {
        return processes.hints(output, roots.project());
    }

    private Exit start(Command command, @Nullable Path standardOutput) throws IOException {
        Processes runner = command.isLaunched() ? processes.inSessions(timeout()) : processes;
        return runner.run(prepare(command), command.variables(), roots.project(), standardOutput);
    }

    /** Logs a command, takes note of the files that it uses, and gives the words that start it. */
    private List<String> prepare(Command command) throws IOException {
        debug.accept(pasteable(command));
        used.add(command.tool());
        used.addAll(command.files(Command.Role.INPUT));
        List<String> words = command.program();
        List<String> arguments = command.arguments(roots, this::output);
        commands++;
        if (String.join(" ", arguments).length() > LONGEST_COMMAND) {
            Path responseFile = scratch("arguments" + commands);
            Files.write(
                    responseFile,
                    arguments.stream().map(Job::quoteForResponseFile).toList());
            arguments = List.of("@" + responseFile);
        }
        words.addAll(arguments);
        return words;
    }

    private static String quoteForResponseFile(String argument) {
        String escaped = File.separatorChar == '/' ? argument.replace("\\", "\\\\") : argument;
        return '"' + escaped.replace("\"", "\\\"") + '"';
    }

    /**
     * Ends the first half of a task that divides its work. The engine brings the parts up to date like any other
     * actions, side by side and each with a cache key of its own, and then runs the rest of the task with this job.
     */
    public void fork(Fork parts) {
        fork = parts;
    }

    /** Where a part that this task forks must put an output. Files of earlier parts that are no longer used are deleted. */
    public Path forkOutput(String name) {
        return Fork.folderOf(action.outputs().get(0)).resolve(name);
    }

    @Nullable
    Fork takeFork() {
        Fork taken = fork;
        fork = null;
        return taken;
    }

    /**
     * Hands on what reading a declared output would give, so that a later task need not read it. It lasts for this build
     * alone, in which nothing else can write that output, and only while the heap has room.
     */
    public void handOn(Path output, Object reading) {
        readings.put(output, new SoftReference<>(reading));
    }

    /** What the task that wrote an input has {@linkplain #handOn handed on}. Only the first task that asks gets it. */
    public <T> Optional<T> handedOn(Path input, Class<T> kind) {
        return Optional.ofNullable(readings.remove(input))
                .map(SoftReference::get)
                .map(kind::cast);
    }

    /** Reports inputs found while running. Actions that report the same group share one journal record and one check.
     */
    public void discovered(Collection<DiscoveredInput> group) {
        discovered.add(group);
    }

    /** Adds to what is shown when the action runs or comes from the cache. */
    public void warn(String text) {
        if (!text.isBlank()) {
            messages.append(shortened(text.stripTrailing())).append('\n');
        }
    }

    /** The start and the end of a tool's diagnostics. A build holds those of all its actions in memory at once. */
    public static String shortened(String diagnostics) {
        return Excerpt.of(diagnostics, 64 << 10);
    }

    /**
     * Keeps the result out of the cache and makes the next build run the action again, because its inputs are not fully
     * known. The reason goes to the debug log.
     */
    public void retryNextTime(String reason) {
        explain("its result is not kept, as " + reason);
        provisional = true;
    }

    /** Says in the debug log why a shortcut is not taken. */
    public void explain(String text) {
        debug.accept(action.name() + ": " + text);
    }

    boolean isProvisional() {
        return provisional;
    }

    /** Sets a short description of the result, which is stored with it in the journal and the cache. */
    public void summarize(String text) {
        summary = text;
    }

    /**
     * The groups of inputs that the task reported, plus a group of the tools and files that its commands used and that
     * the cache key does not cover yet.
     */
    List<Collection<DiscoveredInput>> discoveries() {
        List<Collection<DiscoveredInput>> groups = new ArrayList<>(discovered);
        List<DiscoveredInput> undeclared = used.stream()
                .filter(file -> !file.startsWith(directory)
                        && !action.inputs().contains(file)
                        && !fingerprintedTools.contains(file))
                .map(file -> new DiscoveredInput(DiscoveredInput.Kind.CONTENT, file))
                .toList();
        if (!undeclared.isEmpty() && !provisional) {
            groups.add(undeclared);
        }
        return groups;
    }

    String messages() {
        return messages.toString();
    }

    String summary() {
        return summary;
    }
}
