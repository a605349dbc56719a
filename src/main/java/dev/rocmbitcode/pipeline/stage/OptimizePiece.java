package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.llvm.split.Piece;
import dev.rocmbitcode.llvm.split.PieceExports;
import dev.rocmbitcode.llvm.split.Split;
import dev.rocmbitcode.pipeline.clang.Joiner;
import dev.rocmbitcode.pipeline.clang.Optimizer;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Optimizes one piece of a split library.
 *
 * @param digest of the piece's text
 * @param bitcode gets what the linker can take in place of the optimized text, or else stays empty
 * @param warnings gets what the optimizer printed, which {@link Optimize} shows and keeps with its own result
 */
public record OptimizePiece(
        Tools tools,
        Optimizer optimizer,
        PieceExports exports,
        String digest,
        @Unkeyed("The digest stands for it") Path text,
        @Output Path optimized,
        @Output Path bitcode,
        @Output Path warnings)
        implements Task {
    static OptimizePiece of(Job job, Tools tools, Optimizer optimizer, Piece piece) throws IOException {
        Path text = piece.text();
        PieceExports exports =
                Joiner.canLink(tools) ? piece.exports() : PieceExports.none("the toolchain has no llvm-ar");
        String digest = Sha256.of(text);
        String name = digest.substring(0, 16);
        return new OptimizePiece(
                tools,
                optimizer,
                exports,
                digest,
                text,
                job.forkOutput(name + ".ll"),
                job.forkOutput(name + ".bc"),
                job.forkOutput(name + ".log"));
    }

    @Override
    public void run(Job job) throws IOException {
        optimizer.inputs().doubt().ifPresent(job::retryNextTime);
        Path printed = job.scratch("optimized.ll");
        Command command =
                optimizer.command().args("-S").unkeyedInput(text).args("-o").output(printed);
        Exit exit = job.attempt(command);
        if (!exit.succeeded()) {
            throw job.failure(command, exit);
        }
        Files.writeString(job.output(warnings), exit.output());
        try (InputStream in = new BufferedInputStream(Files.newInputStream(printed))) {
            // The first line is a comment with the input's path, which differs in each build.
            for (int next = 0; next != '\n' && next >= 0; ) {
                next = in.read();
            }
            Files.copy(in, job.output(optimized));
        }
        Path pruned = job.scratch("exports.ll");
        Optional<String> obstacle = exports.write(printed, pruned);
        if (obstacle.isEmpty()) {
            tools.assemble(job, pruned, bitcode);
        } else {
            job.explain("it is joined as text, as " + obstacle.get());
            Files.createFile(job.output(bitcode));
        }
    }

    Split.Result result(Piece piece) throws IOException {
        return new Split.Result(piece, optimized, Files.size(bitcode) == 0 ? Optional.empty() : Optional.of(bitcode));
    }
}
