#include "sim/kit/schedule.h"
#include "base/prefetch.h"
#include "sim/store/entity.h"
#include "sim/store/periods.h"
#include "sim/store/slots.h"
#include <string.h>

/* A block is mixed if this many profiles update in it, and so does one in this many of its slots.
 */
enum { MANY = 8 };

static void add_batches(World *world, const int32_t *slots, int32_t count, int32_t *next) {
    const Definitions *definitions = &world->definitions;
    Slots *order = &world->update_order;
    int32_t batches = 0, before = order->count;
    memset(next, 0, (definitions->profile_count + 1) * sizeof *next);
    for (int32_t i = 0; i < count; i++) next[world->profile[slots[i]]] += is_alive(world, slots[i]);
    for (int32_t profile = 1; profile <= definitions->profile_count; profile++) {
        int32_t members = definitions->profiles[profile].updates ? next[profile] : 0;
        next[profile] = members ? order->count + 2 : 0;
        if (!members) continue;
        LIST_RESERVE(*order, members + 2);
        order->items[order->count] = profile;
        order->items[order->count + 1] = members;
        order->count += members + 2;
        batches++;
    }
    world->is_mixed_block[slots[0] / UPDATE_BLOCK] =
        batches >= MANY && (order->count - before) * MANY >= UPDATE_BLOCK;
    for (int32_t i = 0; i < count; i++) {
        int32_t *place = &next[world->profile[slots[i]]];
        if (*place && is_alive(world, slots[i])) order->items[(*place)++] = slots[i];
    }
}

FoundSlot schedule_update_at(const World *world, int32_t position) {
    return world->update_order.items[position];
}

void schedule_updates(World *world) {
    if (!world->update_order_is_stale) return;
    world->update_order_is_stale = false;
    world->update_order.count = 0;
    LIST_RESERVE(world->results, world->definitions.profile_count + 1);
    const int32_t *active = pool_active(&world->entities);
    for (int32_t first = 0, end = 0; first < world->entities.count; first = end) {
        while (end < world->entities.count &&
               active[end] / UPDATE_BLOCK == active[first] / UPDATE_BLOCK)
            end++;
        add_batches(world, active + first, end - first,
                    world->results.items + world->results.count);
    }
}

/* Each kind's hook skips through the block, so one pass in order first is cheaper. Fetching each
 * batch ahead instead saves nothing. */
int32_t schedule_warm(const World *world, int32_t block) {
    if (!world->is_mixed_block[block]) return 0;
    int32_t first = block * UPDATE_BLOCK,
            count = lesser_int(UPDATE_BLOCK, world->entities.extent - first);
#define WARM(column) prefetch_range(&world->column[first], count * sizeof *world->column, false)
    WARM(flags), WARM(entities.generation), WARM(row);
    WARM(position), WARM(velocity);
#undef WARM
    return count;
}

static inline void wake_at(World *world, int32_t slot, uint32_t tick) {
    /* No wake is stored as 0, which wraps round to the latest. */
    if (tick < world->wake_after[slot] - 1) world->wake_after[slot] = tick + 1;
    if (tick < world->first_wake) world->first_wake = tick;
}

void schedule_wake(World *world, int32_t slot, double moment) {
    if (!(moment < UINT32_MAX - 2)) return;
    uint32_t tick = moment > 0 ? (uint32_t)moment : 0;
    wake_at(world, slot, tick + (tick < moment));
}

double schedule_wake_in(World *world, int32_t slot, double last, double seconds) {
    double end = period_end(world->tick, last, period_of(seconds));
    schedule_wake(world, slot, end);
    return end;
}

void schedule_wakers(World *world) {
    if (world->first_wake > world->tick) return;
    const int32_t *active = pool_active(&world->entities);
    uint32_t first = UINT32_MAX, tick = world->tick;
    for (int32_t i = 0, count = world->entities.count; i < count; i++) {
        uint32_t due = world->wake_after[active[i]] - 1;
        if (due > tick) {
            first = due < first ? due : first;
            continue;
        }
        world->wake_after[active[i]] = 0;
        LIST_PUSH(world->results, active[i]);
    }
    world->first_wake = first;
}

bool schedule_orphans(World *world) {
    int32_t before = world->dead.count;
    const Slots *dependants = before ? world_select(world, DIES_WITH_OWNER) : &(Slots){0};
    for (int32_t i = 0; i < dependants->count; i++) {
        int32_t slot = dependants->items[i];
        if (world->owner[slot].generation && living_slot_of(world, world->owner[slot]) == NO_SLOT)
            entity_kill(world, slot, NO_SLOT);
    }
    return world->dead.count > before;
}
