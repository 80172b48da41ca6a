#pragma once
#include "sim/navigation/sectors.h"

/* Adds the portals on all of a sector's borders. Each stretch of a border where the body fits has
 * at least one, and the sectors on its two sides find the same points. */
void portals_find(Sectors *sectors, Sector *sector, Portals *portals);
