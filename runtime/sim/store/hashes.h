/* Hashes of the world's state. They cover fields by name, so the order of the field table's rows
 * does not change them. */
#pragma once
#include "sim/world.h"

uint64_t hashes_of_world(World *world, uint64_t seed);
/* Adds a hash of each entity's columns to hashes[slot], for every slot below the pool's extent. */
void hashes_of_entities(World *world, uint32_t *hashes);
