package dev.rocmbitcode.pipeline.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.pipeline.clang.headers.Depfile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a link for the host, and reports the files that the linker read as the action's discovered inputs. */
public final class Linker {
    private static final String OPTION = "--dependency-file";
    private static final Pattern FOLDER_OPTION =
            Pattern.compile("(?m)^(?:-L|--library-path=?|--library-directory=?)\n?(.+)");
    private static final Pattern LIBRARY = Pattern.compile("(lib.+)\\.(?:a|so)");

    private Linker() {}

    /** Runs a link through clang's driver. */
    public static void run(Job job, Command command) throws IOException {
        Path depfile = job.scratch("link.d");
        try {
            job.run(command.args("-Xlinker").path(OPTION + "=", depfile));
        } catch (ToolFailure failure) {
            // GNU ld has the option from 2.35 on.
            if (!Pattern.compile(
                            "(?i)(unrecognized option|unknown argument).{1,3}" + OPTION + "|link\\.d: unknown option")
                    .matcher(failure.output())
                    .find()) {
                throw failure;
            }
            job.run(command);
        }
        if (!Files.exists(depfile)) {
            job.retryNextTime("the linker does not list the files that it reads");
            return;
        }
        List<String> arguments = command.words(job.roots()).stream()
                .flatMap(word -> Stream.of(word.startsWith("-Wl,") ? word.split(",", -1) : new String[] {word}))
                .filter(word -> !word.equals("-Xlinker") && !word.equals("-Wl"))
                .toList();
        if (arguments.stream().anyMatch(word -> word.startsWith("@"))) {
            job.retryNextTime("a response file may name more files");
        }
        List<Path> read = listed(job, depfile);
        List<DiscoveredInput> inputs = new ArrayList<>();
        for (Path file : read) {
            inputs.add(new DiscoveredInput(DiscoveredInput.Kind.CONTENT, file));
            if (isThinArchive(file)) {
                job.retryNextTime(file + " is a thin archive, whose members not every linker lists");
            }
        }
        rivals(read, arguments, job.roots().project())
                .forEach(file -> inputs.add(new DiscoveredInput(DiscoveredInput.Kind.PRESENCE, file)));
        job.discovered(inputs);
    }

    /** The files in a depfile, without the temporary ones. Each is the target of an empty rule, on a line of its own. */
    private static List<Path> listed(Job job, Path depfile) throws IOException {
        return new String(Files.readAllBytes(depfile), UTF_8)
                .lines()
                .filter(line -> line.endsWith(":"))
                .map(line -> line.substring(0, line.length() - 1))
                // lld escapes a name as clang does, and GNU ld does not escape it.
                .flatMap(name -> Stream.concat(Stream.of(name), Depfile.parse(":" + name).stream())
                        .map(job.roots().project()::resolve)
                        .filter(Files::isRegularFile)
                        .limit(1))
                .filter(file -> !file.startsWith(job.scratch("")))
                .distinct()
                .toList();
    }

    private static boolean isThinArchive(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(7), UTF_8).equals("!<thin>");
        }
    }

    /** The paths at which a new file could be linked in place of one that was read. */
    private static Set<Path> rivals(List<Path> read, List<String> arguments, Path project) {
        List<Path> folders = FOLDER_OPTION
                .matcher(String.join("\n", arguments))
                .results()
                .map(option -> project.resolve(option.group(1)))
                .toList();
        Set<Path> rivals = new LinkedHashSet<>();
        for (Path file : read) {
            String own = String.valueOf(file.getFileName());
            Matcher library = LIBRARY.matcher(own);
            for (String name :
                    library.matches() ? List.of(library.group(1) + ".so", library.group(1) + ".a") : List.of(own)) {
                rivals.add(file.resolveSibling(name));
                folders.forEach(folder -> rivals.add(folder.resolve(name)));
            }
        }
        read.forEach(rivals::remove);
        return rivals;
    }
}
