package dev.rocmbitcode.clang.driver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Clang's driver, which alone knows what an argument means. */
public interface Driver {
    /** What it would do to compile a source with the plugin's arguments and then the user's. */
    DriverPlan plan(List<String> ours, List<String> theirs) throws IOException;

    /** The words that ask for a plan. Standard input stands for the source, as the driver looks for any other. */
    static List<String> question(List<String> ours, List<String> theirs) {
        List<String> words = new ArrayList<>(List.of("-###"));
        words.addAll(ours);
        words.addAll(theirs);
        words.addAll(List.of("-fno-color-diagnostics", "-"));
        return words;
    }
}
