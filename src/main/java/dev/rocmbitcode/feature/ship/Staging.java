package dev.rocmbitcode.feature.ship;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.ChecksummedRecords;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Some components, as the stage goal has put them in a prefix. An output folder remembers these, so that a watch can keep them up to date. */
public record Staging(Path prefix, List<Component> components, Destinations destinations) {
    private record All(List<Staging> stagings) {}

    private static Path file(Roots roots) {
        return Engine.stateDirectory(roots.output()).resolve("staged");
    }

    /** Those whose prefix is still there. */
    public static List<Staging> remembered(Roots roots) throws IOException {
        return ChecksummedRecords.json(file(roots), All.class).stream()
                .flatMap(known -> known.stagings.stream())
                .map(each -> new Staging(roots.project().resolve(each.prefix), each.components, each.destinations))
                .filter(each -> Files.isDirectory(each.prefix))
                .toList();
    }

    /** Takes the place of what was remembered for the same components in the same prefix. */
    public void remember(Roots roots) throws IOException {
        List<Staging> all = new ArrayList<>();
        for (Staging earlier : remembered(roots)) {
            all.add(earlier.stored(
                    roots, component -> !earlier.prefix.equals(prefix) || !components.contains(component)));
        }
        all.add(stored(roots, component -> true));
        all.removeIf(each -> each.components.isEmpty());
        AtomicFiles.write(file(roots), ChecksummedRecords.json(new All(all)));
    }

    /** A prefix in the project is relative, so that a copy of the project does not write into the original. */
    private Staging stored(Roots roots, Predicate<Component> kept) {
        return new Staging(
                prefix.startsWith(roots.project()) ? Path.of(Roots.below(roots.project(), prefix)) : prefix,
                components.stream().filter(kept).toList(),
                destinations);
    }
}
