#include "sim/store/loadout.h"
#include "sim/store/factions.h"

double loadout_health_modifier(const World *world, int32_t holder) {
    double sum = 0;
    EACH_WEAPON(weapon, world, holder) sum += weapon_type_of(world, weapon)->health_modifier;
    return sum;
}

bool loadout_seeks_enemies(const World *world, int32_t holder) {
    EACH_WEAPON(weapon, world, holder) {
        const WeaponType *type = weapon_type_of(world, weapon);
        if (type->automatic && type->targets == RELATION_ENEMY) return true;
    }
    return false;
}
