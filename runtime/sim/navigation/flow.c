#include "sim/navigation/flow.h"
#include "sim/store/slots.h"

enum { STRAIGHT = 5, DIAGONAL = 7, QUEUES = DIAGONAL + 1 };

#define IN_PLAIN_SIGHT 0.95f

typedef struct FlowScratch {
    int32_t cost[MAX_CELLS], toward[MAX_CELLS];
    float light[MAX_CELLS];
    int32_t queue[QUEUES][MAX_CELLS]; /* cells waiting, by cost */
} FlowScratch;

void flow_create(Walls *walls, Arena *arena) {
    walls->scratch = arena_take(arena, 1, sizeof *walls->scratch);
    for (int i = 0; i < MAX_FLOW_GOALS; i++)
        walls->flows[i].waypoint = arena_take(arena, MAX_CELLS, sizeof(int32_t));
}

/* Dijkstra's search with a queue for each cost. Walls and the outermost cells start at a cost that
 * nothing beats, which saves testing for them. */
static void find_ways(const Walls *walls, int32_t goal) {
    FlowScratch *scratch = walls->scratch;
    int32_t *cost = scratch->cost, columns = walls->columns, waiting[QUEUES] = {1};
    for (int32_t row = 0, cell = 0; row < walls->rows; row++)
        for (int32_t column = 0; column < columns; column++, cell++) {
            bool is_inner = row && column && row < walls->rows - 1 && column < columns - 1;
            cost[cell] = is_inner && walls->clearance[cell] ? INT32_MAX : -1;
            scratch->toward[cell] = cell;
        }
    cost[goal] = 0;
    scratch->queue[0][0] = goal;
    const int32_t sides[5] = {1, columns, -1, -columns, 1};
    for (int32_t reached = 0, last = 0; reached <= last; waiting[reached++ % QUEUES] = 0)
        for (int32_t i = 0; i < waiting[reached % QUEUES]; i++) {
            int32_t cell = scratch->queue[reached % QUEUES][i];
            if (cost[cell] != reached) continue;
            for (int way = 0; way < 8; way++) {
                int32_t side = sides[way / 2], turn = way % 2 ? sides[way / 2 + 1] : 0;
                int32_t next = cell + side + turn, total = reached + (turn ? DIAGONAL : STRAIGHT);
                if (total >= cost[next] || (turn && (cost[cell + side] | cost[cell + turn]) < 0))
                    continue;
                cost[next] = total;
                scratch->toward[next] = cell;
                scratch->queue[total % QUEUES][waiting[total % QUEUES]++] = next;
                last = greater_int(last, total);
            }
        }
}

/* Shines a light from the goal over one quarter of the grid. A cell takes its light from the two
 * cells between it and the goal. */
static void shine(const Walls *walls, int32_t goal, int32_t step_x, int32_t step_y) {
    float *light = walls->scratch->light;
    int32_t columns = walls->columns, down = step_y * columns;
    int32_t across = step_x > 0 ? columns - goal % columns : goal % columns + 1;
    int32_t along = step_y > 0 ? walls->rows - goal / columns : goal / columns + 1;
    light[goal] = 1;
    for (int32_t y = 0; y < along; y++)
        for (int32_t x = !y, cell = goal + y * down + x * step_x; x < across; x++, cell += step_x) {
            float straight = light[cell - (x >= y ? step_x : down)];
            float slanted = x && y ? light[cell - step_x - down] : 0;
            float slant = (float)lesser_int(x, y) / (float)greater_int(x, y);
            float lit = straight + (slanted - straight) * slant;
            light[cell] = walls->clearance[cell] && lit > 1e-6f ? lit : 0;
        }
}

static void compute(const Walls *walls, Flow *flow) {
    const FlowScratch *scratch = walls->scratch;
    find_ways(walls, flow->goal_cell);
    for (int quarter = 0; quarter < 4; quarter++)
        shine(walls, flow->goal_cell, quarter & 1 ? 1 : -1, quarter & 2 ? 1 : -1);
    for (int32_t cell = 0; cell < walls->columns * walls->rows; cell++) {
        int32_t next = scratch->toward[cell];
        bool goes_straight = next == cell || scratch->light[cell] > IN_PLAIN_SIGHT;
        /* Looking two cells ahead smooths the grid's eight directions. */
        flow->waypoint[cell] = goes_straight ? NO_SLOT : scratch->toward[next];
    }
}

static int32_t inner_cell(const Walls *walls, Vec2 point) {
    Vec2 size = {(float)walls->columns * walls->cell_size, (float)walls->rows * walls->cell_size};
    Box grid = {walls->origin.x, walls->origin.y, walls->origin.x + size.x,
                walls->origin.y + size.y};
    return walls_open_cell(walls, box_closest(box_grown(grid, -1.5f * walls->cell_size), point));
}

void flow_catch_up(World *world) {
    Walls *walls = world->walls;
    walls->flow_count = 0;
    if (!walls->all.count) return;
    const Slots *goals = world_select(world, IS_FLOW_GOAL);
    for (int32_t i = 0; i < lesser_int(goals->count, MAX_FLOW_GOALS); i++) {
        Flow *flow = &walls->flows[walls->flow_count];
        flow->goal = goals->items[i];
        int32_t cell = inner_cell(walls, world->position[flow->goal]);
        int32_t row = cell / walls->columns, column = cell % walls->columns;
        /* Only rounding, very far from the origin, can put it on the edge. */
        if (!row || !column || row == walls->rows - 1 || column == walls->columns - 1) continue;
        walls->flow_count++;
        if (cell == flow->goal_cell) continue;
        flow->goal_cell = cell;
        compute(walls, flow);
    }
}

Vec2 flow_waypoint(const Walls *walls, Vec2 from, int32_t goal, Vec2 at) {
    for (const Flow *flow = walls->flows; flow < walls->flows + walls->flow_count; flow++) {
        if (flow->goal != goal) continue;
        int32_t cell = flow->waypoint[inner_cell(walls, from)];
        if (cell == NO_SLOT) break;
        int32_t row = cell / walls->columns, column = cell % walls->columns;
        return vec_along(walls->origin, (Vec2){(float)column + 0.5f, (float)row + 0.5f},
                         walls->cell_size);
    }
    return at;
}
