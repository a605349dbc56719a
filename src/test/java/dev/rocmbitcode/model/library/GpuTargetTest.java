package dev.rocmbitcode.model.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.error.BuildException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuTargetTest {

    @Property(seed = "1")
    void letterCaseBlanksAndTheOrderOfFeaturesDoNotMatter(@ForAll("targets") GpuTarget target, @ForAll long seed) {
        Random random = new Random(seed);
        List<String> parts = new ArrayList<>(target.features());
        Collections.shuffle(parts, random);
        parts.add(0, target.processor());
        String typed = String.join(random.nextBoolean() ? ":" : " : ", parts);

        assertThat(GpuTarget.parse(random.nextBoolean() ? typed : typed.toUpperCase(Locale.ROOT)))
                .isEqualTo(target);
        assertThat(GpuTarget.parse(target.toString())).isEqualTo(target);
    }

    @Property(seed = "2")
    void anyTextIsATargetThatCanNameAFileOrIsRefusedByName(@ForAll("noise") String text) {
        try {
            GpuTarget target = GpuTarget.parse(text);
            assertThat(target.processor() + target.fileSuffix()).matches("[-\\w]+");
            assertThat(target.generation()).isNotNegative();
        } catch (BuildException e) {
            assertThat(e).hasMessageContaining("is not a GPU target");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "gfx803, 8",
        "gfx90a, 9",
        "gfx9-4-generic, 9",
        "gfx1030, 10",
        "gfx11-generic, 11",
        "gfx1154, 11",
        "gfx11-7-generic, 11",
        "gfx12-5-generic, 12",
        "gfx1250-strict, 12",
        "gfx13-generic, 13"
    })
    void knowsItsGeneration(String target, int generation) {
        assertThat(GpuTarget.parse(target).generation()).isEqualTo(generation);
    }

    @Provide
    Arbitrary<GpuTarget> targets() {
        return Combinators.combine(
                        Arbitraries.of("gfx90a", "gfx942", "gfx1030", "gfx9-4-generic"),
                        Arbitraries.of("", "sramecc+", "sramecc-"),
                        Arbitraries.of("", "xnack+", "xnack-"))
                .as((processor, ecc, xnack) -> new GpuTarget(
                        processor,
                        Stream.of(ecc, xnack)
                                .filter(feature -> !feature.isEmpty())
                                .toList()));
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.of("gfx", "90a", ":", "xnack", "+", "-", "generic", "/", "..", " ", "İ")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
    }
}
