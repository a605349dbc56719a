package dev.rocmbitcode.llvm.toolchain.packed;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The description in a packed toolchain's jar. Each path is as it was on the machine that packed it, and the jar has each file under {@code root/} by
 * that path.
 *
 * @param system a classifier, such as {@code linux-x86_64}
 * @param files the SHA-256 of each file
 * @param executables the files that can be run
 * @param links the real file or folder that each symbolic link leads to
 * @param folders those that paths go through, which may hold no file
 */
public record PackedToolchain(
        int formatVersion,
        String system,
        Toolchain toolchain,
        Host host,
        Map<String, String> files,
        List<String> executables,
        Map<String, String> links,
        List<String> folders) {
    public static final int FORMAT_VERSION = 1;
    public static final String FILE_NAME = "toolchain.json";
    public static final String FILES = "root";

    /**
     * What the programs found on that machine by themselves.
     *
     * @param libraries the folders of their shared libraries, and of a test program's
     * @param programs the folders in which clang finds other programs
     * @param gcc the prefix of the GCC whose headers and libraries clang uses
     * @param loader that of a test program
     */
    public record Host(
            List<Path> libraries,
            List<Path> programs,
            @Json.MayBeAbsent @Nullable Path gcc,
            @Json.MayBeAbsent @Nullable Path loader) {}
}
