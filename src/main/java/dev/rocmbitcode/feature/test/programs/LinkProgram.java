package dev.rocmbitcode.feature.test.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.feature.test.check.Check;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.cpu.translate.MissingCalls;
import dev.rocmbitcode.feature.test.kernels.TestFile;
import dev.rocmbitcode.pipeline.host.Linker;
import dev.rocmbitcode.pipeline.host.OffloadArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Links a test program. The system's linker is in no key, so the result is not cached.
 *
 * @param link the command with the objects, and without the libraries for the host and the output
 * @param objects those with the program's host code, and for the CPU the one with its device code
 * @param ofLibraries for a GPU, the archives that the command names; for the CPU, the objects with the host's symbols
 * @param libraries arguments that follow the objects
 * @param onCpu whether HIP calls that the CPU runner lacks get stand-ins
 */
record LinkProgram(
        Command link,
        Command readelf,
        List<TestFile> objects,
        @Input List<Path> ofLibraries,
        List<String> libraries,
        boolean onCpu,
        @Output Path program)
        implements Check {
    private static final Pattern SYMBOL = Pattern.compile(".* (?:GLOBAL|WEAK) +\\w+ +(\\w+) (\\S+)");

    @Override
    public Verdict run(Job job) throws IOException {
        Path listing = job.scratch("symbols");
        job.run(
                readelf.args("--symbols", "--wide")
                        .inputs(objects.stream().map(TestFile::file).toList()),
                listing);
        SortedSet<String> undefined = new TreeSet<>();
        Set<String> defined = new HashSet<>();
        for (String line : Files.readAllLines(listing, ISO_8859_1)) {
            Matcher symbol = SYMBOL.matcher(line);
            if (symbol.matches()) {
                (symbol.group(1).equals("UND") ? undefined : defined).add(symbol.group(2));
            }
        }
        undefined.removeAll(defined);
        boolean catch2 = undefined.stream().anyMatch(name -> name.startsWith("_ZN5Catch"));
        boolean googleTest = undefined.stream().anyMatch(name -> name.startsWith("_ZN7testing"));
        if (!googleTest && !catch2 && !defined.contains("main")) {
            throw new BuildException(
                    "It has no main function. Add one, make the file a header, or name it in the <sources> of a <program>.");
        }

        List<String> frameworks =
                googleTest ? googleTest(undefined, defined) : catch2 ? catch2(undefined, defined) : List.of();
        try {
            link(job, undefined, frameworks, false);
        } catch (ToolFailure failure) {
            if (OffloadArchive.lacksDeviceSymbols(failure)) {
                throw failure.withHint(
                        "Add what its device code lacks to the library's <exports>. If that is a static variable"
                                + " which host code uses too, remove the word static: with -fgpu-rdc, clang may give it two names.");
            }
            throw failure.output().matches("(?s).*(undefined|cannot find|unable to find).*")
                    ? failure.withHint(
                            "Name the libraries that its host code needs, and their folders, in <testLinkerArguments>.")
                    : failure;
        }
        return Verdict.passed(List.of());
    }

    /** HSA's functions get stand-ins only once it is clear that none of the user's libraries has them. */
    private void link(Job job, Set<String> undefined, List<String> frameworks, boolean withHsa) throws IOException {
        Command command = link;
        if (onCpu) {
            command = command.inputs(ofLibraries.stream()
                            .filter(file -> file.toFile().length() > 0)
                            .toList())
                    .input(Files.writeString(
                            job.scratch("missing" + (withHsa ? "-hsa" : "") + ".ll"),
                            "source_filename = \"missing\"\n" + MissingCalls.text(undefined, withHsa)));
        }
        try {
            Linker.run(
                    job,
                    command.args(libraries)
                            .args(frameworks)
                            .args("-pthread", "-o")
                            .output(program));
        } catch (ToolFailure failure) {
            if (!onCpu || withHsa || !failure.output().matches("(?s).*undefined[^\n]*hsa_.*")) {
                throw failure;
            }
            link(job, undefined, frameworks, true);
        }
    }

    /** For a program that has not compiled Catch2 itself. Version 2 registers a case with a plain pointer, and has one library. */
    private static List<String> catch2(Set<String> undefined, Set<String> defined) {
        if (undefined.stream().anyMatch(name -> name.startsWith("_ZN5Catch7AutoRegC1EPNS_12ITestInvoker"))) {
            return List.of("-lCatch2WithMain");
        }
        return defined.contains("main") ? List.of("-lCatch2") : List.of("-lCatch2Main", "-lCatch2");
    }

    private static List<String> googleTest(Set<String> undefined, Set<String> defined) {
        List<String> libraries = new ArrayList<>();
        if (!defined.contains("main")) {
            libraries.add("-lgtest_main");
        }
        if (undefined.stream()
                .anyMatch(
                        name -> name.matches(
                                "_ZNK?7testing.*(Mock|Expectation|Cardinality|AtLeast|Exactly|FormatMatcher|JoinAs|ElementsAre).*"))) {
            libraries.add("-lgmock");
        }
        libraries.add("-lgtest");
        return libraries;
    }
}
