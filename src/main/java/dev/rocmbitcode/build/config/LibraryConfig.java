package dev.rocmbitcode.build.config;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of one library, by name, as they were written: text, a list of texts, or a list of elements. A
 * parameter that the library leaves unset or empty has the top-level value. Each accessor reads a value as
 * {@link Values} describes.
 */
public record LibraryConfig(Map<String, ?> own, Map<String, ?> topLevel) {
    /** The only library of a module that has no {@code <libraries>}. */
    public static LibraryConfig of(Map<String, ?> parameters) {
        return new LibraryConfig(parameters, Map.of());
    }

    LibraryConfig withoutInherited() {
        return of(own);
    }

    Optional<String> text(String name) {
        return Values.text(written(name));
    }

    boolean isOn(String name, boolean unset) {
        return Values.isOn(name, written(name), unset);
    }

    /** The parameter's value, which must be one of the given lower-case words. The first word is the default. */
    String choice(String name, String... words) {
        return Values.choice(name, written(name), words);
    }

    /** Child elements, each of which is one value. */
    List<String> elements(String name) {
        List<String> values = Values.elements(children(own, name, String.class));
        return values.isEmpty() ? Values.elements(children(topLevel, name, String.class)) : values;
    }

    /** Child elements that have elements of their own. */
    <T> List<T> elements(String name, Class<T> type) {
        List<T> values = children(own, name, type);
        return values.isEmpty() ? children(topLevel, name, type) : values;
    }

    /** Items that commas, semicolons or line breaks separate. */
    List<String> list(String name) {
        return Values.list(elements(name));
    }

    /** Items that commas, semicolons or whitespace separate. */
    public List<String> words(String name) {
        return Values.words(elements(name));
    }

    private @Nullable String written(String name) {
        String value = (String) own.get(name);
        return Values.text(value).isPresent() ? value : (String) topLevel.get(name);
    }

    private static <T> List<T> children(Map<String, ?> parameters, String name, Class<T> type) {
        List<T> children = new ArrayList<>();
        for (Object child : requireNonNullElse((List<?>) parameters.get(name), List.of())) {
            if (child != null) {
                children.add(type.cast(child));
            }
        }
        return children;
    }
}
