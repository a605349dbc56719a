package dev.rocmbitcode.feature.triton;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Writes the {@link TritonExports} of a finished file, as JSON.
 *
 * @param units the library's sources, compiled with debug information
 */
record DescribeExports(
        Tools tools,
        LibraryFile file,
        @Input List<Path> units,
        @Output Path description) implements Task {

    @Override
    public void run(Job job) throws IOException {
        Json.write(job.output(description), TritonExports.read(tools, job, file, units));
    }
}
