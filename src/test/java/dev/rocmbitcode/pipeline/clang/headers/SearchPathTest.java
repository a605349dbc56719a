package dev.rocmbitcode.pipeline.clang.headers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchPathTest {
    private static final String REPORT = """
        warning: before
        clang -cc1 version 19.1.7 based upon LLVM 19.1.7 default target x86_64-pc-linux-gnu
        ignoring nonexistent directory "missing"
        ignoring duplicate directory "/sdk/include"
        #include "..." search starts here:
         ./quoted
        #include <...> search starts here:
         with space
         /sdk/include
        End of search list.
         after
        """;

    @TempDir
    Path folder;

    private List<Path> paths(String... names) {
        return Stream.of(names).map(folder::resolve).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void clangsReportIsRead(String lineEnd) {
        assertThat(SearchPath.reported(REPORT.replace("\n", lineEnd), folder))
                .contains(new SearchPath(paths("quoted"), paths("with space", "/sdk/include"), paths("missing")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            End of search list. | cut short
            with space          | a.hmap (headermap)
            with space          | a (framework directory)
            """)
    void aReportThatIsNotAWholeListOfFoldersIsNone(String text, String replacement) {
        assertThat(SearchPath.reported(REPORT.replace(text, replacement), folder))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"., /work", "././a, /work/a", "link/../a, /work/link/../a", "/a, /a"})
    void onlyALeadingDotIsDropped(String name, Path expected) {
        assertThat(SearchPath.resolve(Path.of("/work"), name)).isEqualTo(expected);
    }

    @Test
    void expectedFoldersMustComeFirstUnlessTheyAreMissing() throws IOException {
        SearchPath actual = new SearchPath(List.of(), paths("a", "b", "system"), paths("late"));
        SearchPath expected = new SearchPath(List.of(), paths("a", "late", "b"), List.of());

        assertThat(actual.startsWith(expected)).isTrue();
        assertThat(actual.startsWith(new SearchPath(List.of(), paths("b", "a"), List.of())))
                .isFalse();
        assertThat(actual.startsWith(new SearchPath(paths("quoted"), paths("a"), List.of())))
                .isFalse();
        Files.createDirectory(folder.resolve("late"));
        assertThat(actual.startsWith(expected)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            beside quoted first  | true  | beside
            quoted first         | true  | quoted
            first second         | true  | first
            beside quoted second | false | second
            beside quoted        | false |
            """)
    void aNameLeadsToTheFirstFolderThatHasIt(String holders, boolean quoted, String found) throws IOException {
        for (Path holder : paths(holders.split(" ", -1))) {
            Files.createFile(Files.createDirectory(holder).resolve("a.h"));
        }
        SearchPath search = new SearchPath(paths("quoted"), paths("first", "second"), List.of());

        assertThat(search.find(new Include("a.h", quoted, false), folder.resolve("beside/a.hip"), new SourceFiles()))
                .isEqualTo(found == null ? null : folder.resolve(found + "/a.h"));
    }

    @Test
    void aFileHasANameForEachFolderAboveIt() {
        SearchPath search = new SearchPath(paths("include/hip"), paths("include", "inc"), List.of());

        assertThat(search.names(folder.resolve("include/hip/a.h"))).containsExactly("a.h", "hip/a.h");
    }
}
