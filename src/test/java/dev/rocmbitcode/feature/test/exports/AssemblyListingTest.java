package dev.rocmbitcode.feature.test.exports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.feature.test.budgets.Resource;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.pipeline.hsaco.CodeObjectNotes;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssemblyListingTest {
    @Test
    void figuresThatAreLeftAsExpressionsAreWorkedOut(@TempDir Path folder) throws IOException {
        AssemblyListing listing = AssemblyListing.read(
                Files.writeString(folder.resolve("a.s"), """
                \t.globl\td                               ; -- Begin function d
                \t.set d.num_vgpr, max(41, amdgpu.max_num_vgpr)
                \t.set d.num_agpr, max(0, d.num_agpr)
                \t.set d.numbered_sgpr, max(34, amdgpu.max_num_sgpr)
                ; Function info:
                ; codeLenInByte = 176
                ; TotalNumSgprs: d.numbered_sgpr+6
                ; NumVgprs: max(41, amdgpu.max_num_vgpr)
                ; TotalNumVgprs: totalnumvgprs(d.num_agpr, d.num_vgpr)
                ; ScratchSize: 16
                \t.set amdgpu.max_num_vgpr, 52
                \t.set amdgpu.max_num_sgpr, 38
                .set alias, d
                """), GpuTarget.parse("gfx90a"), List.of());

        assertThat(listing.usage("d", "d()")).contains(new Usage("d", "d()", false, 176, 52, 44, 16, 0, false));
        assertThat(listing.usage("alias", "alias").map(Usage::codeBytes)).contains(176L);
        assertThat(listing.usage("variable", "variable")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx90a  | totalnumvgprs(8, n)          | 52
            gfx908  | totalnumvgprs(8, n)          | 43
            gfx90a  | 16+(max(n+1, 2+3, "a b"))    | 60
            gfx90a  | n+extrasgprs(1, 1, 1)        | 49
            gfx1030 | n+extrasgprs(or(0, 1), 1, 0) | 45
            gfx90a  | max(1, absent)               | -1
            gfx90a  | n*2                          | -1
            gfx90a  | novel(n)                     | -1
            gfx90a  | max(n                        | -1
            gfx90a  | ''                           | -1
            """)
    void anExpressionHasItsValueOrNone(String target, String expression, long value) {
        assertThat(new FigureExpressions(GpuTarget.parse(target), Map.of("n", "43", "a b", "7")).evaluate(expression))
                .isEqualTo(value);
    }

    @Test
    void aFigureThatIsMissingOrUnreadableExceedsAnyBudget(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.s"), """
                \t.globl\tf ; -- Begin function f
                ; NumVgprs: novel(3)
                ; NumSgprs: 4
                """);
        Usage function = AssemblyListing.read(file, GpuTarget.parse("gfx90a"), List.of())
                .usage("f", "f")
                .orElseThrow();
        Usage kernel = CodeObjectNotes.parse(List.of("  - .name: k", "    .sgpr_count: 4", "    .vgpr_count: many"))
                .usages(name -> name)
                .get(0);

        for (Usage usage : List.of(function, kernel)) {
            assertThat(Resource.VGPRS.excess(usage, 999).orElseThrow()).contains("an unknown number of VGPRs");
            assertThat(Resource.SCRATCH.excess(usage, 999)).isPresent();
            assertThat(Resource.SGPRS.excess(usage, 999)).isEmpty();
        }
        assertThat(Resource.LDS.excess(kernel, 999)).isPresent();
    }
}
