package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.headers.HeaderPrefix;
import dev.rocmbitcode.io.Sha256;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The precompiled headers of one library and platform, each planned once. */
final class Precompiles {
    private final Context context;
    private final Frontend frontend;
    private final List<Path> stagedHeaders;
    private final Map<String, Precompile> planned = new LinkedHashMap<>();

    Precompiles(Context context, Frontend frontend, List<Path> stagedHeaders) {
        this.context = context;
        this.frontend = frontend;
        this.stagedHeaders = stagedHeaders;
    }

    /** The project's headers go in a second layer, so that editing one leaves the large first layer as it is. */
    Precompile of(HeaderPrefix prefix) {
        Precompile system = layer(prefix.systemText(), null);
        return prefix.projectText().isEmpty() ? system : layer(prefix.projectText(), system);
    }

    /** The layer that includes some headers after those of another layer, if there is one. */
    Precompile layer(String includes, @Nullable Precompile below) {
        return planned.computeIfAbsent((below == null ? "" : below.name()) + "\n" + includes, key -> {
            String name = "prefix-" + Sha256.of(List.of(key)).substring(0, 12);
            return new Precompile(context, frontend, name, includes, below, stagedHeaders);
        });
    }

    /** The actions that write the headers. Those that precompile them come with the compiles that they help. */
    List<Action> headerActions() {
        return planned.values().stream().map(Precompile::headerAction).toList();
    }
}
