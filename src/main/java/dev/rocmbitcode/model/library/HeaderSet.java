package dev.rocmbitcode.model.library;

import java.nio.file.Path;
import java.util.List;

/**
 * Public headers from one folder.
 *
 * @param files relative to the directory, with forward slashes
 * @param destination the folder below {@code include/} that they go to; empty for {@code include/} itself
 */
public record HeaderSet(Path directory, List<String> files, String destination) {

    public HeaderSet {
        files = List.copyOf(files);
        destination = FileNames.requireInside("The outputDirectory of public headers", destination);
    }

    /** Where one of the files goes, relative to {@code include/}. */
    public String stagedName(String file) {
        return destination.isEmpty() ? file : destination + "/" + file;
    }
}
