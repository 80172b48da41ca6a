#include "sim/navigation/navigator.h"
#include "sim/navigation/routes.h"

enum { MOST_RADII_REMEMBERED = 64 };

static void forget_from(Navigator *navigator, int32_t first) {
    while (navigator->by_radius.count > first) {
        Sectors *sectors = navigator->by_radius.items[--navigator->by_radius.count];
        sectors_free(sectors);
        memory_free(sectors);
        navigator->search.sectors = NULL;
    }
}

void navigator_free(Navigator *navigator) {
    forget_from(navigator, 0);
    search_free(&navigator->search);
    for (int32_t i = 0; i < navigator->requests.count; i++)
        memory_free(navigator->requests.items[i].items);
    memory_free(navigator->requests.items);
    memory_free(navigator->by_radius.items);
    memory_free(navigator->path.items);
}

static void catch_up(World *world) {
    Navigator *navigator = world->navigator;
    Walls *walls = world->walls;
    walls_catch_up(world);
    if (walls->changes.count) navigator->search.sectors = NULL;
    if (walls->changes.count == MOST_CHANGES_LISTED) forget_from(navigator, 0);
    for (int32_t i = 0; i < navigator->by_radius.count; i++)
        for (int32_t change = 0; change < walls->changes.count; change++)
            sectors_forget(navigator->by_radius.items[i], walls->changes.items[change]);
    walls->changes.count = 0;
}

Sectors *navigator_sectors(World *world, float radius) {
    Navigator *navigator = world->navigator;
    catch_up(world);
    int32_t place = 0;
    while (place < navigator->by_radius.count &&
           navigator->by_radius.items[place]->radius != radius)
        place++;
    if (place == navigator->by_radius.count) {
        forget_from(navigator, MOST_RADII_REMEMBERED - 1);
        place = navigator->by_radius.count;
        LIST_PUSH(navigator->by_radius, memory_take(1, sizeof(Sectors)));
        sectors_start(navigator->by_radius.items[place], world->walls, radius);
    }
    Sectors **all = navigator->by_radius.items, *sectors = all[place];
    memmove(all + 1, all, place * sizeof(Sectors *));
    return all[0] = sectors;
}
