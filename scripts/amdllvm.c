// Stands in for AMD's amdllvm in the test toolchain. Called as amdNAME, it runs the NAME that lies beside its own
// file, as a child process.
#include <libgen.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

int main(int argc, char **argv) {
  (void)argc;
  char self[PATH_MAX], program[2 * PATH_MAX];
  const char *name = basename(argv[0]);
  if (strncmp(name, "amd", 3) != 0 || !realpath("/proc/self/exe", self)) {
    fprintf(stderr, "%s: call this program through a link named amdNAME\n", name);
    return 1;
  }
  snprintf(program, sizeof program, "%s/%s", dirname(self), name + 3);
  argv[0] = program;

  pid_t child;
  int status, error = posix_spawn(&child, program, NULL, NULL, argv, environ);
  if (error != 0) {
    fprintf(stderr, "%s: %s\n", program, strerror(error));
    return 1;
  }
  // LLVM reports a child that a signal has ended as -2.
  return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -2;
}
