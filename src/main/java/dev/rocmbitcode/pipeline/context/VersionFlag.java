package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The module flag that holds a numbered code object version, or no flag at all. */
public record VersionFlag(Tools tools, CodeObjectVersion version) {
    public static VersionFlag none(Tools tools) {
        return new VersionFlag(tools, CodeObjectVersion.NONE);
    }

    /** Its node, as IR spells it. */
    public Optional<String> node() {
        return version.number().stream()
                .mapToObj(number -> ModuleFlag.versionNode(tools.versionFlag(), number))
                .findFirst();
    }

    /** Gives a module with the flag. It links, which takes half the time of editing text, and does not verify again what LLVM has just written. */
    public Path addTo(Path module, Job job) throws IOException {
        if (node().isEmpty()) {
            return module;
        }
        Path flag = Files.writeString(
                job.scratch("version.ll"),
                ModuleFlag.versionModule(tools.versionFlag(), version.number().getAsInt()));
        Path marked = job.scratch("marked.bc");
        job.run(tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings", "--disable-verify")
                .input(module)
                .input(flag)
                .args("-o")
                .output(marked));
        return marked;
    }
}
