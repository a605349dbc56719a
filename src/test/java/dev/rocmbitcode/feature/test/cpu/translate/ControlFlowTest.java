package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlFlowTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      a>d a>b b>c c>d                 | a b c d
      a>b b>e b>c c>d c>e d>b         | a (b c d) e
      a>b b>c c>c c>d d>b d>e         | a (b (c) d) e
      a>b b>x b>c c>b c>y x>z y>z     | a (b c) y x z
      a>b a>c b>c c>b c>d             | a (b c) d
      """)
    void aLoopComesWholeBeforeWhatFollowsIt(String edges, String order) {
        Map<String, List<String>> successors = new HashMap<>();
        for (String edge : edges.split(" ", -1)) {
            successors
                    .computeIfAbsent(edge.substring(0, 1), key -> new ArrayList<>())
                    .add(edge.substring(2));
            successors.computeIfAbsent(edge.substring(2), key -> new ArrayList<>());
        }

        assertThat(shown(new ControlFlow(successors).order("a"))).isEqualTo(order);
    }

    private static String shown(List<ControlFlow.Node> nodes) {
        return nodes.stream()
                .map(node -> node.loop().isEmpty()
                        ? node.label()
                        : "(" + (node.label() + " " + shown(node.rest())).strip() + ")")
                .collect(joining(" "));
    }
}
