#include "platform/devices.h"
#include <SDL.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { PAD_A = FIRST_PAD_BUTTON, STICK_LEFT = FIRST_PAD_AXIS, STICK_RIGHT };

static Devices devices;

static SDL_Joystick *plug_in(void) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    devices_poll(&devices);
    return SDL_JoystickOpen(index);
}

static void unplug(SDL_Joystick *pad) {
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    devices_poll(&devices);
}

static void a_pad_works_after_being_plugged_in_again(void **state) {
    (void)state;
    devices_poll(&devices);
    int others = devices.pad_count;
    for (int round = 0; round < 3; round++) {
        SDL_Joystick *pad = plug_in();
        assert_int_equal(devices.pad_count, others + 1);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
        devices_poll(&devices);
        assert_true(devices.level[PAD_A] == 1 && devices.pad_was_last);
        unplug(pad);
        assert_int_equal(devices.pad_count, others);
        assert_true(devices.level[PAD_A] == 0);
    }
}

static void a_stick_has_a_dead_zone_and_reaches_one(void **state) {
    (void)state;
    SDL_Joystick *pad = plug_in();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 4000);
    devices_poll(&devices);
    assert_true(devices.level[STICK_RIGHT] == 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -32768);
    devices_poll(&devices);
    assert_true(devices.level[STICK_LEFT] == 1 && devices.level[STICK_RIGHT] == 0);
    unplug(pad);
}

static void a_press_and_release_in_one_frame_is_kept(void **state) {
    (void)state;
    SDL_Keysym key = {.scancode = SDL_SCANCODE_SPACE};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = key}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = key}});
    devices_poll(&devices);
    devices_poll(&devices);
    assert_true(devices.tapped[SDL_SCANCODE_SPACE] && devices.level[SDL_SCANCODE_SPACE] == 0);
}

static void press(SDL_Scancode scancode) {
    SDL_PushEvent(&(SDL_Event){
        .key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {.scancode = scancode}}});
}

static void text_is_off_until_something_takes_it(void **state) {
    (void)state;
    assert_false(SDL_IsTextInputActive());
    press(SDL_SCANCODE_F4);
    assert_false(SDL_IsTextInputActive());
    devices_take_text(true);
    assert_true(SDL_IsTextInputActive());
    devices_take_text(false);
    assert_false(SDL_IsTextInputActive());
}

static void the_key_for_text_turns_it_on_before_any_poll(void **state) {
    (void)state;
    devices_take_text_after(SDL_SCANCODE_F4);
    press(SDL_SCANCODE_F5);
    assert_false(SDL_IsTextInputActive());
    press(SDL_SCANCODE_F4);
    assert_true(SDL_IsTextInputActive());
}

int main(void) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_Init(SDL_INIT_VIDEO);
    SDL_CreateWindow("", 0, 0, 8, 8, 0);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    devices_open();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_works_after_being_plugged_in_again),
        cmocka_unit_test(a_stick_has_a_dead_zone_and_reaches_one),
        cmocka_unit_test(a_press_and_release_in_one_frame_is_kept),
        cmocka_unit_test(text_is_off_until_something_takes_it),
        cmocka_unit_test(the_key_for_text_turns_it_on_before_any_poll),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    devices_close(&devices);
    SDL_Quit();
    return failures;
}
