#include "sim/store/leftovers.h"
#include "sim/store/trait_set.h"

void leftovers_clear(World *world) {
    int32_t extent = world->entities.extent;
    for (int which = 0; which < TRAIT_COUNT; which++) {
        if (memory_is_zero(world->own[which], extent * sizeof(double))) continue;
        for (int32_t slot = 0; slot < extent; slot++)
            if (!owns(world, slot, which)) world->own[which][slot] = 0;
    }
    for (int32_t slot = 0; slot < extent; slot++) {
        bool has_ended = !(world->entities.generation[slot] & 1);
        for (int i = 0; i < MAX_STATUSES; i++) {
            Status *status = &world->statuses[i][slot];
            has_ended |= !status->type;
            if (has_ended && !memory_is_zero(status, sizeof *status)) *status = (Status){0};
        }
    }
}
