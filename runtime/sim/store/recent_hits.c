#include "sim/store/recent_hits.h"
#include "base/index_find.h"
#include "sim/store/periods.h"
#include "sim/store/slots.h"

enum { TICKS_BETWEEN_TIDYING = 16 };

static int32_t find(const World *world, const RecentHit *key) {
    return index_find(&world->recent_hit_index, RECENT_HIT_KEY, world->recent_hits.items, key);
}

bool recent_hits_has(const World *world, int32_t attacker, int32_t victim) {
    int32_t found = find(world, &(RecentHit){id_of(world, attacker), id_of(world, victim), 0});
    return found >= 0 && world->recent_hits.items[found].until > world->tick;
}

/* The pair's place in the list. A new pair's period ended at tick 0. */
static int32_t place_for(World *world, int32_t attacker, int32_t victim) {
    RecentHit hit = {id_of(world, attacker), id_of(world, victim), 0};
    int32_t found = find(world, &hit);
    if (found >= 0) return found;
    LIST_PUSH(world->recent_hits, hit);
    LIST_PUSH(world->recent_hit_lags, 0);
    index_add_last(&world->recent_hit_index, RECENT_HIT_KEY, world->recent_hits.items,
                   world->recent_hits.count);
    return world->recent_hits.count - 1;
}

void recent_hits_add(World *world, int32_t attacker, int32_t victim, double seconds) {
    int32_t place = place_for(world, attacker, victim);
    world->recent_hits.items[place].until = world->tick + ticks_in(seconds);
    world->recent_hit_lags.items[place] = 0;
}

void recent_hits_repeat(World *world, int32_t attacker, int32_t victim, double seconds) {
    int32_t place = place_for(world, attacker, victim);
    uint32_t *until = &world->recent_hits.items[place].until;
    double *lag = &world->recent_hit_lags.items[place];
    period_store(world->tick, period_end(world->tick, *until - *lag, period_of(seconds)), until,
                 lag);
}

void recent_hits_tidy(World *world) {
    if (world->tick % TICKS_BETWEEN_TIDYING || !world->recent_hits.count) return;
    int32_t kept = 0;
    for (int32_t i = 0; i < world->recent_hits.count; i++) {
        RecentHit hit = world->recent_hits.items[i];
        world->recent_hits.items[kept] = hit;
        world->recent_hit_lags.items[kept] = world->recent_hit_lags.items[i];
        /* One that ends on this tick still has a lag to hand on. */
        kept += hit.until >= world->tick && slot_of(world, hit.attacker) != NO_SLOT &&
                slot_of(world, hit.victim) != NO_SLOT;
    }
    world->recent_hits.count = world->recent_hit_lags.count = kept;
    index_rebuild(&world->recent_hit_index, RECENT_HIT_KEY, world->recent_hits.items, kept);
}
