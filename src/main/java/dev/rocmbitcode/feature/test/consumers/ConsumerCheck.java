package dev.rocmbitcode.feature.test.consumers;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.NameOnly;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.feature.test.check.Check;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.test.kernels.KernelTarget;
import dev.rocmbitcode.feature.triton.Triton;
import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks that a consumer can link a library on one target.
 *
 * @param llvmVersion that of the LLVM that wrote the library
 * @param reader the program of the consumer's LLVM to read the files with, if that LLVM's path is configured
 * @param files the library's files for that target, one for each code object version
 */
public record ConsumerCheck(
        Tools tools,
        String llvmVersion,
        int waveSize,
        @NameOnly ConsumerProfile consumer,
        @NameOnly Optional<Path> reader,
        List<LibraryFile> files)
        implements Check {

    /** One test for each library and target. */
    public static List<PlannedCheck> plan(Pipeline pipeline, ConsumerProfile consumer) {
        Map<String, List<PublishedFile>> groups = new LinkedHashMap<>();
        for (PublishedFile file : pipeline.published()) {
            groups.computeIfAbsent(file.library().name() + " " + file.variant().target(), key -> new ArrayList<>())
                    .add(file);
        }
        Context context = pipeline.context();
        Optional<Path> reader = consumer.llvmPath().map(llvm -> findReader(consumer, llvm));
        List<PlannedCheck> tests = new ArrayList<>();
        groups.forEach((subject, files) -> tests.add(PlannedCheck.quick(
                Suite.CONSUMERS,
                subject + " in " + consumer.name(),
                new ConsumerCheck(
                        context.tools(),
                        context.toolchain().llvmVersion(),
                        files.get(0)
                                .library()
                                .options()
                                .waveSize(files.get(0).variant().target()),
                        consumer,
                        reader,
                        files.stream().map(PublishedFile::asInput).toList()),
                context.layout()
                        .object(
                                files.get(0).library(),
                                files.get(0).variant().platform(),
                                "consumers/" + consumer.name() + ".json"))));
        return tests;
    }

    private static Path findReader(ConsumerProfile consumer, Path llvm) {
        return Stream.of("opt", "llvm-dis", "clang", "opt.exe", "llvm-dis.exe", "clang.exe")
                .flatMap(name ->
                        Stream.of(llvm.resolve(name), llvm.resolve("bin").resolve(name)))
                .filter(program -> Files.isRegularFile(program) && Files.isExecutable(program))
                .findFirst()
                .orElseThrow(
                        () -> new BuildException(
                                "The <llvmPath> of the consumer '" + consumer.name() + "', " + llvm
                                        + ", holds no opt, llvm-dis or clang. Name the folder of its LLVM, or give <llvmVersion> instead."));
    }

    @Override
    public Verdict run(Job job) throws IOException {
        String theirs = consumer.llvmVersion().orElse(llvmVersion);
        if (Producer.isNewer(llvmVersion, theirs)) {
            throw new BuildException(
                    "The library is written by LLVM " + llvmVersion + ", and " + consumer.name() + " has LLVM " + theirs
                            + ". LLVM does not promise to read newer bitcode. Choose an older ROCm with -Drocm.path."
                            + (consumer.triton() && theirs.equals(Triton.LLVM_VERSION)
                                    ? " That is the LLVM of Triton " + Triton.VERSION
                                            + "; for another Triton, give <llvmVersion> or <python>."
                                    : ""));
        }
        List<LibraryFile> usable = usable();
        if (reader.isPresent()) {
            job.retryNextTime("the consumer's LLVM is not part of any key");
            for (LibraryFile file : usable) {
                read(job, reader.get(), file);
            }
        }
        return consumer.triton()
                ? new TritonRules(tools, job, consumer.python()).check(usable, waveSize)
                : Verdict.passed(List.of());
    }

    /** The files that suit the consumer's code object version. Fails if there is none. */
    private List<LibraryFile> usable() {
        if (consumer.version().isEmpty()) {
            return files;
        }
        int version = consumer.version().get().number().orElseThrow();
        List<LibraryFile> usable = files.stream()
                .filter(file -> KernelTarget.serves(file.variant(), version))
                .toList();
        if (usable.isEmpty()) {
            throw new BuildException("The kernels of " + consumer.name() + " have code object version " + version
                    + ", which clashes with "
                    + files.stream().map(file -> file.variant().fileName()).collect(joining(" and "))
                    + ". "
                    + (files.get(0).variant().target().isGeneric() && version < 6
                            ? "A generic target needs version 6: name a specific processor."
                            : "Add " + version + (version > 4 ? " or none" : "") + " to <codeObjectVersions>.")
                    + (consumer.triton() && version == 4
                            ? " Triton used version 4 until October 2024; if yours uses 5, say so in the consumer's <codeObjectVersion>."
                            : ""));
        }
        return usable;
    }

    private void read(Job job, Path program, LibraryFile file) throws IOException {
        Command command = Command.of(program)
                .args(
                        String.valueOf(program.getFileName()).startsWith("clang")
                                ? List.of("--target=amdgcn-amd-amdhsa", "-nogpulib", "-emit-llvm", "-c", "-x", "ir")
                                : List.of());
        UnknownAttributes.Reader theirs =
                bitcode -> job.run(command.input(bitcode).args("-o").output(job.scratch("read")));
        try {
            theirs.read(file.file());
        } catch (ToolFailure failure) {
            throw new BuildException(
                    "The LLVM of " + consumer.name() + " cannot read "
                            + file.variant().fileName() + ": " + RunCheck.describe(failure)
                            + "\n"
                            + new UnknownAttributes(tools, job, theirs)
                                    .remedy(file.file())
                                    .orElse(
                                            "Choose a ROCm whose LLVM is no newer than the consumer's with -Drocm.path."),
                    failure);
        }
    }
}
