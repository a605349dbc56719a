package dev.rocmbitcode.feature.test.consumers;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.feature.triton.Triton;
import dev.rocmbitcode.feature.triton.TritonExports;
import dev.rocmbitcode.feature.triton.TritonTrial;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What Triton asks of a file in {@code extern_libs}, beyond what any consumer does. */
record TritonRules(Tools tools, Job job, Optional<Path> python) {

    Verdict check(List<LibraryFile> files, int waveSize) throws IOException {
        for (LibraryFile file : files) {
            requireSelfContained(
                    file,
                    file.symbols().imports().stream()
                            .filter(name -> !Triton.supplies(name))
                            .toList());
            Triton.waveMismatch(file.variant(), waveSize).ifPresent(mismatch -> {
                throw new BuildException(mismatch);
            });
            TritonExports exports = TritonExports.read(tools, job, file, List.of());
            if (!exports.withDynamicShared().isEmpty()) {
                throw new BuildException(
                        "Triton sets no memory aside for extern __shared__ arrays, and these exports of "
                                + file.variant().fileName() + " use one: "
                                + String.join(", ", exports.withDynamicShared())
                                + ". Give the array a size, or list them in <excludeExports>.");
            }
            if (python.isPresent()) {
                job.retryNextTime("the consumer's Triton is not part of any key");
                tryOut(python.get(), file, exports);
            }
        }
        return Verdict.passed(List.of());
    }

    private void tryOut(Path interpreter, LibraryFile file, TritonExports exports) throws IOException {
        UnknownAttributes.Reader triton = bitcode -> TritonTrial.run(
                job,
                interpreter,
                new LibraryFile(file.library(), file.variant(), bitcode, file.symbolsFile()),
                exports);
        try {
            triton.read(file.file());
        } catch (BuildException failure) {
            if (!String.valueOf(failure.getMessage()).contains("Failed to parse library")) {
                throw failure;
            }
            throw new BuildException(
                    failure.getMessage() + "\n"
                            + new UnknownAttributes(tools, job, triton)
                                    .remedy(file.file())
                                    .orElse(
                                            "Its LLVM is older than the library's. Choose an older ROCm with -Drocm.path."),
                    failure);
        }
    }

    /**
     * Fails if a file has imports. Triton picks its libraries by what the kernel calls before it links any, so it does
     * not add ocml for this library's calls.
     */
    private void requireSelfContained(LibraryFile file, List<String> imports) throws IOException {
        if (!imports.isEmpty()) {
            Demangler demangler = new Demangler(tools, job, imports);
            throw new BuildException("Triton needs a self-contained library, and "
                    + file.variant().fileName() + " leaves undefined: "
                    + imports.stream().map(demangler::apply).collect(joining(", "))
                    + ". Define its <imports>, and set <deviceLibraries> to link.");
        }
    }
}
