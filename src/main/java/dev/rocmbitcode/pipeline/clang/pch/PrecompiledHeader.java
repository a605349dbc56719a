package dev.rocmbitcode.pipeline.clang.pch;

import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.pipeline.clang.headers.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One precompiled header, which may be a layer on top of another. A task that uses
 * it has the header's text in its cache key and not the precompiled file, which is built only if such a task has to
 * run.
 *
 * @param text a generated header that only includes the headers of this layer
 * @param below the layer that it builds on
 */
public record PrecompiledHeader(String name, @Input Path text, Optional<PrecompiledHeader> below) {
    private static final Pattern DRIVER_WARNING = Pattern.compile("(?m)^[\\w+.-]+: warning: .*\n");

    /**
     * How the precompile went.
     *
     * @param read the files that went into it, except the generated headers that include them
     * @param output all that clang printed
     */
    public record Outcome(boolean usable, List<Path> read, String output) {}

    /** The precompiled file. It is empty if the headers did not compile. */
    Path precompiled() {
        return text.resolveSibling(name + ".pch");
    }

    /** A file that lists the headers that went into it, one per line. */
    Path fileList() {
        return text.resolveSibling(name + ".files");
    }

    /** A file with clang's output from precompiling it. */
    Path log() {
        return text.resolveSibling(name + ".log");
    }

    /** The layers that it builds on, from the lowest up, and then itself. */
    List<PrecompiledHeader> layers() {
        List<PrecompiledHeader> layers =
                new ArrayList<>(below.isEmpty() ? List.of() : below.get().layers());
        layers.add(this);
        return layers;
    }

    public Outcome outcome(Job job) throws IOException {
        List<Path> read = Files.readAllLines(fileList()).stream()
                .map(file -> SearchPath.resolve(job.roots().project(), file))
                .toList();
        return new Outcome(Files.size(precompiled()) > 0, read, Files.readString(log()));
    }

    /**
     * The warnings from precompiling. Each compile that uses the header repeats them, so that they are cached with it.
     */
    public String warnings() throws IOException {
        String diagnostics = SearchPath.REPORT.matcher(Files.readString(log())).replaceFirst("");
        return (below.isEmpty() ? "" : below.get().warnings())
                + DRIVER_WARNING.matcher(diagnostics).replaceAll("");
    }

    /** Adds the arguments that make a compile use this precompiled header. */
    public Command use(Command command) {
        return command.args("-Xclang", "-include-pch", "-Xclang").unkeyedInput(precompiled());
    }
}
