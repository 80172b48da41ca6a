#include "sim/kit/statuses.h"
#include "sim/store/refresh.h"
#include "sim/store/slots.h"

#define INLINE static inline __attribute__((always_inline))

/* The place of this type among the entity's statuses, or where it would go. */
INLINE int place_of(const World *world, int32_t slot, uint32_t type) {
    int place = 0;
    /* An empty place has type 0, which wraps round to the highest. */
    while (place < MAX_STATUSES && world->statuses[place][slot].type - 1u < type - 1) place++;
    return place;
}

INLINE bool is_at(const World *world, int32_t slot, int place, uint32_t type) {
    return place < MAX_STATUSES && world->statuses[place][slot].type == type;
}

INLINE void announce(World *world, EventType event, int32_t slot, uint32_t type, int32_t source) {
    if (__builtin_expect(world->definitions.statuses[type].listens >> event & 1, 0))
        LIST_PUSH(world->events, (Event){event, type, slot, source, 0});
}

INLINE void take_effect(World *world, int32_t slot, uint32_t type) {
    world->row[slot] = traits_find_row(world, slot);
    uint32_t ages = world->statuses[0][slot].type ? AGES : traits_row(world, slot)->flags & AGES;
    world->flags[slot] = (world->flags[slot] & ~AGES) | ages;
    world->flags_ever_set |= AGES;
    TraitSet own = owned_among(world, slot, TRAITS_RAISING(AGES));
    refresh_traits(world, slot, trait_set_either(world->definitions.statuses[type].touches, own));
}

int32_t statuses_stacks(const World *world, int32_t slot, uint32_t type) {
    int place = place_of(world, slot, type);
    return is_at(world, slot, place, type) ? world->statuses[place][slot].stacks : 0;
}

INLINE bool insert(World *world, int32_t slot, int place, uint32_t type) {
    int end = place;
    while (end < MAX_STATUSES && world->statuses[end][slot].type) end++;
    if (end == MAX_STATUSES) return false;
    for (; end > place; end--) world->statuses[end][slot] = world->statuses[end - 1][slot];
    world->statuses[place][slot] = (Status){.type = type};
    return true;
}

int32_t statuses_apply(World *world, int32_t slot, uint32_t type, double seconds, int32_t source) {
    if (!is_alive(world, slot)) return 0;
    int place = place_of(world, slot, type);
    if (!is_at(world, slot, place, type)) {
        if (!insert(world, slot, place, type)) return 0;
        announce(world, EVENT_STATUS_START, slot, type, source);
    }
    Status *status = &world->statuses[place][slot];
    uint32_t ends = world->tick + ticks_in(seconds);
    if (ends > status->ends) status->ends = ends;
    if (ends < world->status_due[slot]) world->status_due[slot] = ends;
    status->source = id_of(world, source);
    if (status->stacks < world->definitions.statuses[type].max_stacks) {
        status->stacks++;
        take_effect(world, slot, type);
    }
    return status->stacks;
}

bool statuses_remove(World *world, int32_t slot, uint32_t type) {
    int place = place_of(world, slot, type);
    if (!is_at(world, slot, place, type)) return false;
    for (; place + 1 < MAX_STATUSES && world->statuses[place + 1][slot].type; place++)
        world->statuses[place][slot] = world->statuses[place + 1][slot];
    world->statuses[place][slot] = (Status){0};
    announce(world, EVENT_STATUS_END, slot, type, NO_SLOT);
    if (is_alive(world, slot)) take_effect(world, slot, type);
    return true;
}

void statuses_expire(World *world, int32_t slot) {
    uint32_t due = UINT32_MAX;
    for (int place = 0; place < MAX_STATUSES && world->statuses[place][slot].type;) {
        Status status = world->statuses[place][slot];
        if (status.ends <= world->tick + 1) {
            statuses_remove(world, slot, status.type);
            continue;
        }
        if (status.ends < due) due = status.ends;
        place++;
    }
    world->status_due[slot] = due;
}

int32_t statuses_burner(const World *world, int32_t slot) {
    for (int place = 0; place < MAX_STATUSES && world->statuses[place][slot].type; place++) {
        Status status = world->statuses[place][slot];
        if (world->definitions.statuses[status.type].add[TRAIT_regen] < 0)
            return slot_of(world, status.source);
    }
    return NO_SLOT;
}
