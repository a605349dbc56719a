package dev.rocmbitcode.llvm.ir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds the functions and variables that refer to a symbol. */
public final class References {
    private final Map<String, SortedSet<String>> users = new HashMap<>();
    private String owner = "";

    private References() {}

    /** For each of the names, the functions and variables whose definitions mention it. */
    public static Map<String, SortedSet<String>> to(Collection<String> names, Path text) throws IOException {
        References references = new References();
        names.forEach(name -> references.users.put(name, new TreeSet<>()));
        Lines.read(text, references::accept);
        return references.users;
    }

    private void accept(String line) {
        SymbolLine symbol = SymbolLine.parse(line);
        if (symbol != null) {
            owner = symbol.name();
        } else if (!line.startsWith(" ")) {
            return;
        }
        for (String name : Syntax.names(line, '@')) {
            SortedSet<String> found = users.get(name);
            if (found != null && !name.equals(owner)) {
                found.add(owner);
            }
        }
    }
}
