package dev.rocmbitcode.feature.test.consumers;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.config.CompoundElement;
import dev.rocmbitcode.build.config.ModuleInfo;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.triton.Triton;
import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@code <consumer>} that the libraries must suit. */
public final class ConsumerElement extends CompoundElement {
    private @Nullable String name;

    private @Nullable String kind;

    private @Nullable String llvmVersion;

    private @Nullable String llvmPath;

    private @Nullable String python;

    private @Nullable String codeObjectVersion;

    public ConsumerProfile read(ModuleInfo module) {
        Optional<Path> interpreter =
                Values.text(python).map(text -> module.program("The <python> of a consumer", text));
        String label =
                Values.text(name).or(() -> Values.text(kind)).orElse(interpreter.isPresent() ? "triton" : "consumer");
        String unsaid = label.equalsIgnoreCase("triton") || interpreter.isPresent() ? "triton" : "llvm";
        boolean triton = Values.choice("consumer/kind", Values.text(kind).orElse(unsaid), "llvm", "triton")
                .equals("triton");
        if (interpreter.isPresent() && !triton) {
            throw new BuildException("The consumer '" + label
                    + "' has <python>, which is only for <kind>triton</kind>. Remove one of them.");
        }
        Optional<Path> llvm = module.paths().optional(llvmPath);
        Optional<String> release = llvmVersion();
        if (triton) {
            // Triton builds on LLVM's main branch, which is older than the release with the same major number.
            release = release.map(text -> text.contains(".") ? text : text + ".0.0git")
                    .or(() ->
                            Optional.of(Triton.LLVM_VERSION).filter(unused -> llvm.isEmpty() && interpreter.isEmpty()));
        }
        CodeObjectVersion tritons = Triton.codeObjectVersion(Producer.major(release.orElse(Triton.LLVM_VERSION)));
        Optional<CodeObjectVersion> version = Values.text(codeObjectVersion)
                .map(text -> CodeObjectVersion.parse(Values.choice("consumer/codeObjectVersion", text, "4", "5", "6")))
                .or(() -> triton ? Optional.of(tritons) : Optional.empty());
        return new ConsumerProfile(label, triton, release, llvm, interpreter, version);
    }

    private Optional<String> llvmVersion() {
        Optional<String> text = Values.text(llvmVersion);
        if (text.isPresent() && !text.get().matches("\\d{1,3}(\\..*)?")) {
            throw Values.invalid("consumer/llvmVersion", text.get(), "a version such as 19 or 19.1.7.");
        }
        return text;
    }
}
