package dev.rocmbitcode.model.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.model.library.GpuTarget;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The content of {@code layouts.json}: how the structures that the exports take, give or point to lie in memory. */
public record Structures(int formatVersion, List<Target> targets) {
    public static final int FORMAT_VERSION = 1;
    public static final String FILE_NAME = "layouts.json";

    /** The offset of a virtual base, and of a template's argument. */
    public static final long NOWHERE = -1;

    /**
     * One library on one GPU target.
     *
     * @param exports for a function's result and for each parameter, or for a variable, the key of its structure or nothing. An export
     *     that was not compiled from the library's own sources is missing
     * @param structures by their keys, which mean nothing outside this target. One whose members callers cannot know is missing
     */
    public record Target(
            String library, String target, Map<String, List<String>> exports, Map<String, Structure> structures) {}

    /** A structure, class or union. */
    public record Structure(String name, long bits, long alignmentBits, List<Member> members) {}

    /**
     * A field, or what stands for one: a virtual base, or an argument of one of the system's templates.
     *
     * @param type as the source spells it
     * @param kind what matters of the type, such as {@code float32[4]}, {@code int8*} or {@code structure}
     * @param structure the key of the structure that it is, holds or points to, or nothing
     */
    public record Member(String name, String type, String kind, long offsetBits, long bits, String structure) {}

    /** Reads a file that someone else may have written. Gives empty for a later format. */
    public static Optional<Structures> read(byte[] json, String owner) {
        try {
            String text = new String(json, UTF_8);
            Version version = Json.parse(text, Version.class);
            if (version != null && version.formatVersion() > FORMAT_VERSION) {
                return Optional.empty();
            }
            Structures structures = Json.parse(text, Structures.class);
            Json.requireWhole(structures, "its content");
            return Optional.of(structures);
        } catch (JsonParseException e) {
            throw new BuildException(
                    "The " + FILE_NAME + " of " + owner + " is damaged: " + e.getMessage()
                            + ". Build or fetch it again.",
                    e);
        }
    }

    private record Version(int formatVersion) {}

    /** Those of a library for the target that is {@linkplain GpuTarget#closest closest} to a GPU. */
    public Optional<Target> of(String library, GpuTarget gpu) {
        return gpu
                .closest(
                        targets.stream()
                                .filter(each -> each.library().equals(library))
                                .toList(),
                        Target::target)
                .stream()
                .findFirst();
    }
}
