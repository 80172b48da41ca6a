#include "sim/factions.h"
#include "sim/access.h"
#include "sim/entity.h"

Relation factions_relation(const World *world, int32_t slot, int32_t other) {
    if (world->friends[slot] & world->friends[other]) return RELATION_ALLY;
    return world->foes[slot] & world->friends[other] ? RELATION_ENEMY : RELATION_NEUTRAL;
}

/* A status that sets the faction puts the entity's own changes aside while it lasts. */
static Relations changes_in_force(const World *world, int32_t slot) {
    return traits_row(world, slot)->fixed & TRAIT_BIT(faction) ? (Relations){0}
                                                               : world->relations[slot];
}

void factions_refresh(World *world, int32_t slot) {
    Faction faction = world->definitions.factions[(int)TRAIT(world, slot, faction)];
    Relations changes = changes_in_force(world, slot);
    world->friends[slot] = (faction.friends | changes.added_friends) & ~changes.removed_friends;
    world->foes[slot] = (faction.foes | changes.added_foes) & ~changes.removed_foes;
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
    entity_refresh(world, slot);
}

void factions_take_side(World *world, int32_t slot, int32_t model) {
    Relations changes = changes_in_force(world, model);
    entity_set_trait(world, slot, TRAIT_faction, TRAIT(world, model, faction));
    world->relations[slot] = changes;
    factions_refresh(world, slot);
}
