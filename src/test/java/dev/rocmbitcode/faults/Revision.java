package dev.rocmbitcode.faults;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The states of the sources that a project moves between. */
enum Revision {
    FIRST(1, "gfx1030", "old"),
    /** Other content in the same files. */
    EDITED(2, "gfx1030", "old"),
    /** A target, a source and a public header give way to others, which leaves dead outputs to remove. */
    RESHAPED(3, "gfx942", "new");

    private final int value;
    private final String target;
    private final String part;

    Revision(int value, String target, String part) {
        this.value = value;
        this.target = target;
        this.part = part;
    }

    String targets() {
        return "gfx90a," + target;
    }

    /** The text of each file, by its name below src/main. */
    Map<String, String> files() {
        return Map.of(
                "hip/value.h",
                "#define VALUE " + value + "\n",
                "hip/a.hip",
                include("value.h") + function("a", "VALUE"),
                "hip/steady.hip",
                function("steady", 0),
                "hip/" + part + ".hip",
                function(part + "_part", 7),
                "include/demo/" + part + ".h",
                "// Revision " + value + "\n");
    }

    Revision other(Random random) {
        List<Revision> others =
                Stream.of(values()).filter(other -> other != this).toList();
        return others.get(random.nextInt(others.size()));
    }
}
