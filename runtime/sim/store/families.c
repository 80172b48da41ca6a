#include "sim/store/families.h"
#include "sim/store/slots.h"
#include <stdlib.h>
#include <string.h>

static void join(World *world, int32_t slot) {
    int32_t owner = slot_of(world, world->owner[slot]);
    if (owner == NO_SLOT) return;
    Family *family = world->family;
    family[slot].next = family[owner].first;
    family[slot].previous = 0;
    if (family[owner].first) family[family[owner].first - 1].previous = slot + 1;
    family[owner].first = slot + 1;
    family[owner].count++;
}

/* The list of an owner that has been swept is never read again, so it needs no mending. */
void families_leave(World *world, int32_t slot) {
    int32_t owner = slot_of(world, world->owner[slot]);
    if (owner == NO_SLOT) return;
    Family *family = world->family;
    int32_t next = family[slot].next, previous = family[slot].previous;
    *(previous ? &family[previous - 1].next : &family[owner].first) = next;
    if (next) family[next - 1].previous = previous;
    family[owner].count--;
}

void families_set_owner(World *world, int32_t slot, EntityId owner) {
    bool is_listed = world->tracks_families && is_alive(world, slot);
    if (is_listed) families_leave(world, slot);
    world->owner[slot] = owner;
    if (is_listed) join(world, slot);
}

static void start_tracking(World *world) {
    world->tracks_families = true;
    memset(world->family, 0, world->entities.extent * sizeof *world->family);
    for (int32_t slot = 0; slot < world->entities.extent; slot++)
        if (is_alive(world, slot)) join(world, slot);
}

static int by_slot(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

/* It goes through whichever is shorter, the roster or the family. */
void families_list(World *world, int32_t owner, const Roster *roster, Slots *found) {
    if (!world->tracks_families) start_tracking(world);
    int32_t first = found->count;
    if (roster_count(roster) <= world->family[owner].count) {
        roster_list(roster, found);
        int32_t end = found->count;
        found->count = first;
        for (int32_t i = first; i < end; i++)
            if (slot_of(world, world->owner[found->items[i]]) == owner)
                found->items[found->count++] = found->items[i];
        return;
    }
    for (int32_t link = world->family[owner].first; link; link = world->family[link - 1].next)
        if (roster_has(roster, link - 1)) LIST_PUSH(*found, link - 1);
    if (found->count - first > 1)
        qsort(found->items + first, found->count - first, sizeof *found->items, by_slot);
}
