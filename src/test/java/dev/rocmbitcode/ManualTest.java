package dev.rocmbitcode;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Manual;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each piece of POM in the manual is built: here, or as part of an example or an integration test. */
class ManualTest {
    @TempDir
    Path temporary;

    /** Those that no other test builds. ExamplesIT builds the whole POM, and CommandLineIT a toolchains.xml. */
    static List<String> configurations() throws IOException {
        String built;
        try (Stream<Path> examples = Files.walk(Path.of("examples"));
                Stream<Path> recipes = Files.walk(Path.of("src/it"))) {
            built = Stream.concat(examples, recipes)
                    .filter(file -> file.endsWith("pom.xml"))
                    .map(file -> Programs.run(Path.of("."), "cat", file))
                    .collect(joining())
                    .replaceAll("\\s", "");
        }
        List<String> blocks = new ArrayList<>();
        for (Path page : Manual.pages()) {
            blocks.addAll(Manual.blocks(page, "xml"));
        }
        blocks.removeIf(block ->
                block.matches("(?s)<(project|toolchains)\\b.*") || built.contains(block.replaceAll("\\s", "")));
        return blocks;
    }

    @ParameterizedTest
    @MethodSource("configurations")
    void aConfigurationWorksForTheWaveExample(String block) throws Exception {
        Xpp3DomBuilder.build(new StringReader(block));
        Matcher otherLlvm = Pattern.compile("/opt/rocm[^<]*/llvm").matcher(block.replaceAll("</?configuration>", ""));
        Project project = new Project(temporary, Llvm.any())
                .named("wave")
                .sharingCache()
                .define("USE_ROWS", "ON")
                .define("RING_SIZE", 8)
                .write("vendor/gfx90a/helpers.ll", "define i32 @helper() { ret i32 1 }")
                .configure(otherLlvm.replaceAll(path -> Llvm.V22.bin().toString()));
        Programs.run(Path.of("examples/wave"), "cp", "-r", "src", project.path(""));

        project.delete("src/test/programs");
        Programs.run(Path.of("examples/cmake-project"), "cp", "-r", "cmake", project.path(""));
        if (block.contains("amdgcn")) {
            Programs.run(Path.of("examples/lanes-c"), "cp", "-r", "src/main", project.path("src"));
            project.build();
            assertThat(Llvm.any().visibleSymbols(project.output("lib/libwave_amdgcn.bc")))
                    .contains("lanes_sum");
            return;
        }

        Run run = project.run(block.contains("<budgets>") || block.contains("<consumers>") ? "test" : "stage");

        assertThat(run.warnings()).noneMatch(line -> line.contains("is not a parameter"));
        assertThat(Llvm.any().visibleSymbols(project.library())).contains("wave_block_softmax");
    }

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        for (Path page : Manual.pages()) {
            for (MatchResult link : Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)")
                    .matcher(prose(page))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("a link in %s", page).exists();
                if (!link.group(2).isEmpty()) {
                    assertThat(prose(target)
                                    .lines()
                                    .filter(line -> line.startsWith("#"))
                                    .map(line -> line.toLowerCase(Locale.ROOT)
                                            .replaceAll("^#+ |[^\\w -]", "")
                                            .replace(' ', '-')))
                            .as("a link in %s", page)
                            .contains(link.group(2));
                }
            }
        }
    }

    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?s)```.*?```", "");
    }
}
