/* Small steps that every part of the simulation takes. */
#pragma once
#include "base/geometry.h"
#include "sim/store/factions.h"
#include "sim/store/traits.h"

static inline bool is_alive(const World *world, int32_t slot) {
    return world->flags[slot] & IS_ALIVE;
}

static inline uint32_t rare_half(Flags flags) { return flags >> 32; }

static inline bool has_any_flag(const World *world, int32_t slot, Flags flags) {
    return world->flags[slot] & flags ||
           (rare_half(flags & world->flags_ever_set) && world->rare_flags[slot] & rare_half(flags));
}

/* They must be in `flags_ever_set`. It reads first, so that blank pages are never given memory. */
static inline void set_rare_flags(World *world, int32_t slot, Flags flags) {
    if (rare_half(world->flags_ever_set) && world->rare_flags[slot] != rare_half(flags))
        world->rare_flags[slot] = rare_half(flags);
}

static inline EntityId id_of(const World *world, int32_t slot) {
    return slot == NO_SLOT ? (EntityId){0, 0} : (EntityId){slot, world->entities.generation[slot]};
}

/* NO_SLOT for the null id and for an entity that has been swept. */
static inline int32_t slot_of(const World *world, EntityId id) {
    return id.generation && world->entities.generation[id.slot] == id.generation ? id.slot
                                                                                 : NO_SLOT;
}

static inline int32_t living_slot_of(const World *world, EntityId id) {
    int32_t slot = slot_of(world, id);
    return slot != NO_SLOT && is_alive(world, slot) ? slot : NO_SLOT;
}

/* Also ends a ring of owners. */
enum { LONGEST_CHAIN_OF_SHARERS = 4096 };

/* The entity itself, or the owner whose health it shares. */
static inline int32_t health_holder_of(const World *world, int32_t slot) {
    for (int links = 0; world->flags[slot] & SHARES_HEALTH && links < LONGEST_CHAIN_OF_SHARERS;
         links++) {
        int32_t owner = living_slot_of(world, world->owner[slot]);
        if (owner == NO_SLOT) break;
        slot = owner;
    }
    return slot;
}

/* What `other` is to `slot`. */
static inline Relation relation_of(const World *world, int32_t slot, int32_t other) {
    if (world->friends[slot] & world->friends[other]) return RELATION_ALLY;
    return world->foes[slot] & world->friends[other] ? RELATION_ENEMY : RELATION_NEUTRAL;
}

/* The fewest whole ticks that last this long. Without SSE4.1, ceil is a call. */
static inline uint32_t ticks_in(double seconds) {
    double ticks = seconds * TICK_RATE - TICK_TOLERANCE;
    if (!(ticks > 0 && ticks < INT32_MAX)) return ticks > 0 ? INT32_MAX : 0;
    return (int32_t)ticks + ((int32_t)ticks < ticks);
}

/* Queues the event if the entity's definition has a hook for it. */
static inline void emit(World *world, EventType type, int32_t slot, int32_t other, double value) {
    if (traits_row(world, slot)->listens >> type & 1)
        LIST_PUSH(world->events, (Event){type, 0, slot, other, value});
}

/* Call when it may have become another wall, or none. */
static inline void mark_if_wall(World *world, int32_t slot) {
    if (!(world->flags[slot] & IS_SOLID) || world->is_wall_changed[slot]) return;
    world->is_wall_changed[slot] = true;
    world->changed_walls.items[world->changed_walls.count++] = slot;
}

/* Call when something that the quadtree copies has changed. */
static inline void mark_unindexed(World *world, int32_t slot) {
    mark_if_wall(world, slot);
    if (world->flags[slot] & IS_UNINDEXED) return;
    world->flags[slot] |= IS_UNINDEXED;
    world->unindexed.items[world->unindexed.count++] = slot;
}

static inline Vec2 within_the_world(Vec2 v) {
    return (Vec2){clamped(v.x, -FAR, FAR), clamped(v.y, -FAR, FAR)};
}

enum { ENTITIES_PER_TASK = 2048, FEWEST_WORTH_THREADS = 3000 };

static inline int tasks_for(int32_t count, int32_t each) { return (count + each - 1) / each; }

static inline void run_tasks(const World *world, Task *task, void *context, int count) {
    bool is_large = world->entities.count >= FEWEST_WORTH_THREADS;
    parallel_for(is_large ? &world->parallel : &(Parallel){0}, task, context, count);
}
