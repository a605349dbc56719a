package dev.rocmbitcode.feature.inspect;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.llvm.ir.bitcode.FileFormat;
import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A user's file that is one whole bitcode module, as far as can be seen without a tool.
 *
 * @param producer the LLVM that wrote it, such as {@code LLVM19.1.7}, if the file says
 */
public record BitcodeFile(Path path, long size, Optional<String> producer) {

    /** Fails with what the file is instead, and how to get bitcode from it. */
    public static BitcodeFile at(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new BuildException(path + (Files.exists(path) ? " is not a file." : " does not exist.")
                    + " Name one .bc file, relative to the project, or to the current folder where there is no POM.");
        }
        long size = Files.size(path);
        String fault = fault(FileFormat.of(path), Shell.quote(path.toString()), size);
        if (fault != null) {
            throw new BuildException(path + " is " + fault);
        }
        return new BitcodeFile(path, size, Producer.of(path));
    }

    private static @Nullable String fault(FileFormat format, String file, long size) {
        String unbundle = ", not bitcode. Compile for one target with --no-gpu-bundle-output, or list its targets with"
                + " 'clang-offload-bundler --list --type=bc --input=" + file + "' and take one out with --unbundle.";
        String compile = " Compile its source with -c --cuda-device-only -emit-llvm -fgpu-rdc --no-gpu-bundle-output.";
        return switch (format) {
            case BITCODE -> null;
            case CUT_SHORT ->
                "bitcode that is cut short: it ends after " + size + " bytes, with more to come. Build, copy or"
                        + " download it again.";
            case SEVERAL_MODULES ->
                "several bitcode modules in one file. Take one out with 'llvm-modextract -n 0 " + file
                        + " -o first.bc'. AMD has that program in the package rocm-llvm-dev.";
            case EMPTY -> "empty. The step that wrote it may have failed: build, copy or download it again.";
            case OFFLOAD_BUNDLE -> "a clang offload bundle" + unbundle;
            case COMPRESSED_OFFLOAD_BUNDLE -> "a compressed clang offload bundle" + unbundle;
            case OFFLOAD_BINARY ->
                "an LLVM offload binary, not bitcode. Take its images out with llvm-offload-binary, which older LLVMs"
                        + " call clang-offload-packager.";
            case ARCHIVE -> "an archive, not bitcode. Take its members out with 'llvm-ar x " + file + "'.";
            case CODE_OBJECT ->
                "an ELF code object: GPU machine code, not bitcode. 'llvm-readelf --notes " + file + "' describes it."
                        + compile;
            case HOST_OBJECT -> "an ELF file for the host, not bitcode." + compile;
            case TEXT_IR -> "text IR, not bitcode. Assemble it with 'opt " + file + " -o assembled.bc'.";
            case UNKNOWN -> "not bitcode, which starts with the bytes 42 43 C0 DE. Check that it is the file you mean.";
        };
    }

    int llvmMajor() {
        return Producer.major(producer.orElse(""));
    }
}
