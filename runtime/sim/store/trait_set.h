/* Sets of traits: those that the field table picks out, and those that an entity owns. With
 * constant arguments, each of these folds to a test of the words that matter. */
#pragma once
#include "sim/world.h"

#define FOLDED static inline __attribute__((always_inline))

FOLDED bool is_low_trait(Trait which) { return TRAIT_COUNT <= 64 || (int)which < 64; }

FOLDED TraitSet trait_set_of(Trait which) {
    uint64_t bit = (uint64_t)1 << (which & 63);
    return is_low_trait(which) ? (TraitSet){bit, 0} : (TraitSet){0, bit};
}

FOLDED TraitSet trait_set_either(TraitSet a, TraitSet b) {
    return (TraitSet){a.low | b.low, a.high | b.high};
}

FOLDED TraitSet trait_set_both(TraitSet a, TraitSet b) {
    return (TraitSet){a.low & b.low, a.high & b.high};
}

FOLDED TraitSet trait_set_without(TraitSet set, TraitSet unwanted) {
    return (TraitSet){set.low & ~unwanted.low, set.high & ~unwanted.high};
}

FOLDED bool trait_set_any(TraitSet set) { return set.low | set.high; }

FOLDED bool trait_set_has(TraitSet set, Trait which) {
    return (is_low_trait(which) ? set.low : set.high) >> (which & 63) & 1;
}

FOLDED void trait_set_add(TraitSet *set, Trait which) {
    *set = trait_set_either(*set, trait_set_of(which));
}

/* Removes and returns the lowest. The set must not be empty. */
FOLDED int trait_set_take(TraitSet *set) {
    int which = set->low ? __builtin_ctzll(set->low) : 64 + __builtin_ctzll(set->high);
    if (set->low)
        set->low &= set->low - 1;
    else
        set->high &= set->high - 1;
    return which;
}

#define X(type, name, initial, least, most, uses, raises, doc) \
    USES_OF_##name = (uses) | ((raises) != 0 ? FOR_FLAGS : 0),
enum { TRAITS(X) };
#undef X

/* The traits whose row has any of `uses`, or raises any of `flags`. */
FOLDED TraitSet traits_with(uint32_t uses, Flags flags) {
    TraitSet set = {0, 0};
#define X(type, name, initial, least, most, listed, raises, doc) \
    *(is_low_trait(TRAIT_##name) ? &set.low : &set.high) |= \
        (uint64_t)((USES_OF_##name & uses) || (flags & (raises))) << (TRAIT_##name & 63);
    TRAITS(X)
#undef X
    return set;
}

#define TRAITS_FOR(uses) traits_with(uses, 0)
#define TRAITS_RAISING(flags) traits_with(0, flags)

/* The trait's number. It does not compile unless the trait's row has one of `uses`. */
#define TRAIT_FOR(uses, name) \
    ((void)sizeof(struct { \
         _Static_assert((int)USES_OF_##name & (uses), "the row of " #name " needs " #uses); \
         char unused; \
     }), \
     TRAIT_##name)

/* Those among `wanted` that a script set. A game that sets none from 64 on never reads their
 * column. */
FOLDED TraitSet owned_among(const World *world, int32_t slot, TraitSet wanted) {
    bool may_own_more = wanted.high & world->traits_ever_owned.high;
    return (TraitSet){world->own_traits[slot] & wanted.low,
                      may_own_more ? world->more_own_traits[slot] & wanted.high : 0};
}

FOLDED TraitSet owned_traits(const World *world, int32_t slot) {
    return owned_among(world, slot, (TraitSet){UINT64_MAX, UINT64_MAX});
}

FOLDED bool owns_any(const World *world, int32_t slot, TraitSet wanted) {
    return trait_set_any(owned_among(world, slot, wanted));
}

/* The word that has this trait's bit. */
FOLDED uint64_t *owned_word(const World *world, int32_t slot, Trait which) {
    return &(is_low_trait(which) ? world->own_traits : world->more_own_traits)[slot];
}

FOLDED bool owns(const World *world, int32_t slot, Trait which) {
    return *owned_word(world, slot, which) >> (which & 63) & 1;
}

FOLDED void start_owning(World *world, int32_t slot, Trait which) {
    *owned_word(world, slot, which) |= (uint64_t)1 << (which & 63);
    trait_set_add(&world->traits_ever_owned, which);
}

FOLDED void stop_owning(World *world, int32_t slot, Trait which) {
    *owned_word(world, slot, which) &= ~((uint64_t)1 << (which & 63));
}
