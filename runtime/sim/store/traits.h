/* Reading an entity's traits from C. */
#pragma once
#include "sim/store/trait_set.h"

/* The value for an entity whose script set this trait, with its statuses applied. */
double traits_own_value(const World *world, int32_t slot, Trait which);

static inline const TraitRow *traits_row(const World *world, int32_t slot) {
    return &world->rows.items[world->row[slot]];
}

static inline double traits_value(const World *world, int32_t slot, Trait which) {
    return __builtin_expect(owns(world, slot, which), 0) ? traits_own_value(world, slot, which)
                                                         : traits_row(world, slot)->value[which];
}

#define TRAIT(world, slot, name) traits_value(world, slot, TRAIT_##name)
#define TRAITF(world, slot, name) ((float)TRAIT(world, slot, name))

/* A rate in radians a second, as the unit vector of one tick's turn. */
Vec2 traits_turn(double rate);
#define TURN_IN_A_TICK(world, slot, name) \
    (owns(world, slot, TRAIT_##name) ? traits_turn(TRAIT(world, slot, name)) \
                                     : traits_row(world, slot)->name)

int32_t traits_child_row(World *world, int32_t parent, uint32_t status);

/* Finds or makes the row for the entity's profile and statuses. */
static inline int32_t traits_find_row(World *world, int32_t slot) {
    int32_t row = world->profile[slot];
    for (int i = 0; i < MAX_STATUSES && world->statuses[i][slot].type; i++) {
        uint32_t status =
            (uint32_t)world->statuses[i][slot].type << 16 | world->statuses[i][slot].stacks;
        const TraitRow *parent = &world->rows.items[row];
        row = parent->last_status == status ? parent->last_child
                                            : traits_child_row(world, row, status);
    }
    return row;
}

/* Forgets every row but the profiles' own. Each entity must then find its row again. */
void traits_reset_rows(World *world);
/* The flags that follow from one value of each trait, and a profile's hooks. */
Flags traits_flags(const double value[TRAIT_COUNT], uint32_t listens);

/* The values of the traits that have any of `uses`, to be indexed with TRAIT_FOR. */
FOLDED const double *traits_values(const World *world, int32_t slot, uint32_t uses,
                                   double scratch[TRAIT_COUNT]) {
    TraitSet wanted = TRAITS_FOR(uses);
    if (__builtin_expect(!owns_any(world, slot, wanted), 1)) return traits_row(world, slot)->value;
    do {
        Trait which = trait_set_take(&wanted);
        scratch[which] = traits_value(world, slot, which);
    } while (trait_set_any(wanted));
    return scratch;
}
