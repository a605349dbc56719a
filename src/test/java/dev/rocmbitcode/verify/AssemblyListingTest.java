package dev.rocmbitcode.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssemblyListingTest {
    @Test
    void figuresThatAreLeftAsExpressionsAreWorkedOut(@TempDir Path folder) throws IOException {
        AssemblyListing listing = AssemblyListing.read(Files.writeString(folder.resolve("a.s"), """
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
                """));

        assertThat(listing.usage("d", "d()")).contains(new Usage("d", "d()", 176, 52, 44, 16, 0, false));
        assertThat(listing.usage("alias", "alias").map(Usage::codeBytes)).contains(176L);
        assertThat(listing.usage("variable", "variable")).isEmpty();
    }
}
