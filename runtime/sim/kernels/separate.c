/* Sums each entity's overlaps. A pair within a leaf is worked out once, for both. A pair across two
 * leaves is worked out by each, so that threads share no writes. */
#include "sim/kernels/neighbourhood.h"

typedef float Pair __attribute__((vector_size(8)));

INLINE Pair total_of(Points points) {
    Floats pairs = SHUFFLE(points.x, points.y, 0, 8, 1, 9, 4, 12, 5, 13) +
                   SHUFFLE(points.x, points.y, 2, 10, 3, 11, 6, 14, 7, 15);
    Quad halves = SHUFFLE(pairs, pairs, 0, 1, 2, 3) + SHUFFLE(pairs, pairs, 4, 5, 6, 7);
    return SHUFFLE(halves, halves, 0, 1) + SHUFFLE(halves, halves, 2, 3);
}

#define ROTATED(bodies, by) \
    ((Bodies){LANES_ROTATED((bodies).x, by), LANES_ROTATED((bodies).y, by), \
              LANES_ROTATED((bodies).radius, by), LANES_ROTATED((bodies).mass, by)})

/* Pairs within the run: each lane meets the next four, and hands back what it owes the first three.
 */
INLINE void add_own_overlaps(Sums *sums, Bodies own, const Floats depths[LANES / 2], bool weighs) {
#define BOTH_WAYS(by) \
    add_overlap(sums, own, ROTATED(own, by), depths[(by)-1], weighs); \
    owed = push_from(own, ROTATED(own, by), depths[(by)-1], own.mass, weighs); \
    sums->push.x -= LANES_ROTATED(owed.x, LANES - (by)); \
    sums->push.y -= LANES_ROTATED(owed.y, LANES - (by))
    Points owed;
    BOTH_WAYS(1);
    BOTH_WAYS(2);
    BOTH_WAYS(3);
#undef BOTH_WAYS
    add_overlap(sums, own, ROTATED(own, 4), depths[3], weighs);
    sums->closeness += own.radius * (2 / TINY_DISTANCE);
}

/* `received` has what earlier runs did to each nearby lane. */
INLINE Sums sum_run(const Neighbourhood *hood, size_t number, Pair *received, bool weighs) {
    const Bodies own = eight_at(hood, number * LANES);
    const int32_t *others = hood->neighbours + hood->starts[number];
    const size_t count = hood->starts[number + 1] - hood->starts[number];
    /* Depths come first, so that little waits on the divider. Neighbours that turn out not to
     * overlap stay in, since dropping them is slower. */
    Floats depths[MOST_NEIGHBOURS],
        own_depths[] = {depth_of(own, ROTATED(own, 1)), depth_of(own, ROTATED(own, 2)),
                        depth_of(own, ROTATED(own, 3)), depth_of(own, ROTATED(own, 4))};
    for (size_t i = 0; i < count; i++) depths[i] = depth_of(own, one_at(hood, others[i]));
    Sums sums = {points_load((const Vec2 *)received + number * LANES), all(0)};
    add_own_overlaps(&sums, own, own_depths, weighs);
    for (size_t i = 0; i < count; i++) {
        Bodies other = one_at(hood, others[i]);
        add_overlap(&sums, own, other, depths[i], weighs);
        received[others[i]] -= total_of(push_from(own, other, depths[i], own.mass, weighs));
    }
    return sums;
}

/* Returns false, with nothing done, if it meets a pile. */
INLINE bool separate_by_lists(const World *world, const Node *leaf, Nearby *nearby, bool weighs) {
    Neighbourhood hood;
    copy_bodies(world, nearby, &hood, weighs);
    const Run *runs = world->tree->runs + leaf->first;
    for (int i = 0; i < leaf->count; i++) prefetch(&world->tree->handover[runs[i].item[0]], true);
    if (!find_neighbours(world->tree, nearby, leaf->count, &hood)) return false;
    Pair received[MAX_NEARBY * LANES];
    memset(received, 0, sizeof *received * nearby->count * LANES);
    for (size_t i = 0, count = leaf->count; i < count; i++) {
        prefetch_range(&runs[count + i], offsetof(Run, from_x), false); /* the next leaf's */
        store_pushes(world, &runs[i], FLOATS(hood.radius + i * LANES),
                     sum_run(&hood, i, received, weighs));
    }
    return true;
}

void KERNEL(separate_leaf)(const World *world, const Node *leaf) {
    Walk walk;
    Nearby nearby;
    walk_start(&walk, world->tree, leaf->box, (Filter){.flags = SEPARATES});
    nearby_fill(&nearby, &walk, leaf);
    bool is_done =
        !walk.depth && (nearby.flags & HAS_MASS ? separate_by_lists(world, leaf, &nearby, true)
                                                : separate_by_lists(world, leaf, &nearby, false));
    if (!is_done) KERNEL(separate_pile)(world, leaf);
}
