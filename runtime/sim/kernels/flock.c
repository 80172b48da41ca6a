/* Align, cohere and separate: steering from the allies around an entity. */
#include "sim/kernels/walk.h"
#include "sim/store/traits.h"

/* For one run. A thicker crowd is sampled. */
enum { MAX_FLOCK_MATES = 256 };

typedef struct Flock {
    Floats range, count;
    Floats velocity_x, velocity_y, towards_x, towards_y, away_x, away_y;
    int mates;
} Flock;

INLINE void heed_run(const World *world, Flock *flock, const Run *run, const Run *other, Box box,
                     Filter filter) {
    Floats gap = lanes_outside(FLOATS(other->x), box.left, box.right) +
                 lanes_outside(FLOATS(other->y), box.top, box.bottom);
    EACH_LANE(lane, lanes_mask(gap == 0) & lanes_passing(other, filter)) {
        Floats x = other->x[lane] - FLOATS(run->x), y = other->y[lane] - FLOATS(run->y);
        Floats squared = lanes_squared(x, y);
        Ints is_mate = (squared <= flock->range * flock->range) & (squared > 1e-6f) &
                       ((INTS(run->friends) & other->friends[lane]) != 0);
        Vec2 velocity = world->velocity[lane_slot(other, lane)];
        Floats weight = lanes_where(is_mate, all(1)), crowding = weight / (squared + 1e-6f);
        flock->count += weight;
        flock->velocity_x += weight * velocity.x, flock->velocity_y += weight * velocity.y;
        flock->towards_x += weight * x, flock->towards_y += weight * y;
        flock->away_x -= crowding * x, flock->away_y -= crowding * y;
        flock->mates++;
    }
}

static Vec2 pull_of(const World *world, const Flock *flock, unsigned lane, int32_t slot) {
    if (flock->count[lane] == 0) return (Vec2){0, 0};
    float range = flock->range[lane];
    Vec2 align = vec_unit((Vec2){flock->velocity_x[lane], flock->velocity_y[lane]});
    Vec2 cohere = vec_scale((Vec2){flock->towards_x[lane], flock->towards_y[lane]},
                            2 / (flock->count[lane] * range));
    Vec2 separate = vec_scale((Vec2){flock->away_x[lane], flock->away_y[lane]}, range / 4);
    Vec2 pull = vec_scale(align, TRAITF(world, slot, align));
    pull = vec_along(pull, vec_limit(cohere, 1), TRAITF(world, slot, cohere));
    return vec_along(pull, vec_limit(separate, 1), TRAITF(world, slot, separate));
}

static void flock_run(const World *world, int32_t number) {
    const Quadtree *tree = world->tree;
    const Run *run = &tree->runs[number];
    Flock flock = {0};
    Filter filter = {.flags = IS_TANGIBLE};
    Box box = EMPTY_BOX;
    EACH_LANE(lane, lanes_with(run, FLOCKS)) {
        flock.range[lane] = TRAITF(world, lane_slot(run, lane), flock_range);
        filter.any_of |= run->friends[lane];
        box = box_union(box, box_around((Vec2){run->x[lane], run->y[lane]}, flock.range[lane]));
    }
    Walk walk;
    walk_start(&walk, tree, box, filter);
    for (const Node *leaf; flock.mates < MAX_FLOCK_MATES && (leaf = walk_next_leaf(&walk));)
        EACH_TOUCHING(other, tree->run_boxes, leaf->first, leaf->count, box)
    heed_run(world, &flock, run, &tree->runs[other], box, filter);
    EACH_LANE(lane, lanes_with(run, FLOCKS))
    world->steering[lane_slot(run, lane)] = pull_of(world, &flock, lane, lane_slot(run, lane));
}

void KERNEL(flock_leaf)(const World *world, const Node *leaf) {
    for (int32_t number = leaf->first; number < leaf->first + leaf->count; number++)
        if (lanes_with(&world->tree->runs[number], FLOCKS)) flock_run(world, number);
}
