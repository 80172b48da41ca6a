/* The limits that docs/scripts.md gives. tests/e2e/runaways_test.lua shows them at work. */
#include "script/guard.h"
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static Limits limits_with_each_set_to(const char *value) {
    const char *variables[] = {"THRONG_LIMIT_CALL_SECONDS", "THRONG_LIMIT_STUCK_SECONDS",
                               "THRONG_LIMIT_MEGABYTES", NULL};
    for (const char **variable = variables; *variable; variable++) {
        unsetenv(*variable);
        if (value) setenv(*variable, value, true);
    }
    return guard_limits();
}

static void the_documented_limits_stand_unless_they_are_shortened(void **state) {
    (void)state;
    const char *values[] = {NULL, "", "soon", "0", "-1", "nan", "inf"};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        Limits limits = limits_with_each_set_to(values[i]);
        assert_true(limits.call_seconds == 3 && isinf(limits.most_seconds));
        assert_true(limits.stuck_seconds == 6);
        assert_true(limits.megabytes == 1024);
    }
}

static void a_limit_can_be_shortened_but_not_raised(void **state) {
    (void)state;
    Limits low = limits_with_each_set_to("2.5"), high = limits_with_each_set_to("5000");
    assert_true(low.call_seconds == 2.5 && low.most_seconds == 2.5);
    assert_true(low.stuck_seconds == 2.5 && low.megabytes == 2.5);
    assert_true(high.call_seconds == 3 && high.stuck_seconds == 6 && high.megabytes == 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_documented_limits_stand_unless_they_are_shortened),
        cmocka_unit_test(a_limit_can_be_shortened_but_not_raised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
