/* Builds the part of the quadtree below one job, and refits leaves after a step. */
#include "sim/kernels/lanes.h"
#include <string.h>

enum { ENTITIES_PER_CELL = 2 };

typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));

/* The first four fields of eight items, as four columns. */
INLINE void transpose(const Item *items, const int32_t *order, Run *run) {
    Floats rows[4];
    for (int i = 0; i < 4; i++)
        rows[i] = SHUFFLE(*(const Quad *)&items[order[i]], *(const Quad *)&items[order[i + 4]], 0,
                          1, 2, 3, 4, 5, 6, 7);
    Floats low_a = SHUFFLE(rows[0], rows[1], 0, 8, 1, 9, 4, 12, 5, 13);
    Floats low_b = SHUFFLE(rows[2], rows[3], 0, 8, 1, 9, 4, 12, 5, 13);
    Floats high_a = SHUFFLE(rows[0], rows[1], 2, 10, 3, 11, 6, 14, 7, 15);
    Floats high_b = SHUFFLE(rows[2], rows[3], 2, 10, 3, 11, 6, 14, 7, 15);
    FLOATS(run->x) = SHUFFLE(low_a, low_b, 0, 1, 8, 9, 4, 5, 12, 13);
    FLOATS(run->y) = SHUFFLE(low_a, low_b, 2, 3, 10, 11, 6, 7, 14, 15);
    FLOATS(run->radius) = SHUFFLE(high_a, high_b, 0, 1, 8, 9, 4, 5, 12, 13);
    FLOATS(run->entry) = SHUFFLE(high_a, high_b, 2, 3, 10, 11, 6, 7, 14, 15);
}

INLINE void fill_run(Quadtree *tree, int32_t number, const int32_t *order) {
    Run *run = &tree->runs[number];
    transpose(tree->items, order, run);
    INTS(run->item) = INTS(order);
    for (int lane = LANES - 1; lane >= 0; lane--) {
        run->friends[lane] = tree->items[order[lane]].friends;
        tree->lane_of_item[order[lane]] = number * LANES + lane;
    }
}

/* Sets a run's box to cover its circles at both positions, and returns it. */
INLINE Box fit_run(const Quadtree *tree, int32_t number, Floats from_x, Floats from_y) {
    const Run *run = &tree->runs[number];
    Floats x = FLOATS(run->x), y = FLOATS(run->y), radius = FLOATS(run->radius);
    Box box = box_padded(lanes_box(lanes_min(x, from_x) - radius, lanes_min(y, from_y) - radius,
                                   lanes_max(x, from_x) + radius, lanes_max(y, from_y) + radius));
    boxes_set(tree->run_boxes, number, box);
    return box;
}

static void make_leaf(Quadtree *tree, Job *job, int32_t node, const int32_t *order, int32_t count) {
    int32_t runs = (count + LANES - 1) / LANES, whole = count / LANES;
    int32_t first = quadtree_take(&tree->run_count, &job->runs, runs);
    for (int32_t i = 0; i < whole; i++, order += LANES) fill_run(tree, first + i, order);
    if (whole < runs) {
        /* Unused lanes repeat the last entity, so they change no box. */
        int32_t padded[LANES], used = count % LANES;
        for (int lane = 0; lane < LANES; lane++) padded[lane] = order[lesser_int(lane, used - 1)];
        fill_run(tree, first + whole, padded);
        Ints is_used = (Ints){0, 1, 2, 3, 4, 5, 6, 7} < used;
        INTS(tree->runs[first + whole].entry) &= is_used | -(1 << FLAG_BITS);
    }

    Node leaf = {.box = EMPTY_BOX, .first = first, .count = runs, .is_leaf = true};
    Ints friends = {0}, flags = {0};
    Floats largest = {0};
    for (int32_t number = first; number < first + runs; number++) {
        const Run *run = &tree->runs[number];
        leaf.box = box_union(leaf.box, fit_run(tree, number, FLOATS(run->x), FLOATS(run->y)));
        friends |= INTS(run->friends);
        flags |= INTS(run->entry);
        largest = lanes_max(
            largest, lanes_where((INTS(run->entry) & IS_TANGIBLE) != 0, FLOATS(run->radius)));
        tree->leaf_of_run[number] = node;
    }
    for (int lane = 0; lane < LANES; lane++) {
        leaf.friends |= friends[lane];
        leaf.flags |= flags[lane];
        job->largest_radius = greater(job->largest_radius, largest[lane]);
    }
    tree->nodes[node] = leaf;
}

static void sort_and_split(Quadtree *tree, Job *job, int32_t node, int32_t first, int32_t count);

/* `starts` has the first item of each of `cells` cells that make up the node. */
static void split(Quadtree *tree, Job *job, int32_t node, const int32_t *starts, int32_t cells) {
    int32_t count = starts[cells] - starts[0], quarter = cells / 4;
    if (count <= LEAF_LIMIT) {
        make_leaf(tree, job, node, tree->order + starts[0], count);
    } else if (cells == 1) {
        memcpy(tree->spare_order + starts[0], tree->order + starts[0], count * sizeof(int32_t));
        sort_and_split(tree, job, node, starts[0], count);
    } else {
        int32_t child = quadtree_split(tree, &job->nodes, node, starts, quarter, 4);
        for (int part = 0; part < 4; part++, starts += quarter)
            if (starts[quarter] > starts[0]) split(tree, job, child++, starts, quarter);
    }
}

static Box bounds_of(const Item *items, const int32_t *order, int32_t count) {
    /* Only x and y are loaded, since the other fields are not floats. */
    typedef float Pair __attribute__((vector_size(8), aligned(4), may_alias));
    Floats low = all(INFINITY), high = all(-INFINITY);
    for (int32_t i = 0; i < count; i += 4) {
#define AT(offset) (*(const Pair *)&items[order[lesser_int(i + (offset), count - 1)]])
        Floats points = SHUFFLE(SHUFFLE(AT(0), AT(1), 0, 1, 2, 3),
                                SHUFFLE(AT(2), AT(3), 0, 1, 2, 3), 0, 1, 2, 3, 4, 5, 6, 7);
#undef AT
        low = lanes_min(low, points);
        high = lanes_max(high, points);
    }
#define AXIS(v, at) SHUFFLE(v, v, at, at + 2, at + 4, at + 6, at, at + 2, at + 4, at + 6)
    return lanes_box(AXIS(low, 0), AXIS(low, 1), AXIS(high, 0), AXIS(high, 1));
#undef AXIS
}

/* Sorts a range of `spare_order` into `order`. */
static void sort_and_split(Quadtree *tree, Job *job, int32_t node, int32_t first, int32_t count) {
    const int32_t *unsorted = tree->spare_order + first;
    const Item *items = tree->items;
    Box bounds = bounds_of(items, unsorted, count);
    int32_t starts[SORT_CELLS + 2];
    if (box_side(bounds) < SMALLEST_SPLIT) {
        /* All on one point: any quarters will do. */
        memcpy(tree->order + first, unsorted, count * sizeof(int32_t));
        for (int part = 0; part <= 4; part++) starts[part] = first + count * part / 4;
        split(tree, job, node, starts, 4);
        return;
    }
    const Cells cells = cells_over(bounds, count, ENTITIES_PER_CELL);
    uint16_t *keys = tree->keys + first;
    memset(starts, 0, (cells.count + 2) * sizeof *starts);
    for (int32_t i = 0; i < count; i++) {
        keys[i] = cell_at(tree, cells, items[unsorted[i]].x, items[unsorted[i]].y);
        starts[keys[i] + 2]++;
    }
    starts[0] = starts[1] = first;
    for (int32_t cell = 0, total = first; cell < cells.count; cell++)
        starts[cell + 2] = total += starts[cell + 2];
    int32_t *order = tree->order;
    for (int32_t i = 0; i < count; i++) order[starts[keys[i] + 1]++] = unsorted[i];
    split(tree, job, node, starts, cells.count);
}

void KERNEL(build_subtree)(Quadtree *tree, Job *job) {
    int32_t *unsorted = tree->spare_order;
    for (int32_t item = job->first, end = item + job->count; item < end; item++)
        unsorted[item] = item;
    sort_and_split(tree, job, job->node, job->first, job->count);
}

void KERNEL(refit_leaf)(const World *world, Node *leaf) {
    const Quadtree *tree = world->tree;
    const Vec2 *position = world->position;
    Run *runs = tree->runs + leaf->first;
    for (Run *run = runs; run < runs + leaf->count; run++) {
        FLOATS(run->from_x) = FLOATS(run->x);
        FLOATS(run->from_y) = FLOATS(run->y);
        for (int lane = 0; lane < LANES; lane++) {
            Vec2 at = position[lane_slot(run, lane)];
            run->x[lane] = at.x;
            run->y[lane] = at.y;
        }
    }
    Box box = EMPTY_BOX;
    for (int32_t i = 0; i < leaf->count; i++)
        box = box_union(
            box, fit_run(tree, leaf->first + i, FLOATS(runs[i].from_x), FLOATS(runs[i].from_y)));
    leaf->box = box;
}
