/* The window on a modelled desk of two displays. */
#include "platform/window.h"
#include <SDL.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static int display;
static Uint32 flags;

int SDL_GetWindowDisplayIndex(SDL_Window *window) { return window ? display : -1; }

Uint32 SDL_GetWindowFlags(SDL_Window *window) { return window ? flags : 0; }

int SDL_GetCurrentDisplayMode(int index, SDL_DisplayMode *mode) {
    mode->refresh_rate = index == 0 ? 60 : 240;
    return index < 0 ? -1 : 0;
}

static void the_rate_is_that_of_the_display_under_the_window(void **state) {
    (void)state;
    assert_int_equal(window_refresh_rate(), 60);
    display = 1;
    assert_int_equal(window_refresh_rate(), 240);
    display = -1;
    assert_int_equal(window_refresh_rate(), 0);
    display = 1;
}

static void a_window_out_of_sight_has_no_rate_and_is_not_drawn(void **state) {
    (void)state;
    static Canvas canvas;
    static const Uint32 FLAGS[] = {SDL_WINDOW_HIDDEN, SDL_WINDOW_MINIMIZED, SDL_WINDOW_SHOWN};
    for (size_t index = 0; index < SDL_arraysize(FLAGS); index++) {
        flags = FLAGS[index];
        canvas.atlas.regions_are_stale = true;
        window_begin(&canvas);
        assert_null(window_show(&canvas, 0, NULL));
        assert_int_equal(window_refresh_rate(), flags == SDL_WINDOW_SHOWN ? 240 : 0);
        assert_int_equal(canvas.atlas.regions_are_stale, flags != SDL_WINDOW_SHOWN);
    }
}

int main(void) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    if (window_open("", 8, 8, true)) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_is_that_of_the_display_under_the_window),
        cmocka_unit_test(a_window_out_of_sight_has_no_rate_and_is_not_drawn),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    window_close();
    SDL_Quit();
    return failures;
}
