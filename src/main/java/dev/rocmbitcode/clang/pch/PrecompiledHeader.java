package dev.rocmbitcode.clang.pch;

import dev.rocmbitcode.clang.headers.SearchPath;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One layer of precompiled headers. A task that holds it has the layer's text in its key, and not the precompiled file,
 * which is made only if such a task has to run.
 *
 * @param text a header that only includes the headers of this layer
 * @param below the layer of the system's headers, if this is one of the project's
 */
public record PrecompiledHeader(String name, @Input Path text, Optional<PrecompiledHeader> below) {
    private static final Pattern DRIVER_WARNING = Pattern.compile("(?m)^[\\w+.-]+: warning: .*\n");

    /**
     * How the precompile went.
     *
     * @param read the files that went into it, but for the headers that the build wrote to include them
     * @param output all that clang printed
     */
    public record Outcome(boolean usable, List<Path> read, String output) {}

    /** It is empty if the headers did not compile. */
    Path precompiled() {
        return text.resolveSibling(name + ".pch");
    }

    /** The files that went into it, one a line. */
    Path fileList() {
        return text.resolveSibling(name + ".files");
    }

    /** All that clang printed. */
    Path log() {
        return text.resolveSibling(name + ".log");
    }

    /** The layer that it builds on, if there is one, and then itself. */
    List<PrecompiledHeader> layers() {
        return below.isEmpty() ? List.of(this) : List.of(below.get(), this);
    }

    public Outcome outcome(Job job) throws IOException {
        List<Path> read = Files.readAllLines(fileList()).stream()
                .map(file -> SearchPath.resolve(job.roots().project(), file))
                .toList();
        return new Outcome(Files.size(precompiled()) > 0, read, Files.readString(log()));
    }

    /** The warnings of its headers. Each unit gives them as its own, so that they come from the cache with it. */
    public String warnings() throws IOException {
        String diagnostics = SearchPath.REPORT.matcher(Files.readString(log())).replaceFirst("");
        return (below.isEmpty() ? "" : below.get().warnings())
                + DRIVER_WARNING.matcher(diagnostics).replaceAll("");
    }

    /** Makes a compile start with it. */
    public Command use(Command command) {
        return command.args("-Xclang", "-include-pch", "-Xclang").path("", precompiled());
    }
}
