package dev.rocmbitcode.model.bundle;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.library.FileNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Another module's libraries: a jar from a repository, or the output folder of a module in the reactor. */
public final class Bundle {
    private static final long LARGEST = 8_000_000_000L;
    private static final int MOST_ENTRIES = 100_000;
    private static final int LARGEST_TEXT = 256 << 20;

    private final String id;
    private final Path location;
    private final boolean folder;
    private final Manifest manifest;

    /** Opens a bundle and checks that it is safe to unpack. The ID is groupId:artifactId:version. */
    public Bundle(String id, Path location) throws IOException {
        this.id = id;
        this.location = location;
        this.folder = Files.isDirectory(location);
        if (!folder) {
            checkArchive();
        }
        manifest = ManifestReader.read(read(Manifest.FILE_NAME), id);
        for (String entry :
                Stream.concat(entries().stream(), hostLibraries().stream()).toList()) {
            if (!FileNames.requireInside("In " + id + ", the entry", entry).equals(entry)) {
                throw new BuildException(id + " lists the malformed path '" + entry + "'. Build or fetch it again.");
            }
        }
    }

    private void checkArchive() throws IOException {
        try (ZipFile zip = new ZipFile(location.toFile())) {
            if (zip.size() > MOST_ENTRIES
                    || zip.stream().mapToDouble(ZipEntry::getSize).sum() > LARGEST) {
                throw new BuildException(id + " is past the limits of a bundle, " + MOST_ENTRIES + " entries and "
                        + LARGEST / 1_000_000_000 + " GB unpacked. Split it into several modules.");
            }
            zip.stream().forEach(entry -> FileNames.requireInside("In " + id + ", the entry", entry.getName()));
            if (zip.getEntry(Manifest.FILE_NAME) == null) {
                throw new BuildException(
                        id + " is not a bitcode bundle: " + location + " has no " + Manifest.FILE_NAME
                                + ". If it comes from a jar project, add <classifier>rocm-bitcode</classifier> to the dependency.");
            }
        } catch (ZipException e) {
            throw new BuildException(
                    id + " is damaged: " + e.getMessage() + ". Delete " + location + " to have it fetched again.", e);
        }
    }

    public String id() {
        return id;
    }

    /** The groupId and artifactId. */
    public String key() {
        return id.substring(0, id.lastIndexOf(':'));
    }

    public Manifest manifest() {
        return manifest;
    }

    /** The entries that a dependent module needs: the headers, and the part (unoptimized bitcode) of each library. */
    public SortedSet<String> entries() {
        SortedSet<String> entries = new TreeSet<>(parts());
        manifest.headers().forEach(header -> entries.add("include/" + header));
        return entries;
    }

    private List<String> parts() {
        return manifest.libraries().stream()
                .flatMap(library -> library.files().stream())
                .map(Manifest.Bitcode::part)
                .toList();
    }

    /** Whether an entry is a part that the module has yet to assemble. A module that was built by itself did not know that it would be needed. */
    public boolean isUnassembled(String entry) {
        return !Files.exists(fileOf(entry)) && parts().contains(entry);
    }

    /** The entries that a dependent's host library needs. A module in the reactor may not have built them. */
    public List<String> hostLibraries() {
        return manifest.libraries().stream()
                .map(Manifest.Entry::hostLibrary)
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    /** The file on disk that holds an entry. */
    public Path fileOf(String entry) {
        return folder ? location.resolve(entry) : location;
    }

    public byte[] read(String entry) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        copy(entry, bytes, LARGEST_TEXT);
        return bytes.toByteArray();
    }

    public void copy(String entry, Path target) throws IOException {
        try (OutputStream out = Files.newOutputStream(target)) {
            copy(entry, out, LARGEST);
        }
    }

    private void copy(String name, OutputStream out, long limit) throws IOException {
        if (folder) {
            Files.copy(location.resolve(name), out);
            return;
        }
        try (ZipFile zip = new ZipFile(location.toFile())) {
            ZipEntry entry = zip.getEntry(name);
            if (entry != null && entry.getSize() <= limit) {
                // ZipFile checks neither an entry's stated size nor its checksum, so both are enforced here.
                CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
                for (long left = entry.getSize(); left > 0; left -= 1 << 16) {
                    out.write(in.readNBytes((int) Math.min(left, 1 << 16)));
                }
                if (in.getChecksum().getValue() == entry.getCrc()) {
                    return;
                }
            }
            throw new BuildException(id + " is damaged: " + name + " is missing or corrupt. Delete " + location
                    + " to have it fetched again.");
        }
    }
}
