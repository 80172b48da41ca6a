/* Finds the nearest enemy of a whole leaf at once.
 *
 * Take any one enemy. Another can be nearer to some point in a box only if it is nearer to one of
 * the box's corners, so it lies in one of four circles. That leaves few candidates, even when the
 * enemy is a distant army. */
#include "sim/kernels/walk.h"

enum { MAX_CANDIDATES = 2560, FEWEST_WORTH_SHARING = 6 };

typedef struct Candidates {
    Vec2 corner[4];
    float reach[4]; /* squared */
    float x[MAX_CANDIDATES + LANES], y[MAX_CANDIDATES + LANES];
    int32_t slot[MAX_CANDIDATES + LANES];
    int32_t count;
} Candidates;

INLINE void consider_run(const Quadtree *tree, Candidates *found, const Run *run, Filter filter) {
    Ints inside = {0};
    for (int i = 0; i < 4; i++)
        inside |= lanes_squared(FLOATS(run->x) - found->corner[i].x,
                                FLOATS(run->y) - found->corner[i].y) <= found->reach[i];
    unsigned mask = lanes_mask(inside) & lanes_passing(run, filter);
    Ints packed = INTS(tree->set_lanes[mask]);
    INTS(found->x + found->count) = lanes_permute(INTS(run->x), packed);
    INTS(found->y + found->count) = lanes_permute(INTS(run->y), packed);
    INTS(found->slot + found->count) = lanes_permute(INTS(run->entry), packed) >> FLAG_BITS;
    found->count += __builtin_popcount(mask);
}

/* Returns false if there are too many. */
static bool gather(const Quadtree *tree, const Node *node, Filter filter, Candidates *found) {
    bool is_inside = false;
    for (int i = 0; i < 4; i++)
        is_inside |= box_distance(node->box, found->corner[i]) <= found->reach[i];
    if (!is_inside || !node_may_pass(node, filter)) return true;
    int32_t end = node->first + node->count;
    for (int32_t child = node->first; !node->is_leaf && child < end; child++)
        if (!gather(tree, &tree->nodes[child], filter, found)) return false;
    for (int32_t base = node->first; node->is_leaf && base < end; base += LANES) {
        Ints inside = {0};
        for (int i = 0; i < 4; i++)
            inside |= boxes_distance(tree->run_boxes, base, found->corner[i]) <= found->reach[i];
        EACH_LANE(lane, lanes_mask(inside) & first_lanes(end - base)) {
            consider_run(tree, found, &tree->runs[base + lane], filter);
            if (found->count > MAX_CANDIDATES) return false;
        }
    }
    return true;
}

static int32_t search_from(const World *world, Vec2 from, Filter filter) {
    Query query = {.x = from.x, .y = from.y, .range = INFINITY, .asker = NO_SLOT};
    return KERNEL(nearest)(world, &query, filter);
}

static bool find_candidates(const World *world, Box box, Filter filter, Candidates *found) {
    found->count = 0;
    int32_t example = search_from(world, box_centre(box), filter);
    if (example == NO_SLOT) return true;
    for (int i = 0; i < 4; i++) {
        found->corner[i] = (Vec2){i & 1 ? box.right : box.left, i & 2 ? box.bottom : box.top};
        Vec2 apart = vec_sub(world->position[example], found->corner[i]);
        found->reach[i] = vec_dot(apart, apart) * 1.00001f;
    }
    if (!gather(world->tree, &world->tree->nodes[ROOT], filter, found)) return false;
    FLOATS(found->x + found->count) = FLOATS(found->y + found->count) = all(INFINITY);
    return true;
}

/* Lists the candidates that may be nearest to some point in a run's box: those no further from its
 * centre than the closest is, plus its diagonal. */
INLINE int32_t narrow(const Quadtree *tree, const Candidates *found, Box box, int32_t *kept) {
    enum { MOST_BLOCKS = MAX_CANDIDATES / LANES + PACK_BATCH };
    Floats squared[MOST_BLOCKS], least = all(INFINITY);
    uint8_t masks[MOST_BLOCKS];
    int32_t bases[MOST_BLOCKS], blocks = 0;
    Vec2 centre = box_centre(box);
    for (int32_t base = 0; base < found->count; base += LANES, blocks++) {
        squared[blocks] =
            lanes_squared(FLOATS(found->x + base) - centre.x, FLOATS(found->y + base) - centre.y);
        least = lanes_min(least, squared[blocks]);
        bases[blocks] = base;
    }
    float reach = sqrtf(lanes_least(least, least, least, least)[0]) * 1.00001f +
                  vec_length((Vec2){box.right - box.left, box.bottom - box.top});
    for (int32_t i = 0; i < blocks; i++) masks[i] = lanes_mask(squared[i] <= reach * reach);
    return pack_lanes(tree, masks, bases, blocks, kept, NULL);
}

INLINE Ints nearest_candidates(const Quadtree *tree, int32_t number, const Candidates *found) {
    const Run *run = &tree->runs[number];
    int32_t kept[MAX_CANDIDATES + LANES],
        count = narrow(tree, found, boxes_get(tree->run_boxes, number), kept);
    Floats least = all(INFINITY);
    Ints nearest = (Ints){0} + NO_SLOT;
    for (int32_t next = 0; next < count; next++) {
        int32_t i = kept[next];
        Floats squared = lanes_squared(FLOATS(run->x) - found->x[i], FLOATS(run->y) - found->y[i]);
        Ints is_better = squared < least, is_tied = squared == least;
        if (__builtin_expect(lanes_mask(is_tied), 0))
            is_better |= is_tied & (nearest > found->slot[i]);
        nearest = lanes_pick(is_better, (Ints){0} + found->slot[i], nearest);
        least = lanes_min(least, squared);
    }
    return nearest;
}

/* Serves every waiting lane that has the same masks as `model`. */
static void sense_group(const World *world, const Node *leaf, int32_t model, uint8_t *waiting) {
    const Run *runs = &world->tree->runs[leaf->first];
    uint8_t members[RUNS_PER_LEAF] = {0};
    Box box = EMPTY_BOX;
    int count = 0;
    for (int i = 0; i < leaf->count; i++) {
        EACH_LANE(lane,
                  waiting[i] & lanes_mask(INTS(runs[i].friends) == (int32_t)world->friends[model]))
        members[i] |= (world->foes[lane_slot(&runs[i], lane)] == world->foes[model]) << lane;
        waiting[i] &= ~members[i];
        count += __builtin_popcount(members[i]);
        if (members[i]) box = box_union(box, boxes_get(world->tree->run_boxes, leaf->first + i));
    }
    Filter filter = filter_for(world, &(Query){.asker = model, .relation = RELATION_ENEMY});
    Candidates found;
    bool is_shared = count >= FEWEST_WORTH_SHARING && find_candidates(world, box, filter, &found);
    for (int i = 0; i < leaf->count; i++) {
        Ints nearest = {0};
        if (is_shared && members[i])
            nearest = nearest_candidates(world->tree, leaf->first + i, &found);
        EACH_LANE(lane, members[i])
        world->nearest_enemy[lane_slot(&runs[i], lane)] =
            is_shared ? nearest[lane]
                      : search_from(world, (Vec2){runs[i].x[lane], runs[i].y[lane]}, filter);
    }
}

void KERNEL(sense_leaf)(const World *world, const Node *leaf) {
    const Run *runs = &world->tree->runs[leaf->first];
    uint8_t waiting[RUNS_PER_LEAF] = {0};
    for (int i = 0; i < leaf->count; i++) waiting[i] = lanes_with(&runs[i], SENSES);
    for (int i = 0; i < leaf->count; i++)
        while (waiting[i])
            sense_group(world, leaf, lane_slot(&runs[i], __builtin_ctz(waiting[i])), waiting);
}
