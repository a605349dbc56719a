package dev.rocmbitcode.testing;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The real toolchains: the three that scripts/toolchains installs, or else a contributor's own. See {@link EachLlvm}. */
public enum Llvm {
    V15(15, Path.of("/usr"), "lib/llvm-15/bin", "lib/x86_64-linux-gnu/amdgcn/bitcode", "5.2.21153"),
    V19(19, home().resolve("rocm"), "llvm/bin", "amdgcn/bitcode", "6.4.43484"),
    V22(22, home().resolve("therock"), "lib/llvm/bin", "lib/llvm/amdgcn/bitcode", "6.4.43484"),
    /** The ROCm that $TEST_ROCM names. Where it names one, the others count as not installed. */
    OWN(ownRoot().isEmpty() ? RocmTree.NONE : RocmTree.find(Path.of(ownRoot())));

    /** The start of a definition that other modules can link against, in a module's text. */
    private static final Pattern VISIBLE =
            Pattern.compile("(?m)^(?:define (?!LOCAL)[^@\\n]*@NAME\\(|@NAME = (?!LOCAL|external |extern_weak ))"
                    .replace("LOCAL", "internal |private |available_externally ")
                    .replace("NAME", "(\"[^\"]*\"|[-\\w$.]+)"));

    // A RocmTree is never changed.
    @SuppressWarnings("ImmutableEnumChecker")
    private final RocmTree tree;

    Llvm(int major, Path root, String bin, String deviceLibraries, String hipVersion) {
        this(new RocmTree(major, root, root.resolve(bin), root.resolve(deviceLibraries), hipVersion));
    }

    Llvm(RocmTree tree) {
        this.tree = tree;
    }

    private static String ownRoot() {
        return requireNonNullElse(System.getenv("TEST_ROCM"), "");
    }

    static Path home() {
        String cache = System.getenv("XDG_CACHE_HOME");
        return (cache == null || cache.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(cache))
                .resolve("rocm-bitcode-test-toolchains");
    }

    /** For tests in which the version plays no part. */
    public static Llvm any() {
        return Stream.of(OWN, V19, V22, V15)
                .filter(Llvm::isInstalled)
                .findFirst()
                .orElse(V19);
    }

    /** Those that a test for every toolchain runs on. */
    public static List<Llvm> each() {
        return OWN.isInstalled() || LeftOut.QUICK ? List.of(any()) : List.of(V15, V19, V22);
    }

    public static Llvm at(String root) {
        return root.equals(ownRoot())
                ? OWN
                : Stream.of(V15, V19, V22)
                        .filter(llvm -> llvm.tree.root().equals(Path.of(root)))
                        .findFirst()
                        .orElseThrow();
    }

    /** Fails where every toolchain test would be left out. Only the quick run may do without a toolchain. */
    static void requireOne() {
        if (!LeftOut.QUICK && !any().isInstalled()) {
            throw new IllegalStateException("No toolchain test can run: there is no test toolchain in /usr or " + home()
                    + ". Run scripts/test, which installs them on Debian 12, or scripts/test --rocm FOLDER.");
        }
    }

    public boolean isInstalled() {
        return this == OWN ? !ownRoot().isEmpty() : ownRoot().isEmpty() && tree.exists();
    }

    /** Whether tests on it run. In CI they always do, so that a missing toolchain fails. */
    public boolean isWanted() {
        requireOne();
        return isInstalled() || LeftOut.CI;
    }

    public Path root() {
        requireOne();
        LeftOut.asksForToolchain();
        LeftOut.unless(isInstalled(), "needs " + description());
        return tree.root();
    }

    private String description() {
        return switch (this) {
            case V15 -> "Debian's LLVM 15 toolchain";
            case V19 -> any().isInstalled() ? "the LLVM 19 tree in AMD's layout" : "a toolchain, and none was found";
            case V22 -> "the LLVM 22 tree in TheRock's layout";
            case OWN -> "$TEST_ROCM. A test for every toolchain takes @EachLlvm, not @EnumSource";
        };
    }

    public int major() {
        return tree.major();
    }

    public Path bin() {
        return root().resolve(tree.bin());
    }

    /** The clangd that goes with it. */
    public String clangd() {
        return this == OWN && !lacks("clangd") ? tool("clangd").toString() : "clangd-" + major();
    }

    /** A program of the toolchain, or else Debian's: the tree in AMD's layout has no llvm-dis, llvm-as or llvm-nm. */
    public Path tool(String name) {
        LeftOut.unless(!lacks(name), "needs " + name + ", which this ROCm lacks");
        Path own = bin().resolve(name);
        return Files.exists(own) ? own : Path.of("/usr/lib/llvm-" + major(), "bin", name);
    }

    /** Debian has no programs to go with a contributor's own ROCm. */
    private boolean lacks(String name) {
        return this == OWN && !Files.exists(bin().resolve(name));
    }

    /** A program, or its stand-in. Binutils' nm reads code objects, though not bitcode. */
    private List<Object> command(String name) {
        return switch (lacks(name) ? name : "") {
            case "llvm-dis" -> List.of(tool("opt"), "-S", "--disable-verify");
            case "llvm-as" -> List.of(tool("opt"));
            case "llvm-nm" -> List.of("nm");
            default -> List.of(tool(name));
        };
    }

    public Path deviceLibraries() {
        return root().resolve(tree.deviceLibraries());
    }

    public String run(Path directory, String tool, Object... arguments) {
        return Programs.run(
                directory,
                command(tool),
                List.of(arguments).stream()
                        .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                        .toList());
    }

    /** The arguments for a device-only HIP compile, as a user would write them. */
    public List<String> hip(String target) {
        return tree.hip(target);
    }

    /** The arguments that point clang at this toolchain. */
    public List<String> settings() {
        return tree.settings();
    }

    /** Clang with the arguments that build a HIP program for one GPU, with relocatable device code. */
    public List<Object> hipcc(String target) {
        List<Object> words = new ArrayList<>(List.of(tool("clang++"), "--offload-arch=" + target));
        words.addAll(tree.settings());
        words.addAll(List.of("-O3", "-fgpu-rdc", "-mcode-object-version=5", "-Wl,--allow-shlib-undefined"));
        if (major() < 17) {
            words.addAll(List.of("-Xoffload-linker", "-plugin-opt=-amdhsa-code-object-version=5"));
        }
        return words;
    }

    /** A bitcode file's text. */
    public Ir ir(Path bitcode) {
        return new Ir(run(bitcode.getParent(), "llvm-dis", bitcode, "-o", "-").replaceFirst("; ModuleID.*\n", ""));
    }

    /** The names that llvm-nm lists as defined and external. */
    public List<String> visibleSymbols(Path file) {
        Stream<String> names = lacks("llvm-nm") && file.toString().endsWith(".bc")
                ? VISIBLE.matcher(ir(file).text())
                        .results()
                        .map(match -> requireNonNullElse(match.group(1), match.group(2))
                                .replace("\"", ""))
                        .sorted()
                : run(file.getParent(), "llvm-nm", "--defined-only", "--extern-only", "-j", file)
                        .lines();
        return names.filter(name -> !name.startsWith("llvm.")).toList();
    }
}
