package dev.rocmbitcode.engine;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.io.Roots;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A tool and its arguments. It is immutable: each method gives a longer command. Paths are kept apart from text, so that
 * the engine can name them portably and redirect outputs.
 */
public final class Command {
    private final Path tool;
    private final List<Argument> arguments;
    private final List<String> launcher;
    private final Map<String, String> variables;
    private final @Nullable Pattern report;

    enum Role {
        TEXT,
        UNKEYED,
        INPUT,
        OUTPUT,
        PATH,
        ABSOLUTE_PATH
    }

    private record Argument(
            Role role, String prefix, @Nullable Path path, String suffix) {}

    private Command(
            Path tool,
            List<Argument> arguments,
            List<String> launcher,
            Map<String, String> variables,
            @Nullable Pattern report) {
        this.tool = tool;
        this.arguments = arguments;
        this.launcher = launcher;
        this.variables = variables;
        this.report = report;
    }

    public static Command of(Path tool) {
        return new Command(tool, List.of(), List.of(), Map.of(), null);
    }

    public Command args(String... texts) {
        return args(List.of(texts));
    }

    public Command args(List<String> texts) {
        return withTexts(Role.TEXT, texts);
    }

    /**
     * Adds arguments that stay out of the cache key. The task must report a discovered input when they affect the
     * result.
     */
    public Command unkeyed(List<String> texts) {
        return withTexts(Role.UNKEYED, texts);
    }

    public Command input(Path file) {
        return add(Role.INPUT, "", file, "");
    }

    /** An input that is joined to an option, as in {@code -input=file}. */
    public Command input(String prefix, Path file) {
        return add(Role.INPUT, prefix, file, "");
    }

    /** An input whose content stays out of the cache key, because the key holds something else that stands for it. */
    public Command unkeyedInput(Path file) {
        return path("", file);
    }

    public Command inputs(Collection<Path> files) {
        return with(files.stream()
                .map(file -> new Argument(Role.INPUT, "", file, ""))
                .toList());
    }

    public Command output(Path file) {
        return add(Role.OUTPUT, "", file, "");
    }

    public Command output(String prefix, Path file) {
        return add(Role.OUTPUT, prefix, file, "");
    }

    /** A path that is neither read nor written as a file, such as a folder to search. */
    public Command path(String prefix, Path path) {
        return add(Role.PATH, prefix, path, "");
    }

    public Command absolutePath(String prefix, Path path, String suffix) {
        return add(Role.ABSOLUTE_PATH, prefix, path, suffix);
    }

    /** Puts a program such as ccache in front. It must not change the result, and is not in the key. */
    public Command launchedBy(List<String> words, Map<String, String> environment) {
        return new Command(tool, arguments, List.copyOf(words), Map.copyOf(environment), report);
    }

    /** Marks the part of the tool's output that the task parses, so that it is not shown to the user. */
    public Command reporting(Pattern part) {
        return new Command(tool, arguments, launcher, variables, part);
    }

    /** The tool's output without the part that {@link #reporting} marks. */
    public String diagnostics(String output) {
        return report == null ? output : report.matcher(output).replaceFirst("");
    }

    private Command add(Role role, String prefix, Path path, String suffix) {
        return with(List.of(new Argument(role, prefix, path, suffix)));
    }

    private Command withTexts(Role role, List<String> texts) {
        List<Argument> more = new ArrayList<>();
        for (String text : texts) {
            more.add(new Argument(role, text, null, ""));
        }
        return with(more);
    }

    private Command with(List<Argument> more) {
        List<Argument> all = new ArrayList<>(arguments);
        all.addAll(more);
        return new Command(tool, all, launcher, variables, report);
    }

    Path tool() {
        return tool;
    }

    List<Path> files(Role role) {
        List<Path> files = new ArrayList<>();
        for (Argument argument : arguments) {
            if (argument.role == role) {
                files.add(requireNonNull(argument.path));
            }
        }
        return files;
    }

    Map<String, String> variables() {
        return variables;
    }

    boolean isLaunched() {
        return !launcher.isEmpty();
    }

    /** The launcher and the tool. */
    List<String> program() {
        List<String> words = new ArrayList<>(launcher);
        words.add(tool.toString());
        return words;
    }

    /** The arguments to pass to the tool, with each output path mapped through {@code redirect}. */
    List<String> arguments(Roots roots, UnaryOperator<Path> redirect) {
        List<String> words = new ArrayList<>();
        for (Argument argument : arguments) {
            Path path = argument.path;
            String text = switch (argument.role) {
                case TEXT, UNKEYED -> "";
                case INPUT, PATH -> roots.argument(requireNonNull(path));
                case OUTPUT -> roots.argument(redirect.apply(requireNonNull(path)));
                case ABSOLUTE_PATH -> String.valueOf(path);
            };
            words.add(argument.prefix + text + argument.suffix);
        }
        return words;
    }

    /** The whole command, as it would be typed in the project's folder. */
    public List<String> words(Roots roots) {
        List<String> words = program();
        words.addAll(arguments(roots, UnaryOperator.identity()));
        return words;
    }

    /** The texts and paths that go into a cache key. The tool's content goes in when it is run; see {@link Job}. */
    List<Object> settings() {
        List<Object> settings = new ArrayList<>(List.of(String.valueOf(tool.getFileName())));
        for (Argument argument : arguments) {
            if (argument.path != null) {
                settings.addAll(List.of(argument.prefix, argument.path, argument.suffix));
            } else if (argument.role == Role.TEXT) {
                settings.add(argument.prefix);
            }
        }
        return settings;
    }
}
