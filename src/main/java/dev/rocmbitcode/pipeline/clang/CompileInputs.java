package dev.rocmbitcode.pipeline.clang;

import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.pipeline.clang.headers.Depfile;
import dev.rocmbitcode.pipeline.clang.headers.HeaderDependencies;
import dev.rocmbitcode.pipeline.clang.headers.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * The files that clang's front end reads besides the source: those that its arguments name, which are known beforehand,
 * and the headers, which it reports as it runs.
 *
 * @param optionsFromFiles all of the compile's options, if some come from a file (such as a response file) and so do
 *     not show in the command; otherwise empty
 * @param doubt the reason, if any, why the compile may read files that cannot be tracked
 */
public record CompileInputs(
        @Input List<Path> namedByArguments,
        List<Invocation.Option> optionsFromFiles,
        Optional<String> doubt,

        @Unkeyed("The headers that it finds are reported as discovered inputs")
        HeaderDependencies headers) {
    /**
     * Adds the arguments that make clang write a depfile and print its search path. They go through -Xclang, because
     * from LLVM 22 on the driver drops -MD in a device-only compile.
     */
    public static Command listing(Command command, Job job) {
        return command.args("-Xclang", "-dependency-file", "-Xclang")
                .output(job.scratch("depfile"))
                .args("-Xclang", "-MT", "-Xclang", "unit", "-Xclang", "-sys-header-deps", "-Xclang", "-v")
                .reporting(SearchPath.REPORT);
    }

    /** The files that the last {@link #listing} command has read. */
    public static List<Path> listed(Job job) throws IOException {
        return Depfile.parse(Files.readString(job.scratch("depfile"))).stream()
                .map(job.roots().project()::resolve)
                .toList();
    }

    /**
     * Reports a compile's discovered inputs to the engine, given the files that clang read and the text that it
     * printed.
     */
    public void report(Job job, Path source, Collection<Path> read, String output) {
        doubt.ifPresent(job::retryNextTime);
        headers.report(job, source, read, output);
    }
}
