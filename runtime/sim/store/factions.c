#include "sim/store/factions.h"
#include "sim/store/refresh.h"
#include "sim/store/slots.h"

Relation factions_relation(const World *world, int32_t slot, int32_t other) {
    return relation_of(world, slot, other);
}

static void move_bits(uint32_t bits, uint32_t *from, uint32_t *to) {
    *from &= ~bits;
    *to |= bits;
}

void factions_change(World *world, int32_t slot, uint32_t friends, uint32_t foes, bool add) {
    Relations *changes = &world->relations[slot];
    if (add) {
        move_bits(friends, &changes->removed_friends, &changes->added_friends);
        move_bits(foes, &changes->removed_foes, &changes->added_foes);
    } else {
        move_bits(friends, &changes->added_friends, &changes->removed_friends);
        move_bits(foes, &changes->added_foes, &changes->removed_foes);
    }
    refresh_entity(world, slot);
}
