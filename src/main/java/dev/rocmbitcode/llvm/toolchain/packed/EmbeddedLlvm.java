package dev.rocmbitcode.llvm.toolchain.packed;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.llvm.toolchain.MissingToolchainException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The LLVM that the plugin fetches for a machine that has none: the build of the JavaCPP presets, on Maven Central.
 *
 * @param system a classifier, such as {@code linux-x86_64}
 */
public record EmbeddedLlvm(String system, ArtifactSource source, ToolchainStore store) {
    public static final String COORDINATES = "org.bytedeco:llvm:20.1.7-1.5.12";

    private static final Map<String, String> DIGESTS = Map.of(
            "linux-x86_64", "c9a63eb7b03477b582d558b51c288fd1731bf795bc741c10b32bdd6bcc2c501f",
            "linux-arm64", "a293dd0ee0dd44f34afd34f3c52a101627221fa72f166e954e9e2aa16ec5641c",
            "macosx-arm64", "0eff8e4fc9af2b3f77898da7ca997567cddfa033fd872b0ba46e16b657e01018",
            "windows-x86_64", "2b24586e5f914397baa1745f81f911c00c6ee4f90a414d2326761ebbf41a8b24");

    /** The programs that are taken, each with the other names by which it does other work. */
    private static final Map<String, List<String>> PROGRAMS = Map.of(
            "clang", List.of("clang", "clang++"),
            "lld", List.of("lld", "ld.lld"),
            "llvm-readobj", List.of("llvm-readelf"),
            "llvm-link", List.of("llvm-link"),
            "llvm-dis", List.of("llvm-dis"),
            "llvm-as", List.of("llvm-as"),
            "llvm-ar", List.of("llvm-ar"),
            "llvm-mc", List.of("llvm-mc"),
            "llvm-objcopy", List.of("llvm-objcopy"),
            "clang-offload-bundler", List.of("clang-offload-bundler"));

    /** Gives its prefix, after fetching and unpacking it if no build has done that yet. */
    public Path obtain() throws IOException {
        String digest = DIGESTS.get(system);
        if (digest == null) {
            throw new MissingToolchainException("There is no embedded LLVM for " + system + ", only for "
                    + String.join(", ", new TreeSet<>(DIGESTS.keySet()))
                    + ". Install clang and LLVM's tools, version 15 or later.");
        }
        return store.obtain("llvm-" + digest.substring(0, 16), target -> unpack(fetch(digest), target));
    }

    private Path fetch(String digest) throws IOException {
        Path jar;
        try {
            jar = source.resolve(COORDINATES, system);
        } catch (IOException e) {
            throw new MissingToolchainException("The embedded LLVM, " + COORDINATES + " for " + system
                    + ", cannot be had. Run Maven once without -o,"
                    + " with a repository that has it, or install clang and LLVM's tools. " + e.getMessage());
        }
        String actual = Sha256.of(jar);
        if (!actual.equals(digest)) {
            throw new BuildException(jar + " is damaged or is not the published file: its SHA-256 is " + actual
                    + ", and must be " + digest + ". Delete it, and Maven fetches it again.");
        }
        return jar;
    }

    private void unpack(Path jar, Path target) throws IOException {
        store.log().accept("Unpacking " + COORDINATES + " into " + target);
        String prefix = "org/bytedeco/llvm/" + system + "/";
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                boolean wanted = !entry.isDirectory() && entry.getName().startsWith(prefix);
                for (String name : wanted ? places(entry.getName().substring(prefix.length())) : List.<String>of()) {
                    Path file = target.resolve(name);
                    Files.createDirectories(file.getParent());
                    try (InputStream in = zip.getInputStream(entry)) {
                        Files.copy(in, file);
                    }
                    boolean unused = name.startsWith("bin/") && file.toFile().setExecutable(true, false);
                }
            }
        }
    }

    /** Where an entry goes. The jar has all programs and libraries side by side, and the programs look for theirs in ../lib. */
    private static List<String> places(String name) {
        if (name.startsWith("lib/clang/")) {
            return List.of(name);
        }
        if (name.matches("lib(LLVM|clang-cpp)\\.(so|dylib)")) {
            return List.of("lib/" + name + (name.endsWith(".so") ? ".20.1" : ""));
        }
        String suffix = name.endsWith(".exe") ? ".exe" : "";
        return PROGRAMS.getOrDefault(name.substring(0, name.length() - suffix.length()), List.of()).stream()
                .map(program -> "bin/" + program + suffix)
                .toList();
    }
}
