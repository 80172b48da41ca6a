/* Makes filled blocks into a world again. They may come from a file, so nothing is trusted. */
#include "sim/store/entity.h"
#include "sim/store/periods.h"
#include "sim/store/slots.h"
#include "sim/store/snapshot.h"
#include <string.h>

static int32_t renumbered(Renumbering numbers, double old) {
    return old >= 1 && old <= numbers.count ? numbers.to[(int32_t)old] : 0;
}

static bool is_sane(Vec2 v) { return fabsf(v.x) <= 2 * FAR && fabsf(v.y) <= 2 * FAR; }

static bool is_id(const World *world, EntityId id) {
    return id.slot >= 0 && id.slot < world->entities.extent &&
           (!id.generation || id.generation & 1);
}

static bool is_in_range(const FieldInfo *field, double value) {
    return (value >= field->least && value <= field->most) || value == field->initial;
}

static bool is_sane_pace(Pace pace) {
    return is_sane(pace.held) && is_in_range(&trait_fields[TRAIT_speed], pace.speed);
}

static uint32_t renumbered_mask(Renumbering factions, uint32_t old) {
    uint32_t mask = 0;
    for (; old; old &= old - 1)
        mask |= (uint32_t)(((uint64_t)1 << renumbered(factions, __builtin_ctz(old) + 1)) >> 1);
    return mask;
}

/* What renumbers the values of a field that holds a name, or NULL. */
static const Renumbering *names_in(const FieldInfo *field, const Renumberings *numbers) {
    if (strcmp(field->type, "faction") == 0) return &numbers->factions;
    if (strcmp(field->type, "sprite") == 0) return &numbers->sprites;
    return strcmp(field->type, "status") == 0 ? &numbers->statuses : NULL;
}

static bool restore_own_traits(World *world, int32_t slot, Renumbering fields,
                               const Renumbering *const names[TRAIT_COUNT]) {
    TraitSet old = {world->own_traits[slot], world->more_own_traits[slot]};
    /* Writing to a column that the game never uses would give it memory. */
    if (old.low) world->own_traits[slot] = 0;
    if (old.high) world->more_own_traits[slot] = 0;
    while (trait_set_any(old)) {
        int32_t which = renumbered(fields, trait_set_take(&old) + 1) - 1;
        if (which < 0 || which >= TRAIT_COUNT) continue;
        double *value = &world->own[which][slot];
        if (!is_in_range(&trait_fields[which], *value)) return false;
        bool was_named = names[which] && *value != 0;
        if (was_named) *value = renumbered(*names[which], *value);
        if (!was_named || *value != 0) start_owning(world, slot, which);
    }
    return true;
}

static bool restore_statuses(World *world, int32_t slot, Renumbering types) {
    for (int i = 0, kept = 0, last = 0; i < MAX_STATUSES && world->statuses[i][slot].type; i++) {
        Status status = world->statuses[i][slot];
        world->statuses[i][slot] = (Status){0};
        status.type = renumbered(types, status.type);
        if (!status.type) continue;
        if (status.type <= last || !status.stacks || !is_id(world, status.source)) return false;
        status.stacks =
            lesser_int(status.stacks, (int)world->definitions.statuses[status.type].max_stacks);
        last = status.type;
        world->statuses[kept++][slot] = status;
    }
    return true;
}

static bool is_sane_outline(const Outline *outline) {
    bool is_within = true;
    for (int i = 0; i < MAX_CORNERS; i++)
        is_within &= fabsf(outline->corners[i].x) <= LARGEST_OUTLINE &&
                     fabsf(outline->corners[i].y) <= LARGEST_OUTLINE;
    return is_within;
}

static bool is_sane_route(const World *world, int32_t slot) {
    Route route = world->route[slot];
    return is_sane(world->waypoint[slot]) && route.beyond >= 0 &&
           (int32_t)route.goal < world->entities.extent;
}

static bool restore_entity(World *world, int32_t slot, const Renumberings *numbers) {
    world->profile[slot] = renumbered(numbers->profiles, world->profile[slot]);
    world->previous[slot] = world->position[slot];
    world->flags[slot] = IS_ALIVE;
    Relations *changes = &world->relations[slot];
    uint32_t *masks[] = {&changes->added_friends, &changes->added_foes, &changes->removed_friends,
                         &changes->removed_foes};
    for (int i = 0; i < 4; i++)
        if (*masks[i]) *masks[i] = renumbered_mask(numbers->factions, *masks[i]);
    return is_sane(world->position[slot]) && is_sane(world->velocity[slot]) &&
           is_sane(world->knock[slot]) && is_sane(world->offset[slot]) &&
           is_sane_outline(&world->outline[slot]) && is_sane_route(world, slot) &&
           is_sane_pace(world->pace[slot]) && isfinite(world->health_slack[slot]) &&
           fabsf(world->angle[slot]) <= FAR && world->health[slot] > 0 &&
           world->health[slot] <= world->max_health[slot] &&
           is_in_range(&live_fields[LIVE_shielding], world->shielding[slot]) &&
           is_id(world, world->target[slot]) && is_id(world, world->owner[slot]) &&
           is_id(world, world->leader[slot]) && restore_statuses(world, slot, numbers->statuses);
}

/* Each weapon must be in the list of its holder, once. Those of a type that is gone are dropped. */
static bool restore_weapons(World *world, Renumbering types) {
    Pool *pool = &world->weapon_pool;
    int32_t unseen = pool->count;
    for (int32_t slot = 0; slot < pool->extent; slot++)
        if (!is_lag(world->weapon_lags[slot])) return false;
    for (int32_t i = 0; i < world->entities.count; i++) {
        int32_t holder = world->entities.active[i];
        for (uint32_t link = world->first_weapon[holder]; link;
             link = world->weapons[link - 1].next)
            if (link > (uint32_t)pool->extent || !(pool->generation[link - 1] & 1) ||
                world->weapons[link - 1].holder != holder || !unseen--)
                return false;
        for (uint32_t *link = &world->first_weapon[holder]; *link;) {
            Weapon *weapon = &world->weapons[*link - 1];
            weapon->type = renumbered(types, weapon->type);
            if (weapon->type) {
                link = &weapon->next;
                continue;
            }
            pool_release(pool, (int32_t)*link - 1);
            world->weapon_lags[*link - 1] = 0;
            *link = weapon->next;
            *weapon = (Weapon){0};
        }
    }
    return unseen == 0;
}

static bool restore_tweens(World *world, Renumbering fields) {
    int32_t kept = 0;
    for (int32_t i = 0; i < world->tweens.count; i++) {
        Tween tween = world->tweens.items[i];
        int32_t field = renumbered(fields, tween.field + 1.0) - 1;
        if (field < 0) continue;
        static const FieldInfo var = {"number", .least = -1e300, .most = 1e300};
        const FieldInfo *info = field < FIRST_LIVE_FIELD  ? &trait_fields[field]
                                : field < FIRST_VAR_FIELD ? &live_fields[field - FIRST_LIVE_FIELD]
                                                          : &var;
        if (!is_id(world, tween.entity) || strcmp(info->type, "number") != 0 ||
            !isfinite(tween.to - tween.from) || !is_in_range(info, tween.from) ||
            !is_in_range(info, tween.to))
            return false;
        tween.field = field;
        world->tweens.items[kept++] = tween;
    }
    world->tweens.count = kept;
    return true;
}

/* A spawn relies on a free slot being zero. */
static bool free_slots_are_blank(World *world) {
    Block blocks[MAX_BLOCKS];
    const uint32_t *generation = world->entities.generation;
    int32_t count = snapshot_blocks(world, blocks, false), extent = world->entities.extent;
    for (int32_t first = 0, end; first < extent; first = end + 1) {
        for (end = first; end < extent && !(generation[end] & 1);) end++;
        for (const Block *block = blocks; end > first && block < blocks + count; block++)
            if (block->is_column && block->data != generation &&
                !memory_is_zero((char *)block->data + (size_t)first * block->stride,
                                (size_t)(end - first) * block->stride))
                return false;
    }
    return true;
}

bool snapshot_finish(World *world, const Renumberings *numbers) {
    pool_recount(&world->entities);
    pool_recount(&world->weapon_pool);
    const int32_t *active = pool_active(&world->entities);
    if (!free_slots_are_blank(world)) return false;
    const Renumbering *names[TRAIT_COUNT];
    for (int which = 0; which < TRAIT_COUNT; which++)
        names[which] = names_in(&trait_fields[which], numbers);
    for (int32_t i = 0; i < world->entities.count; i++)
        if (!restore_entity(world, active[i], numbers) ||
            !restore_own_traits(world, active[i], numbers->fields, names))
            return false;
    for (int32_t i = 0; i < world->recent_hits.count; i++)
        if (!is_id(world, world->recent_hits.items[i].attacker) ||
            !is_id(world, world->recent_hits.items[i].victim) ||
            !is_lag(world->recent_hit_lags.items[i]))
            return false;
    if (!restore_weapons(world, numbers->weapons) || !restore_tweens(world, numbers->fields))
        return false;
    world_refresh(world);
    for (int32_t i = 0; i < world->entities.count; i++)
        if (!world->profile[active[i]]) entity_remove(world, active[i]);
    return true;
}
