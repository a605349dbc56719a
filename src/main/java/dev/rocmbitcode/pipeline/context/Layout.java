package dev.rocmbitcode.pipeline.context;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.Variant;
import java.nio.file.Path;
import java.util.Locale;

/** Where each file goes in the output folder. */
public record Layout(Roots roots, Twin twin) {
    /** The folder for what a twin has its own of. */
    public Path own() {
        return switch (twin) {
            case NONE -> roots.output();
            case DEBUG -> roots.output().resolve("debug");
            case LINES, COVERAGE -> roots.output().resolve("obj/." + twin.name().toLowerCase(Locale.ROOT));
        };
    }

    public Path manifest() {
        return roots.output().resolve(Manifest.FILE_NAME);
    }

    public Path include() {
        return roots.output().resolve("include");
    }

    public Path published(Variant variant) {
        return own().resolve("lib").resolve(variant.fileName());
    }

    public Path format(String name) {
        return roots.output().resolve("formats").resolve(name);
    }

    public Path hostLibrary(Library library) {
        return roots.output().resolve("host/lib" + library.name() + ".so");
    }

    public Path codeObject(Library library, GpuTarget id, CodeObjectVersion version) {
        return own().resolve("hsaco/" + library.name() + "_" + Variant.label(id.processor(), id, version) + ".hsaco");
    }

    /** An intermediate file of a library that is for the host, and so for all GPUs. */
    public Path hostObject(Library library, String name) {
        return roots.output().resolve("obj/" + library.name() + "/host/" + name);
    }

    /** An intermediate file of a library. */
    public Path object(Library library, Platform platform, String name) {
        return own().resolve("obj/" + library.name() + "/" + platform.folderName() + "/" + name);
    }

    /**
     * A source's bitcode file. Its name has the source's whole path, so that a/util.hip and b/util.hip do not collide.
     */
    public Unit unit(Library library, Platform platform, Path source) {
        return new Unit(roots.name(source), object(library, platform, "units/" + flatName(source) + ".bc"));
    }

    /** A source's portable name, with {@code ..} and special characters replaced so that it is a safe relative path. */
    public String flatName(Path source) {
        return ("/" + roots.name(source))
                .replace("/..", "/_up")
                .replace('<', '_')
                .replace('>', '_')
                .replace(':', '_')
                .substring(1);
    }
}
