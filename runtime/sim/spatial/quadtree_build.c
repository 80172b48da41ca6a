/* The top of the build: one parallel counting sort, which leaves ranges small enough for a cache.
 * kernels/subtree.c finishes each range. */
#include "sim/kernels/kernels.h"
#include "sim/spatial/quadtree_cells.h"
#include "sim/store/slots.h"

enum { SMALLEST_CHUNK = 1024, LARGEST_CHUNK = 1 << (32 - TOP_KEY_BITS) };

static int hilbert_index(int depth, int x, int y) {
    int index = 0;
    for (int half = (1 << depth) / 2; half; half /= 2) {
        bool right = x & half, low = y & half;
        index = index * 4 + (right ? 3 - low : low);
        if (low) continue;
        int turned = right ? ~y : y;
        y = right ? ~x : x;
        x = turned;
    }
    return index;
}

Quadtree *quadtree_create(Arena *arena, int32_t capacity) {
    Quadtree *tree = arena_take(arena, 1, sizeof *tree);
    /* At worst each entity has a leaf to itself, on top of what the jobs set aside. */
    size_t runs = (size_t)capacity * 3 / 2 + MAX_STRAY_RUNS + 256;
    size_t items = (size_t)capacity + (size_t)MAX_STRAY_RUNS * LANES;
#define TAKE(array, count) ((array) = arena_take(arena, count, sizeof *(array)))
    TAKE(tree->nodes, 2 * runs), TAKE(tree->runs, runs), TAKE(tree->leaf_of_run, runs);
    TAKE(tree->run_boxes.left, runs), TAKE(tree->run_boxes.top, runs);
    TAKE(tree->run_boxes.right, runs), TAKE(tree->run_boxes.bottom, runs);
    TAKE(tree->items, items), TAKE(tree->item_of_slot, items), TAKE(tree->lane_of_item, items);
    TAKE(tree->scratch, SCRATCH_PER_ITEM * items);
#undef TAKE
    tree->handover = (Vec2 *)tree->items;
    for (int depth = 0; depth <= MAX_SORT_DEPTH; depth++)
        for (int cell = 0, side = 1 << depth; cell < side * side; cell++)
            tree->curves[depth][hilbert_index(depth, cell % side, cell / side)] = cell;
    for (int mask = 0; mask < 1 << LANES; mask++)
        for (int lane = 0, packed = 0; lane < LANES; lane++)
            if (mask >> lane & 1) tree->set_lanes[mask][packed++] = lane;
    return tree;
}

void quadtree_free(Quadtree *tree) {
    memory_free(tree->leaves.items);
    memory_free(tree->jobs.items);
}

int32_t quadtree_take(atomic_int *count, Supply *supply, int32_t wanted) {
    if (supply->end - supply->next < wanted) return atomic_fetch_add(count, wanted);
    supply->next += wanted;
    return supply->next - wanted;
}

int32_t quadtree_split(Quadtree *tree, Supply *supply, int32_t node, const int32_t *starts,
                       int32_t stride, int parts) {
    int children = 0;
    for (int part = 0; part < parts; part++, starts += stride) children += starts[stride] > *starts;
    if (children == 1) return node;
    int32_t first = quadtree_take(&tree->node_count, supply, children);
    tree->nodes[node] = (Node){.first = first, .count = children};
    return first;
}

/* The slots that are not alive have one key of their own, and go last. */
static void counts_to_starts(Quadtree *tree, Cells cells, int chunks) {
    int32_t total = 0;
    for (int32_t place = 0; place <= SIZE_CLASSES * cells.count; place++) {
        int32_t along = place & (cells.count - 1);
        int32_t key = place - along + tree->curves[cells.depth][along];
        tree->starts[place] = total;
        for (int chunk = 0; chunk < chunks; chunk++) {
            int32_t count = tree->counts[chunk][key];
            tree->counts[chunk][key] = total;
            total += count;
        }
    }
    tree->item_count = tree->starts[(size_t)SIZE_CLASSES * cells.count];
}

static Supply set_aside(atomic_int *count, int32_t wanted) {
    int32_t first = atomic_fetch_add(count, wanted);
    return (Supply){first, first + wanted};
}

static void plan(Quadtree *tree, int32_t node, const int32_t *starts, int32_t stride, int parts) {
    int32_t child = quadtree_split(tree, &(Supply){0}, node, starts, stride, parts);
    for (int part = 0; part < parts; part++, starts += stride) {
        int32_t count = starts[stride] - *starts;
        if (count > LEAF_LIMIT && stride > 1)
            plan(tree, child++, starts, stride / 4, 4);
        else if (count)
            LIST_PUSH(tree->jobs,
                      (Job){child++, *starts, count,
                            set_aside(&tree->run_count, count / LANES + count / 128 + 1),
                            set_aside(&tree->node_count, count > LEAF_LIMIT ? count / 64 : 0), 0});
    }
}

static void run_job(void *context, int index) {
    const World *world = context;
    Job job = world->tree->jobs.items[index];
    world->kernels->build_subtree(world->tree, &job);
    world->tree->jobs.items[index].largest_radius = job.largest_radius;
}

/* Gives inner nodes their boxes and masks, and lists the leaves. */
static void gather_up(Quadtree *tree, int32_t number) {
    Node *node = &tree->nodes[number];
    if (node->is_leaf) {
        LIST_PUSH(tree->leaves, number);
        return;
    }
    node->box = EMPTY_BOX;
    for (int32_t next = node->first; next < node->first + node->count; next++) {
        gather_up(tree, next);
        Node *child = &tree->nodes[next];
        child->parent = number;
        node->box = box_union(node->box, child->box);
        node->friends |= child->friends;
        node->flags |= child->flags;
    }
}

static void finish(Quadtree *tree) {
    tree->leaves.count = 0;
    gather_up(tree, ROOT);
    tree->nodes[ROOT].parent = NO_SLOT;
}

static void start_afresh(World *world) {
    Quadtree *tree = world->tree;
    for (int32_t i = 0; i < world->unindexed.count; i++)
        world->flags[world->unindexed.items[i]] &= ~IS_UNINDEXED;
    world->unindexed.count = tree->jobs.count = tree->stray_count = 0;
    tree->stray_work = 0;

    world->tree_is_built = true;
    tree->nodes[STRAYS] = (Node){.box = EMPTY_BOX, .parent = NO_SLOT, .is_leaf = true};
    atomic_store(&tree->node_count, STRAYS + 1);
    atomic_store(&tree->run_count, MAX_STRAY_RUNS);
}

/* One chunk for each thread, since each has a count for every key. The result is the same. */
static int32_t chunk_size_for(int32_t slot_count, int threads) {
    _Static_assert(SORT_CHUNKS * LARGEST_CHUNK >= MAX_CAPACITY, "the chunks hold any world");
    int32_t even = tasks_for(slot_count, lesser_int(greater_int(threads, 1), SORT_CHUNKS) * LANES);
    return lesser_int(greater_int(even * LANES, SMALLEST_CHUNK), LARGEST_CHUNK);
}

void quadtree_build(World *world) {
    Quadtree *tree = world->tree;
    start_afresh(world);
    TopSort sort = {.world = world, .slot_count = pool_top(&world->entities)};
    sort.chunk_size = chunk_size_for(sort.slot_count, world->parallel.threads);
    int chunks = tasks_for(sort.slot_count, sort.chunk_size);

    run_tasks(world, world->kernels->measure_chunk, &sort, chunks);
    Box bounds = EMPTY_BOX;
    for (int chunk = 0; chunk < chunks; chunk++) bounds = box_union(bounds, sort.bounds[chunk]);
    sort.cells = cells_over(bounds, world->entities.count, LEAF_LIMIT / 2);
    run_tasks(world, world->kernels->count_chunk, &sort, chunks);
    counts_to_starts(tree, sort.cells, chunks);
    run_tasks(world, world->kernels->scatter_chunk, &sort, chunks);

    plan(tree, ROOT, tree->starts, sort.cells.count, SIZE_CLASSES);
    run_tasks(world, run_job, world, tree->jobs.count);
    world->largest_radius = 0;
    for (int32_t job = 0; job < tree->jobs.count; job++)
        world->largest_radius =
            greater(world->largest_radius, tree->jobs.items[job].largest_radius);
    finish(tree);
}

static void refit_leaves(void *context, int index) {
    const World *world = context;
    Quadtree *tree = world->tree;
    int32_t end = lesser_int((index + 1) * LEAVES_PER_TASK, tree->leaves.count);
    for (int32_t i = index * LEAVES_PER_TASK; i < end; i++)
        world->kernels->refit_leaf(world, &tree->nodes[tree->leaves.items[i]]);
}

void quadtree_refit(World *world) {
    run_tasks(world, refit_leaves, world, tasks_for(world->tree->leaves.count, LEAVES_PER_TASK));
    finish(world->tree);
}
