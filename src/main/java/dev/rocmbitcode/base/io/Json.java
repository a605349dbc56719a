package dev.rocmbitcode.base.io;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Reader;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes records as JSON. */
public final class Json {
    private static final Gson GSON = new GsonBuilder()
            .disableHtmlEscaping()
            .registerTypeHierarchyAdapter(Path.class, new PathAdapter().nullSafe())
            .create();

    private static final Gson PRETTY = GSON.newBuilder().setPrettyPrinting().create();

    /** Marks a field that the JSON may lack. JSpecify's own mark is not on the class path of a plugin. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.RECORD_COMPONENT)
    public @interface MayBeAbsent {}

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

    /** Fails if a field that is not {@link MayBeAbsent} is null at any depth, which is how Gson leaves a field that the JSON lacks. */
    public static void requireWhole(@Nullable Object value, String name) {
        if (value == null) {
            throw new JsonParseException(name + " is missing");
        } else if (value instanceof Collection<?> values) {
            values.forEach(element -> requireWhole(element, "an entry of " + name));
        } else if (value instanceof Map<?, ?> map) {
            requireWhole(map.values(), name);
        } else if (value instanceof Record) {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                try {
                    Object field = component.getAccessor().invoke(value);
                    if (field != null || !component.isAnnotationPresent(MayBeAbsent.class)) {
                        requireWhole(field, component.getName());
                    }
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(e.getMessage(), e);
                }
            }
        }
    }
}
