/* Plain geometric types. Units are pixels; y points down. */
#pragma once

typedef struct Vec2 {
    float x, y;
} Vec2;

typedef struct Box {
    float left, top, right, bottom;
} Box;
