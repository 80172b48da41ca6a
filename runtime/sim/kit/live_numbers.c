#include "sim/kit/live_numbers.h"
#include "sim/kit/combat.h"
#include "sim/store/entity.h"
#include "sim/store/slots.h"

double entity_live(const World *world, int32_t slot, LiveNumber which) {
    switch (which) {
    case LIVE_x: return world->position[slot].x;
    case LIVE_y: return world->position[slot].y;
    case LIVE_vx: return world->velocity[slot].x;
    case LIVE_vy: return world->velocity[slot].y;
    case LIVE_angle: return world->angle[slot];
    case LIVE_health: return world->health[health_holder_of(world, slot)];
    default: return world->shielding[health_holder_of(world, slot)];
    }
}

void entity_set_live(World *world, int32_t slot, LiveNumber which, double value) {
    switch (which) {
    case LIVE_x: world->position[slot].x = (float)value, entity_moved(world, slot); break;
    case LIVE_y: world->position[slot].y = (float)value, entity_moved(world, slot); break;
    case LIVE_vx: world->velocity[slot].x = (float)value; break;
    case LIVE_vy: world->velocity[slot].y = (float)value; break;
    case LIVE_angle: world->angle[slot] = (float)value; break;
    case LIVE_health: combat_set_health(world, slot, value); break;
    default: combat_set_shielding(world, slot, value);
    }
}
