package dev.rocmbitcode.verify;

import dev.rocmbitcode.error.BuildException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * What a module asks to have tested.
 *
 * @param sources the test sources of all tiers
 */
public record TestPlan(
        List<TestSource> sources,
        Tier tier,
        Budgets budgets,
        List<ConsumerProfile> consumers,
        Optional<Path> apiBaseline) {
    public TestPlan {
        Set<String> names = new HashSet<>();
        for (ConsumerProfile consumer : consumers) {
            if (!names.add(consumer.name().toLowerCase(Locale.ROOT))) {
                throw new BuildException(
                        "Two consumers are named '" + consumer.name() + "'. Give each <consumer> its own <name>.");
            }
        }
    }
}
