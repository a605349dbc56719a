package dev.rocmbitcode.llvm.toolchain.packed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonParseException;
import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Opens a jar that {@code toolchain-package} has written.
 *
 * @param name as messages and the log show it
 */
public record ToolchainArchive(String name, Path jar) {
    /** Gives the toolchain, after unpacking it if no build has done that yet. */
    public Toolchain open(String system, ToolchainStore store) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry entry = zip.getEntry(PackedToolchain.FILE_NAME);
            if (entry == null) {
                throw new BuildException(name + " is not a packed toolchain: " + jar + " has no "
                        + PackedToolchain.FILE_NAME + ". Name a module that runs the goal toolchain-package.");
            }
            byte[] json = zip.getInputStream(entry).readAllBytes();
            PackedToolchain packed = describe(new String(json, UTF_8), system);
            // The description has the digest of every file, so its own digest stands for all of them.
            Path folder = store.obtain("packed-" + Sha256.of(json).substring(0, 16), target -> {
                store.log().accept("Unpacking " + name + " into " + target);
                unpack(zip, packed, target.resolve(PackedToolchain.FILES));
                new Relocation(packed, target).install();
            });
            return new Relocation(packed, folder).toolchain(name);
        } catch (ZipException | EOFException | JsonParseException e) {
            throw damaged(String.valueOf(e.getMessage()));
        }
    }

    private PackedToolchain describe(String json, String system) {
        PackedToolchain packed = Json.parse(json, PackedToolchain.class);
        if (packed != null && packed.formatVersion() > PackedToolchain.FORMAT_VERSION) {
            throw new BuildException(
                    name + " has format " + packed.formatVersion() + ", and this plugin reads up to format "
                            + PackedToolchain.FORMAT_VERSION + ". Use a newer rocm-bitcode-maven-plugin.");
        }
        Json.requireWhole(packed, PackedToolchain.FILE_NAME);
        if (!requireNonNull(packed).system().equals(system)) {
            throw new BuildException(name + " was packed on " + packed.system() + ", and this machine is " + system
                    + ". Run toolchain-package on such a machine too, or unset <toolchainArtifact>.");
        }
        return packed;
    }

    private void unpack(ZipFile zip, PackedToolchain packed, Path root) throws IOException {
        zip.stream().forEach(entry -> inside(root, "/" + entry.getName()));
        for (String folder : packed.folders()) {
            Files.createDirectories(inside(root, folder));
        }
        for (Map.Entry<String, String> listed : packed.files().entrySet()) {
            Path file = inside(root, listed.getKey());
            ZipEntry entry = zip.getEntry(PackedToolchain.FILES + listed.getKey());
            if (entry == null) {
                throw damaged("it lacks " + listed.getKey());
            }
            Files.createDirectories(file.getParent());
            try (InputStream in = zip.getInputStream(entry);
                    OutputStream out = Files.newOutputStream(file)) {
                if (!Sha256.copy(in, out).equals(listed.getValue())) {
                    throw damaged(listed.getKey() + " does not have the digest that is listed for it");
                }
            }
        }
        for (String program : packed.executables()) {
            boolean unused = inside(root, program).toFile().setExecutable(true, false);
        }
        // The links come last, so that no file is written through one. Each leads to a path inside the folder.
        for (Map.Entry<String, String> link : packed.links().entrySet()) {
            Path file = inside(root, link.getKey());
            Path folder = Files.createDirectories(file.getParent()).toRealPath();
            Path target = folder.relativize(inside(root, link.getValue()));
            Files.createSymbolicLink(file, target.toString().isEmpty() ? Path.of(".") : target);
        }
    }

    private Path inside(Path root, String path) {
        if (!path.matches("(?s)/(?!/).*") || List.of(path.split("[/\\\\]", -1)).contains("..")) {
            throw new BuildException(name + " has the entry '" + path.replaceFirst("^/", "")
                    + "', which leaves its folder. Nothing of it is used. Pack it again with"
                    + " toolchain-package, and find out who changed " + jar + ".");
        }
        return root.resolve(path.substring(1));
    }

    private BuildException damaged(String reason) {
        return new BuildException(name + " is damaged: " + reason + ". Delete " + jar
                + " to have it fetched again, or pack and deploy it again.");
    }
}
