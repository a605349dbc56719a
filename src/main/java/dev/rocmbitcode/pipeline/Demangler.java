package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.library.SymbolPattern;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives C++ symbols the names that their authors know. Without llvm-cxxfilt, they keep their mangled ones. */
final class Demangler {
    private final Map<String, String> names = new HashMap<>();

    Demangler(Context context, Job job, Collection<String> symbols) throws IOException {
        List<String> mangled = symbols.stream()
                .filter(name -> name.matches("_Z[\\w.$]+"))
                .distinct()
                .toList();
        Optional<Path> program = context.toolchain().companion("llvm-cxxfilt");
        if (!mangled.isEmpty() && program.isPresent()) {
            Path output = job.scratch("demangled");
            job.run(Command.of(program.get()).args(mangled), output);
            Iterator<String> demangled = Files.readAllLines(output).iterator();
            mangled.forEach(name -> names.put(name, demangled.next()));
        }
    }

    String apply(String symbol) {
        return names.getOrDefault(symbol, symbol);
    }

    /** Whether a pattern selects a symbol, by either of its names. */
    boolean matches(SymbolPattern pattern, String symbol) {
        String demangled = names.get(symbol);
        return pattern.matches(symbol) || (demangled != null && pattern.matchesSignature(demangled));
    }
}
