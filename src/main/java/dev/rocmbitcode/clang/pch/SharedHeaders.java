package dev.rocmbitcode.clang.pch;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Unkeyed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The precompiled headers that are planned for one unit. Whether the unit may use them shows only once they are made.
 *
 * @param header the topmost layer
 */
public record SharedHeaders(
        PrecompiledHeader header,

        @Unkeyed("It decides whether the header is used, which keeps the result")
        HeaderPrefix prefix) {
    /**
     * What a compile may do.
     *
     * @param considered the files that the choice rests on, whether or not the compile goes on to read them
     */
    public record Choice(Optional<PrecompiledHeader> header, List<Path> considered) {
        public static final Choice NONE = new Choice(Optional.empty(), List.of());
    }

    /** Takes the longest of the layers that keeps the unit's meaning, or none. */
    public Choice choose(Job job) throws IOException {
        List<Path> considered = new ArrayList<>();
        Optional<PrecompiledHeader> chosen = Optional.empty();
        for (PrecompiledHeader layer : header.layers()) {
            PrecompiledHeader.Outcome made = layer.outcome(job);
            considered.addAll(made.read());
            Optional<String> objection = made.usable()
                    ? (layer.below().isEmpty() ? prefix.system() : prefix).objection(made.read(), made.output())
                    : Optional.of("it could not be made");
            if (objection.isPresent()) {
                job.explain("does without " + layer.name() + ".pch, as " + objection.get());
                break;
            }
            chosen = Optional.of(layer);
        }
        return new Choice(chosen, considered);
    }
}
