package dev.rocmbitcode.build.config;

import static dev.rocmbitcode.testing.Hip.function;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfiguredHeadersTest {
    private static final Map<String, String> VARIABLES = Map.of(
            "YES",
            "ON",
            "NO",
            "off",
            "EMPTY",
            "",
            "LOST",
            "x-NOTFOUND",
            "TEXT",
            "say \"é\" @YES@ $1 \\n",
            "NAME",
            "YES",
            "a.b-c",
            "2");
    private static final List<String> PARTS = List.of(
            "#cmakedefine ",
            "# \tcmakedefine\t",
            "#cmakedefine01 ",
            "  #  cmakedefine01 ",
            "YES",
            "NO",
            "EMPTY",
            "LOST",
            "UNSET",
            "TEXT",
            " ",
            "@TEXT@",
            "@UNSET@",
            "${TEXT}",
            "${${NAME}}",
            "${@NAME@}",
            "@a.b-c@",
            "${}",
            "$ENV{HOME}",
            "$CACHE{UNSET}",
            "@",
            "@@",
            " $ ",
            "}",
            "\\",
            "\"",
            ";",
            "\u00ff",
            "\n",
            "\n",
            "\n",
            "\r\n");

    @TempDir
    Path temporary;

    @Test
    void theBytesAreThoseOfCMake() throws IOException {
        Random random = new Random(1);
        StringBuilder script = new StringBuilder("cmake_minimum_required(VERSION 3.20)\n");
        VARIABLES.forEach((name, value) -> script.append("set(" + name + " [==[" + value + "]==])\n"));
        for (int i = 0; i < 400; i++) {
            String text = Stream.generate(() -> PARTS.get(random.nextInt(PARTS.size())))
                    .limit(random.nextInt(25))
                    .collect(joining());
            // CMake takes a first byte of FF for part of a byte order mark.
            Files.writeString(
                    temporary.resolve(i + ".in"),
                    (i % 5 == 0 ? "\u00ef\u00bb\u00bf" : "") + text.replaceFirst("^\u00ff", ""),
                    ISO_8859_1);
            script.append("configure_file(%d.in %d.h %s %s)\n"
                    .formatted(i, i, i % 3 == 0 ? "@ONLY" : "", i % 4 == 0 ? "ESCAPE_QUOTES" : ""));
        }
        Programs.run(temporary, "cmake", "-P", Files.writeString(temporary.resolve("all.cmake"), script));

        for (int i = 0; i < 400; i++) {
            Path template = temporary.resolve(i + ".in");
            assertThat(new CMakeTemplate(
                                    template,
                                    name -> Optional.ofNullable(VARIABLES.get(name)),
                                    System.getenv(),
                                    i % 3 == 0,
                                    i % 4 == 0)
                            .configure())
                    .as("%d: %s", i, Files.readString(template, ISO_8859_1))
                    .isEqualTo(Files.readString(temporary.resolve(i + ".h"), ISO_8859_1));
        }
    }

    @Test
    void theHeaderIsCompiledAndPublishedAndFollowsItsPropertiesAndItsTemplate() {
        Project project = project(
                        "#pragma once\n#cmakedefine01 FAST\n#define SIZE @SIZE@\n#define MAJOR ${PROJECT_VERSION_MAJOR}\n// @CMAKE_PROJECT_NAME@ @demo_VERSION_MAJOR@\n")
                .property("SIZE", 40)
                .bare();
        IntStream.range(0, 3)
                .forEach(i -> project.source(
                        i + ".hip", "#include <demo/config.h>\n" + function("f" + i, "SIZE + FAST + MAJOR")));

        assertThat(project.run("stage").warnings()).noneMatch(line -> line.contains("config.h"));
        assertThat(project.ir().body("f0")).contains("ret i32 41");
        assertThat(project.read("target/stage/include/demo/config.h"))
                .contains("#define FAST 0\n#define SIZE 40\n#define MAJOR 1\n// demo 1\n");
        assertThat(project.manifest().get("headers").toString()).isEqualTo("[\"demo/config.h\"]");
        assertThat(project.build().ran()).isEmpty();

        project.define("FAST", "Yes").define("SIZE", 50).build();
        assertThat(project.ir().body("f2")).contains("ret i32 52");
        project.write("config.h.in", project.read("config.h.in").replace("@SIZE@", "@SIZ@ + 7"));
        assertThat(project.build().warnings())
                .singleElement()
                .asString()
                .contains("uses SIZ, for which no property is set");
        assertThat(project.ir().body("f1")).contains("ret i32 9");
    }

    @Test
    void aConfiguredHeaderCanListTheExports() {
        Project project = project("extern \"C\" __device__ int @WANTED@();\n")
                .property("WANTED", "b")
                .property("rocm.exportHeaders", "demo/config.h")
                .source("a.hip", function("a", 1) + function("b", 2));
        project.build();

        assertThat(Llvm.any().visibleSymbols(project.library())).containsExactly("b");
    }

    @Test
    void aMissingOrBrokenTemplateAndARivalHeaderAreNamed() {
        Project project = project("ok\n${A B}\n").bare().source("a.hip", function("a", 1));

        assertThat(project.failure()).contains("config.h.in:2: ' ' cannot be in a variable's name", "<atOnly>");
        assertThat(project.write("config.h.in", "")
                        .write("src/main/include/demo/config.h", "")
                        .failure())
                .contains("would both become include/demo/config.h");
        assertThat(project.delete("config.h.in").failure())
                .contains("config.h.in of a <configuredHeader> is not a file");
    }

    private Project project(String template) {
        return new Project(temporary, Llvm.any())
                .write("config.h.in", template)
                .configure(
                        "<configuredHeaders><configuredHeader><template>config.h.in</template><name>demo/config.h</name></configuredHeader></configuredHeaders>");
    }
}
