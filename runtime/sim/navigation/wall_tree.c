#include "sim/navigation/wall_tree.h"
#include "sim/navigation/wall.h"

enum { MOST_CORNERS = 16, SMALLEST_SQUARE = 32 };

static int32_t corners_in(Square square, Box box) {
    double right = square.left + square.size, bottom = square.top + square.size;
    return ((box.left >= square.left && box.left < right) +
            (box.right >= square.left && box.right < right)) *
           ((box.top >= square.top && box.top < bottom) +
            (box.bottom >= square.top && box.bottom < bottom));
}

static void add(WallTree *tree, int32_t index, Square square, WallEntry entry);

static void add_to_children(WallTree *tree, int32_t index, Square square, WallEntry entry) {
    for (int quarter = 0; quarter < 4; quarter++)
        if (square_touches(quarter_of(square, quarter), entry.box))
            add(tree, tree->nodes.items[index].children + quarter, quarter_of(square, quarter),
                entry);
}

static void split(WallTree *tree, int32_t index, Square square) {
    int32_t children =
        tree->spare.count ? tree->spare.items[--tree->spare.count] : tree->nodes.count;
    while (tree->nodes.count < children + 4) LIST_PUSH(tree->nodes, (WallNode){0});
    WallNode leaf = tree->nodes.items[index];
    tree->nodes.items[index] = (WallNode){.children = children, .corners = leaf.corners};
    for (int32_t i = 0; i < leaf.entries.count; i++)
        add_to_children(tree, index, square, leaf.entries.items[i]);
    memory_free(leaf.entries.items);
}

static void add(WallTree *tree, int32_t index, Square square, WallEntry entry) {
    WallNode *node = &tree->nodes.items[index];
    node->corners += corners_in(square, entry.box);
    if (node->children) return add_to_children(tree, index, square, entry);
    SMALL_LIST_PUSH(node->entries, entry);
    if (node->corners > MOST_CORNERS && square.size > SMALLEST_SQUARE) split(tree, index, square);
}

void wall_tree_add(WallTree *tree, WallEntry entry) {
    if (!tree->nodes.count) LIST_PUSH(tree->nodes, (WallNode){0});
    add(tree, 0, ROOT_SQUARE, entry);
}

static int32_t position_in(const WallNode *leaf, int32_t slot) {
    int32_t position = 0;
    while (position < leaf->entries.count && leaf->entries.items[position].slot != slot) position++;
    return position;
}

/* Its children are leaves, since they have no more corners than it has. */
static void merge(WallTree *tree, WallNode *node) {
    for (WallNode *child = tree->nodes.items + node->children, *end = child + 4; child < end;
         child++) {
        for (int32_t i = 0; i < child->entries.count; i++)
            if (position_in(node, child->entries.items[i].slot) == node->entries.count)
                SMALL_LIST_PUSH(node->entries, child->entries.items[i]);
        memory_free(child->entries.items);
        *child = (WallNode){0};
    }
    LIST_PUSH(tree->spare, node->children);
    node->children = 0;
}

static void take(WallTree *tree, WallNode *node, Square square, WallEntry entry) {
    node->corners -= corners_in(square, entry.box);
    if (!node->children) {
        int32_t position = position_in(node, entry.slot);
        node->entries.items[position] = node->entries.items[--node->entries.count];
        return;
    }
    for (int quarter = 0; quarter < 4; quarter++)
        if (square_touches(quarter_of(square, quarter), entry.box))
            take(tree, &tree->nodes.items[node->children + quarter], quarter_of(square, quarter),
                 entry);
    if (node->corners <= MOST_CORNERS / 2) merge(tree, node);
}

void wall_tree_remove(WallTree *tree, WallEntry entry) {
    take(tree, tree->nodes.items, ROOT_SQUARE, entry);
}

void wall_tree_settle(WallTree *tree) {
    tree->top = 0, tree->top_square = ROOT_SQUARE;
    for (int quarter = 0; tree->nodes.count && quarter < 4; quarter++) {
        const WallNode *top = &tree->nodes.items[tree->top];
        if (!top->children || tree->nodes.items[top->children + quarter].corners < top->corners)
            continue;
        tree->top = top->children + quarter,
        tree->top_square = quarter_of(tree->top_square, quarter);
        quarter = -1;
    }
}

void wall_tree_free(WallTree *tree) {
    for (int32_t i = 0; i < tree->nodes.count; i++) memory_free(tree->nodes.items[i].entries.items);
    memory_free(tree->nodes.items);
    memory_free(tree->spare.items);
}

typedef struct Sweep {
    const WallNode *nodes;
    Probe *probe;
    Vec2 half;
    Box box;
    float limit;
    int nearest; /* the quarter that the way meets first */
} Sweep;

static void follow_limit(Sweep *sweep) {
    const Probe *probe = sweep->probe;
    Vec2 to = vec_along(probe->from, probe->way, sweep->limit = probe->limit);
    sweep->box = (Box){
        lesser(probe->from.x, to.x) - sweep->half.x, lesser(probe->from.y, to.y) - sweep->half.y,
        greater(probe->from.x, to.x) + sweep->half.x, greater(probe->from.y, to.y) + sweep->half.y};
}

/* Whether the endless line of the sweep comes near a rectangle, given by its centre. */
static inline bool is_on_line(const Sweep *sweep, double x, double y, double half_x,
                              double half_y) {
    Vec2 from = sweep->probe->from, way = sweep->probe->way;
    return fabs(way.x * (y - from.y) - way.y * (x - from.x)) <=
           fabsf(way.x) * (half_y + sweep->half.y) + fabsf(way.y) * (half_x + sweep->half.x);
}

static void search_leaf(Sweep *sweep, const WallNode *leaf) {
    for (const WallEntry *entry = leaf->entries.items, *end = entry + leaf->entries.count;
         entry < end; entry++) {
        Box box = entry->box;
        if (!boxes_touch(box, sweep->box) ||
            !is_on_line(sweep, ((double)box.left + box.right) / 2,
                        ((double)box.top + box.bottom) / 2, ((double)box.right - box.left) / 2,
                        ((double)box.bottom - box.top) / 2))
            continue;
        sweep->probe->visit(sweep->probe, entry->slot);
        if (sweep->probe->limit != sweep->limit) follow_limit(sweep);
        if (sweep->limit < 0) return;
    }
}

static void search(Sweep *sweep, const WallNode *node, double x, double y, double half) {
    /* Most sweeps are short, and go straight down to one leaf. */
    while (node->children) {
        int right = sweep->box.left > x, below = sweep->box.top > y;
        if (!(right | (sweep->box.right < x)) || !(below | (sweep->box.bottom < y))) break;
        half /= 2;
        node = &sweep->nodes[node->children + right + 2 * below];
        x += (2 * right - 1) * half, y += (2 * below - 1) * half;
    }
    if (!node->children) return search_leaf(sweep, node);
    half /= 2;
    for (int turn = 0; turn < 4 && sweep->limit >= 0; turn++) {
        int quarter = turn ^ sweep->nearest;
        if (quarter & 1 ? sweep->box.right < x : sweep->box.left > x) continue;
        if (quarter & 2 ? sweep->box.bottom < y : sweep->box.top > y) continue;
        double inner_x = quarter & 1 ? x + half : x - half,
               inner_y = quarter & 2 ? y + half : y - half;
        if (is_on_line(sweep, inner_x, inner_y, half, half))
            search(sweep, &sweep->nodes[node->children + quarter], inner_x, inner_y, half);
    }
}

void wall_tree_search(const WallTree *tree, Probe *probe) {
    if (!tree->nodes.count) return;
    /* With this to spare, what is visited does not depend on how the tree happens to be split. */
    float spare = 2 * greater(skin_at(probe->from), skin_at(vec_add(probe->from, probe->way)));
    Sweep sweep = {tree->nodes.items, probe, vec_add(probe->half, (Vec2){spare, spare}),
                   .nearest = (probe->way.x < 0) + 2 * (probe->way.y < 0)};
    follow_limit(&sweep);
    double half = tree->top_square.size / 2;
    search(&sweep, &tree->nodes.items[tree->top], tree->top_square.left + half,
           tree->top_square.top + half, half);
}

bool wall_tree_is_crowded(const WallTree *tree, Square square, int32_t corners) {
    const WallNode *node = tree->nodes.items;
    for (Square outer = ROOT_SQUARE; node && node->corners > corners;) {
        if (outer.size == square.size || !node->children) return true;
        int quarter = (square.left >= outer.left + outer.size / 2) +
                      2 * (square.top >= outer.top + outer.size / 2);
        node = &tree->nodes.items[node->children + quarter], outer = quarter_of(outer, quarter);
    }
    return false;
}
