package dev.rocmbitcode.engine.state;

import dev.rocmbitcode.io.Sha256;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/**
 * A group of discovered inputs as they stood.
 *
 * @param values by a dependency's kind and portable name; see {@link Fingerprints}
 */
public record InputSet(String id, SortedMap<String, String> values) {

    public static InputSet of(SortedMap<String, String> values) {
        List<String> fields = new ArrayList<>(values.keySet());
        fields.addAll(values.values());
        return new InputSet(Sha256.of(fields), values);
    }
}
