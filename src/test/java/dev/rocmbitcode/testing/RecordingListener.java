package dev.rocmbitcode.testing;

import dev.rocmbitcode.build.config.Notices;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.engine.Listener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps what a build without Maven would show. */
public final class RecordingListener implements Listener, Notices {
    private final List<String> lines = new CopyOnWriteArrayList<>();

    public List<String> lines() {
        return lines;
    }

    @Override
    public void started(Action action, int number, int total, String reason) {
        lines.add(action.name() + " (" + reason + ")");
    }

    @Override
    public void finished(Event event) {}

    @Override
    public void note(String message) {
        lines.add(message);
    }

    @Override
    public void warn(String message) {
        lines.add(message);
    }

    @Override
    public void infoOnce(String message) {
        lines.add(message);
    }

    @Override
    public void warnOnce(String message) {
        lines.add(message);
    }

    @Override
    public void debug(String message) {}
}
