/* The simulation's state. Functions name an entity by its slot, which stays its own from its spawn
 * until the world_sweep after its death. */
#pragma once
#include "base/index.h"
#include "base/parallel.h"
#include "sim/store/fields.h"
#include "sim/store/flags.h"
#include "sim/store/pool.h"

enum {
    MAX_CAPACITY = 4000000,
    MAX_FACTIONS = 32,
    MAX_STATUSES = 8,       /* different ones, on one entity */
    WEAPONS_PER_ENTITY = 4, /* on average: the size of the weapon pool */
    SPARE_WEAPONS = 256,
    NO_ROW = -1,
    UPDATE_BLOCK = 32768, /* slots, within which on_update goes profile by profile */
};

typedef enum EventType {
    EVENT_DEATH,        /* other: the killer */
    EVENT_DAMAGE,       /* other: the source; value: the amount */
    EVENT_HIT,          /* other: what it hit */
    EVENT_WALL,         /* other: the wall */
    EVENT_PICKUP,       /* other: the collector */
    EVENT_ATTACK,       /* other: the target; detail: the weapon type */
    EVENT_STATUS_START, /* other: the source; detail: the status type */
    EVENT_STATUS_END,   /* detail: the status type */
    EVENT_TWEEN,        /* detail: the var; value: its new value */
    EVENT_WAYPOINT,     /* it has come to a point of the path that it follows */
} EventType;

typedef struct Event {
    uint16_t type, detail;
    int32_t slot, other;
    double value;
} Event;

typedef struct Faction {
    uint32_t friends, foes;
} Faction;

/* A kind of entity, or a kind in one phase of its behaviour. */
typedef struct Profile {
    double value[TRAIT_COUNT];
    uint32_t listens; /* a bit for each EventType that it has a hook for */
    bool updates;     /* it has on_update */
    bool sets_rehit;  /* and does not just have the default */
    int32_t population;
    struct Enrolment *enrolments; /* the rosters that list its entities */
} Profile;

/* For each stack, a trait becomes (value + add) * scale, unless `set` has its bit. */
typedef struct StatusType {
    double add[TRAIT_COUNT], scale[TRAIT_COUNT], fixed[TRAIT_COUNT];
    bool set[TRAIT_COUNT];
    double duration;
    uint32_t max_stacks, listens;
    TraitSet touches; /* the traits that it changes, which world_refresh works out */
} StatusType;

typedef struct Status {
    uint16_t type, stacks;
    uint32_t ends;
    EntityId source;
} Status;

/* A profile under one set of statuses, shared by every entity that has the same. An entity's own
 * value for a trait becomes own * scale + offset. */
typedef struct TraitRow {
    int32_t parent;       /* the row without the last of its statuses, or NO_ROW */
    uint32_t status;      /* that one's type << 16 | its stacks, or with no parent the profile */
    uint32_t last_status; /* the status that was last added to it, and the row that gave */
    int32_t last_child;
    Flags flags;
    uint32_t listens;
    bool only_hurts;         /* its hits change nothing but the victim's health */
    TraitSet fixed;          /* the traits that a status holds at `offset` */
    Vec2 turn_rate, revolve; /* the turn that each makes in a tick, as a unit vector */
    double value[TRAIT_COUNT], scale[TRAIT_COUNT], offset[TRAIT_COUNT];
} TraitRow;
#define ROW_KEY KEY_BEFORE(TraitRow, last_status)

typedef enum Prefer { PREFER_NEAREST, PREFER_WEAKEST, PREFER_STRONGEST, PREFER_FURTHEST } Prefer;

typedef struct WeaponType {
    double range, cooldown, health_modifier;
    int32_t targets; /* a Relation */
    int32_t sprite;
    Prefer prefer;
    float shot_radius, shot_offset; /* the room that its shots need, and where they start */
    bool automatic, through_walls;
} WeaponType;

typedef struct Weapon {
    int32_t holder;
    uint32_t type;
    uint32_t next;  /* one more than the slot of the holder's next weapon */
    uint32_t ready; /* a tick */
} Weapon;

/* `attacker` cannot hit `victim` again before the tick `until`. */
typedef struct RecentHit {
    EntityId attacker, victim;
    uint32_t until;
} RecentHit;
#define RECENT_HIT_KEY KEY_BEFORE(RecentHit, until)

enum { FIRST_LIVE_FIELD = TRAIT_COUNT, FIRST_VAR_FIELD = TRAIT_COUNT + LIVE_COUNT };

typedef struct Tween {
    EntityId entity;
    uint32_t field; /* a Trait, then a LiveNumber, then a var, numbered on from each other */
    uint32_t easing, elapsed, ticks;
    double from, to;
} Tween;
#define TWEEN_KEY KEY_BEFORE(Tween, easing)

/* Types are numbered from 1; entry 0 of each array stands for none. */
typedef struct Definitions {
    Arena arena;
    Faction factions[MAX_FACTIONS + 1];
    Profile *profiles;
    StatusType *statuses;
    WeaponType *weapons;
    int32_t profile_count, status_count;
    struct Roster *rosters;
} Definitions;

typedef LIST_OF(int32_t) Slots;

/* A slot or NO_SLOT, as a result that Lua uses for an index. Compiled Lua takes the unused half of
 * a 32-bit result to be zero, which the ABI does not promise. */
typedef double FoundSlot;

#define SYSTEMS(X) \
    X(quadtree) X(neighbours) X(weapons) X(walls) X(steering) X(motion) X(contacts) X(timers)
#define X(name) SYSTEM_##name,
typedef enum System { SYSTEMS(X) SYSTEM_COUNT } System;
#undef X
extern const char *const system_names[SYSTEM_COUNT];

typedef struct World {
#define X(type, name) type *name;
    STATE_COLUMNS(X)
    DERIVED_COLUMNS(X)
#undef X
    double *own[TRAIT_COUNT];
    Status *statuses[MAX_STATUSES]; /* an entity's come first, in order of type */
    Pool entities, weapon_pool;
    Weapon *weapons;
    double *weapon_lags; /* of each one's `ready`, as in periods.h */
    LIST_OF(RecentHit) recent_hits;
    LIST_OF(double) recent_hit_lags; /* of each one's `until` */
    LIST_OF(Tween) tweens;
    uint32_t tick;
    uint64_t seed, random;

    Definitions definitions;
    LIST_OF(TraitRow) rows;
    Index row_index, recent_hit_index, tween_index;
    int32_t rows_in_last_sweep;
    TraitSet traits_ever_owned;
    Flags flags_ever_set;
    uint32_t first_wake;
    float largest_radius; /* among tangible entities, as of the last step */

    LIST_OF(Event) events;
    Slots dead, unindexed, changed_walls, selected, results, update_order;
    bool is_mixed_block[MAX_CAPACITY / UPDATE_BLOCK + 1];
    uint32_t lists_made;
    bool tracks_families;
    bool has_lost_a_target, update_order_is_stale, walls_are_unknown, tree_is_built;

    double (*stopwatch)(void); /* if set, the step adds to `seconds_in` */
    double seconds_in[SYSTEM_COUNT];

    Arena arena;
    Parallel parallel;
    const struct Kernels *kernels;
    struct Quadtree *tree;
    struct Walls *walls;
    struct Navigator *navigator;
    struct Contacts *contacts;
    LIST_OF(struct Impacts) impacts; /* on walls during the step, a list for each task */
} World;

void world_init(World *world, int32_t capacity);
/* Raises its room for entities, and its capacity, to `room`. Its columns move, and keep what they
 * hold. Not during a step. */
void world_grow(World *world, int32_t room);
void world_free(World *world);
/* Uses 4-lane vectors even where the CPU has wider ones. Results are the same. */
void world_use_narrow_vectors(World *world);

/* Replaces the definitions with defaults for the caller to fill, before world_refresh. */
void world_define(World *world, int32_t profiles, int32_t statuses, int32_t weapons);
/* Works out everything that follows from the state and the definitions. */
void world_refresh(World *world);

/* Moves everything on by one tick, except `tick` itself, and adds to `events`. */
void world_step(World *world);
/* Frees the slots in `dead`, forgets them as targets, and empties `events` and `results`. */
void world_sweep(World *world);
/* Makes every entity dead, with no events. */
void world_clear(World *world);
/* The living entities with any of `wanted`, ascending. Valid until the next call. Either all of
 * them are rare, or none is. */
const Slots *world_select(World *world, Flags wanted);
/* The fewest whole ticks that last this long. */
uint32_t world_ticks(double seconds);
/* When a wait of at least one tick ends, as period_end gives it. */
double world_wait_end(double now, double last, double seconds);
