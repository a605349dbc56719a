package dev.rocmbitcode.pipeline.symbols;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.pipeline.context.Subject;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.context.Unit;
import dev.rocmbitcode.pipeline.context.UpstreamPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The symbols of the dependencies that a library is linked with, in its own link or in its consumer's. */
public final class UpstreamSymbols {
    private final Tools tools;
    private final Subject subject;
    private final List<Part> parts = new ArrayList<>();
    private boolean mixedLlvms;

    private record Part(String owner, boolean linked, Collection<Symbol> symbols) {}

    public UpstreamSymbols(Tools tools, Subject subject, List<UpstreamPart> upstream) {
        this.tools = tools;
        this.subject = subject;
        for (UpstreamPart part : upstream) {
            mixedLlvms |= !part.sameLlvm();
            try {
                parts.add(new Part(
                        part.owner(),
                        part.linked(),
                        SymbolTable.read(part.bitcode()).values()));
            } catch (IOException e) {
                throw new BuildException(
                        part.owner() + " is damaged: " + e.getMessage() + ". Build or fetch it again.", e);
            }
        }
    }

    /** The names of the linked dependencies' symbols that pass a test. */
    public Set<String> definitions(Predicate<Symbol> wanted) {
        Set<String> names = new HashSet<>();
        parts.stream()
                .filter(Part::linked)
                .flatMap(part -> part.symbols.stream())
                .filter(wanted)
                .forEach(symbol -> names.add(symbol.name()));
        return names;
    }

    /**
     * Fails if the dependencies disagree on a symbol, or define it twice, among themselves or with the library.
     * {@code own} has the library's symbols after pruning, and {@code units} its translation units.
     */
    public void requireAgreement(Job job, Map<String, Linkage> own, List<Unit> units) throws IOException {
        if (parts.isEmpty()) {
            return;
        }
        SymbolAgreement agreement = new SymbolAgreement();
        Map<String, String> definers = new HashMap<>();
        for (Unit unit : units) {
            // A symbol that has been internalized or dropped cannot conflict with another module.
            List<Symbol> outward = SymbolTable.read(unit.bitcode()).values().stream()
                    .filter(symbol -> {
                        Linkage kept = own.get(symbol.name());
                        return kept != null && !kept.isLocal();
                    })
                    .toList();
            String source = unit.source();
            requireOneDefinition(job, new Part(source, true, outward), definers);
            agreement.add(source, outward);
        }
        for (Part part : parts) {
            requireOneDefinition(job, part, definers);
            agreement.add(part.owner, part.symbols);
        }
        agreement.require(
                tools,
                job,
                subject.toString(),
                mixedLlvms ? " LLVMs differ in how they pass structures, so build both sides with one toolchain." : "");
    }

    private void requireOneDefinition(Job job, Part part, Map<String, String> definers) throws IOException {
        for (Symbol symbol : part.symbols) {
            String other = part.linked && symbol.isStrong() ? definers.put(symbol.name(), part.owner) : null;
            if (other != null) {
                throw new BuildException(new Demangler(tools, job, List.of(symbol.name())).apply(symbol.name())
                        + " is defined in " + other + " and in " + part.owner + ", which are both linked into "
                        + subject
                        + ". Rename one, make it static or weak, or leave one of the two out.");
            }
        }
    }
}
