package dev.rocmbitcode.feature.test.exports;

import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.util.Map;

/**
 * What the exported functions of one file take on one GPU.
 *
 * @param failure why the back end gave no figures, or nothing
 * @param codeBytes of all functions, also those that are not exported
 * @param exports by symbol
 */
public record Costs(String failure, long codeBytes, Map<String, Cost> exports) {
    /**
     * One function or kernel. Any figure may be {@link Usage#UNKNOWN}.
     *
     * @param function the symbol whose code it is, which differs for an alias
     * @param ldsBytes for a function, the sum of the {@code __shared__} variables that it reaches
     * @param occupancy the most waves that one SIMD can hold
     */
    public record Cost(Usage usage, String function, long ldsBytes, long occupancy) {}
}
