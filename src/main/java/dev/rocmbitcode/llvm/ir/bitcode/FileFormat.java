package dev.rocmbitcode.llvm.ir.bitcode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** The actual format of a file that is supposed to be bitcode, detected without running a tool. */
public enum FileFormat {
    BITCODE,
    /** Bitcode that ends before its blocks do. */
    CUT_SHORT,
    /** Bitcode modules, one after another. */
    SEVERAL_MODULES,
    EMPTY,
    OFFLOAD_BUNDLE,
    COMPRESSED_OFFLOAD_BUNDLE,
    /** The container of clang's new offload driver. */
    OFFLOAD_BINARY,
    ARCHIVE,
    /** ELF for an AMD GPU. */
    CODE_OBJECT,
    /** ELF for any other processor. */
    HOST_OBJECT,
    TEXT_IR,
    UNKNOWN;

    private static final String MAGIC = "BC\u00c0\u00de";
    private static final String WRAPPER_MAGIC = "\u00de\u00c0\u0017\u000b";
    private static final Pattern BUNDLE = Pattern.compile("\\s*(?:[;#/]+ )?__CLANG_OFFLOAD_BUNDLE__");
    private static final Pattern IR_LINE = Pattern.compile(
            "(?m)^(; ModuleID = |source_filename = |target (triple|datalayout) = |(define|declare) .*@)");
    private static final String ELF_MACHINE_AMDGPU = "\u00e0\u0000";
    private static final int ELF_MACHINE_OFFSET = 18;
    private static final int MODULE_BLOCK = 8;
    private static final int STRING_TABLE_BLOCK = 23;
    private static final int FIRST_LLVM_WITH_STRING_TABLE = 5;

    public static FileFormat of(Path file) throws IOException {
        String head;
        try (InputStream in = Files.newInputStream(file)) {
            head = new String(in.readNBytes(4096), ISO_8859_1);
        }
        if (head.isEmpty()) {
            return EMPTY;
        } else if (head.startsWith(MAGIC) || MAGIC.startsWith(head)) {
            return ofBitstream(file);
        } else if (head.startsWith(WRAPPER_MAGIC)) {
            return BITCODE;
        } else if (BUNDLE.matcher(head).lookingAt()) {
            return OFFLOAD_BUNDLE;
        } else if (head.startsWith("CCOB")) {
            return COMPRESSED_OFFLOAD_BUNDLE;
        } else if (head.startsWith("\u0010\u00ff\u0010\u00ad")) {
            return OFFLOAD_BINARY;
        } else if (head.startsWith("!<arch>\n") || head.startsWith("!<thin>\n")) {
            return ARCHIVE;
        } else if (head.startsWith("\u007fELF")) {
            return head.startsWith(ELF_MACHINE_AMDGPU, ELF_MACHINE_OFFSET) ? CODE_OBJECT : HOST_OBJECT;
        }
        return IR_LINE.matcher(head).find() ? TEXT_IR : UNKNOWN;
    }

    /** Goes through a bitcode file's top-level blocks, and skips their content. */
    private static FileFormat ofBitstream(Path file) throws IOException {
        List<Integer> blocks = new ArrayList<>();
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            in.skipNBytes(MAGIC.length());
            for (Bitstream stream = new Bitstream(in); in.available() > 0; ) {
                blocks.add(stream.outermost((code, values, blob) -> {}));
            }
        } catch (EOFException e) {
            return CUT_SHORT;
        } catch (IOException paddingOrDamage) {
            // Only LLVM can tell those apart.
            return BITCODE;
        }
        int modules = Collections.frequency(blocks, MODULE_BLOCK);
        boolean lacksNames = !blocks.contains(STRING_TABLE_BLOCK)
                && Producer.major(Producer.of(file).orElse("")) >= FIRST_LLVM_WITH_STRING_TABLE;
        if (modules == 0 || lacksNames) {
            return CUT_SHORT;
        }
        return modules == 1 ? BITCODE : SEVERAL_MODULES;
    }
}
