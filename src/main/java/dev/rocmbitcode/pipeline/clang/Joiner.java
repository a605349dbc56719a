package dev.rocmbitcode.pipeline.clang;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.split.Split;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.context.VersionFlag;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs the tools that make one module of the optimized pieces. Each function is verified once: here as text, or when its piece was assembled. */
public final class Joiner {
    /** Verifies our text, and not LLVM's result too. Then finds the variables that no piece writes, and drops the code that their values rule out. */
    private static final List<String> AFTER_JOINING =
            List.of("-disable-verify", "-passes=verify,globalopt,function(sccp),globaldce,constmerge");

    private static final String ARCHIVER = "llvm-ar";

    private Joiner() {}

    /** Whether the toolchain can join pieces as bitcode. */
    public static boolean canLink(Tools tools) {
        return tools.companion(ARCHIVER).isPresent();
    }

    /** Writes the module to a declared output. */
    public static void run(Tools tools, Job job, Split split, List<Split.Result> results, VersionFlag flag, Path target)
            throws IOException {
        Path text = job.scratch("joined.ll");
        Path variables = job.scratch("variables.ll");
        List<Path> linked = split.join(results, flag.node(), text, variables);
        job.explain(
                (results.size() - linked.size()) + " pieces are joined as text, and " + linked.size() + " as bitcode");
        Path joined = linked.isEmpty() ? target : job.scratch("joined.bc");
        require(
                job,
                tools.command(Tool.OPT)
                        .args(AFTER_JOINING)
                        .input(text)
                        .args("-o")
                        .output(joined));
        if (linked.isEmpty()) {
            return;
        }
        // llvm-link takes its first file whole, and applies its options to the others. An archive counts as one file.
        Path archive = job.scratch("pieces.a");
        Command archiving = tools.companion(ARCHIVER, "llvm", "Pieces")
                .args("qcSD")
                .output(archive)
                .input(joined);
        for (Path piece : linked) {
            // The key of the forking action covers what its parts write.
            archiving = archiving.unkeyedInput(piece);
        }
        require(job, archiving);
        require(
                job,
                tools.command(Tool.LLVM_LINK)
                        .args("--suppress-warnings", "--disable-verify", "--only-needed", "--internalize")
                        .input(archive)
                        .input(variables)
                        .args("-o")
                        .output(target));
    }

    /** Invalid debug information is only a warning, after which opt drops it. */
    private static void require(Job job, Command command) throws IOException {
        Exit exit = job.attempt(command);
        if (!exit.succeeded() || !exit.output().isBlank()) {
            throw new IOException(
                    "LLVM does not accept the joined pieces: " + exit.output().strip());
        }
    }
}
