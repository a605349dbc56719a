package dev.rocmbitcode.base.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The encoding of the journal and of cache entries: frames with a checksum. Reading stops at the first damaged frame.
 */
public final class ChecksummedRecords {
    private static final int HEADER = 2 * Integer.BYTES;

    private ChecksummedRecords() {}

    /** Collects one frame's fields. */
    public static final class Out {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        public Out number(int value) {
            bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
            return this;
        }

        public Out text(String value) {
            byte[] encoded = value.getBytes(UTF_8);
            number(encoded.length);
            bytes.writeBytes(encoded);
            return this;
        }

        public Out texts(Collection<String> values) {
            return text(values.isEmpty() ? "" : String.join("\0", values) + "\0");
        }

        public Out map(Map<String, String> values) {
            return texts(values.keySet()).texts(values.values());
        }

        public byte[] frame() {
            byte[] body = bytes.toByteArray();
            return ByteBuffer.allocate(HEADER + body.length)
                    .putInt(body.length)
                    .putInt(checksum(ByteBuffer.wrap(body)))
                    .put(body)
                    .array();
        }
    }

    /** Reads one frame's fields, in the order in which they were written. */
    public record In(ByteBuffer body) {
        public int number() {
            return body.getInt();
        }

        public String text() {
            byte[] encoded = new byte[number()];
            body.get(encoded);
            return new String(encoded, UTF_8);
        }

        public List<String> texts() {
            String[] values = text().split("\0", -1);
            return Arrays.asList(values).subList(0, values.length - 1);
        }

        public <M extends Map<String, String>> M map(M into) {
            List<String> keys = texts();
            List<String> values = texts();
            for (int i = 0; i < keys.size(); i++) {
                into.put(keys.get(i), values.get(i));
            }
            return into;
        }
    }

    /** The valid frames at the start of a buffer. Its position is left after the last of them. */
    public static List<In> read(ByteBuffer bytes) {
        List<In> frames = new ArrayList<>();
        while (bytes.remaining() >= HEADER) {
            int start = bytes.position();
            int length = bytes.getInt(start);
            if (length <= 0 || length > bytes.remaining() - HEADER) {
                break;
            }
            ByteBuffer body = bytes.slice(start + HEADER, length);
            if (checksum(body.duplicate()) != bytes.getInt(start + Integer.BYTES)) {
                break;
            }
            frames.add(new In(body));
            bytes.position(start + HEADER + length);
        }
        return frames;
    }

    /** A value as one frame of JSON. */
    public static byte[] json(Object value) {
        return new Out().text(Json.line(value)).frame();
    }

    /** The value in such a frame, unless the frame is damaged. */
    public static <T> Optional<T> json(byte[] bytes, Class<T> type) {
        return read(ByteBuffer.wrap(bytes)).stream().findFirst().map(frame -> Json.parse(frame.text(), type));
    }

    /** The value in a file of one such frame, unless the file is missing or damaged. */
    public static <T> Optional<T> json(Path file, Class<T> type) throws IOException {
        return Files.exists(file) ? json(Files.readAllBytes(file), type) : Optional.empty();
    }

    private static int checksum(ByteBuffer body) {
        CRC32 crc = new CRC32();
        crc.update(body);
        return (int) crc.getValue();
    }
}
