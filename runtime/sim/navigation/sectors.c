#include "sim/navigation/sectors.h"
#include "sim/navigation/graph.h"
#include "sim/navigation/portals.h"

/* Larger sectors make a search quicker, and a change to a wall slower. */
enum { MOST_CORNERS = 128, SMALLEST_SECTOR = 64, RADII_ACROSS = 8 };

void sectors_start(Sectors *sectors, const Walls *walls, float radius) {
    *sectors = (Sectors){walls, radius, .root = {.square = ROOT_SQUARE}};
}

static void empty(Sector *sector) {
    for (int quarter = 0; sector->children && quarter < 4; quarter++)
        empty(&sector->children[quarter]);
    graph_free(&sector->graph);
    memory_free(sector->children);
    memory_free(sector->portals.items);
    memory_free(sector->bends.items);
    *sector = (Sector){.square = sector->square};
}

void sectors_free(Sectors *sectors) { empty(&sectors->root); }

static bool should_split(const Sectors *sectors, Square square) {
    return square.size > greater(SMALLEST_SECTOR, RADII_ACROSS * sectors->radius) &&
           wall_tree_is_crowded(&sectors->walls->tree, square, MOST_CORNERS);
}

static inline void make_known(const Sectors *sectors, Sector *sector) {
    if (sector->is_known) return;
    sector->is_known = true;
    if (!should_split(sectors, sector->square)) return;
    sector->children = memory_take(4, sizeof(Sector));
    for (int quarter = 0; quarter < 4; quarter++)
        sector->children[quarter].square = quarter_of(sector->square, quarter);
}

/* A sector's portals depend on those that it touches. */
static void unsettle(Sector *sector, Box box) {
    if (!square_touches(sector->square, box)) return;
    sector->is_ready = false;
    for (int quarter = 0; sector->children && quarter < 4; quarter++)
        unsettle(&sector->children[quarter], box);
}

static void forget(Sectors *sectors, Sector *sector, Box reach) {
    if (!sector->is_known || !square_touches(sector->square, reach)) return;
    if (sector->children && should_split(sectors, sector->square)) {
        for (int quarter = 0; quarter < 4; quarter++)
            forget(sectors, &sector->children[quarter], reach);
        return;
    }
    empty(sector);
    Box box = square_box(sector->square);
    unsettle(&sectors->root, box_grown(box, skin_at((Vec2){box.left, box.top}) +
                                                skin_at((Vec2){box.right, box.bottom})));
}

void sectors_forget(Sectors *sectors, Box changed) {
    sectors->top = NULL;
    forget(sectors, &sectors->root, box_grown(changed, bends_margin(sectors->radius) + 1));
}

/* The smallest that holds all which are split. */
static Sector *top_of(Sectors *sectors) {
    for (Sector *inner = sectors->top ? NULL : &sectors->root; inner;) {
        Sector *outer = sectors->top = inner;
        int split = 0;
        make_known(sectors, outer);
        for (int quarter = 0; outer->children && quarter < 4; quarter++) {
            make_known(sectors, &outer->children[quarter]);
            if (outer->children[quarter].children) inner = &outer->children[quarter], split++;
        }
        if (split != 1) break;
    }
    return sectors->top;
}

static void find(Sectors *sectors, Sector *sector, Box box, SectorList *found) {
    make_known(sectors, sector);
    if (!sector->children) {
        for (int32_t i = 0; i < found->count; i++)
            if (found->items[i] == sector) return;
        LIST_PUSH(*found, sector);
        return;
    }
    double x = sector->square.left + sector->square.size / 2,
           y = sector->square.top + sector->square.size / 2;
    for (int below = box.top > y; below <= (box.bottom >= y); below++)
        for (int right = box.left > x; right <= (box.right >= x); right++)
            find(sectors, &sector->children[right + 2 * below], box, found);
}

void sectors_touching(Sectors *sectors, Box box, SectorList *found) {
    Sector *top = top_of(sectors);
    Square square = top->square;
    bool is_inside = box.left > square.left && box.top > square.top &&
                     box.right < square.left + square.size && box.bottom < square.top + square.size;
    find(sectors, is_inside ? top : &sectors->root, box, found);
}

const Bends *sector_bends(Sectors *sectors, Sector *sector) {
    if (sector->has_bends) return &sector->bends;
    bends_find(sectors->walls, square_box(sector->square), sectors->radius, &sector->bends);
    LIST_SHRINK(sector->bends);
    sector->has_bends = true;
    return &sector->bends;
}

static bool are_at_same_places(const Portals *a, const Portals *b) {
    bool is_same = a->count == b->count;
    for (int32_t i = 0; is_same && i < a->count; i++)
        is_same = vec_is_zero(vec_sub(a->items[i].at, b->items[i].at));
    return is_same;
}

void sector_prepare(Sectors *sectors, Sector *sector) {
    if (sector->is_ready) return;
    Portals portals = {0};
    sector_bends(sectors, sector);
    portals_find(sectors, sector, &portals);
    LIST_SHRINK(portals);
    bool is_unchanged = sector->serial && are_at_same_places(&portals, &sector->portals);
    memory_free(sector->portals.items);
    sector->portals = portals, sector->is_ready = true;
    if (is_unchanged) return;
    graph_free(&sector->graph);
    graph_build(sectors, sector);
    sector->serial = ++sectors->serials, sector->search = 0;
}
