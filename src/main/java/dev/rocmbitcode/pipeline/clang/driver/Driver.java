package dev.rocmbitcode.pipeline.clang.driver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Asks clang's driver what compiler arguments mean, so that the plugin need not interpret them itself. */
public interface Driver {
    /** What the driver would run to compile a source with the plugin's arguments and then the user's. */
    DriverPlan plan(List<String> ours, List<String> theirs) throws IOException;

    /** What follows the user's arguments in a {@link #question}. */
    String NEXT_ARGUMENT = "-fno-color-diagnostics";

    /** The arguments that make the driver print its plan. The source is standard input, as a named file must exist. */
    static List<String> question(List<String> ours, List<String> theirs) {
        List<String> words = new ArrayList<>(List.of("-###"));
        words.addAll(ours);
        words.addAll(theirs);
        words.addAll(List.of(NEXT_ARGUMENT, "-"));
        return words;
    }
}
