package dev.rocmbitcode.testing;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Leaves out the tests that this machine or the quick run cannot serve, and records them for scripts/test to list. */
public final class LeftOut implements LauncherSessionListener, TestExecutionListener {
    static final boolean CI = "true".equals(System.getenv("CI"));
    static final boolean QUICK = Boolean.getBoolean("test.quick");

    /** JUnit tells a listener of a test on the thread that runs it. */
    private static final ThreadLocal<Boolean> MAY_BUILD = ThreadLocal.withInitial(() -> true);

    private static final ThreadLocal<Boolean> HAS_ASKED = ThreadLocal.withInitial(() -> false);

    /** Ends a test that lacks something. In CI that is a failure. */
    public static void unless(boolean present, String reason) {
        if (!present && CI) {
            throw new AssertionError("CI leaves out no test, and this one " + reason);
        } else if (!present) {
            abort(reason);
        }
    }

    static void asksForToolchain() {
        unless(MAY_BUILD.get(), "builds with a toolchain, and is not tagged quick");
        HAS_ASKED.set(true);
    }

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        // Tests that are chosen by name may need no toolchain. If they do, they fail in the same words.
        if (System.getProperty("test") == null) {
            Llvm.requireOne();
        }
        session.getLauncher().registerTestExecutionListeners(this);
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        MAY_BUILD.set(!QUICK || test.getTags().contains(TestTag.create("quick")));
        HAS_ASKED.set(false);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            note(
                    className(test),
                    result.getThrowable().map(Throwable::getMessage).orElse("gives no reason"));
        } else if (test.isTest() && HAS_ASKED.get()) {
            noteRun(className(test));
        }
    }

    private static String className(TestIdentifier test) {
        Object source = test.getSource().orElse(null);
        String name = source instanceof MethodSource method
                ? method.getClassName()
                : source instanceof ClassSource type ? type.getClassName() : test.getDisplayName();
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** Records a test that is left out. */
    public static void note(String test, String reason) {
        append(
                "left-out.tsv",
                reason.replaceFirst("^Assumption failed: ", "")
                                .replaceAll("\\s+", " ")
                                .strip() + "\t" + test);
    }

    /** Records a test that has run on a toolchain. */
    public static void noteRun(String test) {
        append("on-toolchain.txt", test);
    }

    private static synchronized void append(String name, String line) {
        try {
            Files.writeString(
                    Files.createDirectories(Path.of("target/test-record")).resolve(name), line + "\n", CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
