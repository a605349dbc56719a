package dev.rocmbitcode.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.base.io.Roots;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecipeTest {
    private static final Path PROJECT = Path.of("/project");
    private static final Path OUTPUT = PROJECT.resolve("out");

    private interface Idle extends Task {
        @Override
        default void run(Job job) {}
    }

    private record Holding(@NameOnly Object value, @Output Path output) implements Idle {}

    private record Twin(@NameOnly Object value, @Output Path output) implements Idle {}

    private record Pair(Object first, Object second) {}

    private record Nested(
            Path inherited,
            @NameOnly Path folder,
            @Unkeyed("a test") Path hint) {}

    private record WithFiles(
            @Input List<Nested> nested,
            Command command,
            @Output Optional<Path> text) implements Idle {}

    private record Careless(Path file, @Output Path output) implements Idle {}

    private static String digest(Task task, Path project) {
        return new Recipe(task).digest(new Roots(project, project.resolve("out"), Path.of("/rocm")));
    }

    @Test
    void everyDifferenceInASettingGivesAnotherKey() {
        Command tool = Command.of(Path.of("/rocm/opt"));
        List<Object> values = List.of(
                "a",
                "b",
                1,
                true,
                Thread.State.NEW,
                Instant.EPOCH,
                OptionalInt.of(1),
                PROJECT.resolve("a"),
                List.of(),
                List.of("a", "b"),
                List.of("b", "a"),
                Optional.of("a"),
                new TreeMap<>(Map.of("a", "b")),
                new TreeMap<>(Map.of("a", "c")),
                new Pair(List.of("a"), List.of()),
                new Pair(List.of(), List.of("a")),
                new Pair("ab", "c"),
                new Pair("a", "bc"),
                tool,
                tool.args("-O1"),
                tool.args("-O2"),
                tool.path("-I", PROJECT),
                tool.path("-L", PROJECT),
                Command.of(Path.of("/rocm/llc")));

        assertThat(values.stream()
                        .flatMap(value -> Stream.of(new Holding(value, OUTPUT), new Twin(value, OUTPUT)))
                        .map(task -> digest(task, PROJECT)))
                .doesNotHaveDuplicates();
    }

    private static WithFiles withFiles(Path project, String unkeyed) {
        return new WithFiles(
                List.of(new Nested(project.resolve("a"), project.resolve("folder"), Path.of(unkeyed))),
                Command.of(Path.of("/rocm/opt"))
                        .unkeyed(List.of(unkeyed))
                        .input(project.resolve("b"))
                        .output(project.resolve("out/c")),
                Optional.of(project.resolve("out/d")));
    }

    @Test
    void inputsAndOutputsAreFoundAtAnyDepth() {
        Recipe recipe = new Recipe(withFiles(PROJECT, "x"));

        assertThat(recipe.inputs()).containsExactly(PROJECT.resolve("a"), PROJECT.resolve("b"));
        assertThat(recipe.outputs()).containsExactly(OUTPUT.resolve("c"), OUTPUT.resolve("d"));
    }

    @Test
    void theKeyHoldsNeitherTheCheckoutsPlaceNorWhatIsUnkeyed() {
        Path other = Path.of("/another/checkout");

        assertThat(digest(withFiles(PROJECT, "x"), PROJECT)).isEqualTo(digest(withFiles(other, "y"), other));
    }

    @Test
    void whatCouldEscapeTheKeyIsRefused() {
        assertThatThrownBy(() -> Action.of("a", job -> {})).hasMessageContaining("must be a record");
        assertThatThrownBy(() -> Action.of("a", new Careless(PROJECT, OUTPUT)))
                .hasMessage("Careless.file holds a path. Mark it @Input, @Output or @NameOnly.");
        for (Object value : List.of(Set.of("unordered"), Map.of("un", "ordered"), new Object(), new byte[0])) {
            assertThatThrownBy(() -> Action.of("a", new Holding(value, OUTPUT)))
                    .hasMessageContainingAll("Holding.value", "cannot be part of a cache key");
        }
    }
}
