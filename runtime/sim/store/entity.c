#include "sim/store/entity.h"
#include "base/maths.h"
#include "sim/store/families.h"
#include "sim/store/loadout.h"
#include "sim/store/refresh.h"
#include "sim/store/rosters.h"
#include "sim/store/slots.h"

static void enter_profile(World *world, int32_t slot, int32_t number) {
    Profile *profile = &world->definitions.profiles[number];
    world->profile[slot] = number;
    profile->population++;
    if (profile->enrolments) rosters_add(profile, slot);
    world->update_order_is_stale |= profile->updates;
    refresh_entity(world, slot);
}

static void leave_profile(World *world, int32_t slot) {
    Profile *profile = &world->definitions.profiles[world->profile[slot]];
    profile->population--;
    if (profile->enrolments) rosters_remove(profile, slot);
    world->update_order_is_stale |= profile->updates;
}

FoundSlot entity_spawn(World *world, int32_t profile, float x, float y) {
    int32_t slot = pool_acquire(&world->entities);
    if (slot == NO_SLOT) return NO_SLOT;
    world->position[slot] = world->previous[slot] = (Vec2){x, y};
    world->born[slot] = world->tick;
    world->flags[slot] |= IS_ALIVE;
    if (world->tracks_families) world->family[slot] = (Family){0};
    enter_profile(world, slot, profile);
    return slot;
}

void entity_set_profile(World *world, int32_t slot, int32_t profile) {
    if (!is_alive(world, slot)) return;
    leave_profile(world, slot);
    enter_profile(world, slot, profile);
}

void entity_remove(World *world, int32_t slot) {
    if (!is_alive(world, slot)) return;
    mark_unindexed(world, slot);
    world->has_lost_a_target |= (world->flags[slot] & MAY_BE_TARGET) != 0;
    if (world->tracks_families) families_leave(world, slot);
    world->flags[slot] = IS_UNINDEXED;
    set_rare_flags(world, slot, 0);
    leave_profile(world, slot);
    world->dead.items[world->dead.count++] = slot;
}

void entity_kill(World *world, int32_t slot, int32_t killer) {
    if (!is_alive(world, slot)) return;
    emit(world, EVENT_DEATH, slot, killer, 0);
    entity_remove(world, slot);
}

double entity_trait(const World *world, int32_t slot, Trait which) {
    if (which == TRAIT_max_health) return world->max_health[health_holder_of(world, slot)];
    return traits_value(world, slot, which);
}

double entity_base_trait(const World *world, int32_t slot, Trait which) {
    if (owns(world, slot, which)) return world->own[which][slot];
    return world->definitions.profiles[world->profile[slot]].value[which];
}

static void remember_offset(World *world, int32_t slot) {
    int32_t owner = slot_of(world, world->owner[slot]);
    if (owner == NO_SLOT || !(world->flags[slot] & IS_ATTACHED)) return;
    Vec2 offset = vec_sub(world->position[slot], world->position[owner]);
    if (TRAIT(world, slot, attach) == ATTACH_TURNING)
        offset = vec_rotate(offset, maths_direction(-world->angle[owner]));
    world->offset[slot] = within_the_world(offset);
}

static void trait_changed(World *world, int32_t slot, Trait which) {
    if (which == TRAIT_faction) world->relations[slot] = (Relations){0};
    refresh_traits(world, slot, trait_set_of(which));
    if (which == TRAIT_attach) remember_offset(world, slot);
    if (which == TRAIT_speed && world->flags[slot] & IS_PROJECTILE) pace_match(world, slot);
}

void entity_set_trait(World *world, int32_t slot, Trait which, double value) {
    /* What a script sets, it should read back. */
    if (which == TRAIT_max_health)
        value = fmax(value - loadout_health_modifier(world, slot), trait_fields[which].least);
    world->own[which][slot] = value;
    start_owning(world, slot, which);
    trait_changed(world, slot, which);
}

void entity_unset_trait(World *world, int32_t slot, Trait which) {
    if (!owns(world, slot, which)) return;
    world->own[which][slot] = 0;
    stop_owning(world, slot, which);
    trait_changed(world, slot, which);
}

void entity_moved(World *world, int32_t slot) {
    mark_unindexed(world, slot);
    if (world->flags[slot] & IS_ATTACHED) remember_offset(world, slot);
}

void entity_set_target(World *world, int32_t slot, int32_t target) {
    if (target != NO_SLOT && !is_alive(world, target)) target = NO_SLOT;
    if (target != NO_SLOT) world->flags[target] |= MAY_BE_TARGET;
    bool had_one = world->target[slot].generation;
    world->target[slot] = id_of(world, target);
    if (had_one != (target != NO_SLOT)) refresh_entity(world, slot);
}

/* Gives it the masks that `model` has now. */
static void take_side(World *world, int32_t slot, int32_t model) {
    Relations changes = relations_in_force(world, model);
    entity_set_trait(world, slot, TRAIT_faction, TRAIT(world, model, faction));
    if (memory_is_zero(&changes, sizeof changes)) return;
    world->relations[slot] = changes;
    refresh_entity(world, slot);
}

void entity_set_owner(World *world, int32_t slot, int32_t owner) {
    families_set_owner(world, slot, id_of(world, owner));
    remember_offset(world, slot);
    if (owner == NO_SLOT || (world->friends[slot] && !(world->flags[slot] & IS_PROJECTILE))) return;
    double power = TRAIT(world, owner, damage_dealt);
    const Profile *profile = &world->definitions.profiles[world->profile[slot]];
    if (power != 1)
        entity_set_trait(world, slot, TRAIT_damage_dealt,
                         fmin(power * profile->value[TRAIT_damage_dealt], FAR));
    take_side(world, slot, owner);
}

void entity_set_leader(World *world, int32_t slot, int32_t leader, float x, float y) {
    world->leader[slot] = id_of(world, leader);
    world->offset[slot] = within_the_world((Vec2){x, y});
}

void entity_set_halted(World *world, int32_t slot, bool halted) {
    world->halted[slot] = halted;
    refresh_entity(world, slot);
}

void entity_push(World *world, int32_t slot, float x, float y) {
    if (!is_alive(world, slot) || world->flags[slot] & IS_SOLID) return;
    Vec2 knock = vec_along(world->knock[slot], (Vec2){x, y}, 1 / TRAITF(world, slot, mass));
    world->knock[slot] = within_the_world(knock);
    if (!vec_is_zero(knock)) world->flags[slot] |= IS_KNOCKED;
}
