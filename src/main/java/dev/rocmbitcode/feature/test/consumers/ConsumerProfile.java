package dev.rocmbitcode.feature.test.consumers;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.FileNames;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What is known of a program that will link the libraries.
 *
 * @param python an interpreter that has Triton
 * @param llvmPath the folder of its LLVM, or of that LLVM's programs
 * @param version the code object version of its kernels
 */
public record ConsumerProfile(
        String name,
        boolean triton,
        Optional<String> llvmVersion,
        Optional<Path> llvmPath,
        Optional<Path> python,
        Optional<CodeObjectVersion> version) {
    public ConsumerProfile {
        FileNames.requireSimple("The consumer's name", name);
        if (!triton && llvmVersion.isEmpty() && llvmPath.isEmpty() && version.isEmpty()) {
            throw new BuildException("There is nothing to check for the consumer '" + name + "'. Give it <llvmVersion>,"
                    + " <llvmPath>, <codeObjectVersion> or <kind>triton</kind>.");
        }
    }
}
