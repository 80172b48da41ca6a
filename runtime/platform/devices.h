/* The keyboard, mouse and gamepads, as one numbered set of controls. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum {
    /* Keys come first, by scancode. */
    FIRST_MOUSE_BUTTON = 512,
    FIRST_PAD_BUTTON = 520,
    FIRST_PAD_AXIS = 552, /* two for each axis: its negative half, then its positive half */
    CONTROL_COUNT = 564,
    MAX_PADS = 8,
    MAX_PRESSES = 64,
};

typedef struct Devices {
    float level[CONTROL_COUNT]; /* from 0 to 1; the highest of any pad */
    float pointer_x, pointer_y; /* as shares of the window */
    bool pad_was_last;
    int32_t pad_count;

    /* These add up until the caller clears them. */
    bool tapped[CONTROL_COUNT];
    bool lost_focus;
    int32_t wheel;

    /* These are from the last poll. */
    bool quit;
    int32_t presses[MAX_PRESSES], press_count; /* with key repeats */
    int32_t scrolled;
    char text[256];

    void *pads[MAX_PADS];
} Devices;

/* Starts gamepads, and turns text off. Call it once the window is open. */
void devices_open(void);
void devices_close(Devices *devices);
void devices_poll(Devices *devices);
/* While text is on, an input method may take keys for itself. While it is off, `text` is empty. */
void devices_take_text(bool takes_text);
/* Has this key turn text on as it is read, so that what is typed before the next poll is kept. */
void devices_take_text_after(int32_t scancode);
/* SDL's name for the key at this place on a US keyboard, or "". It needs no window. */
const char *devices_key_name(int32_t scancode);
/* What is printed on that key in the player's layout, or "". */
const char *devices_key_label(int32_t scancode);
