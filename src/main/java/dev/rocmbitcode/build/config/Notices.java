package dev.rocmbitcode.build.config;

/**
 * Logs messages about a module's configuration. Each info or warning is shown once, however many goals read that
 * configuration.
 */
public interface Notices {
    void debug(String message);

    void infoOnce(String message);

    void warnOnce(String message);
}
