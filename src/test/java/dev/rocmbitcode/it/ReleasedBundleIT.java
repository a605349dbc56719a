package dev.rocmbitcode.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Built;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Maven;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Depends on a bundle that the first release wrote. */
class ReleasedBundleIT {
    private static final String LIBRARY = "libapp_gfx90a.bc";

    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void itServesAsADependency(Llvm llvm) throws IOException {
        Path app = dependent("", """
                extern "C" __device__ int step() { return released_step(13 * RELEASED_STEP); }
                extern "C" __device__ int sum() { return released::sum({20, 22}); }
                extern "C" __device__ int calls() { return released_calls; }
                """);

        new Maven(temporary).on(llvm).run(app, "compile");

        Built built = new Built(app, llvm);
        assertThat(built.symbols(LIBRARY)).containsExactlyInAnyOrder("step", "sum", "calls", "released_calls");
        assertThat(built.ir(LIBRARY).body("step")).contains("ret i32 42");
        assertThat(built.ir(LIBRARY).body("sum")).contains("@released_calls", "ret i32 42");
    }

    @Test
    void itsDefineThatLostAFolderIsAnErrorToUseUnlessTheDependentGivesIt() throws IOException {
        String source = "extern \"C\" __device__ const char* data() { return RELEASED_DATA; }";
        Maven maven = new Maven(temporary);

        assertThat(maven.failure(dependent("", source), "compile"))
                .contains("test:released has not recorded the folder in its public define RELEASED_DATA");

        Path app = dependent("<defines><define>RELEASED_DATA=\"/data\"</define></defines>", source);
        maven.run(app, "compile");
        assertThat(new Built(app, Llvm.any()).ir(LIBRARY).text()).contains("c\"/data\\00\"");
    }

    private Path dependent(String configuration, String code) throws IOException {
        Path repository = temporary.resolve("published");
        Path folder = Files.createDirectories(repository.resolve("test/released/1"));
        Files.write(
                folder.resolve("released-1.jar"),
                Files.readAllBytes(Path.of("src/test/resources/bundle-format-1/released-1.jar")));
        Files.writeString(folder.resolve("released-1.pom"), """
                <project><modelVersion>4.0.0</modelVersion>
                  <groupId>test</groupId><artifactId>released</artifactId><version>1</version>
                  <packaging>rocm-bitcode</packaging>
                </project>
                """);
        Path app = temporary.resolve("app");
        Maven.writePom(
                app,
                "app",
                "rocm-bitcode",
                """
                <repositories><repository><id>published</id><url>%s</url>
                  <releases><checksumPolicy>ignore</checksumPolicy></releases>
                </repository></repositories>
                <dependencies><dependency>
                  <groupId>test</groupId><artifactId>released</artifactId><version>1</version><type>rocm-bitcode</type>
                </dependency></dependencies>
                """.formatted(repository.toUri()),
                "<configuration>" + configuration + "</configuration>");
        Files.writeString(
                Files.createDirectories(app.resolve("src/main/hip")).resolve("app.hip"),
                "#include <released/released.h>\n" + code);
        return app;
    }
}
