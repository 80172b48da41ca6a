#include "sim/defining.h"

void define_faction(World *world, int32_t faction, uint32_t friends, uint32_t foes) {
    world->definitions.factions[faction] = (Faction){friends, foes};
}

void define_profile(World *world, int32_t profile, uint32_t listens, bool updates,
                    bool sets_rehit) {
    world->definitions.profiles[profile].listens = listens;
    world->definitions.profiles[profile].updates = updates;
    world->definitions.profiles[profile].sets_rehit = sets_rehit;
}

void define_profile_trait(World *world, int32_t profile, Trait which, double value) {
    world->definitions.profiles[profile].value[which] = value;
}

void define_status(World *world, int32_t status, double duration, uint32_t max_stacks,
                   uint32_t listens) {
    StatusType *type = &world->definitions.statuses[status];
    type->duration = duration;
    type->max_stacks = max_stacks;
    type->listens = listens;
}

void define_status_change(World *world, int32_t status, Trait which, double add, double scale) {
    world->definitions.statuses[status].add[which] = add;
    world->definitions.statuses[status].scale[which] = scale;
}

void define_status_value(World *world, int32_t status, Trait which, double value) {
    world->definitions.statuses[status].set[which] = true;
    world->definitions.statuses[status].fixed[which] = value;
}

void define_weapon(World *world, int32_t weapon, double range, double cooldown,
                   double health_modifier, Relation targets, int32_t sprite, bool automatic) {
    world->definitions.weapons[weapon] = (WeaponType){.range = range,
                                                      .cooldown = cooldown,
                                                      .health_modifier = health_modifier,
                                                      .targets = targets,
                                                      .sprite = sprite,
                                                      .automatic = automatic};
}

void define_weapon_aim(World *world, int32_t weapon, Prefer prefer, bool through_walls,
                       float shot_radius, float shot_offset) {
    WeaponType *type = &world->definitions.weapons[weapon];
    type->prefer = prefer;
    type->through_walls = through_walls;
    type->shot_radius = shot_radius;
    type->shot_offset = shot_offset;
}
