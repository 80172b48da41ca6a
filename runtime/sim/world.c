#include "sim/kernels/kernels.h"
#include "sim/kit/weapons.h"
#include "sim/navigation/routes.h"
#include "sim/store/entity.h"
#include "sim/store/periods.h"
#include "sim/store/refresh.h"
#include "sim/store/rosters.h"
#include "sim/store/slots.h"
#include "sim/systems.h"
#include <string.h>

/* Mixes of statuses that are no longer in use are dropped once there are this many more rows. */
enum { SPARE_ROWS = 2048 };

#define X(name) #name,
const char *const system_names[SYSTEM_COUNT] = {SYSTEMS(X)};
#undef X

static const Kernels *widest_kernels(void) {
#ifdef THRONG_WIDE_KERNELS
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")) return &kernels_wide;
#endif
    return &kernels_narrow;
}

void world_use_narrow_vectors(World *world) { world->kernels = &kernels_narrow; }

/* Zeroes are not copied, so that an unused column gets no memory. */
static void *carried_over(void *items, const void *old, size_t size) {
    if (!memory_is_zero(old, size)) memcpy(items, old, size);
    return items;
}

/* The old array stays in the arena. */
static void *enlarged(Arena *arena, const void *old, int32_t used, int32_t room, size_t size) {
    return carried_over(arena_take(arena, room, size), old, used * size);
}

/* Most of these are never used. One block is too large for calloc to take from memory that it has
 * to clear. Each column starts three cache lines further into its page than the last. */
static void enlarge_own_traits(World *world, int32_t room) {
    size_t stride = ((size_t)room / 512 + 1) * 512 + 24;
    double *columns = arena_take(&world->arena, TRAIT_COUNT * stride, sizeof *columns);
    for (int which = 0; which < TRAIT_COUNT; which++)
        world->own[which] = carried_over(columns + which * stride, world->own[which],
                                         world->entities.extent * sizeof *columns);
}

/* Everything whose size depends on the room for entities is made here. */
void world_grow(World *world, int32_t room) {
    Arena *arena = &world->arena;
    Pool old = world->entities;
#define ENLARGE(array) ((array) = enlarged(arena, array, old.extent, room, sizeof *(array)))
#define X(type, name) ENLARGE(world->name);
    STATE_COLUMNS(X)
    DERIVED_COLUMNS(X)
#undef X
    for (int i = 0; i < MAX_STATUSES; i++) ENLARGE(world->statuses[i]);
#undef ENLARGE
    enlarge_own_traits(world, room);
    pool_init(&world->entities, arena, room);
    carried_over(world->entities.generation, old.generation, old.extent * sizeof *old.generation);
    world->entities.extent = old.extent;
    pool_recount(&world->entities);
    Slots *lists[] = {&world->dead, &world->unindexed, &world->changed_walls, &world->selected};
    for (size_t i = 0; i < sizeof lists / sizeof(Slots *); i++) {
        Slots *list = lists[i];
        list->items = enlarged(arena, list->items, list->count, room + 1, sizeof(int32_t));
        list->capacity = room + 1;
    }
    Walls *walls = world->walls;
    walls->by_slot = enlarged(arena, walls->by_slot, walls->extent, room, sizeof(Wall));
    if (world->tree) quadtree_free(world->tree);
    world->tree = quadtree_create(arena, room);
    world->tree_is_built = false;
    rosters_grow(world);
}

void world_init(World *world, int32_t capacity) {
    *world = (World){.kernels = widest_kernels()};
    Arena *arena = &world->arena;
    world->walls = walls_create(arena);
    world_grow(world, capacity);
    pool_init(&world->weapon_pool, arena, capacity * WEAPONS_PER_ENTITY + SPARE_WEAPONS);
    world->weapons = arena_take(arena, world->weapon_pool.capacity, sizeof(Weapon));
    world->weapon_lags = arena_take(arena, world->weapon_pool.capacity, sizeof(double));
    world->navigator = arena_take(arena, 1, sizeof *world->navigator);
    world->contacts = contacts_create(arena);
    world_define(world, 0, 0, 0);
}

void world_free(World *world) {
    if (!world->tree) return;
    quadtree_free(world->tree);
    navigator_free(world->navigator);
    walls_free(world->walls);
    contacts_free(world->contacts);
    for (int32_t i = 0; i < world->impacts.count; i++) {
        memory_free(world->impacts.items[i].items);
        memory_free(world->impacts.items[i].moved_walls.items);
    }
    void *grown[] = {
        world->recent_hits.items,   world->recent_hit_lags.items, world->tweens.items,
        world->rows.items,          world->row_index.entries,     world->recent_hit_index.entries,
        world->tween_index.entries, world->events.items,          world->results.items,
        world->update_order.items,  world->impacts.items};
    for (size_t i = 0; i < sizeof grown / sizeof *grown; i++) memory_free(grown[i]);
    arena_free(&world->definitions.arena);
    arena_free(&world->arena);
    *world = (World){0};
}

void world_define(World *world, int32_t profiles, int32_t statuses, int32_t weapons) {
    Definitions *definitions = &world->definitions;
    arena_free(&definitions->arena);
    *definitions = (Definitions){.profile_count = profiles, .status_count = statuses};
    definitions->profiles = arena_take(&definitions->arena, profiles + 1, sizeof(Profile));
    definitions->statuses = arena_take(&definitions->arena, statuses + 1, sizeof(StatusType));
    definitions->weapons = arena_take(&definitions->arena, weapons + 1, sizeof(WeaponType));
    for (int which = 0; which < TRAIT_COUNT; which++) {
        for (int32_t i = 0; i <= profiles; i++)
            definitions->profiles[i].value[which] = trait_fields[which].initial;
        for (int32_t i = 0; i <= statuses; i++) definitions->statuses[i].scale[which] = 1;
    }
}

void world_step(World *world) {
    static const struct {
        System system;
        void (*run)(World *world);
    } steps[] = {
        {SYSTEM_quadtree, quadtree_build}, {SYSTEM_neighbours, neighbours_step},
        {SYSTEM_walls, walls_catch_up},    {SYSTEM_walls, routes_step},
        {SYSTEM_weapons, weapons_step},    {SYSTEM_steering, steering_step},
        {SYSTEM_motion, motion_step},      {SYSTEM_steering, facing_step},
        {SYSTEM_motion, attachments_step}, {SYSTEM_quadtree, quadtree_refit},
        {SYSTEM_contacts, pickups_step},   {SYSTEM_contacts, contacts_step},
        {SYSTEM_contacts, impacts_step},   {SYSTEM_walls, routes_report_arrivals},
        {SYSTEM_timers, tweens_step},      {SYSTEM_timers, ageing_step},
    };
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        double started = world->stopwatch ? world->stopwatch() : 0;
        steps[i].run(world);
        if (world->stopwatch) world->seconds_in[steps[i].system] += world->stopwatch() - started;
    }
}

/* Reads first, so that a column which the game never uses is never given memory. */
static inline void clear(void *value, size_t size) {
    static const char zero[sizeof(Outline)];
    if (memcmp(value, zero, size) != 0) memset(value, 0, size);
}

static void release(World *world, int32_t slot) {
    while (world->first_weapon[slot]) weapons_unequip(world, slot, 0);
    for (TraitSet own = owned_traits(world, slot); trait_set_any(own);)
        world->own[trait_set_take(&own)][slot] = 0;
    for (int i = 0; i < MAX_STATUSES && world->statuses[i][slot].type; i++)
        world->statuses[i][slot] = (Status){0};
#define X(type, name) clear(&world->name[slot], sizeof(type));
    STATE_COLUMNS(X)
#undef X
    world->previous[slot] = (Vec2){0, 0};
    pool_release(&world->entities, slot);
}

/* With no target, an entity finds its enemies along with its whole leaf, which is much faster. */
static void forget_dead_targets(World *world) {
    const int32_t *active = pool_active(&world->entities);
    for (int32_t i = 0; i < world->entities.count; i++) {
        EntityId target = world->target[active[i]];
        if (target.generation && living_slot_of(world, target) == NO_SLOT)
            entity_set_target(world, active[i], NO_SLOT);
    }
    world->has_lost_a_target = false;
}

void world_sweep(World *world) {
    if (world->has_lost_a_target) forget_dead_targets(world);
    for (int32_t i = 0; i < world->dead.count; i++) release(world, world->dead.items[i]);
    world->dead.count = world->events.count = world->results.count = 0;
    if (world->rows.count > 2 * world->rows_in_last_sweep + SPARE_ROWS) refresh_rows(world);
}

void world_clear(World *world) {
    const Slots *living = world_select(world, IS_ALIVE);
    for (int32_t i = 0; i < living->count; i++) entity_remove(world, living->items[i]);
    world->events.count = 0;
}

uint32_t world_ticks(double seconds) { return ticks_in(seconds); }

double world_wait_end(double now, double last, double seconds) {
    return period_end(now, last, period_of(seconds));
}
