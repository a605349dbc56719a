package dev.rocmbitcode.engine.state;

import dev.rocmbitcode.base.io.Sha256;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/**
 * A group of discovered inputs, with the value that each had.
 *
 * @param values each input's digest or state, by its {@link Fingerprints#key}
 */
public record InputSet(String id, SortedMap<String, String> values) {

    public static InputSet of(SortedMap<String, String> values) {
        List<String> fields = new ArrayList<>(values.keySet());
        fields.addAll(values.values());
        return new InputSet(Sha256.of(fields), values);
    }
}
