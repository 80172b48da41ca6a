#include "base/maths.h"
#include "base/geometry.h"
#include <sleef.h>

/* SLEEF may set every bit of a NaN, and LuaJIT takes that for a value of another type. */
static double plain(double x) { return isnan(x) ? NAN : x; }

#define X(name) \
    double maths_##name(double x) { return plain(Sleef_cinz_##name##d1_u10purec(x)); }
MATHS_FUNCTIONS(X)
#undef X

double maths_atan2(double y, double x) { return plain(Sleef_cinz_atan2d1_u10purec(y, x)); }

double maths_pow(double x, double y) {
    /* Users expect 2^10 and 9^0.5 to be exact. */
    if (y == 0.5 && x > 0) return sqrt(x);
    if (!(fabs(y) <= 1024) || y != (int)y) return plain(Sleef_cinz_powd1_u10purec(x, y));
    double result = 1, square = x;
    for (unsigned bits = (unsigned)fabs(y); bits; bits >>= 1, square *= square)
        if (bits & 1) result *= square;
    return y < 0 ? 1 / result : result;
}

Vec2 maths_direction(float angle) {
    Sleef_float_2 both = Sleef_cinz_sincosf1_u35purec(angle);
    return (Vec2){both.y, both.x};
}

float maths_angle(Vec2 direction) { return Sleef_cinz_atan2f1_u35purec(direction.y, direction.x); }

float maths_wrap_angle(float angle) {
    return fabsf(angle) <= TAU / 2 ? angle : (float)(angle - TAU * floor(angle / TAU + 0.5));
}
