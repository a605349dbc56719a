package dev.rocmbitcode.base.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;

/** SHA-256 digests, as lower-case hexadecimal text. */
public final class Sha256 {
    private final MessageDigest digest;

    public Sha256() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    /** Adds one field. Fields are kept apart, so that "ab", "c" and "a", "bc" differ. */
    public Sha256 add(String field) {
        digest.update(field.getBytes(UTF_8));
        digest.update((byte) 0);
        return this;
    }

    public String hex() {
        return HexFormat.of().formatHex(digest.digest());
    }

    public static String of(Collection<String> fields) {
        return new Sha256().add(String.join("\0", fields)).hex();
    }

    public static String of(byte[] bytes) {
        Sha256 sha = new Sha256();
        sha.digest.update(bytes);
        return sha.hex();
    }

    public static String of(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return copy(in, OutputStream.nullOutputStream());
        }
    }

    /** Copies a stream, and gives the digest of what went through. */
    public static String copy(InputStream in, OutputStream out) throws IOException {
        Sha256 sha = new Sha256();
        new DigestInputStream(in, sha.digest).transferTo(out);
        return sha.hex();
    }
}
