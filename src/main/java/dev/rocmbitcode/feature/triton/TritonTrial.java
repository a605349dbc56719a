package dev.rocmbitcode.feature.triton;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Resources;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs a real Triton to compile kernels that call each export of a file. It needs no GPU. */
public final class TritonTrial {
    private static final String SCRIPT = "trial.py";

    private TritonTrial() {}

    /** Fails with what Triton says, unless it compiles them all. */
    public static void run(Job job, Path python, LibraryFile file, TritonExports exports) throws IOException {
        Variant variant = file.variant();
        GpuTarget target = variant.target().isAny() ? GpuTarget.parse("gfx942") : variant.target();
        PythonPackage.Content content = new PythonPackage(
                        file.library(),
                        List.of(new PythonPackage.Member(variant, file.file(), exports)),
                        new TreeMap<>())
                .content();
        Path folder = job.scratch(variant.stem());
        Path root = folder.resolve("library");
        Files.createDirectories(root.resolve("bitcode"));
        for (Map.Entry<String, String> text : content.texts().entrySet()) {
            Files.writeString(root.resolve(text.getKey()), text.getValue());
        }
        for (Map.Entry<String, Path> copy : content.copies().entrySet()) {
            Files.copy(copy.getValue(), root.resolve(copy.getKey()), StandardCopyOption.REPLACE_EXISTING);
        }
        Path script = Files.writeString(folder.resolve(SCRIPT), Resources.text(TritonTrial.class, SCRIPT));
        try {
            job.run(Command.of(python)
                    .args("-B")
                    .input(script)
                    .args(target.toString(), String.valueOf(target.defaultWaveSize()))
                    .launchedBy(
                            List.of(),
                            Map.of("TRITON_CACHE_DIR", folder.resolve("cache").toString())));
        } catch (ToolFailure failure) {
            String output = failure.output().strip();
            if (output.contains("No module named 'triton'")) {
                throw new BuildException(
                        python
                                + " has no Triton. Install it there, or name another interpreter in <python>. PYTHONPATH is not passed on.",
                        failure);
            }
            throw new BuildException(
                    "The Triton of " + python + " cannot use " + variant.fileName() + ": " + failure.getMessage() + "\n"
                            // A traceback's indented lines are about the script, and not about the library.
                            + output.replaceAll("(?m)^Traceback .*\\n(  .*\\n)*", ""),
                    failure);
        }
    }
}
