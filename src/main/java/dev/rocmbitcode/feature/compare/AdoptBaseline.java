package dev.rocmbitcode.feature.compare;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.feature.test.api.Baseline;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.edit.Marking;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes a finished file out of a baseline, with a linkage by which LLVM keeps every export. */
record AdoptBaseline(
        Tools tools,
        @Unkeyed("The digest stands for it") Path baseline,
        String entry,
        String digest,
        List<String> exports,
        @Output Path module)
        implements Task {
    /** The file's content, unless the baseline lacks it or its manifest describes another. */
    static Optional<byte[]> content(Path baseline, String entry, String digest) throws IOException {
        return Baseline.entry(baseline, entry).filter(bytes -> Sha256.of(bytes).equals(digest));
    }

    @Override
    public void run(Job job) throws IOException {
        Path file = Files.write(
                job.output(module),
                content(baseline, entry, digest)
                        .orElseThrow(() -> new BuildException(
                                "The baseline " + baseline + " has changed during the build. Compare again.")));
        Map<String, Symbol> symbols = SymbolTable.read(file);
        List<String> discardable = exports.stream()
                .filter(name ->
                        symbols.containsKey(name) && symbols.get(name).linkage().isDiscardable())
                .toList();
        if (!discardable.isEmpty()) {
            Path pinned = job.scratch("pinned.ll");
            Marking.write(
                    tools.disassemble(job, file, "baseline.ll"),
                    discardable,
                    Optional.of(requireNonNull(symbols.get(discardable.get(0)))
                            .linkage()
                            .pinned()),
                    Optional.empty(),
                    pinned);
            tools.assemble(job, pinned, module);
        }
    }
}
