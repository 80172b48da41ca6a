/* The Lua state. */
#pragma once

/* Runs the runtime's `main` module with the command line, and returns the exit status. */
int vm_run(int argc, char **argv);
