package dev.rocmbitcode.base.io;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads and writes records as JSON. */
public final class Json {
    private static final Gson GSON = new GsonBuilder()
            .disableHtmlEscaping()
            .registerTypeHierarchyAdapter(Path.class, new PathAdapter())
            .create();

    private static final Gson PRETTY = GSON.newBuilder().setPrettyPrinting().create();

    private static final class PathAdapter extends TypeAdapter<Path> {
        @Override
        public void write(JsonWriter out, Path path) throws IOException {
            out.value(path.toString());
        }

        @Override
        public Path read(JsonReader in) throws IOException {
            return Path.of(in.nextString());
        }
    }

    private Json() {}

    /** Writes a file that people can read too. */
    public static void write(Path file, Object value) throws IOException {
        Files.writeString(file, PRETTY.toJson(value) + "\n");
    }

    /** A value as one line. */
    public static String line(Object value) {
        return GSON.toJson(value);
    }

    public static <T> T parse(String text, Class<T> type) {
        return GSON.fromJson(text, type);
    }

    public static <T> T read(Path file, Class<T> type) throws IOException {
        try (Reader in = Files.newBufferedReader(file)) {
            return GSON.fromJson(in, type);
        }
    }
}
