package dev.rocmbitcode.base.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says where files really are, so that two paths to one file compare equal. The files need not exist yet. */
public final class Locations {
    /** As many links as Linux follows. */
    public static final int MOST_LINKS = 40;

    private final Map<Path, Path> folders = new HashMap<>();
    private final Map<Object, Path> foldersByInode = new HashMap<>();

    /** The directory entry that writing or deleting a file changes. A link there would be replaced, not followed. */
    public Path entry(Path file) {
        Path parent = file.getParent();
        return parent == null
                ? file
                : folder(parent).resolve(file.getFileName()).normalize();
    }

    /** Each entry that reading a file goes through: its own, and the target of each link in turn. */
    public List<Path> entriesRead(Path file) throws IOException {
        Path entry = entry(file);
        List<Path> entries = new ArrayList<>(List.of(entry));
        while (entries.size() < MOST_LINKS && Files.isSymbolicLink(entry)) {
            entry = entry(entry.resolveSibling(Files.readSymbolicLink(entry)));
            entries.add(entry);
        }
        return entries;
    }

    /**
     * A folder's real path. A folder that is mounted in several places always gets the first path that it was seen
     * under.
     */
    public Path folder(Path folder) {
        Path known = folders.get(folder);
        if (known == null) {
            known = find(folder);
            folders.put(folder, known);
        }
        return known;
    }

    private Path find(Path folder) {
        try {
            Path real = folder.toRealPath();
            Object inode = Files.readAttributes(real, BasicFileAttributes.class).fileKey();
            return inode == null ? real : foldersByInode.computeIfAbsent(inode, key -> real);
        } catch (IOException notThereYet) {
            return entry(folder);
        }
    }
}
