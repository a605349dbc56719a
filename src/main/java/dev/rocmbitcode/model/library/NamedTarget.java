package dev.rocmbitcode.model.library;

import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code gpuTargets}: a target ID, or {@code alias=ID}.
 *
 * @param name the alias, or else the processor
 */
public record NamedTarget(String name, GpuTarget id) {

    public NamedTarget {
        FileNames.requireSimple("Alias", name);
    }

    // Written by hand for start-up speed, as in GpuTarget.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NamedTarget that && name.equals(that.name) && id.equals(that.id);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + id.hashCode();
    }

    public static NamedTarget parse(String text) {
        int equals = text.indexOf('=');
        GpuTarget id = GpuTarget.parse(text.substring(equals + 1));
        return new NamedTarget(
                equals < 0 ? id.processor() : text.substring(0, equals).strip(), id);
    }
}
