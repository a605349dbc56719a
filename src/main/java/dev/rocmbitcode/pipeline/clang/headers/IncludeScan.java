package dev.rocmbitcode.pipeline.clang.headers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The files that a source's directives refer to, including in inactive {@code #if} branches. Clang reports the files
 * that it read, but only the text shows which ones it may have looked for and not found.
 *
 * @param includes the headers that it includes or tests for by name
 * @param embeds the files that it embeds or tests for with {@code __has_embed}
 * @param computedInclude whether it may include a header without naming it, as through a macro
 * @param computedProbe whether it may test for a file without naming it; see {@link HasIncludeTests}
 * @param clock whether it may expand to the date or the time
 * @param doubt the reason, if any, why it may refer to a file that is not listed here
 */
public record IncludeScan(
        List<Include> includes,
        List<Include> embeds,
        boolean computedInclude,
        boolean computedProbe,
        boolean clock,
        Optional<String> doubt) {
    private static final Set<String> INCLUDING = Set.of("include", "include_next", "import");

    static IncludeScan in(String text) {
        return in(text, LogicalLines.directives(text));
    }

    static IncludeScan in(String text, List<Directive> directives) {
        List<Include> includes = new ArrayList<>();
        List<Include> embeds = new ArrayList<>();
        boolean computedInclude = false;
        boolean computedProbe = false;
        String doubt = text.contains("??=") || text.contains("??/") ? "has trigraphs" : null;
        for (Directive directive : directives) {
            String keyword = directive.keyword();
            Include named = Include.at(directive.rest(), 0, keyword.endsWith("_next"));
            if (named != null && (INCLUDING.contains(keyword) || keyword.equals("embed"))) {
                (keyword.equals("embed") ? embeds : includes).add(named);
            } else if (keyword.equals("embed")) {
                doubt = "has a macro name a file, in " + directive;
            } else if (!directive.isPlain() && !keyword.equals("line") && !keyword.isEmpty()) {
                computedInclude = true;
            }
            for (HasIncludeTests.Use use : HasIncludeTests.uses(directive, HasIncludeTests.OPERATORS)) {
                // In a macro, a quoted name is looked for beside whichever file expands it.
                if (use.named() == null || !directive.isCondition()) {
                    computedProbe = true;
                } else {
                    (use.isForEmbed() ? embeds : includes).add(use.named());
                }
            }
        }
        return new IncludeScan(
                includes, embeds, computedInclude, computedProbe, asksForTheTime(text), Optional.ofNullable(doubt));
    }

    static boolean asksForTheTime(String text) {
        return text.contains("__TIME__") || text.contains("__DATE__") || text.contains("__TIMESTAMP__");
    }
}
