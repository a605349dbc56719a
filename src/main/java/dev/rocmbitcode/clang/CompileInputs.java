package dev.rocmbitcode.clang;

import dev.rocmbitcode.clang.headers.Depfile;
import dev.rocmbitcode.clang.headers.HeaderDependencies;
import dev.rocmbitcode.clang.headers.SearchPath;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.library.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * What a run of clang's front end reads besides its source: the files that its arguments name, which are known
 * beforehand, and the headers, which it reports as it runs.
 *
 * @param optionsFromFiles all of its options, where some come from a response file and so do not show in the command
 * @param doubt why it may read files that nothing lists, if it may
 */
public record CompileInputs(
        @Input List<Path> namedByArguments,
        List<Invocation.Option> optionsFromFiles,
        Optional<String> doubt,

        @Unkeyed("What it finds is reported as discovered inputs")
        HeaderDependencies headers) {
    /**
     * The same command, also listing what it reads and where it searches. From LLVM 22 on, the driver drops -MD in a
     * device-only compile.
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

    /** Tells the engine all that a compile depends on, given the files that it read and what it printed. */
    public void report(Job job, Path source, Collection<Path> read, String output) {
        doubt.ifPresent(job::retryNextTime);
        headers.report(job, source, read, output);
    }
}
