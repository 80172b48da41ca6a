/* Who is whose friend. Relations are bit masks, so the quadtree can skip a whole army in one test.
 */
#pragma once
#include "sim/world.h"

typedef enum Relation { RELATION_ENEMY, RELATION_ALLY, RELATION_NEUTRAL, RELATION_ANY } Relation;

/* What `other` is to `slot`. */
Relation factions_relation(const World *world, int32_t slot, int32_t other);
/* Adds bits to one entity's masks, or removes them. Setting its faction undoes this. */
void factions_change(World *world, int32_t slot, uint32_t friends, uint32_t foes, bool add);
