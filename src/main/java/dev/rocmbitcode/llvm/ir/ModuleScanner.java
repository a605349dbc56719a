package dev.rocmbitcode.llvm.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers an {@link IrModule} from its lines. */
final class ModuleScanner {
    private static final Pattern PAIR = Pattern.compile("(!\\d+) = !\\{!(\"[^\"]*\"), .*");

    private final Map<String, Symbol> symbols = new LinkedHashMap<>();
    private final Map<String, String> types = new HashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> assembly = new HashSet<>();
    private final Map<String, List<String>> groups = new LinkedHashMap<>();
    private final List<ModuleFlag> flags = new ArrayList<>();
    private final Map<String, String> pairs = new HashMap<>();
    private List<String> flagNodes = List.of();
    private String triple = "";
    private @Nullable Symbol function;
    private int instructions;

    void accept(String line) {
        if (function != null) {
            body(function, line);
        } else if (line.startsWith("!")) {
            metadata(line);
        } else if (line.startsWith("attributes #")) {
            groups.put(AttributeGroup.number(line), AttributeGroup.attributes(line));
        } else if (line.startsWith("%")) {
            int end = Syntax.endOfName(line, 0);
            types.put(Syntax.nameAt(line, 0), line.substring(end).replace(" = type ", ""));
        } else if (line.startsWith("target triple = ")) {
            triple = Syntax.unquote(line.substring(line.indexOf('"')));
        } else if (line.startsWith("module asm") || line.stripLeading().startsWith("\"")) {
            // From LLVM 23 on, the text follows on indented lines of its own.
            assembly.add(line);
        } else {
            symbol(line);
        }
    }

    private void body(Symbol open, String line) {
        if (line.startsWith("}")) {
            symbols.put(open.name(), open.withInstructions(instructions));
            function = null;
        } else if (line.length() > 2 && line.startsWith("  ") && line.charAt(2) != ' ' && line.charAt(2) != ']') {
            instructions += line.contains("@llvm.dbg.") ? 0 : 1;
            int asm = line.indexOf(" asm ");
            int text = asm < 0 ? -1 : line.indexOf('"', asm);
            if (text > 0) {
                assembly.add(line.substring(text, Syntax.endOfGroup(line, text) + 1));
            }
        }
    }

    private void symbol(String line) {
        SymbolLine parsed = SymbolLine.parse(line);
        if (parsed == null) {
            return;
        }
        Symbol symbol = parsed.symbol(type -> expand(type, 0));
        symbols.put(symbol.name(), symbol);
        if (UsedList.isOne(symbol.name())) {
            used.addAll(Syntax.names(parsed.rest(), '@'));
        } else if (line.startsWith("define ") && line.endsWith("{")) {
            function = symbol;
            instructions = 0;
        }
    }

    private void metadata(String line) {
        if (line.startsWith("!llvm.module.flags = ")) {
            flagNodes = NamedMetadata.nodes(line);
        } else if (line.contains(" = !{") && line.indexOf(' ') > 0) {
            ModuleFlag flag = flagNodes.contains(line.substring(0, line.indexOf(' '))) ? ModuleFlag.parse(line) : null;
            if (flag != null) {
                flags.add(flag);
            } else if (flags.stream().anyMatch(ModuleFlag::isRequirement)) {
                Matcher pair = PAIR.matcher(line);
                if (pair.matches()) {
                    pairs.put(pair.group(1), Syntax.unquote(pair.group(2)));
                }
            }
        }
    }

    /**
     * Replaces named structures with their bodies, because linking renames them and a name would hide a changed layout.
     */
    private String expand(String type, int depth) {
        int sigil = Syntax.find(type, '%', 0);
        // The depth limit is for old LLVMs, whose typed pointers let a structure refer to itself.
        if (sigil < 0 || depth > 16) {
            return type;
        }
        int end = Syntax.endOfName(type, sigil);
        String body = type.startsWith("*", end) ? null : types.get(Syntax.nameAt(type, sigil));
        return type.substring(0, sigil)
                + (body == null ? type.substring(sigil, end) : expand(body, depth + 1))
                + expand(type.substring(end), depth);
    }

    IrModule module() {
        Map<String, String> requirements = new HashMap<>();
        for (ModuleFlag flag : flags) {
            String required = pairs.get(flag.value());
            if (flag.isRequirement() && required != null) {
                requirements.put(flag.node(), required);
            }
        }
        return new IrModule(triple, symbols, used, assembly, groups, flags, requirements);
    }
}
