package dev.rocmbitcode.config;

/** Where remarks on a module's configuration go. Each is shown once, however many goals read that configuration. */
public interface Notices {
    void debug(String message);

    void infoOnce(String message);

    void warnOnce(String message);
}
