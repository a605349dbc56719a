package dev.rocmbitcode.verify;

import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.NameOnly;
import dev.rocmbitcode.stage.Compile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A test source, compiled for one platform.
 *
 * @param bitcode an empty file if the source did not compile
 * @param verdict the file that says whether it compiled
 */
record KernelUnit(
        @NameOnly TestSource source,
        @Input Path bitcode,
        @Input Path verdict) {
    /** A compile whose failure fails the source's tests, and not the build. */
    record Compiles(Compile compile) implements Check {
        @Override
        public Verdict run(Job job) throws IOException {
            compile.run(job);
            return Verdict.passed(List.of());
        }
    }

    static KernelUnit of(TestSource source, Path bitcode) {
        return new KernelUnit(source, bitcode, bitcode.resolveSibling(bitcode.getFileName() + ".json"));
    }
}
