package dev.rocmbitcode.base.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A Linux session, which holds all that its leader starts. Unlike the leader's descendants, the session's members can be
 * found after their parents have ended.
 *
 * @param guard a shell that kills the leader's process group when its input ends. A signal to Maven's own group does not
 *     reach the session, and a killed JVM runs no shutdown hook, but it does close that pipe
 */
record ProcessSession(long leader, Process guard) {

    /** The program that runs a command as the leader of a new session, for which Java has no call. */
    static Optional<Path> setsid(Map<String, String> environment) {
        return Stream.concat(
                        Stream.of("/usr/bin", "/bin"),
                        Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1)))
                .map(folder -> new File(folder, "setsid"))
                .filter(file -> file.isAbsolute() && file.canExecute())
                .map(File::toPath)
                .findFirst();
    }

    static List<String> guardCommand(Path setsid, long leader) {
        return List.of(setsid.toString(), "/bin/sh", "-c", "read line; kill -s KILL -- -" + leader);
    }

    /** Kills the members and their descendants. Call it when the leader has ended or has been killed. */
    void end() {
        // The guard reaches one group only, and a member such as timeout makes a group of its own. A member may also
        // fork between the listing and the kill, so list them again until there is no new one.
        Set<ProcessHandle> killed = new HashSet<>();
        List<ProcessHandle> members;
        do {
            members = ProcessHandle.allProcesses()
                    .filter(this::isMember)
                    .flatMap(member -> Stream.concat(Stream.of(member), member.descendants()))
                    .toList();
            members.forEach(ProcessHandle::destroyForcibly);
            dismissGuard();
        } while (killed.addAll(members));
    }

    private void dismissGuard() {
        try {
            guard.getOutputStream().close();
        } catch (IOException e) {
            guard.destroyForcibly();
        }
    }

    private boolean isMember(ProcessHandle process) {
        try {
            String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"), ISO_8859_1);
            // The name in brackets may hold any character. The state, the parent, the group and the session follow it.
            String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 5);
            return fields.length > 3 && fields[3].equals(String.valueOf(leader));
        } catch (IOException ended) {
            return false;
        }
    }
}
