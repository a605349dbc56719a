package dev.rocmbitcode.benchmark;

import java.nio.file.Path;

/** What is measured and where: a toolchain in the /opt/rocm layout, a scratch folder and an installed plugin. */
record Setup(Path rocm, Path directory, String pluginVersion) {
    String llvmTool(String name) {
        return rocm.resolve("llvm/bin").resolve(name).toString();
    }
}
