#include "sim/store/snapshot.h"
#include "sim/store/slots.h"
#include <string.h>

static const char *const own_names[TRAIT_COUNT] = {
#define X(type, name, ...) "own." #name,
    TRAITS(X)
#undef X
};

static const char *const status_names[MAX_STATUSES] = {"statuses.1", "statuses.2", "statuses.3",
                                                       "statuses.4", "statuses.5", "statuses.6",
                                                       "statuses.7", "statuses.8"};

static size_t size_of(Block block) { return (size_t)block.stride * block.count; }

int32_t snapshot_blocks(World *world, Block *blocks, bool with_blank) {
    int32_t count = 0, slots = world->entities.extent, weapons = world->weapon_pool.extent;
    bool was_kept;
#define ADD(name, data, items, is_column) \
    (blocks[count] = (Block){name, data, sizeof *(data), items, is_column}, \
     count += was_kept = with_blank || !memory_is_zero(data, size_of(blocks[count])))
    ADD("tick", &world->tick, 1, false);
    ADD("seed", &world->seed, 1, false);
    ADD("random", &world->random, 1, false);
    ADD("generation", world->entities.generation, slots, true);
#define X(type, name) ADD(#name, world->name, slots, true);
    STATE_COLUMNS(X)
#undef X
    for (int which = 0; which < TRAIT_COUNT; which++)
        if (with_blank || trait_set_has(world->traits_ever_owned, which))
            ADD(own_names[which], world->own[which], slots, true);
    was_kept = true;
    for (int i = 0; i < MAX_STATUSES && was_kept; i++)
        ADD(status_names[i], world->statuses[i], slots, true);
    ADD("weapon_generation", world->weapon_pool.generation, weapons, false);
    ADD("weapons", world->weapons, weapons, false);
    ADD("weapon_lags", world->weapon_lags, weapons, false);
    ADD("recent_hits", world->recent_hits.items, world->recent_hits.count, false);
    ADD("recent_hit_lags", world->recent_hit_lags.items, world->recent_hits.count, false);
    ADD("tweens", world->tweens.items, world->tweens.count, false);
#undef ADD
    return count;
}

bool snapshot_prepare(World *world, int32_t entities, int32_t weapons, int32_t recent_hits,
                      int32_t tweens) {
    if (entities > world->entities.room || weapons > world->weapon_pool.room) return false;
    Block blocks[MAX_BLOCKS];
    for (Block *block = blocks, *end = blocks + snapshot_blocks(world, blocks, false); block < end;
         block++)
        memset(block->data, 0, size_of(*block));
    memset(world->flags, 0, world->entities.extent * sizeof *world->flags);
    for (int32_t slot = 0; slot < world->entities.extent; slot++) set_rare_flags(world, slot, 0);
    memset(world->previous, 0, world->entities.extent * sizeof *world->previous);
    world->dead.count = world->unindexed.count = world->events.count = 0;
    world->recent_hits.count = world->recent_hit_lags.count = world->tweens.count = 0;
    LIST_RESERVE(world->recent_hits, recent_hits + 1);
    LIST_RESERVE(world->recent_hit_lags, recent_hits + 1);
    LIST_RESERVE(world->tweens, tweens + 1);
    memset(world->recent_hits.items, 0, recent_hits * sizeof(RecentHit));
    memset(world->recent_hit_lags.items, 0, recent_hits * sizeof(double));
    memset(world->tweens.items, 0, tweens * sizeof(Tween));
    world->recent_hits.count = world->recent_hit_lags.count = recent_hits;
    world->tweens.count = tweens;
    world->entities.extent = entities;
    world->weapon_pool.extent = weapons;
    return true;
}
