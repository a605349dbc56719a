package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.model.library.CompileOptions;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.clang.Backend;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.LoadableFile;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.hsaco.CodeObjectLinker;
import dev.rocmbitcode.pipeline.hsaco.KernelLink;
import java.io.IOException;
import java.nio.file.Path;

/** Links the kernels of a finished file into a code object that HIP can load. */
public record LinkCodeObject(
        String library,
        KernelLink.Settings linking,
        CodeObjectLinker linker,
        @Input Path module,
        @Output Path codeObject)
        implements Task {

    public static Action action(Context context, Frontend frontend, PublishedFile file, LoadableFile wanted) {
        CompileOptions options = file.library().options();
        Variant variant = file.variant();
        KernelLink.Settings linking = KernelLink.Settings.alone(frontend, variant, wanted.id());
        Backend backend = new Backend(context.tools(), options, wanted.id(), variant.toolVersion());
        CodeObjectLinker linker = CodeObjectLinker.of(context, backend, backend.linkerArguments(), "<codeObjects>");
        return Action.of(
                        "link " + wanted.file().getFileName(),
                        new LinkCodeObject(file.library().name(), linking, linker, file.rewritten(), wanted.file()))
                .is(Action.Trait.PUBLISHED)
                .takesAbout(1000);
    }

    @Override
    public void run(Job job) throws IOException {
        KernelLink link = new KernelLink(linker.tools(), job, linking, module);
        link.link(module);
        linker.link(
                job,
                link.internalized(),
                codeObject,
                "A code object must be complete, and " + library
                        + " leaves these symbols to its consumer. Define them, or turn <codeObjects> off.");
    }
}
