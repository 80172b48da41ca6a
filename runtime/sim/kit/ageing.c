/* What time does to an entity: regeneration, burning, statuses running out, and old age. */
#include "sim/kit/combat.h"
#include "sim/kit/statuses.h"
#include "sim/kit/wound.h"
#include "sim/store/entity.h"
#include "sim/store/slots.h"
#include "sim/systems.h"

static void regenerate(World *world, int32_t slot, double rate) {
    if (rate > 0) {
        combat_heal(world, slot, rate / TICK_RATE, NO_SLOT, true);
        return;
    }
    /* A steady burn is not a blow, and should not keep the entity flashing. */
    uint32_t hurt_after = world->hurt_after[slot];
    wound(world, slot, -rate / TICK_RATE, statuses_burner(world, slot));
    world->hurt_after[slot] = hurt_after;
}

void ageing_step(World *world) {
    const Slots *ageing = world_select(world, AGES);
    for (int32_t i = 0; i < ageing->count; i++) {
        int32_t slot = ageing->items[i];
        if (world->flags[slot] & IS_STUNNED) world->stunned_ticks[slot]++;
        double regen = TRAIT(world, slot, regen), lifetime = TRAIT(world, slot, lifetime);
        if (regen != 0) regenerate(world, slot, regen);
        if (world->tick + 1 - world->born[slot] >= lifetime * TICK_RATE - TICK_TOLERANCE)
            entity_kill(world, slot, NO_SLOT);
        if (world->status_due[slot] <= world->tick + 1 && is_alive(world, slot))
            statuses_expire(world, slot);
    }
}
