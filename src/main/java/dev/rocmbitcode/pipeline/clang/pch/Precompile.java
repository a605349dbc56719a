package dev.rocmbitcode.pipeline.clang.pch;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.pipeline.clang.CompileInputs;
import dev.rocmbitcode.pipeline.clang.Frontend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Precompiles the headers that several translation units start with.
 *
 * @param environment the build's folders and timestamp, which are in the key because the precompiled file holds
 *     absolute paths and the values of all macros
 * @param reports the header's file list and log
 */
public record Precompile(
        Command command,
        PrecompiledHeader header,
        CompileInputs inputs,
        List<String> environment,
        @Output List<Path> reports)
        implements Task {
    private static final Pattern SOURCE_ERROR = Pattern.compile("(?m)^.+:\\d+:\\d+: error: ");

    static Precompile of(Roots roots, Frontend frontend, PrecompiledHeader header, boolean system) {
        // No timestamps: the engine compares content, and clang would otherwise reject the file after a mere touch.
        Command command = frontend.command()
                .args("-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp")
                .args(frontend.idArguments(header.name()));
        if (header.below().isPresent()) {
            command = command.args("-Xclang", "-include-pch", "-Xclang")
                    .input(header.below().get().precompiled());
        }
        if (system && !frontend.commandLine().forcesOwnHeader()) {
            // Instantiating templates here halves a small unit's compile time. It is for system headers only, because a
            // project's template
            // could see more overloads when it is instantiated at the end of the unit.
            command = command.args("-Xclang", "-fpch-instantiate-templates");
        }
        List<String> environment = new ArrayList<>(frontend.clockArguments());
        environment.addAll(List.of(
                roots.project().toString(),
                roots.output().toString(),
                roots.toolchain().toString()));
        return new Precompile(
                command.input(header.text()).args("-o").output(header.precompiled()),
                header,
                frontend.inputs(),
                environment,
                List.of(header.fileList(), header.log()));
    }

    @Override
    public void run(Job job) throws IOException {
        boolean baseless =
                header.below().isPresent() && !header.below().get().outcome(job).usable();
        Exit exit = baseless ? new Exit(1, "") : job.attempt(CompileInputs.listing(command, job));
        List<Path> read = new ArrayList<>();
        if (exit.succeeded() || (blamesSource(exit) && Files.exists(job.scratch("depfile")))) {
            read.addAll(CompileInputs.listed(job));
            read.removeIf(file -> file.startsWith(requireNonNull(header.text().getParent())));
            inputs.report(job, header.text(), read, exit.output());
        } else if (!baseless) {
            job.retryNextTime("it failed for a reason that may pass");
        }
        if (!exit.succeeded()) {
            // An empty file makes the units compile without it. If the error is real, their own compiles report it.
            Files.writeString(job.output(header.precompiled()), "");
        }
        Files.write(
                job.output(header.fileList()),
                read.stream().map(job.roots()::argument).toList());
        Files.writeString(job.output(header.log()), exit.output());
    }

    /** Whether clang reported an error in the source text, and so would fail again until that text changes. */
    public static boolean blamesSource(Exit exit) {
        return SOURCE_ERROR.matcher(exit.output()).find();
    }
}
