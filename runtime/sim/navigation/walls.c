#include "sim/navigation/walls.h"
#include "sim/store/slots.h"
#include <stdlib.h>

Walls *walls_create(Arena *arena) {
    Walls *walls = arena_take(arena, 1, sizeof *walls);
    walls->footprints = footprints_create(arena);
    return walls;
}

void walls_free(Walls *walls) {
    wall_tree_free(&walls->tree);
    memory_free(walls->changes.items);
}

bool entity_set_outline(World *world, int32_t slot, const Vec2 corners[MAX_CORNERS]) {
    for (int i = 0; i < MAX_CORNERS; i++)
        if (!(fabsf(corners[i].x) <= LARGEST_OUTLINE && fabsf(corners[i].y) <= LARGEST_OUTLINE))
            return false;
    if (!wall_polygon((Vec2){0, 0}, corners).count) return false;
    memcpy(world->outline[slot].corners, corners, sizeof(Outline));
    mark_unindexed(world, slot);
    return true;
}

static Wall wall_of(const World *world, int32_t slot) {
    if (!(world->flags[slot] & IS_SOLID)) return (Wall){0};
    Vec2 at = world->position[slot];
    if (!memory_is_zero(&world->outline[slot], sizeof(Outline)))
        return wall_polygon(at, world->outline[slot].corners);
    float x = TRAITF(world, slot, width) / 2, y = TRAITF(world, slot, height) / 2;
    return x == 0 || y == 0 ? wall_circle(at, world->radius[slot])
                            : wall_polygon(at, (Vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}});
}

static void note_change(Walls *walls, int32_t slot, int change) {
    WallEntry entry = {walls->by_slot[slot].box, slot};
    if (!walls->by_slot[slot].count) return;
    (change > 0 ? wall_tree_add : wall_tree_remove)(&walls->tree, entry);
    footprints_change(&walls->footprints, entry.box, slot, change);
    walls->count += change;
    walls->extent = greater_int(walls->extent, slot + 1);
    if (walls->changes.count < MOST_CHANGES_LISTED) LIST_PUSH(walls->changes, entry.box);
}

static bool is_same_wall(const Wall *a, const Wall *b) {
    bool is_same = a->count == b->count && a->rounding == b->rounding;
    for (int32_t i = 0; is_same && i < a->count; i++)
        is_same = vec_is_zero(vec_sub(a->corner[i], b->corner[i])) &&
                  vec_is_zero(vec_sub(a->normal[i], b->normal[i]));
    return is_same;
}

static void follow_entity(World *world, int32_t slot) {
    Walls *walls = world->walls;
    Wall wall = wall_of(world, slot);
    if (is_same_wall(&wall, &walls->by_slot[slot])) return;
    note_change(walls, slot, -1);
    walls->by_slot[slot] = wall;
    note_change(walls, slot, 1);
}

void walls_catch_up(World *world) {
    Slots *changed = &world->changed_walls;
    if (!changed->count && !world->walls_are_unknown) return;
    for (int32_t slot = 0; world->walls_are_unknown && slot < world->walls->extent; slot++)
        follow_entity(world, slot);
    for (int32_t i = 0; i < changed->count; i++) {
        world->is_wall_changed[changed->items[i]] = false;
        follow_entity(world, changed->items[i]);
    }
    changed->count = 0, world->walls_are_unknown = false;
    wall_tree_settle(&world->walls->tree);
}

typedef struct Question {
    Probe probe;
    const Wall *by_slot;
    int32_t skip, skip_too;
    WallHit hit;
    float gap;
    Slots *slots;
} Question;

static Question ask(const Walls *walls, Vec2 from, Vec2 way, float radius, int32_t skip,
                    void (*visit)(Probe *, int32_t)) {
    return (Question){{from, way, {radius, radius}, 1, visit},
                      walls->by_slot,
                      skip,
                      NO_SLOT,
                      .hit = {NO_SLOT, 1, {0, 0}},
                      .gap = radius};
}

/* A short sweep is answered from the footprints, if it can be. */
static inline void search(const Walls *walls, Probe *probe) {
    Vec2 to = vec_add(probe->from, probe->way);
    float reach = probe->half.x + 2 * greater(skin_at(probe->from), skin_at(to));
    int32_t slots[MOST_CELLS_READ];
    int32_t count =
        footprints_walls(&walls->footprints,
                         box_union(box_around(probe->from, reach), box_around(to, reach)), slots);
    if (count < 0) wall_tree_search(&walls->tree, probe);
    for (int32_t i = 0; i < count; i++) probe->visit(probe, slots[i]);
}

/* Of two that are as good, the lower slot wins. */
static bool beats(float value, int32_t slot, float best, int32_t best_slot) {
    return value < best || (value == best && (best_slot == NO_SLOT || slot < best_slot));
}

static void find_first(Probe *probe, int32_t slot) {
    Question *question = (Question *)probe;
    if (slot == question->skip || slot == question->skip_too) return;
    const Wall *wall = &question->by_slot[slot];
    float time = wall_entry(wall, probe->from, probe->way, probe->half.x);
    if (!beats(time, slot, question->hit.time, question->hit.wall)) return;
    Vec2 normal;
    float gap = wall_gap(wall, vec_along(probe->from, probe->way, time), &normal);
    /* What touches a wall is free to leave it. */
    if (time == 0 && gap > probe->half.x - LEAST_SKIN && vec_dot(normal, probe->way) >= 0) return;
    question->hit = (WallHit){slot, time, normal};
    probe->limit = lesser(time + 1e-3f, 1);
}

WallHit walls_first(const Walls *walls, Vec2 from, Vec2 way, float radius, int32_t skip,
                    int32_t skip_too) {
    Question question = ask(walls, from, way, radius, skip, find_first);
    question.skip_too = skip_too;
    search(walls, &question.probe);
    return question.hit;
}

static void find_any(Probe *probe, int32_t slot) {
    Question *question = (Question *)probe;
    if (slot == question->skip ||
        wall_entry(&question->by_slot[slot], probe->from, probe->way, probe->half.x) > 1)
        return;
    question->hit.wall = slot, probe->limit = -1;
}

static void put_first(Blockers *blockers, int32_t place, int32_t slot) {
    for (; place; place--) blockers->slots[place] = blockers->slots[place - 1];
    blockers->slots[0] = slot;
}

bool walls_are_clear(const Walls *walls, Vec2 from, Vec2 to, Body body, Blockers *blockers) {
    float radius = lesser(radius_to_fit(body.radius, from, FIT_OF_WAYS),
                          radius_to_fit(body.radius, to, FIT_OF_WAYS));
    Vec2 way = vec_sub(to, from);
    Box swept = box_union(box_around(from, radius + 1), box_around(to, radius + 1));
    for (int32_t place = 0; place < blockers->count; place++) {
        int32_t slot = blockers->slots[place];
        if (slot == body.skip || !boxes_touch(walls->by_slot[slot].box, swept) ||
            wall_entry(&walls->by_slot[slot], from, way, radius) > 1)
            continue;
        put_first(blockers, place, slot);
        return false;
    }
    Question question = ask(walls, from, way, radius, body.skip, find_any);
    search(walls, &question.probe);
    if (question.hit.wall == NO_SLOT) return true;
    blockers->count += blockers->count < MOST_BLOCKERS;
    put_first(blockers, blockers->count - 1, question.hit.wall);
    return false;
}

bool walls_lead_to(const Walls *walls, Vec2 from, Vec2 to, Body body, Blockers *blockers) {
    if (body.skip != NO_SLOT && walls->by_slot[body.skip].count) {
        Vec2 way = vec_sub(to, from);
        float radius = body.radius + 8 * skin_at(from);
        to = vec_along(from, way,
                       lesser(wall_entry(&walls->by_slot[body.skip], from, way, radius), 1));
    }
    return walls_are_clear(walls, from, to, body, blockers);
}

static void find_deepest(Probe *probe, int32_t slot) {
    Question *question = (Question *)probe;
    Vec2 normal;
    float gap = wall_gap(&question->by_slot[slot], probe->from, &normal);
    if (slot != question->skip && beats(gap, slot, question->gap, question->hit.wall))
        question->hit.wall = slot, question->gap = gap;
}

int32_t walls_deepest(const Walls *walls, Vec2 at, Body body) {
    Question question = ask(walls, at, (Vec2){0, 0}, radius_to_fit(body.radius, at, FIT_OF_WAYS),
                            body.skip, find_deepest);
    search(walls, &question.probe);
    return question.hit.wall;
}

static void list_wall(Probe *probe, int32_t slot) { LIST_PUSH(*((Question *)probe)->slots, slot); }

static int by_slot(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

void walls_within(const Walls *walls, Box box, Slots *slots) {
    Question question = ask(walls, box_centre(box), (Vec2){0, 0}, 0, NO_SLOT, list_wall);
    float spare = skin_at((Vec2){box.left, box.top}) + skin_at((Vec2){box.right, box.bottom});
    question.probe.half =
        (Vec2){(box.right - box.left) / 2 + spare, (box.bottom - box.top) / 2 + spare};
    question.slots = slots;
    int32_t first = slots->count, kept = first;
    wall_tree_search(&walls->tree, &question.probe);
    if (slots->count > first)
        qsort(slots->items + first, slots->count - first, sizeof *slots->items, by_slot);
    for (int32_t i = first; i < slots->count; i++) {
        int32_t slot = slots->items[i];
        if ((kept == first || slots->items[kept - 1] != slot) &&
            boxes_touch(walls->by_slot[slot].box, box))
            slots->items[kept++] = slot;
    }
    slots->count = kept;
}
