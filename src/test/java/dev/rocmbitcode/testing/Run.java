package dev.rocmbitcode.testing;

import java.util.List;
import java.util.Map;

/**
 * What one run of some goals did.
 *
 * @param log its lines, each after its level, without debug lines
 * @param commands the tools that actions started
 * @param failure the message that it failed with, or null
 */
public record Run(List<String> log, List<String> commands, Map<String, List<String>> actions, String failure) {

    /** The names of the actions that ran, without the small ones that the log leaves out. */
    public List<String> ran() {
        return actions.getOrDefault("ran", List.of()).stream()
                .filter(name -> !name.matches("(write|stage|publish|unpack|install|embed|assemble) .*"))
                .toList();
    }

    public List<String> ran(String verb) {
        return ran().stream().filter(name -> name.startsWith(verb + " ")).toList();
    }

    public List<String> cached() {
        return actions.getOrDefault("cached", List.of());
    }

    public List<String> warnings() {
        return log.stream().filter(line -> line.startsWith("WARN ")).toList();
    }

    public String text() {
        return String.join("\n", log);
    }
}
