/* Sums each entity's overlaps. An entity writes only its own sum, so threads share nothing. */
#include "base/maths.h"
#include "base/random.h"
#include "sim/kernels/walk.h"
#include "sim/traits.h"

enum {
    MAX_PLAIN_NEIGHBOURS = 96, /* for one run; with more it may be in a pile */
    MAX_PLAIN_RUNS = 32,
    HEEDED_IN_A_PILE = 32,
    PILE_PUSH_RADII = 4,
    FLOATS_PER_RUN = sizeof(Run) / sizeof(float),
};

#define TINY_SQUARE 1e-20f
#define TINY_DISTANCE 1e-10f

typedef struct Sums {
    Floats x, y;
    Floats closeness; /* huge for each neighbour on the very same point, itself included */
} Sums;

/* `other` points at a lane's x. Returns the overlap as a multiple of the distance. */
INLINE Floats add_overlap(Sums *sums, const Run *run, const float *other, const Floats *share) {
    Floats x = FLOATS(run->x) - other[0], y = FLOATS(run->y) - other[LANES];
    Floats reach = FLOATS(run->radius) + other[2 * LANES];
    Floats depth = lanes_max(reach / lanes_sqrt(lanes_squared(x, y) + TINY_SQUARE) - 1, all(0));
    Floats push = depth;
    if (share) push *= *share;
    sums->x += x * push;
    sums->y += y * push;
    sums->closeness += depth;
    return depth;
}

INLINE unsigned lanes_near(const Run *run, Box box) {
    Floats x = FLOATS(run->x), y = FLOATS(run->y);
    Floats gap =
        lanes_max(lanes_max(box.left - x, x - box.right), lanes_max(box.top - y, y - box.bottom));
    return lanes_mask((gap < FLOATS(run->radius)) & lanes_flagged(run, SEPARATES));
}

/* For each run of a leaf, the entities near its box, as places among the runs' floats. */
typedef struct Neighbours {
    int32_t places[RUNS_PER_LEAF * MAX_PLAIN_RUNS * LANES + LANES];
    int32_t ends[RUNS_PER_LEAF + 1]; /* run i has those from ends[i] to ends[i + 1] */
} Neighbours;

/* Two flat loops, since a loop for each run would end at a point that the CPU cannot predict. A run
 * that touches too many others is left with no neighbours. */
static void find_neighbours(const Quadtree *tree, const Node *leaf, Nearby *nearby,
                            Neighbours *found) {
    int32_t pairs[RUNS_PER_LEAF * MAX_PLAIN_RUNS + MAX_NEARBY + LANES], pair_count = 0, count = 0;
    Box boxes[RUNS_PER_LEAF];
    const int32_t nearby_count = nearby->count, run_count = leaf->count;
    for (int32_t i = 0; i < nearby_count; i++)
        prefetch_range(&tree->runs[nearby->run[i]], offsetof(Run, friends), false);
    for (int32_t i = 0; i < run_count; i++) {
        const Box box = boxes[i] = boxes_get(tree->run_boxes, leaf->first + i);
        int32_t before = pair_count;
        Ints pair = (Ints){0} + i * MAX_NEARBY;
        for (int32_t base = 0; base < nearby_count; base += LANES) {
            unsigned mask = nearby_touching(nearby, base, box);
            INTS(pairs + pair_count) = INTS(tree->set_lanes[mask]) + pair;
            pair += LANES;
            pair_count += __builtin_popcount(mask);
        }
        if (pair_count - before > MAX_PLAIN_RUNS) pair_count = before;
        found->ends[i + 1] = 0;
    }
    const float *floats = (const float *)tree->runs;
    for (int32_t i = 0; i < pair_count; i++) {
        size_t own = (uint32_t)pairs[i] / MAX_NEARBY;
        int32_t other = nearby->run[(uint32_t)pairs[i] % MAX_NEARBY] * FLOATS_PER_RUN;
        unsigned mask = lanes_near((const Run *)(floats + other), boxes[own]);
        INTS(found->places + count) = INTS(tree->set_lanes[mask]) + other;
        found->ends[own + 1] = count += __builtin_popcount(mask);
    }
    found->ends[0] = 0;
    for (int32_t i = 0; i < run_count; i++)
        found->ends[i + 1] = greater_int(found->ends[i], found->ends[i + 1]);
}

typedef struct Tally {
    Sums sums;
    Floats mass;
    Ints overlaps; /* counted downwards, since true is -1 */
    bool has_mass;
} Tally;

INLINE float mass_of(const World *world, const Run *run, unsigned lane) {
    return run->entry[lane] & HAS_MASS ? TRAITF(world, lane_slot(run, lane), mass) : 1;
}

/* Returns which lanes have heeded enough. */
INLINE unsigned tally_run(const World *world, Tally *tally, const Run *run, const Run *other,
                          Box box) {
    EACH_LANE(lane, lanes_near(other, box)) {
        Floats depth;
        if (tally->has_mass || other->entry[lane] & HAS_MASS) {
            float mass = mass_of(world, other, lane);
            Floats share = 2 * mass / (tally->mass + mass);
            depth = add_overlap(&tally->sums, run, &other->x[lane], &share);
        } else {
            depth = add_overlap(&tally->sums, run, &other->x[lane], NULL);
        }
        tally->overlaps += depth > 0;
    }
    return lanes_mask(tally->overlaps < -HEEDED_IN_A_PILE);
}

/* Weighs masses, and stops once every lane is in a pile. Returns the lanes that are. */
static unsigned sum_carefully(const World *world, const Node *leaf, int32_t number, Sums *result) {
    const Quadtree *tree = world->tree;
    const Run *run = &tree->runs[number];
    const Box box = boxes_get(tree->run_boxes, number);
    Tally tally = {.mass = all(1), .has_mass = lanes_with(run, HAS_MASS)};
    EACH_LANE(lane, lanes_with(run, HAS_MASS)) tally.mass[lane] = mass_of(world, run, lane);

    unsigned wanted = lanes_with(run, SEPARATES), piled = 0;
    for (int32_t i = 0, next = number; i < leaf->count && wanted & ~piled; i++) {
        piled = tally_run(world, &tally, run, &tree->runs[next], box);
        if (++next == leaf->first + leaf->count) next = leaf->first;
    }
    Walk walk;
    walk_start(&walk, tree, box, (Filter){.flags = SEPARATES});
    for (const Node *other; wanted & ~piled && (other = walk_next_leaf(&walk));) {
        if (other == leaf) continue;
        EACH_TOUCHING(next, tree->run_boxes, other->first, other->count, box)
        if (wanted & ~piled) piled = tally_run(world, &tally, run, &tree->runs[next], box);
    }
    *result = tally.sums;
    return piled;
}

/* Entities on one point have no direction apart, so each takes one from its id. */
static Vec2 parting_push(const World *world, int32_t slot, float radius) {
    uint64_t stream = (uint64_t)world->tick << 32 | slot;
    float angle = (float)(random_next(&stream) * TAU);
    return vec_scale(maths_direction(angle), radius * (1 + (float)random_next(&stream)));
}

INLINE void store_pushes(const World *world, const Run *run, Sums sums, unsigned piled) {
    Vec2 *push = world->tree->push_of_item, pushes[LANES];
    points_store(pushes, (Points){sums.x, sums.y});
    UNROLLED for (int lane = LANES - 1; lane >= 0; lane--) push[run->item[lane]] = pushes[lane];
    unsigned wanted = lanes_with(run, SEPARATES);
    unsigned shared = lanes_mask(sums.closeness > FLOATS(run->radius) * (2.01f / TINY_DISTANCE));
    EACH_LANE(lane, shared & wanted) {
        Vec2 parting = parting_push(world, lane_slot(run, lane), run->radius[lane]);
        push[run->item[lane]] =
            vec_along(push[run->item[lane]], parting, 1 / greater(mass_of(world, run, lane), 1));
    }
    EACH_LANE(lane, piled & wanted)
    push[run->item[lane]] = vec_limit(push[run->item[lane]], PILE_PUSH_RADII * run->radius[lane]);
}

void KERNEL(separate_leaf)(const World *world, const Node *leaf) {
    const Quadtree *tree = world->tree;
    Walk walk;
    Nearby nearby;
    walk_start(&walk, tree, leaf->box, (Filter){.flags = SEPARATES});
    nearby_fill(&nearby, &walk);
    Neighbours found;
    bool is_plain = !walk.depth && !(nearby.flags & HAS_MASS);
    if (is_plain) find_neighbours(tree, leaf, &nearby, &found);
    for (int32_t i = 0; i < leaf->count; i++) {
        const Run *run = &tree->runs[leaf->first + i];
        if (!lanes_with(run, SEPARATES)) continue;
        int32_t count = is_plain ? found.ends[i + 1] - found.ends[i] : 0;
        if (count == 0 || count > MAX_PLAIN_NEIGHBOURS) {
            Sums careful;
            unsigned piled = sum_carefully(world, leaf, leaf->first + i, &careful);
            store_pushes(world, run, careful, piled);
            continue;
        }
        prefetch(&tree->push_of_item[run->item[0]], true);
        prefetch(run[2].item, false);
        Sums sums = {0};
        for (const int32_t *place = found.places + found.ends[i], *end = place + count; place < end;
             place++)
            add_overlap(&sums, run, (const float *)tree->runs + *place, NULL);
        store_pushes(world, run, sums, 0);
    }
}
