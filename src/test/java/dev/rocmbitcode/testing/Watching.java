package dev.rocmbitcode.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.maven.plugin.logging.Log;

/**
 * The watch goal, running in this JVM. It is held at the end of each round until the test asks for the next, so that
 * what a round sees does not depend on how fast the test is.
 */
public final class Watching implements AutoCloseable {
    public static final String ROUND_ENDS = "Watching for changes";

    private final Semaphore ended = new Semaphore(0);
    private final Semaphore resumed = new Semaphore(0);
    private final RecordingLog log = new HoldingLog();
    private final Supplier<Map<String, List<String>>> actions;
    private final FutureTask<Void> goal;
    private final Thread thread;
    private boolean held;

    private final class HoldingLog extends RecordingLog {
        @Override
        public void info(CharSequence content) {
            super.info(content);
            if (content.toString().contains(ROUND_ENDS)) {
                ended.release();
                try {
                    resumed.acquire();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }

    Watching(Function<Log, Callable<Void>> execution, Supplier<Map<String, List<String>>> actions) {
        this.actions = actions;
        goal = new FutureTask<>(execution.apply(log));
        thread = new Thread(goal, "watch");
        thread.start();
    }

    /** Lets the watch go on for long enough to poll, and checks that it has found nothing to do. */
    public void assertIdle() throws InterruptedException {
        resume();
        Thread.sleep(400);
        assertThat(log.lines).isEmpty();
    }

    /** Waits for the next round, which must succeed. */
    public Run round() throws InterruptedException {
        Run run = next();
        assertThat(run.failure()).as(run.text()).isNull();
        return run;
    }

    /** Waits for the next round, which must fail, and gives the message. */
    public String failure() throws InterruptedException {
        Run run = next();
        assertThat(run.failure()).as(run.text()).isNotNull();
        return run.failure();
    }

    private Run next() throws InterruptedException {
        resume();
        held = ended.tryAcquire(1, TimeUnit.MINUTES);
        assertThat(held).as("a round ends, after %s", log.lines).isTrue();
        List<String> lines = List.copyOf(log.lines);
        List<String> commands = List.copyOf(log.commands);
        log.lines.clear();
        log.commands.clear();
        String failure = lines.stream()
                .filter(line -> line.startsWith("ERROR "))
                .findFirst()
                .orElse(null);
        return new Run(lines, commands, actions.get(), failure);
    }

    private void resume() {
        if (held) {
            held = false;
            resumed.release();
        }
    }

    /** Interrupts the goal, which must then end without an error. */
    @Override
    public void close() {
        thread.interrupt();
        assertThat(goal).succeedsWithin(1, TimeUnit.MINUTES);
    }
}
