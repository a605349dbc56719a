package dev.rocmbitcode.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RemoteStoreTest {
    private static final Duration NEVER = Duration.ofHours(1);

    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final AtomicBoolean abandoned = new AtomicBoolean();
    private final AtomicInteger requests = new AtomicInteger();

    private interface Server {
        void answer(String name) throws IOException;
    }

    private static void failIfBad(String name) throws IOException {
        if (name.startsWith("bad")) {
            throw new IOException("status 503");
        }
    }

    @Test
    void failuresThatAreNotInARowCostOneWarningAndNothingElse() {
        RemoteStore store = store(NEVER, NEVER, RemoteStoreTest::failIfBad);

        for (int i = 0; i < 5; i++) {
            assertThat(List.of(store.has("bad"), store.has("bad"), store.has("good")))
                    .containsExactly(false, false, true);
        }
        store.finish();

        assertThat(warnings).singleElement().asString().contains("went on without it: status 503");
    }

    @Test
    void threeFailedUploadsEndItThoughTheReadsBetweenThemWork() {
        RemoteStore store = store(NEVER, NEVER, RemoteStoreTest::failIfBad);

        for (int i = 0; i < 10; i++) {
            store.has("good");
            store.put("bad", out -> out.write(1));
        }
        store.finish();

        assertThat(requests).hasValue(6);
        assertThat(warnings).singleElement().asString().contains("left alone", "status 503");
    }

    @Test
    void requestsThatFailTogetherCountOnce() throws InterruptedException {
        Phaser together = new Phaser(8);
        RemoteStore store = store(NEVER, NEVER, name -> {
            together.arriveAndAwaitAdvance();
            failIfBad(name);
        });

        List<Thread> lanes = IntStream.range(0, 8)
                .mapToObj(i -> new Thread(() -> store.has("bad")))
                .toList();
        lanes.forEach(Thread::start);
        for (Thread lane : lanes) {
            lane.join();
        }

        assertThat(requests).hasValue(8);
        assertThat(abandoned).isFalse();
    }

    @Test
    void lateAnswersAreUsedButOnlyThreeAreAskedFor() {
        RemoteStore store = store(Duration.ZERO, NEVER, name -> {});

        assertThat(IntStream.range(0, 10).filter(i -> store.has("good"))).containsExactly(0, 1, 2);
        assertThat(warnings).singleElement().asString().contains("too slowly");
    }

    @Test
    void oneTimeoutEndsItForLaterModulesToo() {
        CompletableFuture<Void> silence = new CompletableFuture<>();

        assertThat(store(NEVER, Duration.ZERO, name -> silence.join()).has("good"))
                .isFalse();
        silence.complete(null);

        assertThat(store(NEVER, NEVER, name -> {}).has("good")).isFalse();
        assertThat(warnings).singleElement().asString().contains("not at all");
    }

    private RemoteStore store(Duration late, Duration timeout, Server server) {
        Transport transport = new Transport() {
            @Override
            public boolean get(String name, Path target, LongConsumer progress) throws IOException {
                return exists(name);
            }

            @Override
            public boolean exists(String name) throws IOException {
                requests.incrementAndGet();
                server.answer(name);
                return true;
            }

            @Override
            public void put(String name, Path source, LongConsumer progress) throws IOException {
                exists(name);
            }

            @Override
            public void close() {}
        };
        return new RemoteStore(
                "the server", transport, true, abandoned, warnings::add, new RemoteStore.Limits(late, timeout));
    }
}
