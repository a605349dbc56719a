package dev.rocmbitcode.llvm.toolchain.packed;

import java.util.Locale;

/** Names the system that Maven runs on. */
public final class HostSystem {
    private HostSystem() {}

    /** As an artifact's classifier, such as {@code linux-x86_64} or {@code macosx-arm64}. */
    public static String classifier() {
        String name = System.getProperty("os.name").toLowerCase(Locale.ROOT).replace(" ", "");
        String processor =
                System.getProperty("os.arch").replace("amd64", "x86_64").replace("aarch64", "arm64");
        return (name.startsWith("windows") ? "windows" : name) + "-" + processor;
    }
}
