package dev.rocmbitcode.model.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.Define;
import dev.rocmbitcode.model.library.GpuTarget;
import java.util.function.Function;

/** Reads a manifest that someone else may have written. */
public final class ManifestReader {
    private ManifestReader() {}

    /** Parses and validates a manifest. {@code owner} names its bundle in error messages. */
    public static Manifest read(byte[] json, String owner) {
        try {
            JsonElement tree = JsonParser.parseString(new String(json, UTF_8));
            JsonElement version = tree.isJsonObject() ? tree.getAsJsonObject().get("formatVersion") : null;
            if (version != null && version.isJsonPrimitive() && version.getAsInt() > Manifest.FORMAT_VERSION) {
                throw new BuildException(
                        owner + " has bundle format version " + version + ", and this plugin reads up to format "
                                + Manifest.FORMAT_VERSION + ". Use a newer rocm-bitcode-maven-plugin.");
            }
            Manifest manifest = new Gson().fromJson(tree, Manifest.class);
            Json.requireWhole(manifest, "its content");
            if (manifest.formatVersion() < 1 || manifest.libraries().isEmpty()) {
                throw new JsonParseException("it lacks its formatVersion or its libraries");
            }
            requireValid(manifest);
            return manifest;
        } catch (JsonParseException | NumberFormatException e) {
            throw new BuildException(
                    "The " + Manifest.FILE_NAME + " of " + owner + " is damaged: " + e.getMessage()
                            + ". Build or fetch it again.",
                    e);
        }
    }

    /** Validates the values now, because the code that parses them later cannot say which bundle they came from. */
    private static void requireValid(Manifest manifest) {
        String llvm = manifest.toolchain().llvmVersion();
        require(llvm.matches("\\d.*"), "llvmVersion", llvm);
        for (Manifest.Entry library : manifest.libraries()) {
            require(!library.files().isEmpty(), "list of files", library.files());
            for (Manifest.Bitcode file : library.files()) {
                requireParsed("target", file.target(), GpuTarget::parse);
                requireParsed("codeObjectVersion", file.codeObjectVersion(), CodeObjectVersion::parse);
                file.defines().forEach(define -> requireParsed("define", define, Define::parse));
                file.publicDefines().forEach(define -> requireParsed("public define", define, Define::parse));
                require(
                        GpuTarget.parse(file.target()).isAny()
                                ? file.waveSize() == 0
                                : file.waveSize() == 32 || file.waveSize() == 64,
                        "waveSize",
                        file.waveSize());
                require(!file.part().isEmpty(), "part", file.part());
            }
        }
    }

    private static void requireParsed(String field, String value, Function<String, Object> parser) {
        try {
            Object unused = parser.apply(value);
        } catch (BuildException e) {
            require(false, field, value);
        }
    }

    private static void require(boolean valid, String field, Object value) {
        if (!valid) {
            throw new JsonParseException("'" + value + "' is not a valid " + field);
        }
    }
}
