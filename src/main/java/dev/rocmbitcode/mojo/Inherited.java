package dev.rocmbitcode.mojo;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A library's configuration: its own value where it has one, and else the top-level one. */
record Inherited(LibraryElement own, LibraryElement top) {

    /** Picks one field. */
    interface Field<T> {
        @Nullable
        T of(LibraryElement element);
    }

    @Nullable
    String text(Field<String> field) {
        String value = field.of(own);
        return Values.text(value).isPresent() ? value : field.of(top);
    }

    @Nullable
    List<String> texts(Field<List<String>> field) {
        List<String> values = field.of(own);
        return Values.elements(values).isEmpty() ? field.of(top) : values;
    }

    <T> List<T> elements(Field<List<T>> field) {
        List<T> values = field.of(own);
        return values == null || values.isEmpty() ? requireNonNullElse(field.of(top), List.of()) : values;
    }
}
