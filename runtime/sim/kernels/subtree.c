/* Builds the part of the quadtree below one job, and refits leaves after a step. */
#include "sim/kernels/lanes.h"
#include <string.h>

enum {
    RUNS_AHEAD = 16,
    ENTITIES_PER_CELL = 2,
    ENTITIES_PER_COARSE_CELL = LEAF_LIMIT / 2,
    CELL_BITS = 2 * MAX_SORT_DEPTH,
    LARGEST_ON_STACK = 2048
};

typedef struct Builder {
    Quadtree *tree;
    Job *job;
    int32_t coming; /* the next item to prefetch for the job after this */
} Builder;

/* Some items, and room to sort them in. */
typedef struct Range {
    int32_t *items, *spare;
    uint32_t *ranked;
    int32_t count;
} Range;

/* The first four fields of eight items, as four columns. */
INLINE void load_items(const Item *items, const int32_t *order, Floats rows[4]) {
    UNROLLED for (int i = 0; i < 4; i++) rows[i] =
        lanes_join(QUAD(&items[order[i]]), QUAD(&items[order[i + 4]]));
    lanes_transpose(rows);
}

/* The next eight of `count`. Past the end it repeats the last, which changes no box. */
INLINE const int32_t *next_eight(const int32_t *order, int32_t count, int32_t padded[LANES]) {
    if (count >= LANES) return order;
    UNROLLED for (int lane = 0; lane < LANES; lane++) padded[lane] =
        order[lesser_int(lane, count - 1)];
    return padded;
}

INLINE void fill_run(Quadtree *tree, int32_t number, const int32_t *order, int32_t count) {
    Run *run = &tree->runs[number];
    const Item *items = tree->items;
    int32_t *lane_of_item = tree->lane_of_item;
    Floats rows[4];
    load_items(items, order, rows);
    FLOATS(run->x) = rows[0], FLOATS(run->y) = rows[1], FLOATS(run->radius) = rows[2];
    INTS(run->entry) = (Ints)rows[3] & ((LANE_NUMBERS < count) | -(1 << FLAG_BITS));
    INTS(run->item) = INTS(order);
    size_t loaded[LANES];
    UNROLLED for (int lane = 0; lane < LANES; lane++) loaded[lane] = (uint32_t)order[lane];
    UNROLLED for (int lane = LANES - 1; lane >= 0; lane--) {
        run->friends[lane] = items[loaded[lane]].friends;
        lane_of_item[loaded[lane]] = number * LANES + lane;
    }
}

/* Fits the boxes of a leaf and its runs to their circles, and if `is_swept`, to where those were.
 */
INLINE void fit_leaf(const Quadtree *tree, Node *leaf, bool is_swept) {
    const Boxes boxes = tree->run_boxes;
    const Run *runs = tree->runs + leaf->first;
    Quad edges[RUNS_PER_LEAF], outer = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < leaf->count; i++) {
        Floats x = FLOATS(runs[i].x), y = FLOATS(runs[i].y), radius = FLOATS(runs[i].radius);
        Floats left = x, top = y;
        if (is_swept) {
            left = lanes_min(x, FLOATS(runs[i].from_x)), x = lanes_max(x, FLOATS(runs[i].from_x));
            top = lanes_min(y, FLOATS(runs[i].from_y)), y = lanes_max(y, FLOATS(runs[i].from_y));
        }
        edges[i] = lanes_least(left - radius, top - radius, -x - radius, -y - radius);
        outer = quad_min(outer, edges[i]);
    }
    float padding = padding_for(box_of_edges(outer));
    leaf->box = box_of_edges(outer - padding);
    for (int32_t i = 0, first = leaf->first, count = leaf->count; i < count; i++)
        boxes_set(boxes, first + i, box_of_edges(edges[i] - padding));
}

static void make_leaf(Builder *builder, int32_t node, const int32_t *order, int32_t count) {
    Quadtree *tree = builder->tree;
    Job *job = builder->job;
    int32_t runs = (count + LANES - 1) / LANES, padded[LANES];
    Node leaf = {
        .first = quadtree_take(&tree->run_count, &job->runs, runs), .count = runs, .is_leaf = true};
    for (int32_t i = 0; i < runs; i++, order += LANES, count -= LANES) {
        prefetch_range(&tree->runs[leaf.first + i + RUNS_AHEAD], offsetof(Run, from_x), true);
        prefetch_range(&tree->items[builder->coming], LANES * sizeof(Item), false);
        prefetch(&tree->lane_of_item[builder->coming], true);
        builder->coming += LANES;
        fill_run(tree, leaf.first + i, next_eight(order, count, padded), count);
    }
    fit_leaf(tree, &leaf, false);

    Ints friends = {0}, flags = {0};
    Floats largest = {0};
    for (int32_t number = leaf.first; number < leaf.first + runs; number++) {
        const Run *run = &tree->runs[number];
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

INLINE Points points_of(const Item *items, const int32_t *order, int32_t count) {
    int32_t padded[LANES];
    Floats rows[4];
    load_items(items, next_eight(order, count, padded), rows);
    return (Points){rows[0], rows[1]};
}

static Box bounds_of(const Item *items, const int32_t *order, int32_t count) {
    Floats left = all(INFINITY), top = left, right = -left, bottom = -left;
    for (int32_t i = 0; i < count; i += LANES) {
        Points at = points_of(items, order + i, count - i);
        left = lanes_min(at.x, left), right = lanes_max(at.x, right);
        top = lanes_min(at.y, top), bottom = lanes_max(at.y, bottom);
    }
    return lanes_box(left, top, right, bottom);
}

/* Horizontal strips, taken left to right and right to left in turn. */
typedef struct Strips {
    float left, top, per_x, per_y;
    int32_t count, columns;
} Strips;

static Strips strips_over(Box box, int32_t entities) {
    float width = greater(box.right - box.left, SMALLEST_SPLIT),
          height = greater(box.bottom - box.top, SMALLEST_SPLIT);
    float runs = (float)entities / LANES;
    int32_t count = (int32_t)clamped(sqrtf(runs * height / width) + 0.5f, 1, greater(runs, 1));
    int32_t columns = entities / (ENTITIES_PER_CELL * count) + 1;
    return (Strips){
        box.left, box.top, (float)columns * 0.9999f / width, (float)count * 0.9999f / height,
        count,    columns};
}

INLINE Ints lanes_place_in(Strips strips, Points at) {
    Ints column = TO_INTS((at.x - strips.left) * strips.per_x),
         strip = TO_INTS((at.y - strips.top) * strips.per_y);
    Ints is_backward = -(strip & 1);
    return (strip - is_backward) * strips.columns + (column ^ is_backward);
}

/* A counting sort of the items into `spare`, by strips or else by cells. Taking each one's rank as
 * it is counted spares the last pass from waiting on the counters. */
INLINE void sort_range(const Quadtree *tree, Range range, const Strips *strips, Cells cells,
                       int32_t *starts) {
    int32_t counts[SORT_CELLS], keys = strips ? strips->count * strips->columns : cells.count;
    memset(counts, 0, keys * sizeof *counts);
    for (int32_t i = 0; i < range.count; i += LANES) {
        Points at = points_of(tree->items, range.items + i, range.count - i);
        Ints key = lanes_cell(cells, at);
        if (strips) key = lanes_place_in(*strips, at);
        if (i + LANES <= range.count)
            INTS(range.ranked + i) = key;
        else
            for (int lane = 0; i + lane < range.count; lane++) range.ranked[i + lane] = key[lane];
    }
    const int32_t whole = range.count / LANES * LANES;
    for (int32_t i = 0; i < whole; i += LANES) rank_keys(range.ranked + i, counts, CELL_BITS);
    for (int32_t i = whole; i < range.count; i++)
        range.ranked[i] |= (uint32_t)counts[range.ranked[i]]++ << CELL_BITS;
    const uint16_t *curve = tree->curves[cells.depth];
    UNROLLED for (int32_t place = 0, total = 0; place < keys; place++) {
        int32_t key = strips ? place : curve[place], members = counts[key];
        counts[key] = total;
        if (starts) starts[place] = total;
        total += members;
    }
    for (int32_t i = 0; i < whole; i += LANES) {
        size_t places[LANES];
        place_keys(range.ranked + i, counts, CELL_BITS, places);
        UNROLLED for (int lane = 0; lane < LANES; lane++) range.spare[places[lane]] =
            range.items[i + lane];
    }
    for (int32_t i = whole; i < range.count; i++)
        range.spare[counts[range.ranked[i] % SORT_CELLS] + (range.ranked[i] >> CELL_BITS)] =
            range.items[i];
}

static void build(Builder *builder, int32_t node, Range range);

/* `starts` has the place in the range of each of `cells` cells that make up the node. */
static void split(Builder *builder, int32_t node, Range range, const int32_t *starts,
                  int32_t cells) {
    int32_t first = starts[0], count = starts[cells] - first, quarter = cells / 4;
    if (count <= LEAF_LIMIT || cells == 1) {
        build(builder, node,
              (Range){range.items + first, range.spare + first, range.ranked + first, count});
        return;
    }
    int32_t child = quadtree_split(builder->tree, &builder->job->nodes, node, starts, quarter, 4);
    for (int part = 0; part < 4; part++, starts += quarter)
        if (starts[quarter] > starts[0]) split(builder, child++, range, starts, quarter);
}

static void build(Builder *builder, int32_t node, Range range) {
    Box bounds = bounds_of(builder->tree->items, range.items, range.count);
    if (range.count <= LEAF_LIMIT) {
        Strips strips = strips_over(bounds, range.count);
        sort_range(builder->tree, range, &strips, (Cells){0}, NULL);
        make_leaf(builder, node, range.spare, range.count);
        return;
    }
    int32_t starts[SORT_CELLS + 1];
    Cells cells = cells_over(bounds, range.count, ENTITIES_PER_COARSE_CELL);
    if (box_side(bounds) >= SMALLEST_SPLIT) {
        sort_range(builder->tree, range, NULL, cells, starts);
        range = (Range){range.spare, range.items, range.ranked, range.count};
    } else {
        /* All on one point: any quarters will do. */
        cells.count = 4;
        for (int part = 0; part < 4; part++) starts[part] = range.count * part / 4;
    }
    starts[cells.count] = range.count;
    split(builder, node, range, starts, cells.count);
}

void KERNEL(build_subtree)(Quadtree *tree, Job *job) {
    int32_t on_stack[SCRATCH_PER_ITEM * LARGEST_ON_STACK], count = job->count, first = job->first;
    int32_t *scratch =
        count <= LARGEST_ON_STACK ? on_stack : tree->scratch + (size_t)SCRATCH_PER_ITEM * first;
    for (int32_t i = 0; i < count; i++) scratch[i] = first + i;
    build(&(Builder){tree, job, first + count}, job->node,
          (Range){scratch, scratch + count, (uint32_t *)scratch + count + count, count});
}

void KERNEL(refit_leaf)(const World *world, Node *leaf) {
    const Vec2 *positions = world->tree->handover;
    Run *runs = world->tree->runs + leaf->first;
    /* A leaf's items are close together, and the next leaf's come after them. */
    const Vec2 *coming = positions + runs->item[0] + LEAF_LIMIT / 2;
    for (Run *run = runs, *end = runs + leaf->count; run < end; run++, coming += LANES) {
        prefetch(coming, false);
        prefetch_range(run + RUNS_AHEAD, sizeof *run, true);
        Points at = points_gather(positions, run->item);
        FLOATS(run->from_x) = FLOATS(run->x), FLOATS(run->from_y) = FLOATS(run->y);
        FLOATS(run->x) = at.x, FLOATS(run->y) = at.y;
    }
    fit_leaf(world->tree, leaf, true);
}
