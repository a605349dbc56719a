package dev.rocmbitcode.engine;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A tool and its arguments. Paths are kept apart from text, so that the engine can name and redirect them. */
public final class Command {
    private final Path tool;
    private final List<Argument> arguments = new ArrayList<>();
    private final Map<String, String> variables = new TreeMap<>();
    private List<String> launcher = List.of();
    private @Nullable Pattern report;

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

    private Command(Path tool) {
        this.tool = tool;
    }

    public static Command of(Path tool) {
        return new Command(tool);
    }

    public Command copy() {
        Command copy = new Command(tool);
        copy.arguments.addAll(arguments);
        copy.variables.putAll(variables);
        copy.launcher = launcher;
        copy.report = report;
        return copy;
    }

    public Command args(String... texts) {
        return args(List.of(texts));
    }

    public Command args(List<String> texts) {
        texts.forEach(text -> add(Role.TEXT, text, null, ""));
        return this;
    }

    /** Arguments that stay out of the key, because the action reports it when they matter. */
    public Command unkeyed(List<String> texts) {
        texts.forEach(text -> add(Role.UNKEYED, text, null, ""));
        return this;
    }

    public Command input(Path file) {
        return add(Role.INPUT, "", file, "");
    }

    public Command inputs(Collection<Path> files) {
        files.forEach(this::input);
        return this;
    }

    public Command output(Path file) {
        return add(Role.OUTPUT, "", file, "");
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
        launcher = List.copyOf(words);
        variables.putAll(environment);
        return this;
    }

    /** Says which part of what the tool prints is for the action to read, and not for the user. */
    public Command reporting(Pattern part) {
        report = part;
        return this;
    }

    /** What the tool has printed for the user. */
    public String diagnostics(String output) {
        return report == null ? output : report.matcher(output).replaceFirst("");
    }

    private Command add(Role role, String prefix, @Nullable Path path, String suffix) {
        arguments.add(new Argument(role, prefix, path, suffix));
        return this;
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

    /** The launcher and the tool. */
    List<String> program() {
        List<String> words = new ArrayList<>(launcher);
        words.add(tool.toString());
        return words;
    }

    /** The arguments as the tool gets them, with each output at the place that the function gives. */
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

    void addKeyTo(List<String> key, Roots roots) {
        key.add(String.valueOf(tool.getFileName()));
        for (Argument argument : arguments) {
            if (argument.path != null) {
                key.add(argument.prefix + "\1" + roots.name(argument.path) + "\1" + argument.suffix);
            } else if (argument.role == Role.TEXT) {
                key.add(argument.prefix);
            }
        }
    }
}
