package dev.rocmbitcode.llvm.ir.edit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Operand;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Makes all but some symbols internal, and leaves out what is then unused. It follows the rules of LLVM's passes
 * internalize and globaldce, and saves the time in which opt would parse the text and print it again.
 */
public final class Pruning {

    private final ModuleText module;
    private final ModuleEdits edits;

    /** The members that are left in llvm.used and in llvm.compiler.used. */
    private final Map<Global, List<Operand>> lists = new HashMap<>();

    private final Map<String, List<Global>> comdats = new HashMap<>();
    private final Set<Global> internalized = new HashSet<>();
    private final Set<Global> live = new HashSet<>();

    public Pruning(ModuleText module, ModuleEdits edits, Set<String> visible) {
        this.module = module;
        this.edits = edits;
        Set<String> preserved = new HashSet<>(visible);
        for (Global global : module.globals()) {
            if (global.isUsedList()) {
                editList(global, preserved);
            }
            Optional<String> comdat = comdatOf(global);
            if (comdat.isPresent()) {
                comdats.computeIfAbsent(comdat.get(), name -> new ArrayList<>()).add(global);
            }
        }
        for (Global global : module.globals()) {
            if (!staysVisible(global, preserved)) {
                internalized.add(global);
            }
        }
        // A linker takes a comdat whole or not at all, so one visible member keeps the others visible.
        comdats.values().stream()
                .filter(members -> !internalized.containsAll(members))
                .toList()
                .forEach(members -> members.forEach(internalized::remove));
        markLive();
    }

    private void editList(Global list, Set<String> preserved) {
        List<Operand> members = module.members(list).stream()
                .filter(member -> names(member)
                        .noneMatch(name -> edits.released().contains(name)
                                || edits.deleted().contains(name)))
                .toList();
        lists.put(list, members);
        if (list.name().equals("llvm.used")) {
            members.stream().flatMap(Pruning::names).forEach(preserved::add);
        }
    }

    private static Stream<String> names(Operand member) {
        return member.value().globals().stream().map(Names::of);
    }

    /** An alias is in the comdat of what it stands for. */
    private Optional<String> comdatOf(Global global) {
        List<Global> targets = global.symbol().kind() == Symbol.Kind.ALIAS
                ? module.uses(global).addresses()
                : List.of();
        return targets.isEmpty() ? global.comdat() : comdatOf(targets.get(0));
    }

    private boolean staysVisible(Global global, Set<String> preserved) {
        if (!global.hasBody()
                || global.linkage() == Linkage.AVAILABLE_EXTERNALLY
                || global.symbol().isLlvms()) {
            return true;
        }
        return (!pinned(global).isLocal() && preserved.contains(global.name()))
                || (global.symbol().kind() == Symbol.Kind.HOST_VARIABLE
                        && !edits.hiddenFromHost().contains(global.name()));
    }

    private Linkage pinned(Global global) {
        return isExported(global) ? global.linkage().pinned() : global.linkage();
    }

    private boolean isExported(Global global) {
        return global.hasBody() && edits.exported().contains(global.name());
    }

    private Linkage linkage(Global global) {
        Linkage linkage = pinned(global);
        return internalized.contains(global) && !linkage.isLocal() ? Linkage.INTERNAL : linkage;
    }

    private void markLive() {
        Deque<Global> pending = new ArrayDeque<>();
        for (Global global : module.globals()) {
            if (global.hasBody() && !linkage(global).isDiscardable()) {
                pending.add(global);
            }
        }
        for (Global global = pending.poll(); global != null; global = pending.poll()) {
            boolean gone = edits.deleted().contains(global.name()) || List.of().equals(lists.get(global));
            if (!gone && live.add(global)) {
                pending.addAll(needs(global));
                comdatOf(global).map(comdats::get).ifPresent(pending::addAll);
            }
        }
    }

    private List<Global> needs(Global global) {
        List<Operand> members = lists.get(global);
        return members == null
                ? module.uses(global).all()
                : members.stream()
                        .flatMap(member -> member.value().globals().stream())
                        .map(module::get)
                        .toList();
    }

    /** The linkage of each symbol that is left, by its name in the original module. */
    public Map<String, Linkage> left() {
        Map<String, Linkage> left = new HashMap<>();
        live.forEach(global -> left.put(global.name(), linkage(global)));
        return left;
    }

    /** Writes what is left, without the module flags that it does not need. */
    public void write(Path target) throws IOException {
        Set<String> left = left().keySet();
        write(target, flag -> !flag.isNeedlessFor(left));
    }

    /** Writes what is left, with the module flags that pass a test. */
    public void write(Path target, Predicate<ModuleFlag> kept) throws IOException {
        Map<String, String> spellings = spellings();
        try (ModuleWriter out = new ModuleWriter(module, target)) {
            ModuleWriter.Origin source = out.from(module, new ModuleWriter.Naming() {
                @Override
                public String global(String spelling, Renaming.Use use) {
                    // LLVM would call the target of an alias only if the alias is hidden, and so would inline no
                    // exported constructor.
                    String written = use == Renaming.Use.CALL
                            ? module.finalDefinition(module.get(spelling)).spelling()
                            : spelling;
                    return requireNonNull(spellings.get(written), written);
                }

                @Override
                public String ifWritten(String spelling) {
                    return spellings.getOrDefault(spelling, ModuleWriter.LEFT_OUT);
                }
            });
            for (String line : module.assemblyLines()) {
                out.verbatim(line);
            }
            for (Global global : module.globals()) {
                if (live.contains(global)) {
                    write(global, source);
                }
            }
            List<Integer> flags =
                    module.flags().stream().filter(kept).map(ModuleFlag::node).toList();
            for (String name : module.namedMetadata().keySet()) {
                out.namedMetadata(name, source.nodes(name.equals(ModuleFlag.LIST) ? flags : module.nodesOf(name)));
            }
            out.finish();
        }
    }

    /** Globals that have only a number get a name, since LLVM allows no gaps in those numbers. */
    private Map<String, String> spellings() {
        UniqueNames names = new UniqueNames(spelling -> module.find(spelling) != null);
        Map<String, String> spellings = new HashMap<>();
        for (Global global : module.globals()) {
            String spelling = global.spelling();
            if (live.contains(global)) {
                spellings.put(spelling, Names.isNumbered(spelling) ? names.like(spelling) : spelling);
            }
        }
        return spellings;
    }

    private void write(Global global, ModuleWriter.Origin source) {
        List<Operand> members = lists.get(global);
        if (members != null) {
            Header list = module.header(global);
            String values = members.stream().map(member -> member.text().text()).collect(joining(", "));
            source.text(new Fragment(list.front() + "[" + members.size() + " x "
                    + members.get(0).typeText() + "] [" + values + "]" + list.back()));
            return;
        }
        Header header = module.header(global);
        if (edits.hiddenFromHost().contains(global.name())) {
            header = header.without("externally_initialized");
        }
        if (internalized.contains(global)) {
            header = header.without("comdat");
        }
        boolean revealed = edits.reveals() && isExported(global) && !internalized.contains(global);
        source.global(revealed ? header.exported(linkage(global)) : header.linked(linkage(global)));
    }
}
