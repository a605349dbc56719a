package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.model.library.Platform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The unoptimized bitcode (the "part") of a dependency's library for one platform.
 *
 * @param linked whether it goes into the library, rather than being left for the consumer to link
 * @param sameLlvm whether this build's major version of LLVM wrote it
 */
public record UpstreamPart(
        @Unkeyed("It only appears in error messages") String owner,
        boolean linked,
        boolean sameLlvm,
        @Input Path bitcode) {
    /** The parts of all dependencies outside test scope, which either the library or its consumer links. */
    public static List<UpstreamPart> all(Context context, Platform platform) {
        UpstreamBundles dependencies = context.dependencies().only(scope -> scope != Upstream.Scope.TEST);
        List<UpstreamPart> parts = new ArrayList<>();
        for (UpstreamBundles.Match match : dependencies.matches(platform)) {
            Upstream upstream = match.upstream();
            Manifest manifest = upstream.bundle().manifest();
            String llvm = manifest.toolchain().llvmVersion();
            boolean sameLlvm = Producer.major(llvm) == context.toolchain().llvmMajor();
            String owner = (manifest.libraries().size() > 1 ? match.library() + " of " : "")
                    + upstream.bundle().id()
                    + (sameLlvm ? "" : " (built with LLVM " + llvm + ")");
            parts.add(new UpstreamPart(owner, upstream.scope().isLinked(), sameLlvm, dependencies.part(match)));
        }
        return parts;
    }
}
