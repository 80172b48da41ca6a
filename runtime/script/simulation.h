/* All that Lua may read, write and call of the simulation. Each name's contract is in the header
 * that it comes from. simulation.c checks every line here against those headers, and takes sizes,
 * offsets and values from the compiler. */
#pragma once
#include "base/parallel.h"
#include "sim/store/fields.h"
#include <stdbool.h>

/* Declares the constants and structs below for the FFI. The caller frees the text. */
char *simulation_declarations(void);

// clang-format off
#define CONSTANTS_FOR_LUA(X) \
    X(SIMULATION_VERSION) X(TICK_RATE) X(FAR) \
    X(MAX_CAPACITY) X(MAX_FACTIONS) X(MAX_BLOCKS) X(WEAPONS_PER_ENTITY) X(UPDATE_BLOCK) \
    X(IS_ALIVE) X(IS_TANGIBLE) X(IS_STUNNED) X(IS_HALTED) X(SHARES_HEALTH) \
    X(EVENT_DEATH) X(EVENT_DAMAGE) X(EVENT_HIT) X(EVENT_WALL) X(EVENT_PICKUP) X(EVENT_ATTACK) \
    X(EVENT_STATUS_START) X(EVENT_STATUS_END) X(EVENT_TWEEN) X(EVENT_WAYPOINT) \
    X(RELATION_ENEMY) X(RELATION_ALLY) X(RELATION_NEUTRAL) X(RELATION_ANY) \
    X(SHAPE_CIRCLE) X(SHAPE_BOX) X(SHAPE_RAY) X(LIST_IS_GONE) \
    X(PATTERN_FAN) X(PATTERN_RING) X(PATTERN_SPIRAL) \
    X(PREFER_NEAREST) X(PREFER_WEAKEST) X(PREFER_STRONGEST) X(PREFER_FURTHEST) \
    X(EASE_LINEAR) X(EASE_IN) X(EASE_OUT) X(EASE_IN_OUT) \
    X(SYSTEM_COUNT)

/* The members that Lua can name. The rest of each struct is hidden.
 *   READ(type, name)         a value that the FFI refuses to write
 *   READ_ITEMS(type, name)   a pointer to such values
 *   WRITE, WRITE_ITEMS       the same, but Lua's to write
 * A last argument says where a member is, if not under its name. An enum is a uint32_t.
 * OwnBits and EverOwnedBits are sets of traits, which Lua sees as `words` of 32 bits. */
#define STATE_FOR_LUA(STRUCT) \
    STRUCT(Pool, \
        READ_ITEMS(uint32_t, generation) \
        READ(int32_t, count) READ(int32_t, capacity) READ(int32_t, extent) \
        READ(int32_t, room)) \
    STRUCT(TraitRow, READ(TraitValues, value)) \
    STRUCT(Weapon, READ(uint32_t, type) READ(uint32_t, next)) \
    STRUCT(Event, \
        READ(uint16_t, type) READ(uint16_t, detail) READ(int32_t, slot) READ(int32_t, other) \
        READ(double, value)) \
    STRUCT(World, \
        READ(uint32_t, tick) \
        READ(Pool, entities) \
        READ_ITEMS(int32_t, profile) \
        READ_ITEMS(uint32_t, flags) \
        READ_ITEMS(Vec2, position) \
        READ_ITEMS(Vec2, offset) \
        READ_ITEMS(Outline, outline) \
        READ_ITEMS(float, radius) \
        READ_ITEMS(uint32_t, born) \
        READ_ITEMS(uint32_t, stunned_ticks) \
        READ_ITEMS(uint32_t, halted) \
        READ_ITEMS(EntityId, target) \
        READ_ITEMS(EntityId, owner) \
        READ_ITEMS(EntityId, leader) \
        \
        READ_ITEMS(int32_t, row) \
        READ_ITEMS(TraitRow, rows, rows.items) \
        READ_ITEMS(OwnBits, own_traits) \
        READ(EverOwnedBits, traits_ever_owned) \
        \
        READ(Pool, weapon_pool) \
        READ_ITEMS(Weapon, weapons) \
        READ_ITEMS(uint32_t, first_weapon) \
        \
        READ_ITEMS(Event, events, events.items) READ(int32_t, event_count, events.count) \
        READ_ITEMS(int32_t, dead, dead.items) READ(int32_t, dead_count, dead.count) \
        READ_ITEMS(int32_t, update_order, update_order.items) \
        READ(int32_t, update_order_count, update_order.count) \
        READ_ITEMS(int32_t, results, results.items) \
        READ(int32_t, recent_hit_count, recent_hits.count) \
        READ(int32_t, tween_count, tweens.count) \
        READ(Stopwatch, stopwatch) \
        \
        /* Lua's to write, since it does so for each entity in each tick and nothing follows from \
         * them. `result_count` may only go back to a value that it had. */ \
        WRITE_ITEMS(Vec2, velocity) \
        WRITE_ITEMS(float, angle) \
        WRITE(int32_t, result_count, results.count))

/* Structs that Lua makes for itself, to pass to a function. */
#define ARGUMENTS_FOR_LUA(STRUCT) \
    STRUCT(Query, \
        WRITE(uint32_t, shape) WRITE(float, x) WRITE(float, y) WRITE(float, range) \
        WRITE(float, dx) WRITE(float, dy) \
        WRITE(int32_t, asker) WRITE(uint32_t, relation) WRITE(uint32_t, flags)) \
    STRUCT(Blow, \
        WRITE(double, damage) WRITE(double, knockback) WRITE(uint32_t, status) \
        WRITE(uint32_t, targets) WRITE(bool, friendly_fire) WRITE(bool, through_walls)) \
    STRUCT(Volley, \
        WRITE(int32_t, profile) WRITE(int32_t, count) WRITE(uint32_t, pattern) \
        WRITE(double, angle) WRITE(double, spread) WRITE(double, turn) WRITE(double, offset) \
        WRITE(double, damage) WRITE(double, knockback) WRITE(uint32_t, status) \
        WRITE(int32_t, ignored) WRITE(bool, through_walls) WRITE(bool, starts_anywhere)) \
    STRUCT(VarChange, WRITE(uint32_t, status) WRITE(double, add) WRITE(double, scale)) \
    STRUCT(Block, \
        READ(const char *, name) WRITE_ITEMS(void, data) READ(int32_t, stride) READ(int32_t, count)) \
    STRUCT(Renumbering, WRITE(const int32_t *, to) WRITE(int32_t, count)) \
    STRUCT(Renumberings, \
        WRITE(Renumbering, profiles) WRITE(Renumbering, statuses) WRITE(Renumbering, weapons) \
        WRITE(Renumbering, factions) WRITE(Renumbering, sprites) WRITE(Renumbering, fields))
// clang-format on

#define X(name, ...) typedef struct name name;
STATE_FOR_LUA(X)
ARGUMENTS_FOR_LUA(X)
#undef X
typedef struct Roster Roster;
typedef double FoundSlot;
typedef double TraitValues[TRAIT_COUNT];
typedef double (*Stopwatch)(void);

// NOLINTBEGIN(readability-redundant-declaration)

/* sim/world.h */
extern const char *const system_names[];
void world_grow(World *world, int32_t room);
void world_free(World *world);
void world_use_narrow_vectors(World *world);
void world_define(World *world, int32_t profiles, int32_t statuses, int32_t weapons);
void world_refresh(World *world);
void world_step(World *world);
void world_sweep(World *world);
void world_clear(World *world);
uint32_t world_ticks(double seconds);
double world_wait_end(double now, double last, double seconds);

/* sim/driving.h */
void world_remake(World *world, int32_t room);
void world_set_capacity(World *world, int32_t capacity);
void world_use_workers(World *world, const Parallel *workers);
void world_seed(World *world, uint64_t seed);
void world_seed_random(World *world, uint64_t seed);
double world_random(World *world);
void world_end_tick(World *world);
void world_forget_events(World *world);
const int32_t *world_active(World *world);
const int32_t *world_population(const World *world);
FoundSlot world_living_slot(const World *world, int32_t slot, uint32_t generation);
void world_time_systems(World *world, Stopwatch stopwatch);
double world_take_seconds(World *world, uint32_t system);

/* sim/defining.h */
void define_faction(World *world, int32_t faction, uint32_t friends, uint32_t foes);
void define_profile(World *world, int32_t profile, uint32_t listens, bool updates, bool sets_rehit);
void define_profile_trait(World *world, int32_t profile, Trait which, double value);
void define_status(World *world, int32_t status, double duration, uint32_t max_stacks,
                   uint32_t listens);
void define_status_change(World *world, int32_t status, Trait which, double add, double scale);
void define_status_value(World *world, int32_t status, Trait which, double value);
void define_weapon(World *world, int32_t weapon, double range, double cooldown,
                   double health_modifier, uint32_t targets, int32_t sprite, bool automatic);
void define_weapon_aim(World *world, int32_t weapon, uint32_t prefer, bool through_walls,
                       float shot_radius, float shot_offset);

/* sim/store */
FoundSlot entity_spawn(World *world, int32_t profile, float x, float y);
void entity_kill(World *world, int32_t slot, int32_t killer);
void entity_remove(World *world, int32_t slot);
double entity_trait(const World *world, int32_t slot, Trait which);
double entity_base_trait(const World *world, int32_t slot, Trait which);
void entity_set_trait(World *world, int32_t slot, Trait which, double value);
void entity_unset_trait(World *world, int32_t slot, Trait which);
double entity_live(const World *world, int32_t slot, LiveNumber which);
void entity_set_live(World *world, int32_t slot, LiveNumber which, double value);
void entity_set_profile(World *world, int32_t slot, int32_t profile);
void entity_set_target(World *world, int32_t slot, int32_t target);
void entity_set_owner(World *world, int32_t slot, int32_t owner);
void entity_set_leader(World *world, int32_t slot, int32_t leader, float x, float y);
void entity_set_halted(World *world, int32_t slot, bool halted);
void entity_push(World *world, int32_t slot, float x, float y);

Roster *roster_create(World *world, const bool *wanted);
int32_t roster_count(const Roster *roster);
FoundSlot roster_first(const Roster *roster);

uint32_t factions_relation(const World *world, int32_t slot, int32_t other);
void factions_change(World *world, int32_t slot, uint32_t friends, uint32_t foes, bool add);

int32_t snapshot_blocks(World *world, Block *blocks, bool with_blank);
bool snapshot_prepare(World *world, int32_t entities, int32_t weapons, int32_t recent_hits,
                      int32_t tweens);
bool snapshot_finish(World *world, const Renumberings *numbers);
uint64_t hashes_of_world(World *world, uint64_t seed);
void hashes_of_entities(World *world, uint32_t *hashes);
void leftovers_clear(World *world);

/* sim/spatial */
void query_narrow_to_cone(Query *query, double angle, double arc);
FoundSlot query_stop_at_wall(World *world, Query *ray, int32_t ignored);
double query_all(World *world, const Query *query);
double query_roster(World *world, const Roster *roster);
double query_owned(World *world, int32_t owner, const Roster *roster);
FoundSlot query_next(World *world, double token);
FoundSlot query_nearest(World *world, const Query *query);
float query_ray_entry(const World *world, const Query *query, int32_t slot);
int32_t query_leaves(World *world, Box *boxes, int32_t most);
FoundSlot targets_quarry(World *world, int32_t slot, uint32_t relation);

/* sim/navigation */
bool entity_set_outline(World *world, int32_t slot, const Vec2 corners[MAX_CORNERS]);
int32_t paths_find(World *world, float x, float y, float to_x, float to_y, float radius);
const Vec2 *paths_points(const World *world);
double paths_distance(World *world, int32_t slot);
void routes_give(World *world, int32_t slot, float x, float y, float beyond, bool is_last);
void routes_clear(World *world, int32_t slot);

/* sim/kit */
double combat_damage(World *world, int32_t slot, double amount, int32_t source, bool friendly_fire);
double combat_heal(World *world, int32_t slot, double amount, int32_t source, bool friendly_fire);
double combat_shield(World *world, int32_t slot, double amount, int32_t source, bool friendly_fire);
bool combat_is_down_to(const World *world, int32_t slot, double fraction);
void recent_hits_add(World *world, int32_t attacker, int32_t victim, double seconds);

void blow_strike(World *world, int32_t slot, const Blow *blow, int32_t victim);
int32_t blow_blast(World *world, int32_t slot, const Blow *blow, float x, float y, float radius);
int32_t blow_slash(World *world, int32_t slot, const Blow *blow, double angle, float range,
                   double arc);
int32_t blow_beam(World *world, int32_t slot, const Blow *blow, double angle, double range,
                  double width, double end[2]);

FoundSlot volley_fire(World *world, int32_t slot, const Volley *volley);
double volley_heading(const World *world, const Volley *volley, int32_t index);
FoundSlot volley_spawn(World *world, int32_t slot, const Volley *volley, double heading);
void volley_arm(World *world, int32_t slot, const Volley *volley, int32_t shot);
void volley_launch(World *world, int32_t shot, double heading, double speed);

int32_t statuses_apply(World *world, int32_t slot, uint32_t type, double seconds, int32_t source);
bool statuses_remove(World *world, int32_t slot, uint32_t type);
int32_t statuses_stacks(const World *world, int32_t slot, uint32_t type);
double var_changes_apply(const World *world, int32_t slot, const VarChange *changes, double value);

FoundSlot aim_at_will(World *world, int32_t slot, uint32_t weapon);
bool aim_is_clear(World *world, int32_t slot, uint32_t weapon, int32_t target);
bool weapons_equip(World *world, int32_t holder, uint32_t type);
bool weapons_unequip(World *world, int32_t holder, uint32_t type);
int32_t weapons_trigger(World *world, int32_t holder, uint32_t type);
double weapons_wait(const World *world, int32_t holder, uint32_t type);

void tweens_start(World *world, int32_t slot, uint32_t field, double from, double to,
                  double seconds, uint32_t easing);

void schedule_updates(World *world);
FoundSlot schedule_update_at(const World *world, int32_t position);
int32_t schedule_warm(const World *world, int32_t block);
void schedule_wake(World *world, int32_t slot, double moment);
double schedule_wake_in(World *world, int32_t slot, double last, double seconds);
void schedule_wakers(World *world);
bool schedule_orphans(World *world);

// NOLINTEND(readability-redundant-declaration)
