#include "sim/traits.h"
#include "base/maths.h"
#include <math.h>
#include <string.h>

#define IS_SET(name) (value[TRAIT_##name] != trait_fields[TRAIT_##name].initial)

/* Each of these traits raises its flags when it is not at its default. */
#define FLAG_RULES(X) \
    X(regen, AGES) \
    X(lifetime, AGES) \
    X(damage_taken, IS_ARMOURED) \
    X(stunned, IS_STUNNED | AGES) \
    X(chase, STEERS | SENSES) \
    X(flee, STEERS | BLENDS | SENSES) \
    X(arrive, STEERS | BLENDS | SENSES) \
    X(pursue, STEERS | BLENDS | SENSES) \
    X(orbit, STEERS | BLENDS | SENSES) \
    X(keep_distance, STEERS | BLENDS | SENSES) \
    X(wander, STEERS | BLENDS) \
    X(forward, STEERS | BLENDS) \
    X(formation, STEERS | BLENDS) \
    X(align, STEERS | BLENDS | FLOCKS) \
    X(cohere, STEERS | BLENDS | FLOCKS) \
    X(separate, STEERS | BLENDS | FLOCKS) \
    X(face, TURNS) \
    X(spin, TURNS) \
    X(separation, SEPARATES) \
    X(mass, HAS_MASS) \
    X(contact_damage, ATTACKS) \
    X(inflicts, ATTACKS) \
    X(pierce, IS_PROJECTILE | ATTACKS) \
    X(blocks_shots, BLOCKS_SHOTS) \
    X(solid, IS_SOLID | IS_GHOST) \
    X(ghost, IS_GHOST) \
    X(flow_goal, IS_FLOW_GOAL) \
    X(pickup_range, COLLECTS) \
    X(attach, IS_ATTACHED) \
    X(dies_with_owner, DIES_WITH_OWNER) \
    X(shares_health, SHARES_HEALTH | IS_ARMOURED)

uint32_t traits_flags(const double value[TRAIT_COUNT], uint32_t listens) {
    uint32_t flags = IS_ALIVE;
#define X(name, raised) flags |= IS_SET(name) ? (raised) : 0;
    FLAG_RULES(X)
#undef X
    if (listens >> EVENT_HIT & 1) flags |= ATTACKS;
    if (listens >> EVENT_DAMAGE & 1) flags |= IS_ARMOURED;
    if (listens >> EVENT_PICKUP & 1) flags |= IS_PICKUP;
    if (value[TRAIT_face] == FACE_TARGET) flags |= SENSES;
    if (!IS_SET(intangible) && !(flags & (IS_PROJECTILE | IS_PICKUP))) flags |= IS_TANGIBLE;
    bool is_plain_chase = value[TRAIT_chase] >= 1 && !IS_SET(acceleration) && !IS_SET(turn_rate) &&
                          !(flags & IS_PROJECTILE);
    if (flags & STEERS && !is_plain_chase) flags |= BLENDS;
    if (flags & IS_STUNNED || IS_SET(intangible)) flags &= ~ATTACKS;
    return flags;
}

uint64_t traits_behind_flags(void) {
#define X(name, raised) TRAIT_BIT(name) |
    return FLAG_RULES(X) TRAIT_BIT(intangible) | TRAIT_BIT(acceleration) | TRAIT_BIT(turn_rate);
#undef X
}

static double modified(const TraitRow *row, Trait which, double base) {
    double scale = row->scale[which], offset = row->offset[which];
    if (scale == 1 && offset == 0) return base;
    const FieldInfo *field = &trait_fields[which];
    if (row->fixed >> which & 1) return fmin(fmax(offset, field->least), field->most);
    /* Adding to a trait that is absent, such as `pierce`, does not give it one. */
    if (base < field->least) return base;
    double value = (scale == 0 ? 0 : base * scale) + offset;
    return value > field->least ? fmin(value, field->most) : field->least;
}

Vec2 traits_turn(double rate) { return maths_direction((float)fmin(rate, FAR) * TICK_SECONDS); }

double traits_own_value(const World *world, int32_t slot, Trait which) {
    return modified(traits_row(world, slot), which, world->own[which][slot]);
}

static void stack_status(TraitRow *row, const StatusType *type, uint32_t stacks) {
    for (int which = 0; which < TRAIT_COUNT; which++) {
        row->offset[which] += type->add[which] * stacks;
        if (type->scale[which] == 1) continue;
        for (uint32_t stack = 0; stack < stacks; stack++)
            row->scale[which] = fmin(row->scale[which] * type->scale[which], FAR);
    }
}

static void add_row(World *world, const uint32_t key[MAX_STATUSES + 1]) {
    const Definitions *definitions = &world->definitions;
    const Profile *profile = &definitions->profiles[key[0]];
    TraitRow row = {.listens = profile->listens};
    memcpy(row.key, key, sizeof row.key);
    for (int which = 0; which < TRAIT_COUNT; which++) row.scale[which] = 1;
    for (int i = 1; i <= MAX_STATUSES && key[i]; i++)
        stack_status(&row, &definitions->statuses[key[i] >> 16], key[i] & 0xffff);
    for (int which = 0; which < TRAIT_COUNT; which++) {
        row.offset[which] *= row.scale[which];
        for (int i = 1; i <= MAX_STATUSES && key[i]; i++) {
            const StatusType *type = &definitions->statuses[key[i] >> 16];
            if (!type->set[which]) continue;
            row.scale[which] = 0;
            row.fixed |= (uint64_t)1 << which;
            row.offset[which] = type->fixed[which];
        }
        row.value[which] = modified(&row, which, profile->value[which]);
    }
    row.turn_rate = traits_turn(row.value[TRAIT_turn_rate]);
    row.revolve = traits_turn(row.value[TRAIT_revolve]);
    row.flags = traits_flags(row.value, row.listens);
    LIST_PUSH(world->rows, row);
    index_add_last(&world->row_index, world->rows.items, world->rows.count);
}

uint32_t traits_find_row(World *world, int32_t slot) {
    if (!world->statuses[0][slot].type) return world->profile[slot];
    uint32_t key[MAX_STATUSES + 1] = {world->profile[slot]};
    for (int i = 0; i < MAX_STATUSES && world->statuses[i][slot].type; i++)
        key[i + 1] =
            (uint32_t)world->statuses[i][slot].type << 16 | world->statuses[i][slot].stacks;
    int32_t row = index_find(&world->row_index, world->rows.items, key);
    if (row >= 0) return row;
    add_row(world, key);
    return world->rows.count - 1;
}

void traits_reset_rows(World *world) {
    world->rows.count = 0;
    index_rebuild(&world->row_index, NULL, 0);
    for (int32_t profile = 0; profile <= world->definitions.profile_count; profile++)
        add_row(world, (uint32_t[MAX_STATUSES + 1]){profile});
}
