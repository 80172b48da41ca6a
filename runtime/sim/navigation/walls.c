#include "sim/navigation/walls.h"
#include "sim/store/slots.h"
#include <string.h>

enum { SMALLEST_CELL = 16, MARGIN = 3, MAX_SLIDES = 3 };

/* Runs the statement for each cell that a box reaches. */
#define EACH_CELL(cell, walls, box) \
    for (int32_t row = walls_row(walls, (box).top), last_row = walls_row(walls, (box).bottom), \
                 left = walls_column(walls, (box).left), right = walls_column(walls, (box).right); \
         row <= last_row; row++) \
        for (int32_t cell = row * (walls)->columns + left; \
             (cell) <= row * (walls)->columns + right; (cell)++)

#define EACH_WALL_IN(wall, walls, cell) \
    for (const int32_t *next = (walls)->by_cell.items + (walls)->first[cell]; \
         next < (walls)->by_cell.items + (walls)->first[(cell) + 1] && \
         ((wall) = &(walls)->all.items[*next]); \
         next++)

Walls *walls_create(Arena *arena) {
    Walls *walls = arena_take(arena, 1, sizeof *walls);
    walls->first = arena_take(arena, MAX_CELLS + 2, sizeof *walls->first);
    walls->clearance = arena_take(arena, MAX_CELLS, sizeof *walls->clearance);
    return walls;
}

void walls_free(Walls *walls) {
    memory_free(walls->all.items);
    memory_free(walls->by_cell.items);
}

static Box box_of(const Wall *wall) {
    Box core = {wall->centre.x - wall->half.x, wall->centre.y - wall->half.y,
                wall->centre.x + wall->half.x, wall->centre.y + wall->half.y};
    return box_grown(core, wall->rounding);
}

/* A wall that ends on a cell's edge leaves the next cell open. */
#define INSET 0.01f
static Box footprint(const Wall *wall) {
    return box_union(box_grown(box_of(wall), -INSET), box_around(wall->centre, 0));
}

static void lay_out_grid(Walls *walls) {
    Box bounds = EMPTY_BOX;
    for (int32_t i = 0; i < walls->all.count; i++)
        bounds = box_union(bounds, box_of(&walls->all.items[i]));
    float width = bounds.right - bounds.left, height = bounds.bottom - bounds.top;
    int32_t inner = MAX_GRID_SIDE - 2 * MARGIN - 2;
    walls->cell_size =
        SMALLEST_CELL * (floorf(greater(width, height) / (float)(inner * SMALLEST_CELL)) + 1);
    walls->per_pixel = 1 / walls->cell_size;
    walls->origin =
        (Vec2){bounds.left - MARGIN * walls->cell_size, bounds.top - MARGIN * walls->cell_size};
    walls->columns = (int32_t)(width * walls->per_pixel) + 1 + 2 * MARGIN;
    walls->rows = (int32_t)(height * walls->per_pixel) + 1 + 2 * MARGIN;
}

static void fill_cells(Walls *walls) {
    int32_t cells = walls->columns * walls->rows, *first = walls->first;
    memset(first, 0, (cells + 2) * sizeof *first);
    for (int32_t i = 0; i < walls->all.count; i++) {
        Box box = footprint(&walls->all.items[i]);
        EACH_CELL(cell, walls, box) first[cell + 2]++;
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        walls->clearance[cell] = first[cell + 2] ? 0 : UINT8_MAX - 1;
        first[cell + 2] += first[cell + 1];
    }
    LIST_RESERVE(walls->by_cell, first[cells + 1]);
    for (int32_t i = 0; i < walls->all.count; i++) {
        Box box = footprint(&walls->all.items[i]);
        EACH_CELL(cell, walls, box) walls->by_cell.items[first[cell + 1]++] = i;
    }
}

/* One of the two sweeps of a distance transform. Wrapping at the edges only understates it. */
static void spread_clearance(Walls *walls, int32_t way) {
    int32_t cells = walls->columns * walls->rows, above = way * walls->columns;
    uint8_t *cell = walls->clearance + (way > 0 ? 0 : cells - 1);
    for (int32_t done = 0; done < cells; done++, cell += way) {
        int least = done ? cell[-way] : UINT8_MAX;
        if (done >= walls->columns - 1) least = lesser_int(least, cell[way - above]);
        if (done >= walls->columns) least = lesser_int(least, cell[-above]);
        if (done > walls->columns) least = lesser_int(least, cell[-above - way]);
        *cell = lesser_int(*cell, least + 1);
    }
}

static bool is_same_wall(const Wall *a, const Wall *b) {
    return a->slot == b->slot && a->rounding == b->rounding &&
           vec_is_zero(vec_sub(a->centre, b->centre)) && vec_is_zero(vec_sub(a->half, b->half));
}

void walls_catch_up(World *world) {
    Walls *walls = world->walls;
    if (!world->walls_are_stale) return;
    world->walls_are_stale = false;
    const Slots *solids = world_select(world, IS_SOLID);
    bool has_changed = solids->count != walls->all.count;
    walls->all.count = 0;
    LIST_RESERVE(walls->all, solids->count);
    for (int32_t i = 0; i < solids->count; i++) {
        int32_t slot = solids->items[i];
        Vec2 half = {TRAITF(world, slot, width) / 2, TRAITF(world, slot, height) / 2};
        if (half.x == 0 || half.y == 0) half = (Vec2){0, 0};
        Wall wall = {world->position[slot], half, vec_is_zero(half) ? world->radius[slot] : 0,
                     slot};
        has_changed = has_changed || !is_same_wall(&walls->all.items[i], &wall);
        walls->all.items[walls->all.count++] = wall;
    }
    if (!has_changed || !walls->all.count) return;
    lay_out_grid(walls);
    fill_cells(walls);
    spread_clearance(walls, 1);
    spread_clearance(walls, -1);
    for (int i = 0; i < MAX_FLOW_GOALS; i++) walls->flows[i].goal_cell = NO_SLOT;
}

/* How far a point is from the wall's surface, below zero inside, and the way out. */
static float gap_to(const Wall *wall, Vec2 point, Vec2 *normal) {
    Vec2 local = vec_sub(point, wall->centre);
    Vec2 beyond = {fabsf(local.x) - wall->half.x, fabsf(local.y) - wall->half.y};
    float gap = greater(beyond.x, beyond.y);
    Vec2 out = beyond.x >= beyond.y ? (Vec2){1, 0} : (Vec2){0, 1};
    if (beyond.x > 0 && beyond.y > 0 && gap > 1e-6f) {
        gap = vec_length(beyond);
        out = vec_scale(beyond, 1 / gap);
    }
    *normal = (Vec2){copysignf(out.x, local.x), copysignf(out.y, local.y)};
    return gap - wall->rounding;
}

/* Narrows [enter, leave] to the times at which one coordinate is within `half` of zero. */
static void clip_axis(float from, float way, float half, float *enter, float *leave) {
    if (way == 0) {
        if (fabsf(from) > half) *enter = INFINITY;
        return;
    }
    float a = (-half - from) / way, b = (half - from) / way;
    *enter = greater(*enter, lesser(a, b));
    *leave = lesser(*leave, greater(a, b));
}

static float entry_time(const Wall *wall, Vec2 from, Vec2 way, float radius) {
    Vec2 local = vec_sub(from, wall->centre);
    float reach = wall->rounding + radius, enter = 0, leave = 1;
    clip_axis(local.x, way.x, wall->half.x + reach, &enter, &leave);
    clip_axis(local.y, way.y, wall->half.y + reach, &enter, &leave);
    if (enter > leave) return INFINITY;
    Vec2 at = vec_along(local, way, enter);
    if (reach == 0 || fabsf(at.x) <= wall->half.x || fabsf(at.y) <= wall->half.y) return enter;
    Vec2 corner = {copysignf(wall->half.x, at.x), copysignf(wall->half.y, at.y)};
    return circle_entry(vec_sub(local, corner), way, reach);
}

WallHit walls_first(const Walls *walls, Vec2 from, Vec2 way, float radius, int32_t skip,
                    int32_t skip_too) {
    WallHit hit = {NO_SLOT, 1, {0, 0}};
    if (!walls->all.count) return hit;
    const Wall *first = NULL, *wall;
    /* A long way is taken in pieces, so that it looks at the cells along it and no others. */
    float span = greater(fabsf(way.x), fabsf(way.y)) * walls->per_pixel;
    int pieces = (int)lesser(span / 4, MAX_GRID_SIDE) + 1;
    for (int piece = 0; piece < pieces && (float)piece / (float)pieces <= hit.time; piece++) {
        Box box = box_union(
            box_around(vec_along(from, way, (float)piece / (float)pieces), radius + 2 * INSET),
            box_around(vec_along(from, way, (float)(piece + 1) / (float)pieces),
                       radius + 2 * INSET));
        EACH_CELL(cell, walls, box) EACH_WALL_IN(wall, walls, cell) {
            float time = wall->slot == skip || wall->slot == skip_too
                             ? INFINITY
                             : entry_time(wall, from, way, radius);
            if (time > hit.time || (time == hit.time && first)) continue;
            Vec2 normal;
            float gap = gap_to(wall, vec_along(from, way, time), &normal);
            /* What touches a wall is free to leave it. */
            if (time == 0 && gap > -INSET && vec_dot(normal, way) >= 0) continue;
            first = wall;
            hit = (WallHit){wall->slot, time, normal};
        }
    }
    return hit;
}

/* The gap that is kept from a wall: small, but more than a float's rounding there. */
static float skin_at(Vec2 at) { return INSET + greater(fabsf(at.x), fabsf(at.y)) * 0x1p-21f; }

static void push_out(const Walls *walls, Vec2 *position, float radius) {
    const Wall *wall;
    Box box = box_around(*position, radius);
    EACH_CELL(cell, walls, box) EACH_WALL_IN(wall, walls, cell) {
        Vec2 normal;
        float depth = radius - gap_to(wall, *position, &normal);
        if (depth > 0) *position = vec_along(*position, normal, depth + skin_at(*position));
    }
}

WallHit walls_move(const Walls *walls, Vec2 *position, Vec2 way, float radius, bool slides) {
    WallHit first = {NO_SLOT, 1, {0, 0}};
    for (int slide = 0; slide < (slides ? MAX_SLIDES : 1); slide++) {
        WallHit hit = walls_first(walls, *position, way, radius, NO_SLOT, NO_SLOT);
        *position = vec_along(*position, way, hit.time);
        if (hit.wall == NO_SLOT) break;
        if (slide == 0) first = hit;
        if (hit.time == 0 && slides)
            push_out(walls, position, radius);
        else
            *position = vec_along(*position, hit.normal, skin_at(*position));
        way = vec_scale(way, 1 - hit.time);
        way = vec_along(way, hit.normal, -lesser(vec_dot(way, hit.normal), 0));
    }
    return first;
}

int32_t walls_open_cell(const Walls *walls, Vec2 point) {
    int32_t cell = walls_cell(walls, point);
    if (walls->clearance[cell]) return cell;
    const Wall *wall;
    Vec2 away = {0, 0}, normal;
    EACH_WALL_IN(wall, walls, cell) {
        float gap = gap_to(wall, point, &normal);
        away = vec_along(away, normal, 1 / greater(gap, 1));
    }
    float longest = greater(greater(fabsf(away.x), fabsf(away.y)), 1e-12f);
    return walls_cell(walls, vec_along(point, away, walls->cell_size / longest));
}
