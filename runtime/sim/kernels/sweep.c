/* Finds contacts, sweeping both bodies over the tick.
 *
 * Each pass is one flat loop that packs its results for the next, since a loop for each attacker
 * would end at a point that the CPU cannot predict. */
#include "sim/kernels/walk.h"
#include "sim/spatial/reach.h"
#include "sim/store/recent_hits.h"
#include "sim/store/slots.h"

enum {
    MAX_NEARBY_LEAVES = 48,
    PAIRS_AT_ONCE = 128,
    MAX_PAIRS = MAX_NEARBY * LANES,
};

/* An attacker is known by its place among the lanes of its leaf. */
typedef struct Sweep {
    const World *world;
    const Run *runs; /* the leaf's */
    Hits *hits;
    int32_t none_of[LEAF_LIMIT], any_of[LEAF_LIMIT], hits_any_side[LEAF_LIMIT];
    bool needs_checks; /* some may touch themselves, an owner, a recent victim or one behind a wall
                        */

    /* Attackers and the runs that they may touch, which wait here while those are fetched. */
    struct Pair {
        const float *attacker; /* its x */
        const Run *run;
        size_t place;
    } pairs[MAX_PAIRS];
    int32_t pair_count;
} Sweep;

/* A field of the lane whose x is at `lane`. */
#define OF_LANE(lane, field) ((lane)[offsetof(Run, field) / sizeof(float)])

static bool may_hit(const World *world, int32_t attacker, int32_t victim) {
    bool is_owner = world->flags[attacker] & IS_PROJECTILE &&
                    slot_of(world, world->owner[attacker]) == victim &&
                    TRAIT(world, attacker, hits) != RELATION_ENEMY;
    return victim != attacker && !is_owner &&
           !(world->recent_hits.count && recent_hits_has(world, attacker, victim));
}

INLINE unsigned lanes_hittable(const Sweep *sweep, size_t place, const Run *run) {
    Ints friends = INTS(run->friends);
    Ints is_wrong = ((friends & sweep->any_of[place]) | sweep->hits_any_side[place]) == 0;
    return lanes_mask(((is_wrong | (friends & sweep->none_of[place])) == 0) &
                      lanes_flagged(run, IS_TANGIBLE));
}

INLINE Vec2 start_of(const float *lane) {
    return (Vec2){OF_LANE(lane, from_x), OF_LANE(lane, from_y)};
}

INLINE Vec2 end_of(const float *lane) { return (Vec2){OF_LANE(lane, x), OF_LANE(lane, y)}; }

INLINE int32_t moment_of(const float *attacker, const float *victim) {
    Vec2 way = vec_sub(vec_sub(end_of(attacker), start_of(attacker)),
                       vec_sub(end_of(victim), start_of(victim)));
    float time = circle_entry(vec_sub(start_of(attacker), start_of(victim)), way,
                              OF_LANE(attacker, radius) + OF_LANE(victim, radius));
    return (int32_t)(lesser(time, 1) * (MOMENTS - 1));
}

INLINE Vec2 place_at(const float *lane, int32_t moment) {
    return vec_along(start_of(lane), vec_sub(end_of(lane), start_of(lane)),
                     (float)moment / (MOMENTS - 1));
}

static bool is_in_the_open(const World *world, Hit hit, const float *attacker,
                           const float *victim) {
    return !has_walls(world) ||
           reach_by_contact(world, hit.attacker, place_at(attacker, hit.moment), hit.victim,
                            place_at(victim, hit.moment));
}

/* Whether they meet needs no root or division. When is worked out only for those that do. */
INLINE void test_pair(const Sweep *sweep, struct Pair pair, uint8_t *at_once, uint8_t *later) {
    const Run *run = pair.run;
    Vec2 start = start_of(pair.attacker), end = end_of(pair.attacker);
    Floats x = start.x - FLOATS(run->from_x), y = start.y - FLOATS(run->from_y);
    Floats end_x = end.x - FLOATS(run->x), end_y = end.y - FLOATS(run->y);
    Floats way_x = end_x - x, way_y = end_y - y,
           reach = OF_LANE(pair.attacker, radius) + FLOATS(run->radius);
    Floats squared = lanes_squared(way_x, way_y), closing = -(x * way_x + y * way_y),
           aside = x * way_y - y * way_x;
    reach *= reach;
    Ints passes = (closing > 0) & (closing < squared) & (aside * aside <= reach * squared);
    unsigned hittable = lanes_hittable(sweep, pair.place, run),
             touching = lanes_mask(lanes_squared(x, y) <= reach),
             arriving = lanes_mask(passes | (lanes_squared(end_x, end_y) <= reach));
    *at_once = hittable & touching;
    *later = hittable & ~touching & arriving;
}

static void sweep_pairs(const Sweep *sweep, const struct Pair *pairs, int count) {
    uint8_t at_once[PAIRS_AT_ONCE + PACK_BATCH], later[PAIRS_AT_ONCE + PACK_BATCH];
    int32_t bases[PAIRS_AT_ONCE + PACK_BATCH], found[(PAIRS_AT_ONCE + 1) * LANES];
    for (int i = 0; i < count; i++) test_pair(sweep, pairs[i], &at_once[i], &later[i]);
    for (int i = 0; i < count; i++) bases[i] = i * LANES;
    UNROLLED for (int is_later = 0; is_later < 2; is_later++) {
        HitList *list = is_later ? &sweep->hits->later : &sweep->hits->at_once;
        int32_t found_count =
            pack_lanes(sweep->world->tree, is_later ? later : at_once, bases, count, found, NULL);
        LIST_RESERVE(*list, found_count + 1);
        Hit *next = list->items + list->count;
        for (int32_t i = 0; i < found_count; i++) {
            struct Pair pair = pairs[(uint32_t)found[i] / LANES];
            uint32_t lane = (uint32_t)found[i] % LANES;
            Hit hit = {lane_slot(&sweep->runs[pair.place / LANES], pair.place % LANES),
                       lane_slot(pair.run, lane),
                       is_later ? moment_of(pair.attacker, &pair.run->x[lane]) : 0};
            if (!sweep->needs_checks ||
                (may_hit(sweep->world, hit.attacker, hit.victim) &&
                 is_in_the_open(sweep->world, hit, pair.attacker, &pair.run->x[lane])))
                *next++ = hit;
        }
        list->count = (int32_t)(next - list->items);
    }
}

static void sweep_waiting(Sweep *sweep) {
    for (int32_t first = 0; first < sweep->pair_count; first += PAIRS_AT_ONCE)
        sweep_pairs(sweep, sweep->pairs + first,
                    lesser_int(sweep->pair_count - first, PAIRS_AT_ONCE));
    sweep->pair_count = 0;
}

static void add_pairs(Sweep *sweep, int32_t number, Nearby *nearby) {
    const Quadtree *tree = sweep->world->tree;
    const Run *run = &sweep->runs[number], *runs = tree->runs;
    uint8_t masks[MAX_NEARBY + PACK_BATCH];
    int32_t bases[MAX_NEARBY + PACK_BATCH], found[(MAX_NEARBY + 1) * LANES], tests = 0;
    const int32_t nearby_count = nearby->count;
    EACH_LANE(lane, lanes_with(run, ATTACKS)) {
        Box box = box_union(box_around(end_of(&run->x[lane]), run->radius[lane]),
                            box_around(start_of(&run->x[lane]), run->radius[lane]));
        for (int32_t base = 0; base < nearby_count; base += LANES, tests++) {
            masks[tests] = nearby_touching(nearby, base, box);
            bases[tests] = (int32_t)lane * MAX_NEARBY + base;
        }
    }
    int32_t count = pack_lanes(tree, masks, bases, tests, found, NULL);
    if (sweep->pair_count + count > PAIRS_AT_ONCE) sweep_waiting(sweep);
    struct Pair *next = sweep->pairs + sweep->pair_count;
    for (int32_t i = 0; i < count; i++) {
        uint32_t lane = (uint32_t)found[i] / MAX_NEARBY;
        const Run *other = &runs[nearby->run[(uint32_t)found[i] % MAX_NEARBY]];
        prefetch_range(other, sizeof *other, false);
        next[i] = (struct Pair){&run->x[lane], other, (size_t)number * LANES + lane};
    }
    sweep->pair_count += count;
}

/* Returns a filter that passes whatever any of a run's attackers may hit. */
INLINE Filter read_attackers(Sweep *sweep, int32_t number) {
    const World *world = sweep->world;
    const Run *run = &sweep->runs[number];
    uint32_t any_of = 0, hits_any_side = 0;
    EACH_LANE(lane, lanes_with(run, ATTACKS)) {
        int32_t slot = lane_slot(run, lane), place = number * LANES + (int32_t)lane;
        Relation relation = (Relation)TRAIT(world, slot, hits);
        Filter filter = filter_by(relation, run->friends[lane], world->foes[slot], IS_TANGIBLE);
        sweep->none_of[place] = (int32_t)filter.none_of;
        sweep->any_of[place] = (int32_t)filter.any_of;
        hits_any_side |= sweep->hits_any_side[place] = !filter.any_of;
        any_of |= filter.any_of;
        sweep->needs_checks |= relation != RELATION_ENEMY;
    }
    return (Filter){IS_TANGIBLE, 0, hits_any_side ? 0 : any_of};
}

void KERNEL(sweep_leaf)(const World *world, const Node *leaf, Hits *hits) {
    const Quadtree *tree = world->tree;
    Sweep sweep;
    sweep.world = world, sweep.runs = &tree->runs[leaf->first], sweep.hits = hits;
    sweep.needs_checks = world->recent_hits.count || has_walls(world), sweep.pair_count = 0;
    Filter filters[RUNS_PER_LEAF], any = {.flags = IS_TANGIBLE};
    bool hits_any_side = false;
    for (const Run *run = sweep.runs; run < sweep.runs + leaf->count; run++)
        EACH_LANE(lane, lanes_with(run, ATTACKS)) {
            prefetch(&world->own_traits[lane_slot(run, lane)], false);
            prefetch(&world->row[lane_slot(run, lane)], false);
            prefetch(&world->foes[lane_slot(run, lane)], false);
        }
    for (int i = 0; i < leaf->count; i++) {
        filters[i] = read_attackers(&sweep, i);
        any.any_of |= filters[i].any_of;
        hits_any_side |= !filters[i].any_of && lanes_with(&sweep.runs[i], ATTACKS);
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
        if (!lanes_with(&sweep.runs[i], ATTACKS)) continue;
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
            add_pairs(&sweep, i, &nearby);
        }
    }
    sweep_waiting(&sweep);
}
