package dev.rocmbitcode.feature.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CMakeVersionTest {
    private static final List<String> FOUND = List.of(
            "",
            "1",
            "1.0",
            "1.9",
            "1.9.0 EXACT",
            "1.0...1.9",
            "1.0...<2",
            "1.9...1.9",
            "1.9...<1.10",
            "0.5...<3",
            "1...3");
    private static final List<String> REFUSED = List.of(
            "0.9",
            "1.10",
            "2",
            "1.8 EXACT",
            "1.0...<1.5",
            "1.0...1.5",
            "1.0...<1.9",
            "1.9.1...2",
            "2...3",
            "0...<1",
            "1...1");

    @Test
    void cmakeFindsAVersionOnlyInTheRangeThatIsAskedFor(@TempDir Path folder) throws IOException {
        Path installed = Files.createDirectories(folder.resolve("lib/cmake/wave"));
        Files.writeString(installed.resolve("waveConfig.cmake"), "");
        Files.writeString(installed.resolve("waveConfigVersion.cmake"), new CMakeVersion("1.9.0-SNAPSHOT").text());
        StringBuilder lists = new StringBuilder("cmake_minimum_required(VERSION 3.20)\nproject(app NONE)\n");
        Stream.concat(FOUND.stream(), REFUSED.stream())
                .forEach(request -> lists.append("""
                find_package(wave %s QUIET CONFIG)
                if(wave_FOUND)
                  message(STATUS "Found:%s")
                endif()
                """.formatted(request, request)));
        Files.writeString(folder.resolve("CMakeLists.txt"), lists);

        String log = Programs.cmake(folder, folder);

        assertThat(log.lines()
                        .filter(line -> line.startsWith("-- Found:"))
                        .map(line -> line.substring("-- Found:".length())))
                .containsExactlyElementsOf(FOUND);
    }
}
