package dev.rocmbitcode.pipeline.clang.pch;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Unkeyed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * The precompiled headers that are planned for one translation unit. Whether it may use them is known only once they are
 * built.
 *
 * @param header the topmost layer
 * @param prefixes what each layer and those below it hold
 */
public record SharedHeaders(
        PrecompiledHeader header,

        @Unkeyed("They only decide whether a layer is used, and the output is the same either way")
        List<HeaderPrefix> prefixes) {
    /**
     * The precompiled header that a compile may use, if any.
     *
     * @param considered the files that the choice depends on, whether or not the compile goes on to read them
     */
    public record Choice(Optional<PrecompiledHeader> header, List<Path> considered) {
        public static final Choice NONE = new Choice(Optional.empty(), List.of());
    }
    /** Picks the topmost layer that does not change the translation unit's meaning, or none. */
    public Choice choose(Job job) throws IOException {
        List<Path> considered = new ArrayList<>();
        Optional<PrecompiledHeader> chosen = Optional.empty();
        Iterator<HeaderPrefix> prefix = prefixes.iterator();
        for (PrecompiledHeader layer : header.layers()) {
            PrecompiledHeader.Outcome made = layer.outcome(job);
            considered.addAll(made.read());
            Optional<String> objection = made.usable()
                    ? prefix.next().objection(made.read(), made.output())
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
