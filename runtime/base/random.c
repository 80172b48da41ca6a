#include "base/random.h"

/* The constants are SplitMix64's. */
uint64_t random_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9u;
    value = (value ^ value >> 27) * 0x94d049bb133111ebu;
    return value ^ value >> 31;
}

double random_next(uint64_t *stream) {
    *stream += 0x9e3779b97f4a7c15u;
    return (double)(int64_t)(random_mix(*stream) >> 11) * 0x1p-53;
}
