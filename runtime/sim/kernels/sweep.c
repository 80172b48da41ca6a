/* Finds contacts, sweeping both bodies over the tick.
 *
 * Each stage is one flat loop that packs its results for the next, since a loop for each attacker
 * would end at a point that the CPU cannot predict. */
#include "sim/access.h"
#include "sim/kernels/walk.h"
#include "sim/recent_hits.h"

enum { MAX_NEARBY_LEAVES = 48, PAIRS_AT_ONCE = 128, LANE_BITS = 3 };

/* The attackers of one run. */
typedef struct Attackers {
    const Run *run;
    float way_x[LANES], way_y[LANES];
    int32_t none_of[LANES], any_of[LANES], hits_any_side[LANES];
    bool needs_checks; /* some may touch themselves, an owner or a recent victim */
} Attackers;

static bool may_hit(const World *world, int32_t attacker, int32_t victim) {
    bool is_owner =
        world->flags[attacker] & IS_PROJECTILE && slot_of(world, world->owner[attacker]) == victim;
    return victim != attacker && !is_owner && !recent_hits_has(world, attacker, victim);
}

/* A pair is a run's number and an attacker's lane. */
INLINE void sweep_pairs(const World *world, const Attackers *attackers, const int32_t *pairs,
                        int count, Hits *hits) {
    const Quadtree *tree = world->tree;
    const Run *own = attackers->run;
    int32_t sources[(PAIRS_AT_ONCE + 1) * LANES], victims[(PAIRS_AT_ONCE + 1) * LANES],
        moments[(PAIRS_AT_ONCE + 1) * LANES];
    int found = 0;
    for (int i = 0; i < count; i++) {
        const Run *run = &tree->runs[pairs[i] >> LANE_BITS];
        unsigned lane = pairs[i] & (LANES - 1);
        Floats x = FLOATS(run->from_x), y = FLOATS(run->from_y);
        Floats time = lanes_entry(own->from_x[lane] - x, own->from_y[lane] - y,
                                  attackers->way_x[lane] - (FLOATS(run->x) - x),
                                  attackers->way_y[lane] - (FLOATS(run->y) - y),
                                  own->radius[lane] + FLOATS(run->radius));
        Ints friends = INTS(run->friends);
        Ints is_wrong = ((friends & attackers->any_of[lane]) | attackers->hits_any_side[lane]) == 0;
        is_wrong |= (~INTS(run->entry) & IS_TANGIBLE) | (friends & attackers->none_of[lane]);
        unsigned mask = lanes_mask((time <= 1) & (is_wrong == 0));
        Ints packed = INTS(tree->set_lanes[mask]);
        INTS(sources + found) = (Ints){0} + own->entry[lane];
        INTS(victims + found) = lanes_permute(INTS(run->entry), packed);
        INTS(moments + found) =
            lanes_permute(TO_INTS(lanes_min(time, all(1)) * (MOMENTS - 1)), packed);
        found += __builtin_popcount(mask);
    }
    LIST_RESERVE(hits->at_once, found + 1), LIST_RESERVE(hits->later, found + 1);
    Hit *at_once = hits->at_once.items + hits->at_once.count,
        *later = hits->later.items + hits->later.count;
    for (int i = 0; i < found; i++) {
        Hit hit = {sources[i] >> FLAG_BITS, victims[i] >> FLAG_BITS, moments[i]};
        if (attackers->needs_checks && !may_hit(world, hit.attacker, hit.victim)) continue;
        *at_once = *later = hit;
        at_once += hit.moment == 0;
        later += hit.moment != 0;
    }
    hits->at_once.count = (int32_t)(at_once - hits->at_once.items);
    hits->later.count = (int32_t)(later - hits->later.items);
}

static void sweep_among(const World *world, const Attackers *attackers, Nearby *nearby,
                        Hits *hits) {
    const Run *run = attackers->run;
    Floats x = FLOATS(run->x), y = FLOATS(run->y), radius = FLOATS(run->radius);
    float left[LANES], top[LANES], right[LANES], bottom[LANES];
    FLOATS(left) = lanes_min(x, FLOATS(run->from_x)) - radius,
    FLOATS(right) = lanes_max(x, FLOATS(run->from_x)) + radius;
    FLOATS(top) = lanes_min(y, FLOATS(run->from_y)) - radius,
    FLOATS(bottom) = lanes_max(y, FLOATS(run->from_y)) + radius;
    int32_t pairs[PAIRS_AT_ONCE + LANES], count = 0;
    unsigned attacking = lanes_with(run, ATTACKS);
    for (int32_t base = 0; base < nearby->count; base += LANES) {
        Ints runs = INTS(nearby->run + base) << LANE_BITS;
        UNROLLED for (int lane = 0; lane < LANES; lane++) {
            Box box = {left[lane], top[lane], right[lane], bottom[lane]};
            unsigned mask = nearby_touching(nearby, base, box) & -(attacking >> lane & 1);
            INTS(pairs + count) = lanes_permute(runs, INTS(world->tree->set_lanes[mask])) | lane;
            count += __builtin_popcount(mask);
        }
        if (count <= PAIRS_AT_ONCE - LANES * LANES && base + LANES < nearby->count) continue;
        sweep_pairs(world, attackers, pairs, count, hits);
        count = 0;
    }
}

/* Returns a filter that passes whatever any of them may hit. */
INLINE Filter read_attackers(const World *world, const Run *run, Attackers *attackers) {
    *attackers = (Attackers){.run = run, .needs_checks = world->recent_hits.count};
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
    for (int i = 0; i < leaf->count; i++) {
        filters[i] = read_attackers(world, &tree->runs[leaf->first + i], &attackers[i]);
        any.any_of |= filters[i].any_of;
        hits_any_side |= !filters[i].any_of && lanes_with(attackers[i].run, ATTACKS);
    }
    if (hits_any_side) any.any_of = 0;

    /* The walk for the whole leaf leaves a short list, from which each run's own walk starts. */
    Walk walk;
    int32_t starts[MAX_NEARBY_LEAVES], count = 0;
    walk_start(&walk, tree, leaf->box, any);
    for (const Node *next; count < MAX_NEARBY_LEAVES && (next = walk_next_leaf(&walk));)
        starts[count++] = (int32_t)(next - tree->nodes);
    if (walk.depth) starts[0] = ROOT, count = 1;

    Nearby nearby;
    for (int i = 0; i < leaf->count && count; i++) {
        if (!lanes_with(attackers[i].run, ATTACKS)) continue;
        walk_from(&walk, tree, boxes_get(tree->run_boxes, leaf->first + i), filters[i]);
        for (int32_t start = 0; start < count; start++) walk_offer(&walk, starts[start]);
        while (walk.depth) {
            nearby_fill(&nearby, &walk);
            sweep_among(world, &attackers[i], &nearby, hits);
        }
    }
}
