/* Functions that give the same bits on every CPU, which libm's do not. */
#pragma once
#include "base/shapes.h"

#define MATHS_FUNCTIONS(X) \
    X(sin) \
    X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(exp) X(log) X(log2) X(log10)

#define X(name) double maths_##name(double x);
MATHS_FUNCTIONS(X)
#undef X
double maths_atan2(double y, double x);
double maths_pow(double x, double y);

Vec2 maths_direction(float angle);
float maths_angle(Vec2 direction);
/* The same angle, between -pi and pi. */
float maths_wrap_angle(float angle);
