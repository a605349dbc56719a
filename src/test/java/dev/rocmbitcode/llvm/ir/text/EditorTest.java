package dev.rocmbitcode.llvm.ir.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.llvm.ir.Linkage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An edited module keeps its edits. {@code PruningTest} compares such modules with their files. */
class EditorTest {
    @TempDir
    Path folder;

    @Test
    void editsOutlastClosingTheFileAndAHeapThatLosesTheHeaders() throws IOException {
        ModuleText first = ModuleText.open(Files.writeString(folder.resolve("a.ll"), """
                @0 = hidden global i8 0
                @a = global ptr @0
                @b = global i8 2
                @llvm.used = appending global [2 x ptr] [ptr @a, ptr @b], section "llvm.metadata"
                """));
        Global numbered = first.get("@0");
        Global used = first.get("@llvm.used");
        Editor editor = first.editor();
        editor.members(used, first.members(used).subList(0, 1));
        editor.retain(Set.of(numbered, used, first.get("@a")));
        editor.header(numbered, header -> header.linked(Linkage.INTERNAL));
        editor.name(Map.of(numbered, "@zero"));
        first.close();
        first.globals().forEach(global -> global.header.clear());

        try (ModuleText module = first.reopen()) {
            assertThat(module.globals()).map(Global::name).containsExactly("zero", "a", "llvm.used");
            assertThat(module.header(numbered).linked(Linkage.EXTERNAL).front())
                    .hasToString("@zero = dso_local global ");
            assertThat(module.header(used).front().text()).endsWith(" global [1 x ptr] [ptr @a]");
            assertThat(module.uses(module.get("@a")).addresses()).containsExactly(numbered);
            assertThat(module.uses(used).all()).containsExactly(module.get("@a"));
        }
    }
}
