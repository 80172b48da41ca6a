/* Applies the step's contacts, earliest first, and what happens at walls. */
#include "base/maths.h"
#include "base/prefetch.h"
#include "sim/kernels/kernels.h"
#include "sim/kit/strike.h"
#include "sim/spatial/reach.h"
#include "sim/store/entity.h"
#include "sim/store/recent_hits.h"
#include "sim/store/slots.h"
#include "sim/systems.h"

enum {
    MAX_SWEEP_TASKS = 32,
    DIGIT_BITS = MOMENT_BITS / 2,
    DIGITS = 1 << DIGIT_BITS,
    PREFETCH_HITS = 40,
    /* Past this many, as in a huge pile, hits are applied a leaf at a time to bound memory. */
    MAX_HITS_AT_ONCE = 1 << 21,
};

typedef struct Contacts {
    Hits found[MAX_SWEEP_TASKS];
    HitList half_sorted, sorted;
    Slots leaves;
    int32_t leaves_per_task;
    atomic_int total;
} Contacts;

Contacts *contacts_create(Arena *arena) { return arena_take(arena, 1, sizeof(Contacts)); }

void contacts_free(Contacts *contacts) {
    for (int task = 0; task < MAX_SWEEP_TASKS; task++) {
        memory_free(contacts->found[task].at_once.items);
        memory_free(contacts->found[task].later.items);
    }
    memory_free(contacts->half_sorted.items);
    memory_free(contacts->sorted.items);
    memory_free(contacts->leaves.items);
}

#define VALUE(name) traits[TRAIT_FOR(FOR_CONTACTS, name)]

static Vec2 place_at(const World *world, int32_t slot, int32_t moment) {
    Vec2 way = vec_sub(world->position[slot], world->previous[slot]);
    return vec_along(world->previous[slot], way, (float)moment / (MOMENTS - 1));
}

static void rewind_to(World *world, int32_t slot, int32_t moment) {
    world->position[slot] = place_at(world, slot, moment);
    mark_unindexed(world, slot);
}

static void set_course(World *world, int32_t slot, Vec2 velocity) {
    world->velocity[slot] = within_the_world(velocity);
    world->angle[slot] = maths_angle(velocity);
}

static bool chain_on(World *world, Hit hit) {
    Vec2 from = world->position[hit.victim];
    Query query = {.x = from.x,
                   .y = from.y,
                   .range = TRAITF(world, hit.attacker, chain_range),
                   .asker = hit.attacker,
                   .relation = (Relation)TRAIT(world, hit.attacker, hits),
                   .skips_recent = true};
    Reach reach = reach_from(world, hit.attacker, place_at(world, hit.attacker, hit.moment));
    reach.shot_radius = world->radius[hit.attacker];
    if (has_walls(world) && !(world->flags[hit.attacker] & IS_GHOST)) query.reach = &reach;
    recent_hits_add(world, hit.attacker, hit.victim, INFINITY);
    int32_t next = world->kernels->nearest(world, &query, filter_for(world, &query));
    if (next == NO_SLOT) return false;
    rewind_to(world, hit.attacker, hit.moment);
    Vec2 way = vec_unit(vec_sub(world->position[next], world->position[hit.attacker]));
    set_course(world, hit.attacker, vec_scale(way, vec_length(world->velocity[hit.attacker])));
    world->flight[hit.attacker].chains++;
    world->flags[hit.attacker] |= HAS_TURNED;
    return true;
}

static inline __attribute__((always_inline)) void use_up(World *world, Hit hit,
                                                         const double *traits, bool is_blocked) {
    Flight *flight = &world->flight[hit.attacker];
    double chains = VALUE(chain), pierce = VALUE(pierce);
    if (!is_blocked && chains > 0 && flight->chains < chains && chain_on(world, hit)) return;
    if (!is_blocked && (pierce == INFINITY || ++flight->hits <= pierce)) return;
    rewind_to(world, hit.attacker, hit.moment);
    entity_kill(world, hit.attacker, hit.victim);
}

static Vec2 push_of(const World *world, Hit hit, float strength) {
    Vec2 way = world->velocity[hit.attacker];
    if (!(world->flags[hit.attacker] & IS_PROJECTILE) || vec_is_zero(way))
        way = vec_sub(world->previous[hit.victim], world->previous[hit.attacker]);
    return vec_scale(vec_unit(way), strength);
}

static int32_t inflicter_of(const World *world, Hit hit) {
    bool is_shot = world->flags[hit.attacker] & IS_PROJECTILE;
    int32_t owner = is_shot ? slot_of(world, world->owner[hit.attacker]) : NO_SLOT;
    return owner == NO_SLOT ? hit.attacker : owner;
}

static inline double damage_of(const double *traits) {
    return VALUE(contact_damage) * VALUE(damage_dealt);
}

/* `traits` are the attacker's. A status can move them, so that comes last. */
static inline __attribute__((always_inline)) void strike(World *world, Hit hit,
                                                         const double *traits) {
    emit(world, EVENT_HIT, hit.attacker, hit.victim, 0);
    Strike landing = {.attacker = hit.attacker,
                      .victim = hit.victim,
                      .damage = damage_of(traits),
                      .hurts_allies = VALUE(hits) == RELATION_ENEMY,
                      .pushes = VALUE(knockback) != 0,
                      .status = (uint32_t)VALUE(inflicts)};
    if (landing.pushes) landing.push = push_of(world, hit, (float)VALUE(knockback));
    if (landing.status) landing.inflicter = inflicter_of(world, hit);
    strike_land(world, landing);
}

static bool sets_rehit(const World *world, int32_t slot) {
    return world->definitions.profiles[world->profile[slot]].sets_rehit ||
           owns(world, slot, TRAIT_rehit) ||
           trait_set_has(traits_row(world, slot)->fixed, TRAIT_rehit);
}

/* A shot with only so many hits would otherwise spend them on a victim that it pushes along. */
static inline void hold_off(World *world, Hit hit, const double *traits) {
    if (!is_alive(world, hit.victim) ||
        (world->flags[hit.attacker] & (IS_ALIVE | HAS_TURNED)) != IS_ALIVE)
        return;
    bool hits_once =
        VALUE(pierce) >= 0 && VALUE(pierce) < INFINITY && !sets_rehit(world, hit.attacker);
    double seconds = hits_once ? INFINITY : VALUE(rehit);
    if (seconds > 0) recent_hits_repeat(world, hit.attacker, hit.victim, seconds);
}

static __attribute__((noinline)) void apply(World *world, Hit hit) {
    double scratch[TRAIT_COUNT];
    uint32_t victim = world->flags[hit.victim], attacker = world->flags[hit.attacker];
    const double *traits = traits_values(world, hit.attacker, FOR_CONTACTS, scratch);
    bool is_projectile = VALUE(pierce) >= 0;
    /* A fighter who falls in this tick still lands its blow, so that neither side goes first. */
    if (!(victim & IS_ALIVE) || (is_projectile && (attacker & (IS_ALIVE | HAS_TURNED)) != IS_ALIVE))
        return;
    bool may_move_rows = VALUE(inflicts) != 0;
    strike(world, hit, traits);
    if (may_move_rows) traits = traits_values(world, hit.attacker, FOR_CONTACTS, scratch);
    if (is_projectile) use_up(world, hit, traits, victim & BLOCKS_SHOTS);
    hold_off(world, hit, traits);
}

/* Hits come in thousands only from attackers that are never spent and never wait to hit again.
 * Victims are fetched ahead here, which is faster than doing it during the sweep. */
static void apply_all(World *world, const Hit *hits, int32_t count) {
    const uint32_t *flags = world->flags, *hurt_after = world->hurt_after;
    const double *health = world->health;
    for (int32_t i = -PREFETCH_HITS; i < count; i++) {
        if (i + PREFETCH_HITS < count) {
            int32_t coming = hits[i + PREFETCH_HITS].victim;
            prefetch(&flags[coming], false);
            prefetch(&health[coming], true);
            prefetch(&hurt_after[coming], true);
        }
        if (i < 0) continue;
        Hit hit = hits[i];
        const TraitRow *row = traits_row(world, hit.attacker);
        if (row->only_hurts && !owns_any(world, hit.attacker, TRAITS_FOR(FOR_CONTACTS)) &&
            flags[hit.attacker] & IS_ALIVE && !(flags[hit.victim] & BLOCKS_SHOTS))
            wound(world, hit.victim, damage_of(row->value), hit.attacker);
        else
            apply(world, hit);
    }
}

/* A radix sort of two digits. */
static int32_t sort_later_hits(Contacts *contacts, int list_count) {
    int32_t low[DIGITS + 1] = {0}, high[DIGITS + 1] = {0};
    const Hits *lists = contacts->found, *end = lists + list_count;
    for (const Hits *list = lists; list < end; list++)
        for (int32_t i = 0, count = list->later.count; i < count; i++) {
            low[(list->later.items[i].moment & (DIGITS - 1)) + 1]++;
            high[(list->later.items[i].moment >> DIGIT_BITS) + 1]++;
        }
    for (int digit = 0; digit < DIGITS; digit++)
        low[digit + 1] += low[digit], high[digit + 1] += high[digit];
    int32_t total = low[DIGITS];
    LIST_RESERVE(contacts->half_sorted, total), LIST_RESERVE(contacts->sorted, total);
    Hit *half_sorted = contacts->half_sorted.items, *sorted = contacts->sorted.items;
    for (const Hits *list = lists; list < end; list++)
        for (int32_t i = 0, count = list->later.count; i < count; i++)
            half_sorted[low[list->later.items[i].moment & (DIGITS - 1)]++] = list->later.items[i];
    for (int32_t i = 0; i < total; i++)
        sorted[high[half_sorted[i].moment >> DIGIT_BITS]++] = half_sorted[i];
    return total;
}

typedef struct Backlog {
    World *world;
    int list_count;
    int32_t later_count;
} Backlog;

/* One task applies the hits that need no order while another sorts the rest. */
static void start_backlog(void *context, int task) {
    Backlog *backlog = context;
    Contacts *contacts = backlog->world->contacts;
    bool is_any_later = false;
    for (const Hits *list = contacts->found; list < contacts->found + backlog->list_count; list++) {
        if (task == 0) apply_all(backlog->world, list->at_once.items, list->at_once.count);
        is_any_later |= list->later.count > 0;
    }
    if (task == 1 && is_any_later)
        backlog->later_count = sort_later_hits(contacts, backlog->list_count);
}

static void apply_in_order(World *world, int list_count) {
    Backlog backlog = {world, list_count, 0};
    run_tasks(world, start_backlog, &backlog, 2);
    apply_all(world, world->contacts->sorted.items, backlog.later_count);
}

static void sweep_leaves(void *context, int task) {
    const World *world = context;
    Contacts *contacts = world->contacts;
    Hits *hits = &contacts->found[task];
    hits->at_once.count = hits->later.count = 0;
    int32_t end = lesser_int((task + 1) * contacts->leaves_per_task, contacts->leaves.count);
    for (int32_t i = task * contacts->leaves_per_task; i < end; i++) {
        if (atomic_load(&contacts->total) > MAX_HITS_AT_ONCE) return;
        int32_t before = hits->at_once.count + hits->later.count;
        world->kernels->sweep_leaf(world, &world->tree->nodes[contacts->leaves.items[i]], hits);
        int32_t added = hits->at_once.count + hits->later.count - before;
        if (added) atomic_fetch_add(&contacts->total, added);
    }
}

void contacts_step(World *world) {
    Contacts *contacts = world->contacts;
    const Quadtree *tree = world->tree;
    recent_hits_tidy(world);
    contacts->leaves.count = 0;
    for (int32_t i = 0; i < tree->leaves.count; i++)
        if (tree->nodes[tree->leaves.items[i]].flags & ATTACKS)
            LIST_PUSH(contacts->leaves, tree->leaves.items[i]);
    if (!contacts->leaves.count) return;

    contacts->leaves_per_task = tasks_for(contacts->leaves.count, MAX_SWEEP_TASKS);
    int tasks = tasks_for(contacts->leaves.count, contacts->leaves_per_task);
    atomic_store(&contacts->total, 0);
    run_tasks(world, sweep_leaves, world, tasks);
    if (atomic_load(&contacts->total) <= MAX_HITS_AT_ONCE) {
        apply_in_order(world, tasks);
        return;
    }
    for (int32_t i = 0; i < contacts->leaves.count; i++) {
        contacts->found->at_once.count = contacts->found->later.count = 0;
        world->kernels->sweep_leaf(world, &tree->nodes[contacts->leaves.items[i]], contacts->found);
        apply_in_order(world, 1);
    }
}

static void projectile_meets_wall(World *world, Impact impact) {
    int32_t slot = impact.slot;
    Relation hits = (Relation)TRAIT(world, slot, hits);
    if (world->flags[slot] & ATTACKS && world->flags[impact.wall] & IS_TANGIBLE &&
        (hits == RELATION_ANY || relation_of(world, slot, impact.wall) == hits) &&
        !recent_hits_has(world, slot, impact.wall)) {
        double scratch[TRAIT_COUNT];
        Hit hit = {slot, impact.wall, MOMENTS - 1};
        strike(world, hit, traits_values(world, slot, FOR_CONTACTS, scratch));
        hold_off(world, hit, traits_values(world, slot, FOR_CONTACTS, scratch));
    }
    if (world->flight[slot].bounces++ >= TRAIT(world, slot, bounce)) {
        entity_kill(world, slot, impact.wall);
        return;
    }
    Vec2 velocity = world->velocity[slot];
    set_course(
        world, slot,
        vec_along(velocity, impact.normal, -2 * lesser(vec_dot(velocity, impact.normal), 0)));
}

void impacts_step(World *world) {
    for (Impacts *list = world->impacts.items; list < world->impacts.items + world->impacts.count;
         list++) {
        for (int32_t i = 0; i < list->count; i++) {
            Impact impact = list->items[i];
            if ((world->flags[impact.slot] & (IS_ALIVE | HAS_TURNED)) != IS_ALIVE) continue;
            emit(world, EVENT_WALL, impact.slot, impact.wall, 0);
            if (world->flags[impact.slot] & IS_PROJECTILE) projectile_meets_wall(world, impact);
        }
        list->count = 0;
    }
    for (int32_t i = 0; i < world->unindexed.count; i++)
        world->flags[world->unindexed.items[i]] &= ~HAS_TURNED;
}
