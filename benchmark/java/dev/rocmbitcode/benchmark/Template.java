package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A text from the {@code benchmark} resources, with placeholders between at signs. */
record Template(String text) {
    static Template load(String name) {
        try (InputStream in = Template.class.getResourceAsStream("/benchmark/" + name)) {
            if (in == null) {
                throw new IllegalStateException("benchmark/" + name + " is not on the class path.");
            }
            return new Template(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Loads a source or header, and opens it with a licence comment as real ones are. */
    static Template source(String name) {
        return new Template(load("licence.txt").text() + load(name).text());
    }

    Template with(String placeholder, Object value) {
        return new Template(text.replace("@" + placeholder + "@", value.toString()));
    }
}
