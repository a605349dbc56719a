package dev.rocmbitcode.llvm.toolchain;

import static dev.rocmbitcode.testing.Hip.function;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.StockRocm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Discovery only preprocesses clang's built-in headers, so a fault in their code shows in the first compile. */
class BrokenHeadersTest {
    @TempDir
    Path temporary;

    private StockRocm broken;
    private Project project;

    @BeforeEach
    void breakAnInstall() throws IOException {
        broken = StockRocm.copyTo(temporary.resolve("broken"));
        Files.writeString(
                broken.root().resolve("lib/llvm/lib/clang/19/include/__clang_hip_math.h"), "no code;\n", APPEND);
        project = new Project(temporary, Llvm.V22).source("a.hip", function("a", 7));
    }

    @Test
    void theBuildGoesOnWithTheNextInstallAndWarns() {
        project.property("rocm.path", "")
                .environment(
                        "PATH",
                        broken.root().resolve("bin") + ":" + Llvm.V19.root().resolve("bin") + ":/usr/bin:/bin");

        assertThat(project.build().warnings())
                .singleElement()
                .asString()
                .contains("Using", Llvm.V19.root().toString(), "unknown type name 'no'");
        assertThat(project.ir().body("a")).contains("ret i32 7");
        assertThat(project.build().ran()).isEmpty();
    }

    @Test
    void anInstallThatWasNamedIsBlamedAndNotTheSource() {
        assertThat(project.property("rocm.path", broken.root()).failure())
                .contains(broken.root().toString(), "a test compile failed", "unknown type name 'no'");
    }
}
