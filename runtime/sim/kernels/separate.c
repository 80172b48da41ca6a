/* Sums each entity's overlaps. A pair within a leaf is worked out once, for both. A pair across two
 * leaves is worked out by each, so that threads share no writes. */
#include "sim/kernels/overlap.h"
#include <string.h>

enum {
    MOST_NEIGHBOURS = 96, /* of one run; with more it may be in a pile */
    MAX_PLAIN_RUNS = 32,
    RUNS_AT_ONCE = 16,

    FLOATS_PER_RUN = sizeof(Run) / sizeof(float),
};

/* For each of some runs, the entities near its box, as places among the floats of all runs. */
typedef struct Neighbours {
    int32_t places[RUNS_AT_ONCE * MAX_PLAIN_RUNS * LANES + LANES];
    int32_t ends[RUNS_AT_ONCE + 1]; /* run i has those from ends[i] to ends[i + 1] */
} Neighbours;

/* Flat loops, since a loop for each run would end at a point that the CPU cannot predict. `first`
 * counts from the leaf's first run, as `nearby` does, and a run gets only later ones. Returns false
 * if the runs touch too many others. */
static bool find_neighbours(const Quadtree *tree, int32_t first, int32_t count, Nearby *nearby,
                            Neighbours *found) {
    enum {
        MAX_TESTS = RUNS_AT_ONCE * MAX_NEARBY / LANES + PACK_BATCH,
        MAX_PAIRS = RUNS_AT_ONCE * MAX_PLAIN_RUNS
    };
    _Static_assert(MAX_PAIRS + PACK_BATCH <= MAX_TESTS, "both rounds use the same arrays");
    uint8_t masks[MAX_TESTS];
    int32_t bases[MAX_TESTS], ends[MAX_TESTS], pairs[RUNS_AT_ONCE * MAX_NEARBY + LANES], tests = 0;
    Box boxes[RUNS_AT_ONCE];
    const int32_t nearby_count = nearby->count;
    for (int32_t i = 0; i < count; i++) {
        const Box box = boxes[i] = boxes_get(nearby_boxes(nearby), first + i);
        for (int32_t base = first + i + 1; base <= nearby_count; base += LANES, tests++) {
            masks[tests] = nearby_touching(nearby, base, box);
            bases[tests] = i * MAX_NEARBY + base;
        }
        found->ends[i + 1] = tests;
    }
    int32_t pair_count = pack_lanes(tree, masks, bases, tests, pairs, ends);
    if (pair_count > MAX_PAIRS) return false;
    for (int32_t i = 1; i <= count; i++) found->ends[i] = ends[found->ends[i] - 1];

    const Run *runs = tree->runs;
    for (int32_t i = 0; i < pair_count; i++) {
        uint32_t pair = pairs[i], other = nearby->run[pair % MAX_NEARBY];
        masks[i] = lanes_near(&runs[other], &boxes[pair / MAX_NEARBY]);
        bases[i] = (int32_t)(other * FLOATS_PER_RUN);
    }
    pack_lanes(tree, masks, bases, pair_count, found->places, ends);

    found->ends[0] = 0;
    for (int32_t i = 1; i <= count; i++)
        found->ends[i] = found->ends[i] ? ends[found->ends[i] - 1] : 0;
    return true;
}

typedef float Pair __attribute__((vector_size(8)));

INLINE Pair total_of(Points points) {
    Floats pairs = SHUFFLE(points.x, points.y, 0, 8, 1, 9, 4, 12, 5, 13) +
                   SHUFFLE(points.x, points.y, 2, 10, 3, 11, 6, 14, 7, 15);
    Quad halves = SHUFFLE(pairs, pairs, 0, 1, 2, 3) + SHUFFLE(pairs, pairs, 4, 5, 6, 7);
    return SHUFFLE(halves, halves, 0, 1) + SHUFFLE(halves, halves, 2, 3);
}

INLINE Floats rotated(Floats v, int by) {
    return (Floats)lanes_permute((Ints)v, (LANE_NUMBERS + by) & (LANES - 1));
}

/* Pairs within the run: each lane meets the next four, and hands back what it owes the first three.
 */
INLINE void add_own_overlaps(Sums *sums, bool weighs) {
    Others others[LANES / 2];
    Floats depths[LANES / 2];
    UNROLLED for (int by = 1; by <= LANES / 2; by++) {
        others[by - 1] =
            (Others){rotated(FLOATS(sums->run->x), by), rotated(FLOATS(sums->run->y), by),
                     rotated(sums->radius, by), rotated(sums->mass, by)};
        depths[by - 1] = depth_of(sums, others[by - 1]);
    }
    UNROLLED for (int by = 1; by <= LANES / 2; by++) {
        Points reaction = add_overlap(sums, others[by - 1], depths[by - 1], weighs);
        if (by == LANES / 2) break;
        sums->push.x -= rotated(reaction.x, -by);
        sums->push.y -= rotated(reaction.y, -by);
    }
    sums->closeness += sums->radius * (2 / TINY_DISTANCE);
}

/* `received` has what earlier runs did to each lane of the leaf, and then a run's worth of lanes
 * that take what is done to other leaves. */
INLINE void separate_run(const World *world, const Node *leaf, int32_t number,
                         const int32_t *places, int32_t count, Pair *received, bool weighs) {
    const Run *runs = world->tree->runs, *run = &runs[leaf->first + number];
    const uint32_t first = leaf->first, leaf_runs = leaf->count;
    for (int lane = 0; lane < LANES; lane += 2)
        prefetch(&world->tree->push_of_item[run->item[lane]], true);
    Sums sums = sums_for(world, run, points_load((const Vec2 *)received + (size_t)number * LANES));
    /* Depths come first, in a loop of their own, so that little waits on the divider. */
    Floats depths[MOST_NEIGHBOURS];
    const float *floats = (const float *)runs;
    for (int32_t i = 0; i < count; i++)
        depths[i] = depth_of(&sums, one_other(floats + places[i], 1));
    add_own_overlaps(&sums, weighs);
    for (int32_t i = 0; i < count; i++) {
        uint32_t other = (uint32_t)places[i] / FLOATS_PER_RUN, lane = (uint32_t)places[i] % LANES;
        Others one = one_other(floats + places[i], weighs ? mass_of(world, &runs[other], lane) : 1);
        Points reaction = add_overlap(&sums, one, depths[i], weighs);
        received[(other - first < leaf_runs ? other - first : leaf_runs) * LANES + lane] -=
            total_of(reaction);
    }
    store_pushes(world, &sums);
}

/* Returns false, with the work half done, if it meets a pile. */
INLINE bool separate_by_lists(const World *world, const Node *leaf, Nearby *nearby, bool weighs) {
    Pair received[LEAF_LIMIT + LANES];
    memset(received, 0, sizeof *received * (leaf->count + 1) * LANES);
    for (int32_t first = 0; first < leaf->count; first += RUNS_AT_ONCE) {
        int32_t count = lesser_int(RUNS_AT_ONCE, leaf->count - first);
        Neighbours found;
        if (!find_neighbours(world->tree, first, count, nearby, &found)) return false;
        for (int32_t i = 0; i < count; i++) {
            int32_t neighbours = found.ends[i + 1] - found.ends[i];
            if (neighbours > MOST_NEIGHBOURS) return false;
            separate_run(world, leaf, first + i, found.places + found.ends[i], neighbours, received,
                         weighs);
        }
    }
    return true;
}

void KERNEL(separate_leaf)(const World *world, const Node *leaf) {
    const Quadtree *tree = world->tree;
    Walk walk;
    Nearby nearby;
    walk_start(&walk, tree, leaf->box, (Filter){.flags = SEPARATES});
    nearby_fill(&nearby, &walk, leaf);
    for (int32_t i = 0; i < nearby.count; i++)
        prefetch_range(&tree->runs[nearby.run[i]], offsetof(Run, from_x), false);
    bool is_done =
        !walk.depth && (nearby.flags & HAS_MASS ? separate_by_lists(world, leaf, &nearby, true)
                                                : separate_by_lists(world, leaf, &nearby, false));
    if (!is_done) KERNEL(separate_pile)(world, leaf);
}
