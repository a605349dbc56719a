package dev.rocmbitcode.pipeline;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.verify.ConsumerProfile;
import dev.rocmbitcode.verify.Suite;
import dev.rocmbitcode.verify.Verdict;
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
 * @param files the library's files for that target, one for each code object version
 */
record ConsumerCheck(Context context, ConsumerProfile consumer, List<Publish> files) {

    static List<ConsumerCheck> all(Pipeline pipeline, ConsumerProfile consumer) {
        Map<String, List<Publish>> groups = new LinkedHashMap<>();
        for (Publish file : pipeline.published()) {
            groups.computeIfAbsent(subject(file), key -> new ArrayList<>()).add(file);
        }
        return groups.values().stream()
                .map(files -> new ConsumerCheck(pipeline.context(), consumer, files))
                .toList();
    }

    private static String subject(Publish file) {
        return file.library().name() + " " + file.variant().target();
    }

    PlannedCheck planned() {
        Publish first = files.get(0);
        Path verdict = context.layout()
                .object(first.library(), first.variant().platform(), "consumers/" + consumer.name() + ".json");
        return new PlannedCheck(Suite.CONSUMERS, subject(first) + " in " + consumer.name(), Optional.empty(), verdict);
    }

    Action action() {
        Optional<Path> reader = consumer.llvmPath().map(this::reader);
        Action action = Action.named("check " + planned().name())
                .dependsOn(List.of(consumer))
                .is(Action.Trait.UNCACHED, Action.Trait.QUIET);
        files.forEach(file ->
                action.reads(List.of(file.file(), file.source().contents())).dependsOn(List.of(file.variant())));
        return Verdicts.keep(action, planned().verdict(), job -> run(job, reader));
    }

    private Path reader(Path llvm) {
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

    private Verdict run(Job job, Optional<Path> reader) throws IOException {
        int ours = context.toolchain().llvmMajor();
        if (ours > consumer.llvmMajor().orElse(ours)) {
            throw new BuildException("The library is written by LLVM " + ours + ", and " + consumer.name()
                    + " has LLVM "
                    + consumer.llvmMajor().getAsInt() + ". LLVM does not promise to read newer bitcode. Choose an older"
                    + " ROCm with -Drocm.path.");
        }
        List<Publish> usable = usable();
        if (reader.isPresent()) {
            job.retryNextTime("the consumer's LLVM is not part of any key");
            for (Publish file : usable) {
                read(job, reader.get(), file);
            }
        }
        return consumer.triton() ? new TritonRules(context, job).check(usable) : Verdict.passed(List.of());
    }

    /** The other versions' files are for other consumers. */
    private List<Publish> usable() {
        if (consumer.version().isEmpty()) {
            return files;
        }
        int version = consumer.version().get().number().orElseThrow();
        List<Publish> usable = files.stream()
                .filter(file -> KernelTarget.serves(file.variant(), version))
                .toList();
        if (usable.isEmpty()) {
            throw new BuildException("The kernels of " + consumer.name() + " have code object version " + version
                    + ", which clashes with "
                    + files.stream().map(file -> file.variant().fileName()).collect(joining(" and "))
                    + ". "
                    + (files.get(0).variant().target().isGeneric() && version < 6
                            ? "A generic target needs version 6: name a specific processor."
                            : "Add " + version + (version > 4 ? " or none" : "") + " to <codeObjectVersions>."));
        }
        return usable;
    }

    private void read(Job job, Path program, Publish file) throws IOException {
        Command command = Command.of(program);
        if (String.valueOf(program.getFileName()).startsWith("clang")) {
            command.args("--target=amdgcn-amd-amdhsa", "-nogpulib", "-emit-llvm", "-c", "-x", "ir");
        }
        try {
            job.run(command.input(file.file()).args("-o").output(job.scratch("read")));
        } catch (ToolFailure failure) {
            throw new BuildException(
                    "The LLVM of " + consumer.name() + " cannot read "
                            + file.variant().fileName() + ": " + Verdicts.describe(failure)
                            + "\nChoose a ROCm whose LLVM is no newer than the consumer's with -Drocm.path.",
                    failure);
        }
    }
}
