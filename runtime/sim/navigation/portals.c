#include "sim/navigation/portals.h"
#include <stdlib.h>

/* A way strays by up to half of the spacing to reach a portal. That adds a few percent to its
 * length, so long as the spacing is no more than the distance to the nearest bend. */
enum { CLOSEST_SPACING = 8, FEWEST_ALONG_A_SIDE = 4 };

typedef struct Stretch {
    float from, to;
} Stretch;

typedef LIST_OF(Stretch) Stretches;

/* The line that two sectors share. */
typedef struct Border {
    Sectors *sectors;
    Sector *sides[2]; /* the sector, and then its neighbour */
    bool is_upright;
    float across;
    Stretch whole;
    float size_at_start, size_at_end; /* of the smallest sector that touches each */
    Portals *portals;
} Border;

static Vec2 point_on(const Border *border, float along) {
    return border->is_upright ? (Vec2){border->across, along} : (Vec2){along, border->across};
}

static Box box_on(const Border *border, Stretch stretch) {
    return box_union(box_around(point_on(border, stretch.from), 0),
                     box_around(point_on(border, stretch.to), 0));
}

static float smallest_size_at(const Border *border, float along) {
    SectorList touching = {0};
    sectors_touching(border->sectors, box_around(point_on(border, along), 0), &touching);
    float size = INFINITY;
    for (int32_t i = 0; i < touching.count; i++)
        size = lesser(size, (float)touching.items[i]->square.size);
    memory_free(touching.items);
    return size;
}

/* A small sector at either end stands for the bends in it. */
static float spacing_at(const Border *border, float along) {
    float nearest = lesser(along - border->whole.from + border->size_at_start / 2,
                           border->whole.to - along + border->size_at_end / 2);
    nearest = lesser(nearest, (border->whole.to - border->whole.from) / FEWEST_ALONG_A_SIDE);
    float squared = nearest * nearest;
    for (int side = 0; side < 2; side++) {
        const Bends *bends = sector_bends(border->sectors, border->sides[side]);
        for (int32_t i = 0; i < bends->count; i++) {
            Vec2 apart = vec_sub(bends->items[i].at, point_on(border, along));
            squared = lesser(squared, vec_dot(apart, apart));
        }
    }
    return greater(sqrtf(squared), greater(2 * border->sectors->radius, CLOSEST_SPACING));
}

static void place_along(const Border *border, Stretch open) {
    float middle = open.from / 2 + open.to / 2;
    if (middle > open.from && middle < open.to &&
        open.to - open.from > spacing_at(border, middle)) {
        place_along(border, (Stretch){open.from, middle});
        place_along(border, (Stretch){middle, open.to});
    } else {
        LIST_PUSH(*border->portals,
                  (Portal){.at = point_on(border, middle), .beyond = border->sides[1]});
    }
}

/* Adds the part of the border that one wall keeps the body from, if there is any. */
static void add_blocked(const Border *border, const Wall *wall, Stretches *blocked) {
    Box box = box_grown(wall->box, border->sectors->radius + 1);
    float from = greater(border->whole.from, border->is_upright ? box.top : box.left);
    float to = lesser(border->whole.to, border->is_upright ? box.bottom : box.right);
    Vec2 start = point_on(border, from), end = point_on(border, to);
    float radius = greater(radius_to_fit(border->sectors->radius, start, FIT_AT_REST),
                           radius_to_fit(border->sectors->radius, end, FIT_AT_REST));
    float first = wall_entry(wall, start, vec_sub(end, start), radius);
    float last = wall_entry(wall, end, vec_sub(start, end), radius);
    if (from <= to && first <= 1 && last <= 1)
        LIST_PUSH(*blocked, (Stretch){from + (to - from) * first, to - (to - from) * last});
}

static int by_start(const void *a, const void *b) {
    return (((const Stretch *)a)->from > ((const Stretch *)b)->from) -
           (((const Stretch *)a)->from < ((const Stretch *)b)->from);
}

static void place_on(Border *border) {
    const Walls *walls = border->sectors->walls;
    Slots nearby = {0};
    Stretches blocked = {0};
    walls_within(walls, box_grown(box_on(border, border->whole), border->sectors->radius + 1),
                 &nearby);
    for (int32_t i = 0; i < nearby.count; i++)
        add_blocked(border, &walls->by_slot[nearby.items[i]], &blocked);
    LIST_PUSH(blocked, (Stretch){border->whole.to, border->whole.to});
    qsort(blocked.items, blocked.count, sizeof(Stretch), by_start);
    border->size_at_start = smallest_size_at(border, border->whole.from);
    border->size_at_end = smallest_size_at(border, border->whole.to);
    float reached = border->whole.from;
    for (const Stretch *next = blocked.items; next < blocked.items + blocked.count; next++) {
        if (next->from > reached) place_along(border, (Stretch){reached, next->from});
        reached = greater(reached, next->to);
    }
    memory_free(nearby.items);
    memory_free(blocked.items);
}

void portals_find(Sectors *sectors, Sector *sector, Portals *portals) {
    SectorList touching = {0};
    Box own = square_box(sector->square);
    float spare = skin_at((Vec2){own.left, own.top}) + skin_at((Vec2){own.right, own.bottom});
    sectors_touching(sectors, box_grown(own, spare), &touching);
    for (int32_t i = 0; i < touching.count; i++) {
        Square a = sector->square, b = touching.items[i]->square;
        double left = fmax(a.left, b.left), right = fmin(a.left + a.size, b.left + b.size);
        double top = fmax(a.top, b.top), bottom = fmin(a.top + a.size, b.top + b.size);
        Border border = {sectors, {sector, touching.items[i]}, left == right, .portals = portals};
        if (border.is_upright ? top >= bottom : top != bottom || left > right) continue;
        border.across = (float)(border.is_upright ? left : top);
        border.whole = border.is_upright ? (Stretch){(float)top, (float)bottom}
                                         : (Stretch){(float)left, (float)right};
        place_on(&border);
    }
    memory_free(touching.items);
}
