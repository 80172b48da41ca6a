#include "sim/store/refresh.h"
#include "sim/store/loadout.h"
#include "sim/store/rosters.h"

static __attribute__((noinline)) Flags own_flags(const World *world, int32_t slot) {
    double value[TRAIT_COUNT];
    return traits_flags(traits_values(world, slot, FOR_FLAGS, value),
                        traits_row(world, slot)->listens);
}

static Flags flags_of(const World *world, int32_t slot) {
    Flags flags = owns_any(world, slot, TRAITS_FOR(FOR_FLAGS)) ? own_flags(world, slot)
                                                               : traits_row(world, slot)->flags;
    if (world->target[slot].generation) flags &= ~SENSES;
    if (world->first_weapon[slot] && loadout_seeks_enemies(world, slot)) flags |= SENSES;
    if (world->statuses[0][slot].type) flags |= AGES;
    if (world->shielding[slot] > 0) flags |= IS_ARMOURED;
    if (!vec_is_zero(world->knock[slot])) flags |= IS_KNOCKED;
    if (world->halted[slot]) flags |= IS_HALTED;
    return flags;
}

static void apply_max_health(World *world, int32_t slot, double most) {
    double before = world->max_health[slot];
    if (world->first_weapon[slot])
        most = fmax(most + loadout_health_modifier(world, slot), fmin(most, 1));
    if (most == before) return;
    double *health = &world->health[slot];
    if (before > 0 && world->health_slack[slot] != 0)
        world->health_slack[slot] =
            isinf(most) || *health >= before ? 0 : world->health_slack[slot] / before * most;
    *health = *health >= before || isinf(most) ? most : fmin(*health * most / before, most);
    world->max_health[slot] = most;
}

#define COPIED(name) traits[TRAIT_FOR(FOR_COLUMNS, name)]

void refresh_entity(World *world, int32_t slot) {
    if (!is_alive(world, slot)) return;
    world->row[slot] = traits_find_row(world, slot);
    mark_unindexed(world, slot);
    Flags flags = flags_of(world, slot);
    world->flags[slot] = (uint32_t)flags | IS_UNINDEXED | (world->flags[slot] & MAY_BE_TARGET);
    world->flags_ever_set |= flags;
    set_rare_flags(world, slot, flags);
    mark_if_wall(world, slot);

    double scratch[TRAIT_COUNT];
    const double *traits = traits_values(world, slot, FOR_COLUMNS, scratch);
    Faction faction = world->definitions.factions[(int)COPIED(faction)];
    Relations changes = relations_in_force(world, slot);
    world->friends[slot] = (faction.friends | changes.added_friends) & ~changes.removed_friends;
    world->foes[slot] = (faction.foes | changes.added_foes) & ~changes.removed_foes;
    world->radius[slot] = (float)COPIED(radius);
    refresh_speed(world, slot, COPIED(speed));
    world->separation[slot] = (float)COPIED(separation);
    apply_max_health(world, slot, COPIED(max_health));
}

void refresh_rows(World *world) {
    traits_reset_rows(world);
    const int32_t *active = pool_active(&world->entities);
    for (int32_t i = 0; i < world->entities.count; i++)
        world->row[active[i]] = traits_find_row(world, active[i]);
    world->rows_in_last_sweep = world->rows.count;
}

void world_refresh(World *world) {
    refresh_rows(world);
    for (int32_t i = 0; i <= world->definitions.profile_count; i++)
        world->definitions.profiles[i].population = 0;
    for (int32_t i = 0; i < world->entities.count; i++) {
        int32_t slot = world->entities.active[i];
        world->definitions.profiles[world->profile[slot]].population += is_alive(world, slot);
        world->status_due[slot] = 0;
        int32_t target = living_slot_of(world, world->target[slot]);
        if (target != NO_SLOT) world->flags[target] |= MAY_BE_TARGET;
        refresh_entity(world, slot);
    }
    index_rebuild(&world->recent_hit_index, RECENT_HIT_KEY, world->recent_hits.items,
                  world->recent_hits.count);
    index_rebuild(&world->tween_index, TWEEN_KEY, world->tweens.items, world->tweens.count);
    rosters_refill(world);
    world->first_wake = 0;
    world->tree_is_built = world->tracks_families = false;
    world->update_order_is_stale = world->walls_are_unknown = true;
}
