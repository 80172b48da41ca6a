/* What an entity is and does, as bits. Flags follow from the state, so none is saved or hashed. */
#pragma once
#include <stdint.h>

// clang-format off
/* The low byte of the `flags` column, which the quadtree copies. */
#define TREE_FLAGS(X) \
    X(IS_ALIVE) \
    X(IS_TANGIBLE)     /* neither a projectile nor intangible */ \
    X(SEPARATES) \
    X(ATTACKS)         /* by contact */ \
    X(SENSES)          /* needs its nearest enemy */ \
    X(FLOCKS) \
    X(HAS_MASS)        /* other than 1 */ \
    X(IS_PICKUP)

/* The rest of that column, which vector code and Lua can test. */
#define COMMON_FLAGS(X) \
    X(IS_PROJECTILE) \
    X(IS_SOLID) \
    X(IS_ATTACHED) \
    X(IS_FLOW_GOAL) \
    X(DIES_WITH_OWNER) \
    X(SHARES_HEALTH) \
    X(IS_STUNNED) \
    X(AGES)            /* has a lifetime, regen or a status */ \
    X(STEERS) \
    X(BLENDS)          /* steers by more than a full-speed chase */ \
    X(TURNS) \
    X(IS_GHOST) \
    X(IS_KNOCKED) \
    X(IS_ARMOURED)     /* damage to it needs more than a subtraction */ \
    X(BLOCKS_SHOTS) \
    X(IS_HALTED) \
    X(IS_UNINDEXED)    /* changed since the quadtree last saw it */ \
    X(HAS_TURNED)      /* it chained, so the rest of this step's sweep did not happen */ \
    X(MAY_BE_TARGET)

/* The `rare_flags` column, which takes no memory until an entity has one. Write these as
 * RARE(name), and test them with has_any_flag or world_select. */
#define RARE_FLAGS(X) \
    X(COLLECTS) \
    X(FOLLOWS_PATH)
// clang-format on

#define X(name) BIT_OF_##name,
enum { TREE_FLAGS(X) COMMON_FLAGS(X) FLAG_COUNT };
#undef X
#define X(name) name = 1 << BIT_OF_##name,
enum { TREE_FLAGS(X) COMMON_FLAGS(X) };
#undef X

#define X(name) RARE_BIT_OF_##name,
enum { RARE_FLAGS(X) RARE_FLAG_COUNT };
#undef X

/* Both columns, with `rare_flags` as the upper half. */
typedef uint64_t Flags;
#define RARE(name) ((Flags)1 << 32 << RARE_BIT_OF_##name)
