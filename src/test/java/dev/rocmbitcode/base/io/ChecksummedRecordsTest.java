package dev.rocmbitcode.base.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ChecksummedRecordsTest {
    private static final byte[] FIRST =
            new ChecksummedRecords.Out().text("first").frame();
    private static final byte[] SECOND =
            new ChecksummedRecords.Out().text("second").frame();

    private static ByteBuffer both() {
        return ByteBuffer.allocate(FIRST.length + SECOND.length)
                .put(FIRST)
                .put(SECOND)
                .flip();
    }

    private static void assertHoldsOnlyTheFirst(ByteBuffer bytes) {
        assertThat(ChecksummedRecords.read(bytes))
                .extracting(ChecksummedRecords.In::text)
                .containsExactly("first");
        assertThat(bytes.position()).isEqualTo(FIRST.length);
    }

    @Test
    void fieldsComeBackInOrder() {
        byte[] frame = new ChecksummedRecords.Out()
                .number(-7)
                .text("é\n\0")
                .texts(List.of())
                .texts(List.of(""))
                .texts(List.of("a", "", "b"))
                .map(Map.of("key", "", "", "value"))
                .frame();

        ChecksummedRecords.In in =
                ChecksummedRecords.read(ByteBuffer.wrap(frame)).get(0);

        assertThat(in.number()).isEqualTo(-7);
        assertThat(in.text()).isEqualTo("é\n\0");
        assertThat(in.texts()).isEmpty();
        assertThat(in.texts()).containsExactly("");
        assertThat(in.texts()).containsExactly("a", "", "b");
        Map<String, String> map = in.map(new TreeMap<>());
        assertThat(map).isEqualTo(Map.of("key", "", "", "value"));
        assertThat(in.body().remaining()).isZero();
    }

    @Test
    void aFrameThatIsCutShortAnywhereIsTheEnd() {
        assertThat(ChecksummedRecords.read(both()))
                .extracting(ChecksummedRecords.In::text)
                .containsExactly("first", "second");
        for (int length = 0; length < SECOND.length; length++) {
            assertHoldsOnlyTheFirst(both().limit(FIRST.length + length));
        }
    }

    @Test
    void aFrameWithAnyBitChangedIsTheEnd() {
        for (int bit = 0; bit < SECOND.length * 8; bit++) {
            assertHoldsOnlyTheFirst(both().put(FIRST.length + bit / 8, (byte) (SECOND[bit / 8] ^ (1 << (bit % 8)))));
        }
    }

    @Test
    void zerosAreNoFrames() {
        assertHoldsOnlyTheFirst(ByteBuffer.allocate(100).put(FIRST).rewind());
    }
}
