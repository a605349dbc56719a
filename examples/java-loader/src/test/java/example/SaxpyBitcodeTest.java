package example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SaxpyBitcodeTest {

    @Test
    void aGpuGetsTheMostSpecificVariant() {
        assertEquals(Optional.of("libsaxpy_gfx90a_xnack-on.bc"), SaxpyBitcode.find("gfx90a:sramecc+:xnack+", 5));
        assertEquals(Optional.of("libsaxpy_gfx90a.bc"), SaxpyBitcode.find("gfx90a:sramecc+:xnack-", 5));
        assertEquals(Optional.of("libsaxpy_gfx1030.bc"), SaxpyBitcode.find("amdgcn-amd-amdhsa--gfx1030", 6));
    }

    @Test
    void whatIsLoadedIsBitcode() {
        byte[] magic = {'B', 'C', (byte) 0xC0, (byte) 0xDE};

        assertArrayEquals(magic, Arrays.copyOf(SaxpyBitcode.load("gfx1030", 5), 4));
    }

    @Test
    void anotherGpuOrAnOlderAbiGetsNothing() {
        assertEquals(Optional.empty(), SaxpyBitcode.find("gfx1030", 4));
        assertThrows(IllegalArgumentException.class, () -> SaxpyBitcode.load("gfx1100", 5));
    }
}
