package dev.rocmbitcode.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.feature.test.check.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchedulerTest {
    private final List<Action> actions = new ArrayList<>();
    private final List<String> ran = new CopyOnWriteArrayList<>();
    private final Set<String> current = new HashSet<>();
    private final Map<String, Callable<?>> work = new HashMap<>();
    private final Map<String, List<Action>> forks = new ConcurrentHashMap<>();
    private String brokenCall = "";

    @Test
    void theLongestPathGoesFirst() throws InterruptedException {
        add(action("long alone", 50));
        add(action("short before a long one", 1));
        add(action("longest", 100, "short before a long one"));

        run(1);

        assertThat(ran).containsExactly("short before a long one", "longest", "long alone");
    }

    @Test
    void aLaterStageDoesNotWaitForAnotherTargetsEarlierOne() throws InterruptedException {
        CountDownLatch linked = new CountDownLatch(1);
        add(action("compile slow", 9));
        add(action("compile quick", 1));
        add(action("link quick", 1, "compile quick"));
        AtomicBoolean linkedMeanwhile = new AtomicBoolean();
        work.put("compile slow", () -> linkedMeanwhile.getAndSet(linked.await(1, TimeUnit.MINUTES)));
        work.put("link quick", () -> {
            linked.countDown();
            return null;
        });

        run(2);

        assertThat(linkedMeanwhile).isTrue();
        assertThat(ran).containsExactlyInAnyOrder("compile quick", "link quick", "compile slow");
    }

    @Test
    void aHelperRunsOnceAndOnlyIfAnActionThatItHelpsMustRun() throws InterruptedException {
        Action helper = action("helper", 1);
        IntStream.range(0, 50).forEach(i -> add(action("unit " + i, 1).helpedBy(helper)));
        add(action("settled", 1).helpedBy(action("idle helper", 1)));
        current.add("settled");

        run(4);

        assertThat(ran).hasSize(51).startsWith("helper").doesNotHaveDuplicates().doesNotContain("idle helper");
    }

    @Test
    void theRestOfAForkedActionWaitsForItsPartsWhichRunSideBySide() throws InterruptedException {
        CyclicBarrier both = new CyclicBarrier(2);
        add(action("whole", 1));
        add(action("dependent", 1, "whole"));
        forks.put("whole", List.of(action("part 1", 1), action("part 2", 1), action("current part", 1)));
        current.add("current part");
        work.put("part 1", () -> both.await(1, TimeUnit.MINUTES));
        work.put("part 2", () -> both.await(1, TimeUnit.MINUTES));

        run(2);

        assertThat(ran)
                .containsExactlyInAnyOrder("part 1", "part 2", "whole", "dependent")
                .endsWith("whole", "dependent");
    }

    @Test
    void aFailedPartKeepsTheRestOfItsActionFromRunning() throws InterruptedException {
        add(action("whole", 1));
        forks.put("whole", List.of(action("part", 1)));
        work.put("part", () -> {
            throw new IOException("no room");
        });

        assertThat(run(2))
                .extracting(event -> event.action().name() + " " + event.outcome())
                .containsExactly("first half RAN", "part FAILED");
        assertThat(ran).isEmpty();
    }

    @Test
    void afterAFailureNothingStartsButWhatIsCurrentIsStillFound() throws InterruptedException {
        add(action("broken", 9));
        add(action("dependent", 1, "broken"));
        add(action("dirty", 2));
        add(action("clean", 1));
        current.add("clean");
        work.put("broken", () -> {
            throw new IOException("no room");
        });

        List<Event> events = run(1);

        assertThat(events)
                .extracting(event -> event.action().name() + " " + event.outcome())
                .containsExactly("broken FAILED", "clean CURRENT");
        assertThat(events.get(0).failure()).hasMessageContaining("no room");
    }

    @ParameterizedTest
    @CsvSource({"started, 1", "started, 4", "finished, 1", "finished, 4"})
    void aListenerThatThrowsEndsTheBuildWithItsError(String call, int lanes) {
        add(action("first", 1));
        add(action("second", 1, "first"));
        add(action("third", 1, "second"));
        brokenCall = call;

        assertThatThrownBy(() -> run(lanes)).hasRootCauseMessage("the log broke in " + call);
        assertThat(ran).doesNotContain("second", "third");
    }

    @Test
    void aBuildWhoseLanesEndEarlyDoesNotPassForFinished() {
        add(action("first", 1));
        add(action("second", 1, "first"));
        work.put("first", () -> {
            Thread.currentThread().interrupt();
            return null;
        });

        assertThatThrownBy(() -> run(1)).hasMessage("The build ended without second");
    }

    private static Action action(String name, long cost, String... inputs) {
        return Action.of(name, new Idle(Stream.of(inputs).map(Path::of).toList(), Path.of(name)))
                .takesAbout(cost);
    }

    private record Idle(@Input List<Path> inputs, @Output Path output) implements Task {
        @Override
        public void run(Job job) {}
    }

    private void add(Action action) {
        actions.add(action);
    }

    private List<Event> run(int lanes) throws InterruptedException {
        Worker worker = new Worker() {
            @Override
            public long cost(Action action) {
                return action.estimate();
            }

            @Override
            public Verdict reuse(Action action) {
                return current.contains(action.name())
                        ? new Settled(Event.Outcome.CURRENT, "", "")
                        : new MustRun("new");
            }

            @Override
            public Result run(Action action) throws IOException {
                List<Action> parts = forks.remove(action.name());
                if (parts != null) {
                    return new Forked(action("first half", 1), parts);
                }
                try {
                    work.getOrDefault(action.name(), () -> null).call();
                } catch (Exception e) {
                    throw new IOException(e.getMessage(), e);
                }
                ran.add(action.name());
                return new Settled(Event.Outcome.RAN, "", "");
            }
        };
        Scope scope = new Scope("test", actions);
        return new Scheduler(new Graph(List.of(scope)), scope.outputs(), worker, new Silence()).run(lanes);
    }

    private final class Silence implements Listener {
        private void hear(String call) {
            if (call.equals(brokenCall)) {
                throw new IllegalStateException("the log broke in " + call);
            }
        }

        @Override
        public void started(Action action, int number, int total, String reason) {
            hear("started");
        }

        @Override
        public void finished(Event event) {
            hear("finished");
        }

        @Override
        public void note(String message) {}

        @Override
        public void warn(String message) {}

        @Override
        public void debug(String message) {}
    }
}
