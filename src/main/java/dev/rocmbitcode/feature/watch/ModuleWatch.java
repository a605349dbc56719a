package dev.rocmbitcode.feature.watch;

import dev.rocmbitcode.build.Build;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Builds one module, and keeps track of the inputs that its last build depended on. */
public final class ModuleWatch implements WatchedModule {
    private final String id;
    private final String name;
    private final List<String> upstream;
    private final Path project;
    private final Supplier<Attempt> builder;
    private final Runnable withdraw;
    private FileStates files = FileStates.NONE;
    private List<Listing> listings = List.of();

    /** {@code withdraw} removes the module's published files. */
    public ModuleWatch(
            String id, String name, List<String> upstream, Path project, Supplier<Attempt> builder, Runnable withdraw) {
        this.id = id;
        this.name = name;
        this.upstream = upstream;
        this.project = project;
        this.builder = builder;
        this.withdraw = withdraw;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<String> upstream() {
        return upstream;
    }

    @Override
    public boolean build() {
        FileStates before = files.now();
        Attempt attempt = builder.get();
        FileStates after = before.forBuild(examined(attempt), attempt.start());
        // A build that fails stops looking at its inputs, so those of the earlier builds are still watched.
        files = attempt.complete() ? after : before.plus(after);
        listings = attempt.planned().scans().entrySet().stream()
                .map(scan -> new Listing(scan.getKey(), scan.getValue()))
                .toList();
        return attempt.succeeded();
    }

    @Override
    public void postpone() {
        withdraw.run();
        files = files.now();
        listings = listings.stream().map(Listing::now).toList();
    }

    private Map<Path, Boolean> examined(Attempt attempt) {
        Map<Path, Boolean> examined = new HashMap<>();
        if (attempt.build().isPresent()) {
            Build build = attempt.build().get();
            new FailedCompiles(build)
                    .headers()
                    .forEach(path -> examined.put(path, path.toFile().exists()));
            examined.putAll(build.examined());
        }
        examined.putAll(attempt.planned().examined());
        // Another build, or mvn clean, may change an output folder. Rebuilding at once would undo its work.
        for (Path output : attempt.outputs()) {
            Path folder = output.normalize();
            if (!project.startsWith(folder)) {
                examined.keySet().removeIf(path -> path.normalize().startsWith(folder));
            }
        }
        return examined;
    }

    @Override
    public Map<Path, String> changes() {
        Map<Path, String> changes = new HashMap<>();
        listings.forEach(listing -> changes.putAll(listing.changes()));
        changes.putAll(files.changes());
        return changes;
    }

    @Override
    public Set<Path> folders() {
        Set<Path> folders = new HashSet<>(files.folders());
        listings.forEach(listing -> folders.addAll(listing.folders()));
        return folders;
    }
}
