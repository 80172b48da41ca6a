#pragma once

/* Raise this when the same scripts, seed and input are meant to give another hash, and then run
 * `./dev golden`. A replay holds the version that recorded it. */
enum { SIMULATION_VERSION = 3 };
