package dev.rocmbitcode.library;

/**
 * An entry of {@code gpuTargets}: a target ID, or {@code alias=ID}.
 *
 * @param name the alias, or else the processor
 */
public record NamedTarget(String name, GpuTarget id) {

    public NamedTarget {
        FileNames.requireSimple("Alias", name);
    }

    public static NamedTarget parse(String text) {
        int equals = text.indexOf('=');
        GpuTarget id = GpuTarget.parse(text.substring(equals + 1));
        return new NamedTarget(
                equals < 0 ? id.processor() : text.substring(0, equals).strip(), id);
    }
}
