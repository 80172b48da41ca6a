#include "platform/devices.h"
#include "base/geometry.h"
#include <SDL.h>

#define DEAD_ZONE 0.2f
#define PRESS_LEVEL 0.5f

_Static_assert(SDL_NUM_SCANCODES <= (int)FIRST_MOUSE_BUTTON, "keys fit");
_Static_assert(FIRST_PAD_BUTTON + SDL_CONTROLLER_BUTTON_MAX <= FIRST_PAD_AXIS, "buttons fit");
_Static_assert(FIRST_PAD_AXIS + 2 * SDL_CONTROLLER_AXIS_MAX <= CONTROL_COUNT, "axes fit");

static SDL_Scancode text_key;

void devices_take_text(bool takes_text) {
    if (takes_text == (bool)SDL_IsTextInputActive()) return;
    (takes_text ? SDL_StartTextInput : SDL_StopTextInput)();
}

void devices_take_text_after(int32_t scancode) { text_key = scancode; }

/* SDL calls this between one of the system's events and the next. A poll sees them all too late. */
static int watch_for_text_key(void *context, SDL_Event *event) {
    (void)context;
    if (event->type == SDL_KEYDOWN && text_key && event->key.keysym.scancode == text_key)
        devices_take_text(true);
    return 0;
}

void devices_open(void) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_StopTextInput();
    SDL_AddEventWatch(watch_for_text_key, NULL);
}

void devices_close(Devices *devices) {
    SDL_DelEventWatch(watch_for_text_key, NULL);
    for (int pad = 0; pad < devices->pad_count; pad++) SDL_GameControllerClose(devices->pads[pad]);
    *devices = (Devices){0};
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

const char *devices_key_name(int32_t scancode) { return SDL_GetScancodeName(scancode); }

const char *devices_key_label(int32_t scancode) {
    const char *label = SDL_GetKeyName(SDL_GetKeyFromScancode(scancode));
    return *label ? label : devices_key_name(scancode);
}

static void note_press(Devices *devices, int control, bool is_repeat) {
    devices->tapped[control] |= !is_repeat;
    devices->pad_was_last = control >= FIRST_PAD_BUTTON;
    if (devices->press_count < MAX_PRESSES) devices->presses[devices->press_count++] = control;
}

static void set_button(Devices *devices, int control, bool down, bool is_repeat) {
    devices->level[control] = down;
    if (down) note_press(devices, control, is_repeat);
}

/* Opening a pad that is already open only counts a reference, so each is listed once. */
static void list_pads(Devices *devices) {
    Devices before = *devices;
    devices->pad_count = 0;
    for (int index = 0; index < SDL_NumJoysticks() && devices->pad_count < MAX_PADS; index++) {
        SDL_GameController *pad =
            SDL_IsGameController(index) ? SDL_GameControllerOpen(index) : NULL;
        if (pad) devices->pads[devices->pad_count++] = pad;
    }
    for (int pad = 0; pad < before.pad_count; pad++) SDL_GameControllerClose(before.pads[pad]);
    devices->pad_was_last &= devices->pad_count > 0;
}

static float pad_level(SDL_GameController *pad, int control) {
    if (control < FIRST_PAD_AXIS)
        return SDL_GameControllerGetButton(pad, control - FIRST_PAD_BUTTON);
    int half = control - FIRST_PAD_AXIS, axis = half / 2;
    float along = SDL_GameControllerGetAxis(pad, axis) / 32767.0f;
    /* A stick's dead zone is round, so that it does not pull towards the axes. */
    bool is_stick = axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT;
    float across = is_stick ? SDL_GameControllerGetAxis(pad, axis ^ 1) / 32767.0f : 0;
    float push = vec_length((Vec2){along, across});
    if (push <= DEAD_ZONE) return 0;
    float strength = lesser((push - DEAD_ZONE) / (1 - DEAD_ZONE), 1);
    return greater((half & 1 ? along : -along) / push * strength, 0);
}

static void read_pads(Devices *devices) {
    for (int control = FIRST_PAD_BUTTON; control < CONTROL_COUNT; control++) {
        float level = 0;
        for (int pad = 0; pad < devices->pad_count; pad++)
            level = greater(level, pad_level(devices->pads[pad], control));
        if (control >= FIRST_PAD_AXIS && level >= PRESS_LEVEL &&
            devices->level[control] < PRESS_LEVEL)
            note_press(devices, control, true);
        devices->level[control] = level;
    }
}

static void move_pointer(Devices *devices, uint32_t window, int x, int y) {
    int width = 1, height = 1;
    SDL_GetWindowSize(SDL_GetWindowFromID(window), &width, &height);
    devices->pointer_x = (float)x / SDL_max(width, 1);
    devices->pointer_y = (float)y / SDL_max(height, 1);
    devices->pad_was_last = false;
}

static void handle(Devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: devices->quit = true; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        set_button(devices, event->key.keysym.scancode, event->key.state, event->key.repeat);
        break;
    case SDL_TEXTINPUT: SDL_strlcat(devices->text, event->text.text, sizeof devices->text); break;
    case SDL_MOUSEMOTION:
        move_pointer(devices, event->motion.windowID, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_pointer(devices, event->button.windowID, event->button.x, event->button.y);
        if (event->button.button <= SDL_BUTTON_X2)
            set_button(devices, FIRST_MOUSE_BUTTON + event->button.button - SDL_BUTTON_LEFT,
                       event->button.state, false);
        break;
    case SDL_MOUSEWHEEL:
        devices->wheel += event->wheel.y;
        devices->scrolled += event->wheel.y;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        if (event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX)
            note_press(devices, FIRST_PAD_BUTTON + event->cbutton.button, false);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED: list_pads(devices); break;
    case SDL_WINDOWEVENT:
        devices->lost_focus |= event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
        break;
    default: break;
    }
}

void devices_poll(Devices *devices) {
    devices->quit = false;
    devices->press_count = devices->scrolled = 0;
    devices->text[0] = 0;
    for (SDL_Event event; SDL_PollEvent(&event);) handle(devices, &event);
    read_pads(devices);
}
