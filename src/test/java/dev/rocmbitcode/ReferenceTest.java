package dev.rocmbitcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Goals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.junit.jupiter.api.Test;

/** Keeps docs/reference.md equal to what the plugin descriptor says. */
class ReferenceTest {
    private static final Path REFERENCE = Path.of("docs/reference.md");

    private final List<MojoDescriptor> goals = Goals.descriptor().getMojos();

    @Test
    void theReferenceIsCurrent() throws IOException {
        String text = render();
        if (Boolean.getBoolean("reference.update")) {
            Files.writeString(REFERENCE, text);
        }

        assertThat(REFERENCE)
                .as("Run mvn test -Dtest=ReferenceTest -Dreference.update")
                .hasContent(text);
    }

    @Test
    void everyParameterIsDescribed() {
        assertThat(goals.stream().flatMap(ReferenceTest::parameters))
                .allMatch(parameter -> !parameter.getDescription().isBlank());
    }

    private String render() {
        StringBuilder text = new StringBuilder("""
                # Goals and parameters

                Generated from the plugin descriptor. [The rules](reference/libraries.md#how-values-are-read) say how values are read. A goal
                first does what it needs of the earlier ones, which costs nothing when they are up to date.

                ## Goals

                | Goal | Default phase | Does |
                |---|---|---|
                """);
        Map<String, Parameter> parameters = new TreeMap<>();
        Map<String, List<String>> users = new TreeMap<>();
        for (MojoDescriptor goal : goals) {
            String phase = goal.getPhase() == null ? "" : "`" + goal.getPhase() + "`";
            text.append("| `" + goal.getGoal() + "` | " + phase + " | " + cell(goal.getDescription()) + " |\n");
            parameters(goal).forEach(parameter -> {
                parameters.put(parameter.getName(), parameter);
                users.computeIfAbsent(parameter.getName(), name -> new ArrayList<>())
                        .add(goal.getGoal());
            });
        }
        Map<List<String>, List<String>> groups = new TreeMap<>(
                Comparator.comparing((List<String> names) -> -names.size()).thenComparing(Object::toString));
        users.forEach((name, names) ->
                groups.computeIfAbsent(names, key -> new ArrayList<>()).add(name));
        groups.forEach((names, group) -> {
            text.append(
                    "\n## Parameters of " + title(names) + "\n\n| Parameter | Property | Meaning |\n|---|---|---|\n");
            for (String name : group) {
                String expression = parameters.get(name).getExpression();
                String property =
                        expression == null ? "" : "`" + expression.substring(2, expression.length() - 1) + "`";
                text.append("| `" + name + "` | " + property + " | "
                        + cell(parameters.get(name).getDescription()) + " |\n");
            }
        });
        return text.toString();
    }

    private String title(List<String> names) {
        List<String> others = goals.stream()
                .map(MojoDescriptor::getGoal)
                .filter(goal -> !names.contains(goal))
                .toList();
        return others.size() < names.size() ? "every goal but " + String.join(", ", others) : String.join(", ", names);
    }

    private static Stream<Parameter> parameters(MojoDescriptor goal) {
        return goal.getParameters().stream().filter(Parameter::isEditable);
    }

    private static String cell(String description) {
        return description
                .replaceAll("\\s+", " ")
                .replaceAll("[|*<$]", "\\\\$0")
                .strip();
    }
}
