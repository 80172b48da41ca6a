/* The Lua state. */
#pragma once
#include <stddef.h>

/* Runs the runtime's `main` module with the command line, and returns the exit status. */
int vm_run(int argc, char **argv);
/* Bytes that Lua has allocated. Unlike collectgarbage("count"), the JIT compiles a call to it. */
double vm_allocated(void);
