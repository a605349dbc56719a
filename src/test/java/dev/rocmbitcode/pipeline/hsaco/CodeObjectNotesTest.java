package dev.rocmbitcode.pipeline.hsaco;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.model.library.GpuTarget;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodeObjectNotesTest {
    private static final String NOTES = """
        ELF Header:
          ABI Version:                       3
        amdhsa.kernels:
          - .agpr_count:     0
            .args:
              - .name:           out
                .size:           8
            .group_segment_fixed_size: 1024
            .name:           _Z3runPi
            .private_segment_fixed_size: 16
            .sgpr_count:     10
            .uses_dynamic_stack: true
            .vgpr_count:     7
          - .name:           !str 'true'
            .vgpr_count:     many
        amdhsa.target:   'amdgcn-amd-amdhsa--gfx90a:xnack-'
        """;

    private static CodeObjectNotes parse(String text) {
        return CodeObjectNotes.parse(text.lines().toList());
    }

    @Test
    void eachKernelHasItsOwnFiguresAndAnUnreadableOneIsUnknown() {
        assertThat(parse(NOTES).kernelNames()).containsExactly("_Z3runPi", "true");
        assertThat(parse(NOTES).usages(name -> "<" + name + ">"))
                .containsExactly(
                        new Usage("_Z3runPi", "<_Z3runPi>", true, 0, 7, 10, 16, 1024, true),
                        new Usage(
                                "true",
                                "<true>",
                                true,
                                0,
                                Usage.UNKNOWN,
                                Usage.UNKNOWN,
                                Usage.UNKNOWN,
                                Usage.UNKNOWN,
                                false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            amdgcn-amd-amdhsa--gfx1030                  | 2 | gfx1030                | 4
            'amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-' | 3 | gfx90a:sramecc+:xnack- | 5
            amdgcn-amd-amdhsa-unknown-gfx10-3-generic   | 4 | gfx10-3-generic        | 6
            """)
    void theTargetIdAndTheVersionAreRead(String target, int abi, String targetId, int version) {
        assertThat(parse("  ABI Version: " + abi + "\namdhsa.target:   " + target))
                .isEqualTo(new CodeObjectNotes(targetId, version, List.of()));
    }

    @Test
    void onlyKernelsForExactlyTheTargetAndVersionWillDo() {
        GpuTarget target = GpuTarget.parse("gfx90a:xnack-");

        assertThatCode(() -> parse(NOTES).require(target, 5)).doesNotThrowAnyException();
        assertThatThrownBy(() -> parse(NOTES).require(GpuTarget.parse("gfx90a"), 5))
                .hasMessageContaining("is for gfx90a:xnack-, not gfx90a.");
        assertThatThrownBy(() -> parse(NOTES).require(target, 6)).hasMessageContaining("has version 5, not the 6");
        assertThatThrownBy(() -> parse("").require(target, 5)).hasMessageContaining("defines no kernel");
    }
}
