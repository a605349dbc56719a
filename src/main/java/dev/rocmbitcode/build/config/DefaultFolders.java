package dev.rocmbitcode.build.config;

import java.util.List;

/** Where a module's files are unless its POM says otherwise. */
public final class DefaultFolders {
    public static final String SOURCES = "src/main/hip";
    public static final String HEADERS = "src/main/include";
    public static final String HOST_SOURCES = "src/main/host";
    public static final String TEST_KERNELS = "src/test/hip";
    public static final String TEST_PROGRAMS = "src/test/programs";
    public static final List<String> ALL = List.of(SOURCES, HEADERS, HOST_SOURCES, TEST_KERNELS, TEST_PROGRAMS);

    private DefaultFolders() {}
}
