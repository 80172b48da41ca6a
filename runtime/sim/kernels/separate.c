/* Sums each entity's overlaps. An entity writes only its own sum, so threads share nothing. */
#include "base/maths.h"
#include "base/random.h"
#include "sim/kernels/walk.h"
#include "sim/traits.h"
#include <string.h>

enum {
    MAX_PLAIN_NEIGHBOURS = 96, /* for one run; with more it may be in a pile */
    MAX_PLAIN_RUNS = 32,
    RUNS_AT_ONCE = 16,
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

INLINE unsigned lanes_near(const Run *run, const Box *box) {
    Floats x = FLOATS(run->x), y = FLOATS(run->y);
    Floats gap = lanes_max(lanes_max(box->left - x, x - box->right),
                           lanes_max(box->top - y, y - box->bottom));
    return lanes_mask((gap < FLOATS(run->radius)) & lanes_flagged(run, SEPARATES));
}

/* For each of some runs, the entities near its box, as places among the floats of all runs. */
typedef struct Neighbours {
    int32_t places[RUNS_AT_ONCE * MAX_PLAIN_RUNS * LANES + LANES];
    int32_t ends[RUNS_AT_ONCE + 1]; /* run i has those from ends[i] to ends[i + 1] */
} Neighbours;

/* Flat loops, since a loop for each run would end at a point that the CPU cannot predict. Returns
 * false if the runs touch too many others. */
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
const Box box = boxes[i] = boxes_get(tree->run_boxes, first + i);
        for (int32_t base = 0; base < nearby_count; base += LANES, tests++) {
            masks[tests] = nearby_touching(nearby, base, box);
            bases[tests] = i * MAX_NEARBY + base;
        }
    }
    int32_t pair_count = pack_lanes(tree, masks, bases, tests, pairs, ends);
    if (pair_count > MAX_PAIRS) return false;
    for (int32_t i = 1; i <= count; i++)
        found->ends[i] = ends[i * ((nearby_count + LANES - 1) / LANES) - 1];

    const Run *runs = tree->runs;
    for (int32_t i = 0; i < pair_count; i++) {
        uint32_t pair = pairs[i], other = nearby->run[pair % MAX_NEARBY];
        masks[i] = lanes_near(&runs[other], &boxes[pair / MAX_NEARBY]);
        bases[i] = (int32_t)(other * FLOATS_PER_RUN);
    }
    pack_lanes(tree, masks, bases, pair_count, found->places, ends);
    found->ends[0] = 0;
    /* Each run touches at least itself. */
    for (int32_t i = 1; i <= count; i++) found->ends[i] = ends[found->ends[i] - 1];
    return true;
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

INLINE Tally tally_for(const World *world, const Run *run) {
    Tally tally = {.mass = all(1), .has_mass = lanes_with(run, HAS_MASS)};
    EACH_LANE(lane, lanes_with(run, HAS_MASS)) tally.mass[lane] = mass_of(world, run, lane);
    return tally;
}

INLINE Floats add_weighed(const World *world, Tally *tally, const Run *run, const Run *other,
                          unsigned lane) {
    if (!tally->has_mass && !(other->entry[lane] & HAS_MASS))
        return add_overlap(&tally->sums, run, &other->x[lane], NULL);
    float mass = mass_of(world, other, lane);
    Floats share = 2 * mass / (tally->mass + mass);
    return add_overlap(&tally->sums, run, &other->x[lane], &share);
}

/* Returns which lanes have heeded enough. */
INLINE unsigned tally_run(const World *world, Tally *tally, const Run *run, const Run *other,
                          Box box) {
    EACH_LANE(lane, lanes_near(other, &box))
    tally->overlaps += add_weighed(world, tally, run, other, lane) > 0;
    return lanes_mask(tally->overlaps < -HEEDED_IN_A_PILE);
}

/* Stops once every lane is in a pile. Returns the lanes that are. */
static unsigned sum_carefully(const World *world, const Node *leaf, int32_t number, Sums *result) {
    const Quadtree *tree = world->tree;
    const Run *run = &tree->runs[number];
    const Box box = boxes_get(tree->run_boxes, number);
    Tally tally = tally_for(world, run);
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
    Vec2 *push = world->tree->push_of_item;
    points_scatter(push, run->item, (Points){sums.x, sums.y});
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

INLINE void separate_run(const World *world, const Node *leaf, int32_t number,
                         const int32_t *places, int32_t count, bool weighs) {
    const Run *runs = world->tree->runs, *run = &runs[number];
    bool is_listed = count > 0 && count <= MAX_PLAIN_NEIGHBOURS;
    if (is_listed && weighs) {
        Tally tally = tally_for(world, run);
        for (int32_t i = 0; i < count; i++)
            add_weighed(world, &tally, run, &runs[(uint32_t)places[i] / FLOATS_PER_RUN],
                        (uint32_t)places[i] % FLOATS_PER_RUN);
        store_pushes(world, run, tally.sums, 0);
    } else if (is_listed) {
        Sums sums = {0};
        for (int32_t i = 0; i < count; i++)
            add_overlap(&sums, run, (const float *)runs + places[i], NULL);
        store_pushes(world, run, sums, 0);
    } else if (lanes_with(run, SEPARATES)) {
        Sums sums;
        unsigned piled = sum_carefully(world, leaf, number, &sums);
        store_pushes(world, run, sums, piled);
    }
}

void KERNEL(separate_leaf)(const World *world, const Node *leaf) {
    const Quadtree *tree = world->tree;
    Walk walk;
    Nearby nearby;
    walk_start(&walk, tree, leaf->box, (Filter){.flags = SEPARATES});
    nearby_fill(&nearby, &walk);
    for (int32_t i = 0; i < nearby.count; i++)
        prefetch_range(&tree->runs[nearby.run[i]], offsetof(Run, from_x), false);

    for (int32_t first = leaf->first, end = first + leaf->count; first < end;
         first += RUNS_AT_ONCE) {
        int32_t count = lesser_int(RUNS_AT_ONCE, end - first);
        Neighbours found;
        if (walk.depth || !find_neighbours(tree, first, count, &nearby, &found))
            memset(found.ends, 0, sizeof found.ends);
        for (int32_t i = 0; i < count; i++) {
            for (int lane = 0; lane < LANES; lane += 2)
                prefetch(&tree->push_of_item[tree->runs[first + i].item[lane]], true);
            separate_run(world, leaf, first + i, found.places + found.ends[i],
                         found.ends[i + 1] - found.ends[i], nearby.flags & HAS_MASS);
        }
    }
}
