package dev.rocmbitcode.engine;

/** Receives the engine's progress and messages. It is called from several threads. */
public interface Listener {
    /** Called when an action starts to run. It is {@code number} of {@code total}, not counting quiet actions. */
    void started(Action action, int number, int total, String reason);

    void finished(Event event);

    /** Reports why the build is taking time, such as a lock or a slow action. */
    void note(String message);

    void warn(String message);

    void debug(String message);
}
