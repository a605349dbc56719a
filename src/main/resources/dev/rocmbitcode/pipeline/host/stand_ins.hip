// Gives the host a stand-in for each variable of a library. symbols.h has one line for each symbol.
//
// It is compiled for the new offload driver, for which clang lists each variable in a section that the driver's own
// start-up code reads. A __managed__ variable gets its first value from the library, when the two are linked.
#define KERNEL(id, name)
#define VARIABLE(id, name, size, constant) __attribute__((device, weak)) char id[size] asm(name);
#if __clang_major__ >= 19
#define MANAGED(id, name, size, alignment) __attribute__((managed, weak, aligned(alignment))) char id[size] asm(name);
#else
#define MANAGED(id, name, size, alignment) __attribute__((weak)) void* id asm(name);
#endif
#include "symbols.h"
