package dev.rocmbitcode.feature.ship;

import dev.rocmbitcode.model.library.FileNames;

/** The folders of an install tree, relative to its prefix. */
public record Destinations(String bitcode, String headers, String hostLibrary, String cmake) {

    public Destinations {
        bitcode = FileNames.requireInside("bitcodeDestination", bitcode);
        headers = FileNames.requireInside("headerDestination", headers);
        hostLibrary = FileNames.requireInside("hostLibraryDestination", hostLibrary);
        cmake = FileNames.requireInside("cmakeDestination", cmake);
    }

    /** A file's path in a folder, which may be the prefix itself. */
    public static String join(String folder, String file) {
        return folder.isEmpty() ? file : folder + "/" + file;
    }
}
