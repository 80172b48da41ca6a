#include "sim/kernels/kernels.h"
#include "sim/store/entity.h"
#include "sim/store/slots.h"
#include "sim/systems.h"

void pickups_step(World *world) {
    const Slots *collectors = world_select(world, RARE(COLLECTS));
    Slots *found = &world->results;
    for (int32_t i = 0, bottom = found->count; i < collectors->count; i++, found->count = bottom) {
        int32_t collector = collectors->items[i];
        Vec2 at = world->position[collector];
        float range = greater(TRAITF(world, collector, pickup_range), world->radius[collector]);
        Query query = {.x = at.x, .y = at.y, .range = range, .asker = collector};
        world->kernels->collect(world, &query, (Filter){.flags = IS_PICKUP}, found);
        for (int32_t next = bottom; next < found->count; next++) {
            int32_t item = found->items[next];
            if (!is_alive(world, item)) continue;
            if (vec_length(vec_sub(world->position[item], at)) <=
                world->radius[item] + world->radius[collector]) {
                emit(world, EVENT_PICKUP, item, collector, 0);
                entity_remove(world, item);
            } else if (living_slot_of(world, world->target[item]) == NO_SLOT) {
                entity_set_target(world, item, collector);
            }
        }
    }
}
