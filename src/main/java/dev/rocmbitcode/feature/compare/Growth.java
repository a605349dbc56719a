package dev.rocmbitcode.feature.compare;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.build.config.Values;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How much larger than the baseline's a figure may be. */
public record Growth(String perCent) {
    private static final Pattern SHARE = Pattern.compile("\\+?(\\d{1,6}(?:[.,]\\d{1,2})?) *%|(0)");

    public static Optional<Growth> read(@Nullable String value) {
        return Values.text(value).map(text -> {
            Matcher parts = SHARE.matcher(text);
            if (!parts.matches()) {
                throw Values.invalid("maximumGrowth", text, "a share with its % sign, such as 5% or 0.5%.");
            }
            return new Growth(requireNonNullElse(parts.group(1), "0").replace(',', '.'));
        });
    }

    boolean allows(long before, long after) {
        return BigDecimal.valueOf(100 * (after - before))
                        .compareTo(new BigDecimal(perCent).multiply(BigDecimal.valueOf(before)))
                <= 0;
    }

    @Override
    public String toString() {
        return perCent + "%";
    }
}
