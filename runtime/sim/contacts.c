/* Applies the step's contacts, earliest first, and what happens at walls. */
#include "base/maths.h"
#include "sim/access.h"
#include "sim/combat.h"
#include "sim/entity.h"
#include "sim/kernels.h"
#include "sim/recent_hits.h"
#include "sim/statuses.h"
#include "sim/systems.h"

enum {
    MOMENTS = 256, /* hits by different attackers are ordered to this fraction of a tick */
    MAX_SWEEP_TASKS = 128,
    /* Past this many, as in a huge pile, hits are applied a leaf at a time to bound memory. */
    MAX_HITS_AT_ONCE = 1 << 21,
};

typedef struct Contacts {
    Hits found[MAX_SWEEP_TASKS], ordered;
    Slots leaves;
    int32_t leaves_per_task;
    atomic_int total;
} Contacts;

Contacts *contacts_create(Arena *arena) { return arena_take(arena, 1, sizeof(Contacts)); }

void contacts_free(Contacts *contacts) {
    for (int task = 0; task < MAX_SWEEP_TASKS; task++) memory_free(contacts->found[task].items);
    memory_free(contacts->ordered.items);
    memory_free(contacts->leaves.items);
}

static void rewind_to(World *world, int32_t slot, float time) {
    Vec2 way = vec_sub(world->position[slot], world->previous[slot]);
    world->position[slot] = vec_along(world->previous[slot], way, time);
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
    recent_hits_add(world, hit.attacker, hit.victim, INFINITY);
    int32_t next = world->kernels->nearest(world, &query, filter_for(world, &query));
    if (next == NO_SLOT) return false;
    rewind_to(world, hit.attacker, hit.time);
    Vec2 way = vec_unit(vec_sub(world->position[next], world->position[hit.attacker]));
    set_course(world, hit.attacker, vec_scale(way, vec_length(world->velocity[hit.attacker])));
    world->flight[hit.attacker].chains++;
    world->flags[hit.attacker] |= HAS_TURNED;
    return true;
}

static void use_up(World *world, Hit hit, bool is_blocked) {
    Flight *flight = &world->flight[hit.attacker];
    double chains = TRAIT(world, hit.attacker, chain), pierce = TRAIT(world, hit.attacker, pierce);
    if (!is_blocked && chains > 0 && flight->chains < chains && chain_on(world, hit)) return;
    if (!is_blocked && (isinf(pierce) || ++flight->hits <= pierce)) return;
    rewind_to(world, hit.attacker, hit.time);
    entity_kill(world, hit.attacker, hit.victim);
}

static void knock_back(World *world, Hit hit, float strength) {
    Vec2 way = world->velocity[hit.attacker];
    if (!(world->flags[hit.attacker] & IS_PROJECTILE) || vec_is_zero(way))
        way = vec_sub(world->previous[hit.victim], world->previous[hit.attacker]);
    Vec2 push = vec_scale(vec_unit(way), strength);
    entity_push(world, hit.victim, push.x, push.y);
}

static void strike(World *world, Hit hit) {
    int32_t attacker = hit.attacker;
    emit(world, EVENT_HIT, attacker, hit.victim, 0);
    double damage = TRAIT(world, attacker, contact_damage) * TRAIT(world, attacker, damage_dealt);
    if (TRAIT(world, attacker, hits) == RELATION_ENEMY ||
        factions_relation(world, attacker, hit.victim) != RELATION_ALLY)
        combat_wound(world, hit.victim, damage, attacker);
    float knockback = TRAITF(world, attacker, knockback);
    if (knockback != 0) knock_back(world, hit, knockback);
    uint32_t status = (uint32_t)TRAIT(world, attacker, inflicts);
    if (status) {
        int32_t owner = world->flags[attacker] & IS_PROJECTILE
                            ? slot_of(world, world->owner[attacker])
                            : NO_SLOT;
        statuses_apply(world, hit.victim, status, world->definitions.statuses[status].duration,
                       owner == NO_SLOT ? attacker : owner);
    }
}

static void apply(World *world, Hit hit) {
    uint32_t victim = world->flags[hit.victim], attacker = world->flags[hit.attacker];
    bool is_projectile = TRAIT(world, hit.attacker, pierce) >= 0;
    /* A fighter who falls in this tick still lands its blow, so that neither side goes first. */
    if (!(victim & IS_ALIVE) || (is_projectile && (attacker & (IS_ALIVE | HAS_TURNED)) != IS_ALIVE))
        return;
    strike(world, hit);
    if (is_projectile) use_up(world, hit, victim & BLOCKS_SHOTS);
    double rehit = TRAIT(world, hit.attacker, rehit);
    if (rehit > 0 && is_alive(world, hit.attacker) && is_alive(world, hit.victim) &&
        !(world->flags[hit.attacker] & HAS_TURNED))
        recent_hits_add(world, hit.attacker, hit.victim, rehit);
}

static int moment_of(Hit hit) { return (int)(hit.time * (MOMENTS - 1)); }

static void apply_in_order(World *world, const Hits *lists, int list_count) {
    Hits *ordered = &world->contacts->ordered;
    int32_t starts[MOMENTS + 1] = {0};
    for (const Hits *list = lists; list < lists + list_count; list++)
        for (int32_t i = 0; i < list->count; i++) starts[moment_of(list->items[i]) + 1]++;
    for (int moment = 0; moment < MOMENTS; moment++) starts[moment + 1] += starts[moment];
    LIST_RESERVE(*ordered, starts[MOMENTS]);
    for (const Hits *list = lists; list < lists + list_count; list++)
        for (int32_t i = 0; i < list->count; i++)
            ordered->items[starts[moment_of(list->items[i])]++] = list->items[i];
    for (int32_t i = 0; i < starts[MOMENTS]; i++) apply(world, ordered->items[i]);
}

static void sweep_leaves(void *context, int task, int worker) {
    (void)worker;
    const World *world = context;
    Contacts *contacts = world->contacts;
    Hits *hits = &contacts->found[task];
    hits->count = 0;
    int32_t end = lesser_int((task + 1) * contacts->leaves_per_task, contacts->leaves.count);
    for (int32_t i = task * contacts->leaves_per_task; i < end; i++) {
        if (atomic_load(&contacts->total) > MAX_HITS_AT_ONCE) return;
        int32_t before = hits->count;
        world->kernels->sweep_leaf(world, &world->tree->nodes[contacts->leaves.items[i]], hits);
        if (hits->count > before) atomic_fetch_add(&contacts->total, hits->count - before);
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
        apply_in_order(world, contacts->found, tasks);
        return;
    }
    for (int32_t i = 0; i < contacts->leaves.count; i++) {
        contacts->found->count = 0;
        world->kernels->sweep_leaf(world, &tree->nodes[contacts->leaves.items[i]], contacts->found);
        apply_in_order(world, contacts->found, 1);
    }
}

static void projectile_meets_wall(World *world, Impact impact) {
    int32_t slot = impact.slot;
    if (is_alive(world, impact.wall) &&
        factions_relation(world, slot, impact.wall) == RELATION_ENEMY &&
        !recent_hits_has(world, slot, impact.wall))
        strike(world, (Hit){slot, impact.wall, 1});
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
