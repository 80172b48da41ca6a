/* The field table. Storage, validation, hashing, snapshots, editor annotations, the JSON Schema
 * and the reference page all come from it. */
#pragma once
#include "base/shapes.h"
#include <stdint.h>

#define TICK_RATE 60
#define TICK_SECONDS (1.0f / TICK_RATE)
#define TICK_TOLERANCE 1e-6 /* so that 0.1 seconds is 6 ticks and not 7 */
#define FAR 1e9
#define ENDLESS __builtin_inf()

/* Code that reads many traits at once, or keeps what it worked out from them. A trait that is only
 * read with TRAIT() needs none of these. */
typedef enum TraitUse {
    FOR_COLUMNS = 1 << 0, /* refresh_entity copies it */
    FOR_FLAGS = 1 << 1,   /* traits_flags reads it, as it does any that raises a flag */
    FOR_WALLS = 1 << 2,   /* its wall is made again when it changes */
    FOR_STEERING = 1 << 3,
    FOR_LOOKS = 1 << 4,  /* it is part of the look that a row's entities share */
    HIT_AMOUNT = 1 << 5, /* it sets how much a hit hurts */
    HIT_EFFECT = 1 << 6, /* unless it is 0, a hit does more than hurt */
    HIT_LIMIT = 1 << 7,  /* unless it is absent or endless, hits are counted */
    FOR_CONTACTS = HIT_AMOUNT | HIT_EFFECT | HIT_LIMIT,
} TraitUse;

/* Traits are fields that a definition gives, and that a phase, a status or a script may change.
 * A "weight" is set through `move`. A name is stored as its place in a sorted list, with 0 for
 * none, and a choice as its place in the type. A default below the range reads as nil.
 * `raises` are the flags that an entity has while the trait is not at its default.
 *
 * Rows may be in any order.
 * X(type, name, default, least, most, uses, raises, doc) */
// clang-format off
#define TRAITS(X) \
    X("faction", faction, 0, 0, 32, FOR_COLUMNS | FOR_LOOKS, 0, "Its side. With none it is neutral to all.") \
    X("number", radius, 8, 0, 1e5, FOR_COLUMNS, 0, "The size of its circle.") \
    X("number", speed, 60, 0, 1e7, FOR_COLUMNS | FOR_STEERING, 0, "Pixels a second, when it steers or is fired. A shot in flight follows a change.") \
    X("number", max_health, ENDLESS, 1e-6, ENDLESS, FOR_COLUMNS, 0, "With none it cannot be hurt.") \
    X("number", regen, 0, -FAR, FAR, 0, AGES, "Health gained a second. Below zero it burns.") \
    X("number", damage_taken, 1, 0, FAR, 0, IS_ARMOURED, "Multiplies the damage that it takes.") \
    X("number", damage_dealt, 1, 0, FAR, HIT_AMOUNT, 0, "Multiplies the damage that it and its shots deal.") \
    X("number", attack_rate, 1, 0.001, 1000, 0, 0, "Divides its weapons' cooldowns.") \
    X("number", lifetime, ENDLESS, 0, ENDLESS, 0, AGES, "Seconds from its spawn to its death.") \
    X("flag", stunned, 0, 0, 1, 0, IS_STUNNED | AGES, "Stops its motion, weapons, contact damage and steps.") \
    X("flag", intangible, 0, 0, 1, FOR_FLAGS | FOR_LOOKS, 0, "Contacts, chasing and relation queries skip it.") \
    X("number", sight, ENDLESS, 0, ENDLESS, 0, 0, "How far it looks for an enemy to steer by.") \
    X("weight", chase, 0, 0, 1000, FOR_STEERING, STEERS | SENSES, "Heads for its target, or the nearest enemy in sight.") \
    X("weight", flee, 0, 0, 1000, FOR_STEERING, STEERS | BLENDS | SENSES, "Heads straight away from it.") \
    X("weight", arrive, 0, 0, 1000, FOR_STEERING, STEERS | BLENDS | SENSES, "Heads for it, slowing to a stop at `standoff`.") \
    X("weight", pursue, 0, 0, 1000, FOR_STEERING, STEERS | BLENDS | SENSES, "Heads for where it will be.") \
    X("weight", orbit, 0, -1000, 1000, FOR_STEERING, STEERS | BLENDS | SENSES, "Circles it at `standoff`; anticlockwise below zero.") \
    X("weight", keep_distance, 0, 0, 1000, FOR_STEERING, STEERS | BLENDS | SENSES, "Closes or backs off to `standoff`.") \
    X("weight", wander, 0, 0, 1000, FOR_STEERING, STEERS | BLENDS, "Drifts along a random curve.") \
    X("weight", forward, 0, 0, 1000, FOR_STEERING, STEERS | BLENDS, "Goes the way of its `angle`.") \
    X("weight", path, 0, 0, 1000, FOR_STEERING, STEERS | BLENDS | RARE(FOLLOWS_PATH), "Goes along the points that `follow` gave it.") \
    X("weight", formation, 0, 0, 1000, FOR_STEERING, STEERS | BLENDS, "Holds its place in a formation, and ignores other weights while in one.") \
    X("weight", align, 0, 0, 1000, 0, STEERS | BLENDS | FLOCKS, "Goes the way that allies in `flock_range` go.") \
    X("weight", cohere, 0, 0, 1000, 0, STEERS | BLENDS | FLOCKS, "Heads for the middle of those allies.") \
    X("weight", separate, 0, 0, 1000, 0, STEERS | BLENDS | FLOCKS, "Heads away from the closest of those allies.") \
    X("number", standoff, 0, 0, FAR, FOR_STEERING, 0, "The distance for `arrive`, `orbit` and `keep_distance`.") \
    X("number", flock_range, 48, 0, 1e4, 0, 0, "How far `align`, `cohere` and `separate` look.") \
    X("number", acceleration, ENDLESS, 0, ENDLESS, FOR_FLAGS | FOR_STEERING, 0, "How fast steering changes its velocity.") \
    X("number", turn_rate, ENDLESS, 0, ENDLESS, FOR_FLAGS | FOR_STEERING, 0, "Radians a second that its course and facing may turn.") \
    X("none|motion|target", face, 0, 0, 2, FOR_LOOKS, TURNS, "What its `angle` follows.") \
    X("number", spin, 0, -1e4, 1e4, 0, TURNS, "Radians a second added to its `angle`.") \
    X("number", separation, 0, 0, 1, FOR_COLUMNS, SEPARATES, "The share of each overlap by which it is pushed out, every tick.") \
    X("number", mass, 1, 0.001, FAR, 0, HAS_MASS, "The heavier of two is pushed less. Divides knockback.") \
    X("number", contact_damage, -1, 0, FAR, HIT_AMOUNT, ATTACKS, "Dealt to each enemy that it touches.") \
    X("number", rehit, 0.5, 0, ENDLESS, HIT_EFFECT, 0, "Seconds before it can hit the same entity again. Unless this is set, a shot with a finite `pierce` never does.") \
    X("number", knockback, 0, -1e7, 1e7, HIT_EFFECT, 0, "The push that its hits give, in pixels a second.") \
    X("status", inflicts, 0, 0, 65535, HIT_EFFECT, ATTACKS, "A status that its hits apply.") \
    X("enemy|ally|neutral|any", hits, 0, 0, 3, HIT_EFFECT, 0, "Whom it hits.") \
    X("count", pierce, -1, 0, ENDLESS, HIT_LIMIT, IS_PROJECTILE | ATTACKS, "Makes it a projectile, spent after `pierce` + 1 hits.") \
    X("count", chain, 0, 0, 1e6, HIT_EFFECT, 0, "Times that a projectile turns to a new target instead of using up a hit.") \
    X("number", chain_range, 150, 0, FAR, 0, 0, "How far it looks for that target.") \
    X("count", bounce, 0, 0, ENDLESS, 0, 0, "Walls that a projectile bounces off before one spends it.") \
    X("flag", blocks_shots, 0, 0, 1, 0, BLOCKS_SHOTS, "Spends any projectile that hits it.") \
    X("flag", solid, 0, 0, 1, FOR_LOOKS, IS_SOLID | IS_GHOST, "Makes it a wall: a box if it has `width` and `height`, else a circle.") \
    X("number", width, 0, 0, 1e7, FOR_WALLS | FOR_LOOKS, 0, "The width of a solid box.") \
    X("number", height, 0, 0, 1e7, FOR_WALLS | FOR_LOOKS, 0, "The height of a solid box.") \
    X("flag", ghost, 0, 0, 1, 0, IS_GHOST, "It passes through walls, and they do not stop its contact hits.") \
    X("flag", flow_goal, 0, 0, 1, 0, IS_FLOW_GOAL, "Whatever heads for it finds a way round walls.") \
    X("number", pickup_range, 0, 0, FAR, 0, RARE(COLLECTS), "Pick-ups this close take it as their target.") \
    X("none|fixed|turning|trailing", attach, 0, 0, 3, 0, IS_ATTACHED, "Holds it to its owner: at an offset, at one that turns with the owner, or on a tow line.") \
    X("number", revolve, 0, -1e4, 1e4, FOR_STEERING, 0, "Radians a second that an attached part, or its place in a formation, goes round.") \
    X("flag", dies_with_owner, 0, 0, 1, 0, DIES_WITH_OWNER, "It dies when its owner does.") \
    X("flag", shares_health, 0, 0, 1, 0, SHARES_HEALTH | IS_ARMOURED, "Its health is its owner's.") \
    X("sprite", sprite, 0, 0, 1e6, FOR_LOOKS, 0, "Its picture. With none it is drawn as its shape.") \
    X("number", scale, 1, 0, 1000, FOR_LOOKS, 0, "Multiplies the size of its picture.") \
    X("color", color, 0xffffff, 0, 0xffffff, 0, 0, "Tints its picture.") \
    X("number", opacity, 1, 0, 1, FOR_LOOKS, 0, "At 0 it is not drawn.") \
    X("actors|ground|items|air", layer, 0, 0, 3, FOR_LOOKS, 0, "Drawn in the order ground, items, actors (sorted by y), air.") \
    X("flag", rotates, 0, 0, 1, FOR_LOOKS, 0, "Its picture turns with `angle`, instead of mirroring to face its way.") \
    X("flag", shadow, 0, 0, 1, FOR_LOOKS, 0, "It casts a shadow.") \
    X("flag", health_bar, 0, 0, 1, FOR_LOOKS, 0, "It shows its health once hurt.")

/* Numbers that only a live entity has. X(type, name, default, least, most, doc) */
#define LIVE_NUMBERS(X) \
    X("number", x, 0, -FAR, FAR, "Its position.") \
    X("number", y, 0, -FAR, FAR, "Its position; y points down.") \
    X("number", vx, 0, -FAR, FAR, "Its velocity, in pixels a second.") \
    X("number", vy, 0, -FAR, FAR, "Its velocity, in pixels a second.") \
    X("number", angle, 0, -FAR, FAR, "The way that it faces, in radians.") \
    X("number", health, 0, -ENDLESS, ENDLESS, "At most `max_health`. Setting it to 0 kills.") \
    X("number", shielding, 0, 0, FAR, "Damage that it absorbs before health is lost.")

/* The state of an entity: one array each, indexed by slot, and zero for a free slot.
 * X(type, name) */
#define STATE_COLUMNS(X) \
    X(int32_t, profile)       /* its kind, or its kind in one phase */ \
    X(Vec2, position) \
    X(Vec2, velocity) \
    X(Vec2, knock)            /* velocity from knockback, which fades */ \
    X(float, angle) \
    X(double, health) \
    X(double, max_health)     /* as last applied, so that health can keep its fraction */ \
    X(double, shielding) \
    X(double, health_slack)   /* how much of its health and shielding is only rounding */ \
    X(uint32_t, born)         /* a tick */ \
    X(uint32_t, hurt_after)   /* one more than the last tick on which it was hurt */ \
    X(uint32_t, wake_after)   /* one more than the tick on which Lua next wants it */ \
    X(uint32_t, stunned_ticks) /* its steps run this far behind the world */ \
    X(uint32_t, halted)       /* its hooks and steps are stopped by an error */ \
    X(uint64_t, own_traits)   /* a bit for each trait that a script set */ \
    X(uint64_t, more_own_traits) /* the same, from trait 64 on */ \
    X(EntityId, target) \
    X(EntityId, owner) \
    X(EntityId, leader) \
    X(Vec2, offset)           /* from its leader, or the owner that it is attached to */ \
    X(Outline, outline)       /* a solid's shape, if it is neither a box nor a circle */ \
    X(Vec2, waypoint) \
    X(Route, route) \
    X(Flight, flight) \
    X(Pace, pace) \
    X(Relations, relations) \
    X(uint32_t, first_weapon) /* one more than a slot in the weapon pool */

/* Columns that follow from the state and the definitions. X(type, name) */
#define DERIVED_COLUMNS(X) \
    X(uint32_t, flags) \
    X(uint32_t, rare_flags) \
    X(int32_t, row)           /* its TraitRow */ \
    X(float, radius)          /* these three are copies of traits, for the vector code */ \
    X(float, speed) \
    X(float, separation) \
    X(uint32_t, friends) \
    X(uint32_t, foes) \
    X(uint32_t, status_due)   /* the tick on which a status next runs out */ \
    X(Family, family)         /* only while the world `tracks_families` */ \
    X(Vec2, previous)         /* its position before the last step */ \
    X(bool, is_wall_changed)  /* it is in `changed_walls` */ \
    X(int32_t, nearest_enemy) /* a slot, found during the step */ \
    X(Vec2, steering)         /* the pull of its flock, then its next velocity, during the step */
// clang-format on

#define X(type, name, ...) TRAIT_##name,
typedef enum Trait { TRAITS(X) TRAIT_COUNT } Trait;
#undef X
#define X(type, name, ...) LIVE_##name,
typedef enum LiveNumber { LIVE_NUMBERS(X) LIVE_COUNT } LiveNumber;
#undef X

/* A bit for each trait. */
typedef struct TraitSet {
    uint64_t low, high;
} TraitSet;

typedef enum Face { FACE_NONE, FACE_MOTION, FACE_TARGET } Face;
typedef enum Attach { ATTACH_NONE, ATTACH_FIXED, ATTACH_TURNING, ATTACH_TRAILING } Attach;
typedef enum Layer { LAYER_ACTORS, LAYER_GROUND, LAYER_ITEMS, LAYER_AIR } Layer;

typedef struct FieldInfo {
    const char *type, *name;
    double initial, least, most;
    const char *doc;
} FieldInfo;

extern const FieldInfo trait_fields[TRAIT_COUNT];
extern const FieldInfo live_fields[LIVE_COUNT];

/* Generation 0 is null. An id never names another entity later. */
typedef struct EntityId {
    int32_t slot;
    uint32_t generation;
} EntityId;

enum { MAX_CORNERS = 4, LARGEST_OUTLINE = 10000000 };

/* The corners of a convex shape, from an entity's position. */
typedef struct Outline {
    Vec2 corners[MAX_CORNERS];
} Outline;

/* What an entity's `waypoint` is for. */
typedef struct Route {
    float beyond;             /* how far it has to go after that */
    uint32_t goal : 24;       /* a slot */
    uint32_t kind : 7;        /* a RouteKind */
    uint32_t has_touched : 1; /* it has met a wall since it last looked for its waypoint */
} Route;

/* What a projectile has used up. */
typedef struct Flight {
    uint32_t hits, chains, bounces;
} Flight;

/* What a projectile needs for its velocity to follow its `speed`. */
typedef struct Pace {
    float speed; /* as last applied */
    Vec2 held;   /* while that is 0, its velocity for each unit of speed */
} Pace;

/* The living entities that one owns, as a list in no order. Each link is one more than a slot. */
typedef struct Family {
    int32_t first, count;   /* as an owner */
    int32_t next, previous; /* as one of the owned */
} Family;

/* One entity's changes to the masks of its faction. */
typedef struct Relations {
    uint32_t added_friends, added_foes, removed_friends, removed_foes;
} Relations;
