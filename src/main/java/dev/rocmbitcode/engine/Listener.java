package dev.rocmbitcode.engine;

/** Hears what the engine does, from several threads. */
public interface Listener {
    /** An action has to run. It is the given one of so many, not counting quiet ones. */
    void started(Action action, int number, int total, String reason);

    void finished(Event event);

    /** Something that explains a wait. */
    void note(String message);

    void warn(String message);

    void debug(String message);
}
