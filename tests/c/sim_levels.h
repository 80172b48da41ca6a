/* Random levels. Each wall is both in a world and in a list that the oracle reads. */
#pragma once
#include "sim/navigation/walls.h"
#include "sim_scene.h"
#include <stdlib.h>

enum { TILE = 16, TILES = 31, SPAN = TILE * TILES, MOST_WALLS = 1200, LEVEL_CAPACITY = 6000 };

typedef enum Plan { MAZE, ROOMS, CAVE, OFF_GRID, PLANS } Plan;
typedef enum Form { UPRIGHT_BOX, CIRCLE, TURNED_BOX, TRIANGLE, FORMS } Form;

typedef struct Shape {
    Form form;
    Vec2 at, half; /* a circle's radius is `half.x` */
    Vec2 corners[MAX_CORNERS];
    int32_t slot;
} Shape;

typedef struct Level {
    World world;
    int seed;
    Vec2 origin;
    float radius; /* of the bodies that cross it */
    double slack; /* by how much one may overlap a wall */
    int count;
    Shape shapes[MOST_WALLS];
} Level;

#define EXPECT(level, condition, format, ...) \
    do { \
        if (!(condition)) fail_msg("SEED=%d: " format, (level)->seed, __VA_ARGS__); \
    } while (0)

static inline int setting(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? atoi(text) : otherwise;
}

static inline Vec2 anywhere_in(const Level *level) {
    return vec_add(level->origin, (Vec2){between(0, SPAN), between(0, SPAN)});
}

static inline int32_t spawn_shape(World *world, const Shape *shape) {
    int32_t slot = entity_spawn(world, WALL, shape->at.x, shape->at.y);
    if (shape->form == CIRCLE) {
        entity_set_trait(world, slot, TRAIT_radius, shape->half.x);
    } else if (shape->form == UPRIGHT_BOX) {
        entity_set_trait(world, slot, TRAIT_width, 2 * shape->half.x);
        entity_set_trait(world, slot, TRAIT_height, 2 * shape->half.y);
    } else {
        assert_true(entity_set_outline(world, slot, shape->corners));
    }
    return slot;
}

static inline void add_wall(Level *level, Form form, Vec2 at, Vec2 half) {
    Shape shape = {form, at, half,
                   .corners = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}}};
    if (form == TRIANGLE)
        shape.corners[2] = shape.corners[3] = (Vec2){between(-half.x, half.x), half.y};
    float angle = form >= TURNED_BOX ? between(0, 7) : 0;
    for (int i = 0; i < MAX_CORNERS; i++)
        shape.corners[i] = vec_rotate(shape.corners[i], (Vec2){cosf(angle), sinf(angle)});
    shape.slot = spawn_shape(&level->world, &shape);
    level->shapes[level->count++] = shape;
}

static inline void add_tiles(Level *level, int column, int row, int run) {
    Vec2 half = {(float)run * TILE / 2, TILE / 2};
    Vec2 corner = vec_add(level->origin, (Vec2){(float)column * TILE, (float)row * TILE});
    add_wall(level, UPRIGHT_BOX, vec_add(corner, half), half);
}

static inline void add_off_grid(Level *level) {
    Form form = (Form)below(FORMS);
    float length = between(2, form == CIRCLE || below(5) ? 20 : 70);
    add_wall(level, form, anywhere_in(level), (Vec2){length, between(0.5f, 12)});
}

typedef bool Tiles[TILES][TILES];

static inline void dig_maze(Tiles open, int x, int y) {
    static const int STEPS[5] = {0, 1, 0, -1, 0};
    open[y][x] = true;
    for (int first = below(4), turn = 0; turn < 4; turn++) {
        int dx = STEPS[(first + turn) % 4], dy = STEPS[(first + turn) % 4 + 1];
        int to_x = x + 2 * dx, to_y = y + 2 * dy;
        if (to_x < 0 || to_y < 0 || to_x >= TILES || to_y >= TILES) continue;
        if (!open[to_y][to_x] || !below(30)) open[y + dy][x + dx] = true;
        if (!open[to_y][to_x]) dig_maze(open, to_x, to_y);
    }
}

static inline void dig_rooms(Tiles open) {
    int side = 5 + below(2);
    for (int y = 0; y < TILES; y++)
        for (int x = 0; x < TILES; x++) open[y][x] = x % side && y % side;
    for (int line = side; line < TILES - 1; line += side)
        for (int start = 1; start < TILES; start += side) {
            int door = start + below(side - 1), other = start + below(side - 1);
            open[line][door] = below(4);
            open[other][line] = below(4);
        }
}

static inline void dig_cave(Tiles open) {
    for (int y = 1; y < TILES - 1; y++)
        for (int x = 1; x < TILES - 1; x++) open[y][x] = below(100) < 62;
    for (int y = 1; y < TILES - 1; y++)
        for (int x = 1; x < TILES - 1; x++) {
            int around = 0;
            for (int i = 0; i < 9; i++) around += open[y + i / 3 - 1][x + i % 3 - 1];
            if (around != 5) open[y][x] = around > 5;
        }
}

static inline void lay_tiles(Level *level, Plan plan) {
    Tiles open = {0};
    if (plan == MAZE) dig_maze(open, 1, 1);
    if (plan == ROOMS) dig_rooms(open);
    if (plan == CAVE) dig_cave(open);
    int longest = below(2) ? TILES : 1;
    for (int y = 0; y < TILES; y++)
        for (int x = 0, run = 0; x < TILES; x += run ? run : 1) {
            for (run = 0; run < longest && x + run < TILES && !open[y][x + run];) run++;
            if (run) add_tiles(level, x, y, run);
        }
}

/* Any 12 seeds in a row give every plan at every radius. One radius fits a door exactly. */
static inline void level_start(Level *level, int seed) {
    static const float DISTANCES[] = {0, 0, 3000, 30000, 300000};
    start_scene(&level->world, LEVEL_CAPACITY, random_mix(seed));
    Plan plan = (Plan)(seed % PLANS);
    float radii[] = {between(1, 7), TILE / 2, plan == MAZE ? 7.5f : between(8.5f, 13)};
    float distance = DISTANCES[below(5)];
    level->seed = seed, level->count = 0, level->radius = radii[seed % 3];
    level->origin.x = floorf(between(-distance - SPAN, distance));
    level->origin.y = floorf(between(-distance - SPAN, distance));
    /* Far out, floats are too coarse for a tenth of a pixel. */
    level->slack = fmax(0.1, distance * 0x1p-19);
    if (plan != OFF_GRID) lay_tiles(level, plan);
    for (int i = 0; plan == OFF_GRID && i < 130; i++) add_off_grid(level);
    if (!below(4)) add_wall(level, UPRIGHT_BOX, (Vec2){1e6f, -2e6f}, (Vec2){8, 8});
}

/* Adds, moves or removes one wall. */
static inline void level_change(Level *level) {
    Shape *shape = &level->shapes[below(level->count)];
    switch (below(4)) {
    case 0: add_off_grid(level); break;
    case 1: {
        int column = below(TILES);
        add_tiles(level, column, below(TILES), 1);
        break;
    }
    case 2:
        shape->at = vec_add(shape->at, (Vec2){between(-TILE, TILE), between(-TILE, TILE)});
        level->world.position[shape->slot] = shape->at;
        entity_moved(&level->world, shape->slot);
        break;
    default: entity_remove(&level->world, shape->slot); *shape = level->shapes[--level->count];
    }
}
