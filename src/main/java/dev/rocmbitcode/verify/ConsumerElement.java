package dev.rocmbitcode.verify;

import dev.rocmbitcode.config.CompoundElement;
import dev.rocmbitcode.config.ProjectPaths;
import dev.rocmbitcode.config.Values;
import dev.rocmbitcode.ir.Producer;
import dev.rocmbitcode.library.CodeObjectVersion;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A {@code <consumer>} that the libraries must suit. */
public final class ConsumerElement extends CompoundElement {
    @Nullable
    String name;

    @Nullable
    String kind;

    @Nullable
    String llvmVersion;

    @Nullable
    String llvmPath;

    @Nullable
    String codeObjectVersion;

    public ConsumerProfile read(ProjectPaths paths) {
        String label = Values.text(name).or(() -> Values.text(kind)).orElse("consumer");
        String unsaid = label.equalsIgnoreCase("triton") ? "triton" : "llvm";
        boolean triton = Values.choice("consumer/kind", Values.text(kind).orElse(unsaid), "llvm", "triton")
                .equals("triton");
        Optional<CodeObjectVersion> version = Values.text(codeObjectVersion)
                .map(text -> CodeObjectVersion.parse(Values.choice("consumer/codeObjectVersion", text, "4", "5", "6")))
                .or(() -> triton ? Optional.of(CodeObjectVersion.V5) : Optional.empty());
        return new ConsumerProfile(label, triton, llvmMajor(), paths.optional(llvmPath), version);
    }

    private OptionalInt llvmMajor() {
        Optional<String> text = Values.text(llvmVersion);
        if (text.isPresent() && !text.get().matches("\\d{1,3}(\\..*)?")) {
            throw Values.invalid("consumer/llvmVersion", text.get(), "a version such as 19 or 19.1.7.");
        }
        return text.stream().mapToInt(Producer::major).findFirst();
    }
}
