package dev.rocmbitcode.verify;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.context.LibraryFile;
import dev.rocmbitcode.context.ModuleSymbols;
import dev.rocmbitcode.context.Tools;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.symbols.Demangler;
import java.io.IOException;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** What Triton asks of a file in {@code extern_libs}, beyond what any consumer does. */
record TritonRules(Tools tools, Job job) {

    Verdict check(List<LibraryFile> files) throws IOException {
        SortedSet<String> functions = new TreeSet<>();
        for (LibraryFile file : files) {
            ModuleSymbols symbols = file.symbols();
            requireSelfContained(file, symbols.imports());
            IrModule.read(tools.outline(job, file.file())).symbols().values().stream()
                    .filter(symbol -> symbol.isFunction() && symbols.exports().containsKey(symbol.name()))
                    .forEach(symbol -> functions.add(symbol.name()));
        }
        // The set is sorted, so all names share a prefix only if the first and the last do.
        if (!functions.isEmpty()
                && functions.first().charAt(0) != functions.last().charAt(0)) {
            return Verdict.warned("The exports of " + files.get(0).library() + " share no prefix ('" + functions.first()
                    + "', '" + functions.last()
                    + "'). Triton links a library only if its key in extern_libs is part of the"
                    + " name of a called function. Give them one prefix, and use it as the key.");
        }
        return Verdict.passed(List.of());
    }

    /**
     * Fails if a file has imports. Triton picks its libraries by what the kernel calls before it links any, so it does
     * not add ocml for this library's calls.
     */
    private void requireSelfContained(LibraryFile file, List<String> imports) throws IOException {
        if (!imports.isEmpty()) {
            Demangler demangler = new Demangler(tools, job, imports);
            throw new BuildException("Triton needs a self-contained library, and "
                    + file.variant().fileName() + " leaves undefined: "
                    + imports.stream().map(demangler::apply).collect(joining(", "))
                    + ". Define its <imports>, and set <deviceLibraries> to link.");
        }
    }
}
