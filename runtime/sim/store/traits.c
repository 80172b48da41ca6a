#include "sim/store/traits.h"
#include "base/index_find.h"
#include "base/maths.h"
#include <math.h>

#define VALUE(name) value[TRAIT_FOR(FOR_FLAGS, name)]
#define IS_SET(name) (VALUE(name) != trait_fields[TRAIT_##name].initial)

Flags traits_flags(const double value[TRAIT_COUNT], uint32_t listens) {
    Flags flags = IS_ALIVE;
#define X(type, name, initial, least, most, uses, raises, doc) \
    flags |= (raises) != 0 && value[TRAIT_##name] != (initial) ? (raises) : 0;
    TRAITS(X)
#undef X
    if (listens >> EVENT_HIT & 1) flags |= ATTACKS;
    if (listens >> EVENT_DAMAGE & 1) flags |= IS_ARMOURED;
    if (listens >> EVENT_PICKUP & 1) flags |= IS_PICKUP;
    if (VALUE(face) == FACE_TARGET) flags |= SENSES;
    if (!IS_SET(intangible) && !(flags & (IS_PROJECTILE | IS_PICKUP))) flags |= IS_TANGIBLE;
    bool is_plain_chase = VALUE(chase) >= 1 && !IS_SET(acceleration) && !IS_SET(turn_rate) &&
                          !(flags & IS_PROJECTILE);
    if (flags & STEERS && !is_plain_chase) flags |= BLENDS;
    if (flags & IS_STUNNED || IS_SET(intangible)) flags &= ~ATTACKS;
    return flags;
}

static double modified(const TraitRow *row, Trait which, double base) {
    double scale = row->scale[which], offset = row->offset[which];
    if (scale == 1 && offset == 0) return base;
    const FieldInfo *field = &trait_fields[which];
    if (trait_set_has(row->fixed, which)) return fmin(fmax(offset, field->least), field->most);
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

/* Adds a row's statuses to the list, in order of type, and returns its profile. */
static uint32_t list_statuses(const World *world, const TraitRow *row, uint32_t **next) {
    if (row->parent == NO_ROW) return row->status;
    uint32_t profile = list_statuses(world, &world->rows.items[row->parent], next);
    *(*next)++ = row->status;
    return profile;
}

static bool only_hurts(const double value[TRAIT_COUNT], uint32_t listens) {
    for (TraitSet effects = TRAITS_FOR(HIT_EFFECT); trait_set_any(effects);)
        if (value[trait_set_take(&effects)] != 0) return false;
    for (TraitSet limits = TRAITS_FOR(HIT_LIMIT); trait_set_any(limits);) {
        Trait which = trait_set_take(&limits);
        if (value[which] >= trait_fields[which].least && value[which] < INFINITY) return false;
    }
    return !(listens >> EVENT_HIT & 1);
}

static void add_row(World *world, int32_t parent, uint32_t status) {
    const Definitions *definitions = &world->definitions;
    TraitRow row = {.parent = parent, .status = status};
    uint32_t statuses[MAX_STATUSES], *end = statuses;
    const Profile *profile = &definitions->profiles[list_statuses(world, &row, &end)];
    for (int which = 0; which < TRAIT_COUNT; which++) row.scale[which] = 1;
    for (const uint32_t *next = statuses; next < end; next++)
        stack_status(&row, &definitions->statuses[*next >> 16], *next & 0xffff);
    for (int which = 0; which < TRAIT_COUNT; which++) {
        row.offset[which] *= row.scale[which];
        for (const uint32_t *next = statuses; next < end; next++) {
            const StatusType *type = &definitions->statuses[*next >> 16];
            if (!type->set[which]) continue;
            row.scale[which] = 0;
            trait_set_add(&row.fixed, which);
            row.offset[which] = type->fixed[which];
        }
        row.value[which] = modified(&row, which, profile->value[which]);
    }
    row.turn_rate = traits_turn(row.value[TRAIT_turn_rate]);
    row.revolve = traits_turn(row.value[TRAIT_revolve]);
    row.listens = profile->listens;
    row.flags = traits_flags(row.value, row.listens);
    row.only_hurts = only_hurts(row.value, row.listens);
    LIST_PUSH(world->rows, row);
    index_add_last(&world->row_index, ROW_KEY, world->rows.items, world->rows.count);
}

int32_t traits_child_row(World *world, int32_t parent, uint32_t status) {
    int32_t child =
        index_find(&world->row_index, ROW_KEY, world->rows.items, (uint32_t[]){parent, status});
    if (child < 0) {
        child = world->rows.count;
        add_row(world, parent, status);
    }
    world->rows.items[parent].last_status = status;
    return world->rows.items[parent].last_child = child;
}

static TraitSet touched_by(const StatusType *type) {
    TraitSet touched = {0, 0};
    for (int which = 0; which < TRAIT_COUNT; which++)
        if (type->add[which] != 0 || type->scale[which] != 1 || type->set[which])
            trait_set_add(&touched, which);
    return touched;
}

void traits_reset_rows(World *world) {
    Definitions *definitions = &world->definitions;
    for (int32_t type = 1; type <= definitions->status_count; type++)
        definitions->statuses[type].touches = touched_by(&definitions->statuses[type]);
    world->rows.count = 0;
    index_rebuild(&world->row_index, ROW_KEY, NULL, 0);
    for (int32_t profile = 0; profile <= definitions->profile_count; profile++)
        add_row(world, NO_ROW, profile);
}
