/* Finds contacts, sweeping both bodies over the tick.
 *
 * Each stage is one flat loop that packs its results for the next, since a loop for each attacker
 * would end at a point that the CPU cannot predict. */
#include "sim/access.h"
#include "sim/kernels/walk.h"
#include "sim/recent_hits.h"

enum { MAX_NEARBY_LEAVES = 48, PAIRS_AT_ONCE = 128 };

/* The attackers of one run. */
typedef struct Attackers {
    const Run *run;
    float way_x[LANES], way_y[LANES];
    int32_t none_of[LANES], any_of[LANES], hits_any_side[LANES];
    bool needs_checks; /* some may touch themselves, an owner or a recent victim */
} Attackers;

static bool may_hit(const World *world, int32_t attacker, int32_t victim) {
    bool is_owner = world->flags[attacker] & IS_PROJECTILE &&
                    slot_of(world, world->owner[attacker]) == victim &&
                    TRAIT(world, attacker, hits) != RELATION_ENEMY;
    return victim != attacker && !is_owner && !recent_hits_has(world, attacker, victim);
}

INLINE unsigned lanes_hittable(const Attackers *attackers, unsigned lane, const Run *run) {
    Ints friends = INTS(run->friends);
    Ints is_wrong = ((friends & attackers->any_of[lane]) | attackers->hits_any_side[lane]) == 0;
    return lanes_mask(((is_wrong | (friends & attackers->none_of[lane])) == 0) &
                      lanes_flagged(run, IS_TANGIBLE));
}

/* A pair is an attacker's lane and a place in `nearby`. */
INLINE const Run *run_of_pair(const Quadtree *tree, const Nearby *nearby, uint32_t pair) {
    return &tree->runs[nearby->run[pair % MAX_NEARBY]];
}

static int32_t moment_of(const Attackers *attackers, unsigned own, const Run *run, unsigned lane) {
    Vec2 from = {run->from_x[lane], run->from_y[lane]},
         way = vec_sub((Vec2){run->x[lane], run->y[lane]}, from);
    float time = circle_entry(
        vec_sub((Vec2){attackers->run->from_x[own], attackers->run->from_y[own]}, from),
        vec_sub((Vec2){attackers->way_x[own], attackers->way_y[own]}, way),
        attackers->run->radius[own] + run->radius[lane]);
    return (int32_t)(lesser(time, 1) * (MOMENTS - 1));
}

static void sweep_pairs(const World *world, const Attackers *attackers, const Nearby *nearby,
                        const int32_t *pairs, int count, Hits *hits) {
    const Quadtree *tree = world->tree;
    const Run *own = attackers->run;
    uint8_t at_once[PAIRS_AT_ONCE + PACK_BATCH], later[PAIRS_AT_ONCE + PACK_BATCH];
    int32_t bases[PAIRS_AT_ONCE + PACK_BATCH], found[(PAIRS_AT_ONCE + 1) * LANES];
    /* Whether they meet needs no root or division. When is worked out only for those that do. */
    for (int i = 0; i < count; i++) {
        const Run *run = run_of_pair(tree, nearby, pairs[i]);
        unsigned lane = (uint32_t)pairs[i] / MAX_NEARBY,
                 hittable = lanes_hittable(attackers, lane, run);
        Floats x = own->from_x[lane] - FLOATS(run->from_x),
               y = own->from_y[lane] - FLOATS(run->from_y);
        Floats end_x = own->x[lane] - FLOATS(run->x), end_y = own->y[lane] - FLOATS(run->y);
        Floats way_x = end_x - x, way_y = end_y - y,
               reach = own->radius[lane] + FLOATS(run->radius);
        Floats squared = lanes_squared(way_x, way_y), closing = -(x * way_x + y * way_y),
               aside = x * way_y - y * way_x;
        reach *= reach;
        Ints passes = (closing > 0) & (closing < squared) & (aside * aside <= reach * squared);
        unsigned touching = lanes_mask(lanes_squared(x, y) <= reach);
        at_once[i] = hittable & touching;
        later[i] =
            hittable & ~touching & lanes_mask(passes | (lanes_squared(end_x, end_y) <= reach));
        bases[i] = pairs[i] * LANES;
    }
    UNROLLED for (int is_later = 0; is_later < 2; is_later++) {
        HitList *list = is_later ? &hits->later : &hits->at_once;
        int32_t found_count =
            pack_lanes(tree, is_later ? later : at_once, bases, count, found, NULL);
        LIST_RESERVE(*list, found_count + 1);
        Hit *next = list->items + list->count;
        for (int32_t i = 0; i < found_count; i++) {
            uint32_t pair = (uint32_t)found[i] / LANES, lane = (uint32_t)found[i] % LANES;
            const Run *run = run_of_pair(tree, nearby, pair);
            Hit hit = {lane_slot(own, pair / MAX_NEARBY), lane_slot(run, lane),
                       is_later ? moment_of(attackers, pair / MAX_NEARBY, run, lane) : 0};
            if (!attackers->needs_checks || may_hit(world, hit.attacker, hit.victim)) *next++ = hit;
        }
        list->count = (int32_t)(next - list->items);
    }
}

static void sweep_among(const World *world, const Attackers *attackers, Nearby *nearby,
                        Hits *hits) {
    const Run *run = attackers->run;
    uint8_t masks[MAX_NEARBY + PACK_BATCH];
    int32_t bases[MAX_NEARBY + PACK_BATCH], pairs[(MAX_NEARBY + 1) * LANES], tests = 0;
    const int32_t nearby_count = nearby->count;
    EACH_LANE(lane, lanes_with(run, ATTACKS)) {
        Box box =
            box_union(box_around((Vec2){run->x[lane], run->y[lane]}, run->radius[lane]),
                      box_around((Vec2){run->from_x[lane], run->from_y[lane]}, run->radius[lane]));
        for (int32_t base = 0; base < nearby_count; base += LANES, tests++) {
            masks[tests] = nearby_touching(nearby, base, box);
            bases[tests] = (int32_t)lane * MAX_NEARBY + base;
        }
    }
    int32_t count = pack_lanes(world->tree, masks, bases, tests, pairs, NULL);
    for (int32_t i = 0; i < count; i++)
        prefetch_range(run_of_pair(world->tree, nearby, pairs[i]), sizeof(Run), false);
    for (int32_t first = 0; first < count; first += PAIRS_AT_ONCE)
        sweep_pairs(world, attackers, nearby, pairs + first,
                    lesser_int(count - first, PAIRS_AT_ONCE), hits);
}

/* Returns a filter that passes whatever any of them may hit. */
INLINE Filter read_attackers(const World *world, const Run *run, Attackers *attackers) {
    attackers->run = run;
    attackers->needs_checks = world->recent_hits.count;
    FLOATS(attackers->way_x) = FLOATS(run->x) - FLOATS(run->from_x);
    FLOATS(attackers->way_y) = FLOATS(run->y) - FLOATS(run->from_y);
    uint32_t any_of = 0, hits_any_side = 0;
    EACH_LANE(lane, lanes_with(run, ATTACKS)) {
        int32_t slot = lane_slot(run, lane);
        Relation relation = (Relation)TRAIT(world, slot, hits);
        Filter filter = filter_by(relation, run->friends[lane], world->foes[slot], IS_TANGIBLE);
        attackers->none_of[lane] = (int32_t)filter.none_of;
        attackers->any_of[lane] = (int32_t)filter.any_of;
        hits_any_side |= attackers->hits_any_side[lane] = !filter.any_of;
        any_of |= filter.any_of;
        attackers->needs_checks |= relation != RELATION_ENEMY;
    }
    return (Filter){IS_TANGIBLE, 0, hits_any_side ? 0 : any_of};
}

void KERNEL(sweep_leaf)(const World *world, const Node *leaf, Hits *hits) {
    const Quadtree *tree = world->tree;
    Attackers attackers[RUNS_PER_LEAF];
    Filter filters[RUNS_PER_LEAF], any = {.flags = IS_TANGIBLE};
    bool hits_any_side = false;
    for (const Run *run = &tree->runs[leaf->first]; run < &tree->runs[leaf->first + leaf->count];
         run++)
        EACH_LANE(lane, lanes_with(run, ATTACKS)) {
            prefetch(&world->own_traits[lane_slot(run, lane)], false);
            prefetch(&world->row[lane_slot(run, lane)], false);
            prefetch(&world->foes[lane_slot(run, lane)], false);
        }
    for (int i = 0; i < leaf->count; i++) {
        filters[i] = read_attackers(world, &tree->runs[leaf->first + i], &attackers[i]);
        any.any_of |= filters[i].any_of;
        hits_any_side |= !filters[i].any_of && lanes_with(attackers[i].run, ATTACKS);
    }
    if (hits_any_side) any.any_of = 0;

    /* The walk for the whole leaf leaves a short list, from which each run's own walk starts. */
    Walk walk;
    const Node *nodes = tree->nodes;
    int32_t starts[MAX_NEARBY_LEAVES] = {0}, count = 0;
    walk_start(&walk, tree, leaf->box, any);
    for (const Node *next; count < MAX_NEARBY_LEAVES && (next = walk_next_leaf(&walk));)
        starts[count++] = (int32_t)(next - tree->nodes);
    if (walk.depth) starts[0] = ROOT, count = 1;

    Nearby nearby;
    for (int i = 0; i < leaf->count && count; i++) {
        if (!lanes_with(attackers[i].run, ATTACKS)) continue;
        walk_from(&walk, tree, boxes_get(tree->run_boxes, leaf->first + i), filters[i]);
        uint64_t wanted = 0;
        for (const int32_t *next = starts; next < starts + count; next += 4)
            wanted |= (uint64_t)walk_wants(&walk, nodes + next[0], nodes + next[1], nodes + next[2],
                                           nodes + next[3])
                      << (next - starts);
        wanted &= ((uint64_t)1 << count) - 1;
        for (; wanted; wanted &= wanted - 1)
            walk.stack[walk.depth++] = starts[__builtin_ctzll(wanted)];
        while (walk.depth) {
            nearby_fill(&nearby, &walk, NULL);

            sweep_among(world, &attackers[i], &nearby, hits);
        }
    }
}
