package dev.rocmbitcode.llvm.ir.edit;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.Editor;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Operand;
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
import java.util.function.UnaryOperator;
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
    private final Map<String, Linkage> left = new HashMap<>();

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
        live.forEach(global -> left.put(global.name(), linkage(global)));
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
        return left;
    }

    /** Like {@link #write(Path, Predicate)}, without the module flags that what is left does not need. */
    public void write(Path target) throws IOException {
        write(target, flag -> !flag.isNeedlessFor(left.keySet()));
    }

    /** Makes the module in memory what is left, with the module flags that pass a test, and writes it. */
    public void write(Path target, Predicate<ModuleFlag> kept) throws IOException {
        Editor editor = module.editor();
        editor.retainFlags(kept);
        editor.retain(live);
        // LLVM allows no gaps in the numbers of the globals that have no name.
        UniqueNames names = new UniqueNames(spelling -> module.find(spelling) != null);
        Map<Global, String> named = new HashMap<>();
        for (Global global : module.globals()) {
            List<Operand> members = lists.get(global);
            if (members == null) {
                editor.header(global, edit(global));
            } else {
                editor.members(global, members);
            }
            if (Names.isNumbered(global.spelling())) {
                named.put(global, names.like(global.spelling()));
            }
        }
        editor.name(named);
        ModuleWriter.write(module, target);
    }

    private UnaryOperator<Header> edit(Global global) {
        Linkage linkage = linkage(global);
        boolean internal = internalized.contains(global);
        boolean hiddenFromHost = edits.hiddenFromHost().contains(global.name());
        boolean revealed = edits.reveals() && isExported(global) && !internal;
        return original -> {
            Header header = hiddenFromHost ? original.without("externally_initialized") : original;
            header = internal ? header.without("comdat") : header;
            return revealed ? header.exported(linkage) : header.linked(linkage);
        };
    }
}
