/* Keeps the quadtree exact between builds, as scripts spawn, move and kill. */
#include "sim/spatial/quadtree_cells.h"
#include "sim/store/slots.h"

/* A build costs about as much, for each entity, as looking through this many runs. */
enum { BUILD_COST = 6 };

#define X(name) name |
_Static_assert((TREE_FLAGS(X) 0) < 1 << FLAG_BITS, "the quadtree has no room for more TREE_FLAGS");
#undef X

static void write_lane(World *world, int32_t place, int32_t slot) {
    Quadtree *tree = world->tree;
    int32_t number = place / LANES, lane = place % LANES;
    Run *run = &tree->runs[number];
    uint8_t flags = world->flags[slot];
    run->x[lane] = world->position[slot].x;
    run->y[lane] = world->position[slot].y;
    run->radius[lane] = world->radius[slot];
    run->entry[lane] = slot << FLAG_BITS | flags;
    run->friends[lane] = (int32_t)world->friends[slot];

    Box box = box_padded(box_around(world->position[slot], world->radius[slot]));
    boxes_set(tree->run_boxes, number, box_union(boxes_get(tree->run_boxes, number), box));
    for (int32_t above = tree->leaf_of_run[number]; above != NO_SLOT;) {
        Node *node = &tree->nodes[above];
        bool is_covered = box.left >= node->box.left && box.top >= node->box.top &&
                          box.right <= node->box.right && box.bottom <= node->box.bottom &&
                          !(world->friends[slot] & ~node->friends) && !(flags & ~node->flags);
        if (is_covered) break;
        node->box = box_union(node->box, box);
        node->friends |= world->friends[slot];
        node->flags |= flags;
        above = node->parent;
    }
}

/* Its lane, or NO_SLOT. `item_of_slot` is never cleared, so the lane has to confirm it. */
static int32_t place_of(const Quadtree *tree, int32_t slot) {
    int32_t item = tree->item_of_slot[slot];
    if (item >= tree->item_count + tree->stray_count) return NO_SLOT;
    int32_t place = tree->lane_of_item[item],
            entry = tree->runs[place / LANES].entry[place % LANES];
    return entry >> FLAG_BITS == slot && entry & IS_ALIVE ? place : NO_SLOT;
}

static bool is_near_its_run(const World *world, int32_t place, int32_t slot) {
    if (place / LANES < MAX_STRAY_RUNS) return true;
    Box box = boxes_get(world->tree->run_boxes, place / LANES);
    const Run *run = &world->tree->runs[place / LANES];
    Vec2 built = {run->x[place % LANES], run->y[place % LANES]};
    return boxes_touch(box_around(built, lesser(box_side(box), 64)),
                       box_around(world->position[slot], 0));
}

static int32_t add_stray(Quadtree *tree, int32_t slot) {
    int32_t place = tree->stray_count++, item = tree->item_count + place;
    if (place % LANES == 0) {
        tree->runs[place / LANES] = (Run){0};
        tree->leaf_of_run[place / LANES] = STRAYS;
        boxes_set(tree->run_boxes, place / LANES, EMPTY_BOX);
        tree->nodes[STRAYS].count++;
    }
    tree->item_of_slot[slot] = item;
    tree->lane_of_item[item] = place;
    return place;
}

/* Returns false if there is no room for another stray. */
static bool patch(World *world, int32_t slot) {
    Quadtree *tree = world->tree;
    int32_t place = place_of(tree, slot);
    if (place != NO_SLOT && !(is_alive(world, slot) && is_near_its_run(world, place, slot))) {
        tree->runs[place / LANES].entry[place % LANES] = 0;
        place = NO_SLOT;
    }
    if (!is_alive(world, slot)) return true;
    if (place == NO_SLOT && tree->stray_count == MAX_STRAY_RUNS * LANES) return false;
    write_lane(world, place == NO_SLOT ? add_stray(tree, slot) : place, slot);
    return true;
}

void quadtree_catch_up(World *world) {
    Quadtree *tree = world->tree;
    Slots *changed = &world->unindexed;
    tree->stray_work += tree->nodes[STRAYS].count;
    bool is_patchable =
        world->tree_is_built && changed->count <= world->entities.count / 4 + LANES &&
        tree->stray_work <= (int64_t)BUILD_COST * (world->entities.count + LEAF_LIMIT);
    while (is_patchable && changed->count) {
        int32_t slot = changed->items[--changed->count];
        world->flags[slot] &= ~IS_UNINDEXED;
        is_patchable = patch(world, slot);
    }
    if (!is_patchable) quadtree_build(world);
}
