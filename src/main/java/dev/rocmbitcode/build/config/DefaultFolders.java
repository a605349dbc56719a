package dev.rocmbitcode.build.config;

import dev.rocmbitcode.model.library.Language;
import java.util.List;
import java.util.stream.Stream;

/** Where a module's files are unless its POM says otherwise. */
public final class DefaultFolders {
    public static final List<String> SOURCES =
            Stream.of(Language.values()).map(Language::sourceFolder).toList();
    public static final String HEADERS = "src/main/include";
    public static final String HOST_SOURCES = "src/main/host";

    public static final String TEST_PROGRAMS = "src/test/programs";
    public static final List<String> ALL = Stream.of(
                    SOURCES,
                    List.of(HEADERS, HOST_SOURCES, TEST_PROGRAMS),
                    Stream.of(Language.values()).map(Language::testFolder).toList())
            .flatMap(List::stream)
            .toList();

    private DefaultFolders() {}
}
