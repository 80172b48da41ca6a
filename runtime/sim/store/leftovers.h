/* For snapshots that came from a file. */
#pragma once
#include "sim/world.h"

/* Call after snapshot_finish. Zeroes what no entity refers to: a value of a trait that it does not
 * own, and statuses after its last. Nothing else would clear them when it dies. */
void leftovers_clear(World *world);
