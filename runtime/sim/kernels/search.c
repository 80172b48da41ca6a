/* The queries that scripts ask. */
#include "base/maths.h"
#include "sim/kernels/walk.h"
#include "sim/spatial/reach.h"
#include "sim/store/recent_hits.h"
#include <string.h>

enum { LONGEST_RANK_SORT = 96, RADIX_BITS = 8 };

/* Slack on a pruning test, above the rounding in the exact one. */
#define LOOSE 1.0001f

INLINE Box box_of(const Query *query) {
    Vec2 from = {query->x, query->y}, to = {query->x + query->dx, query->y + query->dy};
    Box box = box_around(from, query->range * LOOSE);
    bool is_stretched = query->shape == SHAPE_BOX || query->shape == SHAPE_RAY;
    return is_stretched ? box_padded(box_union(box, box_around(to, query->range * LOOSE))) : box;
}

/* Whether a ray's line passes through a box, grown by the ray's width. */
INLINE bool line_crosses(const Query *ray, Box box) {
    Vec2 centre = vec_sub(box_centre(box), (Vec2){ray->x, ray->y});
    float slack = ray->range + (fabsf(centre.x) + fabsf(centre.y)) * (LOOSE - 1);
    float width = (box.right - box.left) / 2 + slack, height = (box.bottom - box.top) / 2 + slack;
    return fabsf(vec_cross(centre, (Vec2){ray->dx, ray->dy})) <=
           width * fabsf(ray->dy) + height * fabsf(ray->dx);
}

/* The same for eight boxes, which must also touch the ray's own. */
INLINE unsigned lines_cross(const Query *ray, Boxes boxes, int32_t first) {
    Floats left = FLOATS(boxes.left + first), top = FLOATS(boxes.top + first);
    Floats width = (FLOATS(boxes.right + first) - left) / 2,
           height = (FLOATS(boxes.bottom + first) - top) / 2;
    Floats x = left + width - ray->x, y = top + height - ray->y;
    Floats slack = ray->range + (lanes_abs(x) + lanes_abs(y)) * (LOOSE - 1);
    Floats reach = (width + slack) * fabsf(ray->dy) + (height + slack) * fabsf(ray->dx);
    return lanes_mask(lanes_abs(x * ray->dy - y * ray->dx) <= reach) &
           boxes_touching(boxes, first, first + LANES, box_of(ray));
}

/* Whether circles that are within a cone's range overlap it. `edge` is its half arc as a vector. */
INLINE Ints lanes_in_cone(const Query *cone, Vec2 edge, Floats x, Floats y, Floats radius) {
    Floats ahead = x * cone->dx + y * cone->dy, aside = lanes_abs(y * cone->dx - x * cone->dy);
    Floats along_edge =
        lanes_min(lanes_max(ahead * edge.x + aside * edge.y, all(0)), all(cone->range));
    Floats from_edge = lanes_squared(ahead - along_edge * edge.x, aside - along_edge * edge.y);
    return (ahead >= lanes_sqrt(lanes_squared(x, y)) * edge.x) | (from_edge <= radius * radius);
}

INLINE Floats lanes_ray_entry(const Query *ray, const Run *run) {
    return lanes_entry(ray->x - FLOATS(run->x), ray->y - FLOATS(run->y), all(ray->dx), all(ray->dy),
                       ray->range + FLOATS(run->radius));
}

INLINE unsigned lanes_in_shape(const Query *query, Shape shape, Vec2 edge, const Run *run) {
    Floats radius = FLOATS(run->radius), reach = radius + query->range;
    Floats x = FLOATS(run->x) - query->x, y = FLOATS(run->y) - query->y;
    if (shape == SHAPE_RAY) return lanes_mask(lanes_ray_entry(query, run) <= 1);
    if (shape == SHAPE_BOX)
        return lanes_mask(lanes_squared(lanes_outside(x, 0, query->dx),
                                        lanes_outside(y, 0, query->dy)) <= radius * radius);
    Ints inside = lanes_squared(x, y) <= reach * reach;
    if (shape == SHAPE_CONE) inside &= lanes_in_cone(query, edge, x, y, radius);
    return lanes_mask(inside);
}

INLINE unsigned lanes_wanted(const Query *query, Filter filter, const Run *run) {
    return lanes_passing(run, filter) & ~lanes_mask(INTS(run->entry) >> FLAG_BITS == query->asker);
}

/* The slots are distinct, so each one's place is the number that are lower. */
static void rank_sort(int32_t *slots, int32_t count) {
    int32_t unsorted[LONGEST_RANK_SORT + LANES];
    for (int32_t base = 0; base < count; base += LANES) INTS(unsorted + base) = INTS(slots + base);
    for (int32_t base = 0; base < count; base += LANES) {
        Ints mine = INTS(unsorted + base), place = {0};
        for (int32_t i = 0; i < count; i++) place -= mine > unsorted[i];
        for (int lane = 0; lane < lesser_int(LANES, count - base); lane++)
            slots[place[lane]] = mine[lane];
    }
}

static void radix_sort(int32_t *slots, int32_t *spare, int32_t count, int32_t extent) {
    int32_t *from = slots, *to = spare;
    for (int shift = 0; (extent - 1) >> shift; shift += RADIX_BITS) {
        int32_t starts[(1 << RADIX_BITS) + 1] = {0};
        for (int32_t i = 0; i < count; i++) starts[(uint8_t)(from[i] >> shift) + 1]++;
        for (int digit = 0, total = 0; digit < 1 << RADIX_BITS; digit++)
            starts[digit] = total += starts[digit];
        for (int32_t i = 0; i < count; i++) to[starts[(uint8_t)(from[i] >> shift)]++] = from[i];
        int32_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != slots) memcpy(slots, from, count * sizeof *slots);
}

INLINE void collect_shape(const Quadtree *tree, const Query *query, Shape shape, Filter filter,
                          Slots *found) {
    Vec2 edge = shape == SHAPE_CONE ? maths_direction(query->half_arc) : (Vec2){0, 0};
    Walk walk;
    walk_start(&walk, tree, box_of(query), filter);
    while (walk.depth) {
        const Node *node = walk_pop(&walk);
        if (shape == SHAPE_RAY && !line_crosses(query, node->box)) continue;
        if (!node->is_leaf) {
            walk_into(&walk, node);
            continue;
        }
        LIST_RESERVE(*found, (node->count + 1) * LANES);
        EACH_TOUCHING(number, tree->run_boxes, node->first, node->count, walk.box) {
            const Run *run = &tree->runs[number];
            unsigned mask =
                lanes_in_shape(query, shape, edge, run) & lanes_wanted(query, filter, run);
            INTS(found->items + found->count) =
                lanes_permute(INTS(run->entry), INTS(tree->set_lanes[mask])) >> FLAG_BITS;
            found->count += __builtin_popcount(mask);
        }
    }
}

void KERNEL(collect)(const World *world, const Query *query, Filter filter, Slots *found) {
    int32_t first = found->count;
    if (query->shape == SHAPE_CIRCLE)
        collect_shape(world->tree, query, SHAPE_CIRCLE, filter, found);
    else
        collect_shape(world->tree, query, query->shape, filter, found);
    int32_t count = found->count - first;
    if (count > LONGEST_RANK_SORT) {
        LIST_RESERVE(*found, count);
        radix_sort(found->items + first, found->items + found->count, count,
                   world->entities.extent);
    } else if (count > 1) {
        rank_sort(found->items + first, count);
    }
}

typedef struct Best {
    float score; /* a squared distance, or a fraction of a ray */
    float bound; /* the squared distance beyond which a box holds nothing better */
    int32_t slot;
} Best;

INLINE void improve(const World *world, const Query *query, bool is_ray, Filter filter,
                    const Run *run, Best *best) {
    Floats score = is_ray ? lanes_ray_entry(query, run)
                          : lanes_squared(FLOATS(run->x) - query->x, FLOATS(run->y) - query->y);
    unsigned mask = lanes_mask(score <= best->score) & lanes_wanted(query, filter, run);
    if (!is_ray) mask &= lanes_in_shape(query, SHAPE_CIRCLE, (Vec2){0, 0}, run);
    if (query->skips_recent) EACH_LANE(lane, mask) {
            int32_t slot = lane_slot(run, lane);
            if (!(world->flags[slot] & IS_ALIVE) || recent_hits_has(world, query->asker, slot))
                mask ^= 1u << lane;
        }
    if (!mask) return;
    if (query->reach) EACH_LANE(lane, mask) {
            Vec2 at = {run->x[lane], run->y[lane]};
            if (!reach_gets_to(world, query->reach, lane_slot(run, lane), at)) mask ^= 1u << lane;
        }
    EACH_LANE(lane, mask) {
        int32_t slot = lane_slot(run, lane);
        bool is_better = (score[lane] < best->score) |
                         ((score[lane] == best->score) & ((uint32_t)slot < (uint32_t)best->slot));
        best->slot = is_better ? slot : best->slot;
        best->score = lesser(best->score, score[lane]);
    }
    float reach =
        is_ray ? best->score * vec_length((Vec2){query->dx, query->dy}) + query->range : 0;
    best->bound = lesser(best->bound, (is_ray ? reach * reach : best->score) * LOOSE);
}

/* Looks first at the runs that hold the starting point, which usually rules out the rest. */
INLINE void search_runs(const World *world, const Query *query, bool is_ray, Filter filter,
                        int32_t first, int32_t count, Best *best) {
    _Static_assert(RUNS_PER_LEAF <= 64, "a leaf's runs are the bits of one word");
    const Quadtree *tree = world->tree;
    float distance[RUNS_PER_LEAF];
    uint64_t left = 0, holding = 0;
    for (int32_t base = 0; base < count; base += LANES) {
        Floats squared = FLOATS(distance + base) =
            boxes_distance(tree->run_boxes, first + base, (Vec2){query->x, query->y});
        unsigned mask = first_lanes(count - base) & lanes_mask(squared <= best->bound);
        if (is_ray) mask &= lines_cross(query, tree->run_boxes, first + base);
        left |= (uint64_t)mask << base;
        holding |= (uint64_t)(mask & lanes_mask(squared == 0)) << base;
    }
    while (left) {
        int run = __builtin_ctzll(left & holding ? left & holding : left);
        left ^= (uint64_t)1 << run;
        float bound = best->bound;
        improve(world, query, is_ray, filter, &tree->runs[first + run], best);
        for (int32_t base = 0; base < count && best->bound < bound; base += LANES)
            left &= ~((uint64_t)lanes_mask(FLOATS(distance + base) > best->bound) << base);
    }
}

INLINE int32_t search_closest_first(const World *world, const Query *query, bool is_ray,
                                    Filter filter) {
    const Node *nodes = world->tree->nodes;
    const Box box = box_of(query);
    float reach = query->range + (is_ray ? vec_length((Vec2){query->dx, query->dy}) : 0);
    Best best = {is_ray ? 1 : INFINITY, reach * reach * LOOSE, NO_SLOT};
    struct {
        int32_t node;
        float distance;
    } stack[WALK_STACK];
    int depth = 0;
    for (int32_t first = ROOT, end = STRAYS + 1;;) {
        int bottom = depth;
        for (int32_t child = first; child < end; child++) {
            float distance = box_distance(nodes[child].box, (Vec2){query->x, query->y});
            if (!(distance <= best.bound) | !node_may_pass(&nodes[child], filter)) continue;
            if (is_ray &&
                !(boxes_touch(box, nodes[child].box) && line_crosses(query, nodes[child].box)))
                continue;
            int place = depth++;
            for (; place > bottom && stack[place - 1].distance < distance; place--)
                stack[place] = stack[place - 1];
            stack[place].node = child;
            stack[place].distance = distance;
        }
        const Node *node = NULL;
        while (!node) {
            if (!depth--) return best.slot;
            if (stack[depth].distance > best.bound) continue;
            const Node *next = &nodes[stack[depth].node];
            if (!next->is_leaf) node = next;
            /* Only the strays have more runs than a leaf. */
            for (int32_t run = 0; next->is_leaf && run < next->count; run += RUNS_PER_LEAF)
                search_runs(world, query, is_ray, filter, next->first + run,
                            lesser_int(next->count - run, RUNS_PER_LEAF), &best);
        }
        first = node->first;
        end = first + node->count;
    }
}

int32_t KERNEL(nearest)(const World *world, const Query *query, Filter filter) {
    return query->shape == SHAPE_RAY ? search_closest_first(world, query, true, filter)
                                     : search_closest_first(world, query, false, filter);
}
