package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.base.io.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Runs programs to read their output. A program may be a wrapper, or a stub in front of a shared library, so glibc's
 * loader is asked (with LD_DEBUG) to list every program and library that gets loaded. Other loaders ignore the request.
 */
final class ProgramQueries {
    private static final Pattern LOADER_LINE = Pattern.compile("(?m)^ *\\d+:\\t.*\\n?");
    private static final Pattern STARTED = Pattern.compile("\\ttransferring control: (.+)");
    private static final Pattern LOADED = Pattern.compile("\\tcalling init: (.*/lib(?:LLVM|clang|lld)[^/\\n]*)\\n");

    private final RecordingFileSystem fileSystem;
    private final Processes processes;
    private final Set<Path> code = new LinkedHashSet<>();

    ProgramQueries(RecordingFileSystem fileSystem, Processes processes) {
        this.fileSystem = fileSystem;
        this.processes = processes;
    }

    /**
     * Runs a program and returns its output. Throws {@link UnusableInstallException} if it fails. {@code named} says
     * that a parameter named the program, which makes the failure that parameter's fault.
     */
    String ask(Path program, boolean named, String... arguments) {
        if (!fileSystem.isFile(program)) {
            throw new UnusableInstallException(program + " does not exist", named);
        }
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(List.of(arguments));
        try {
            Exit exit = processes.run(command, Map.of("LD_DEBUG", "files"));
            String answer = LOADER_LINE.matcher(exit.output()).replaceAll("");
            if (!exit.succeeded()) {
                throw new UnusableInstallException(
                        Shell.join(command) + " " + exit.description() + ":\n" + answer.strip(), named);
            }
            code.add(program);
            noteCode(exit.output());
            return answer;
        } catch (IOException e) {
            throw new UnusableInstallException(program + " cannot run: " + e.getMessage(), named);
        }
    }

    private void noteCode(String output) {
        List<Path> started = STARTED.matcher(output)
                .results()
                .flatMap(match -> fileSystem.locate(Path.of(match.group(1))).stream())
                .toList();
        for (int i = 0; i < started.size(); i++) {
            // Leave out a wrapper script's shell and utilities, which would only stop two machines from sharing a
            // cache.
            Path program = started.get(i);
            if (i == started.size() - 1 || !(program.startsWith("/bin") || program.startsWith("/usr/bin"))) {
                code.add(program);
            }
        }
        LOADED.matcher(output).results().forEach(match -> code.add(Path.of(match.group(1))));
    }

    /** The programs that have been run, the programs that those started, and their LLVM libraries. */
    Set<Path> code() {
        return code;
    }
}
