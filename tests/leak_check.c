/* Linked in under AddressSanitizer only, so that its leak check reports our leaks alone. */

/* Mesa keeps some memory in globals, which would look lost once it was unloaded. */
int dlclose(void *library) {
    (void)library;
    return 0;
}

/* GCC 12's checker misreads the thread-local storage of loaded libraries, and crashes. */
const char *__asan_default_options(void) { return "intercept_tls_get_addr=0"; }

/* Only SDL calls D-Bus, and it never shuts it down. */
const char *__lsan_default_suppressions(void) { return "leak:libdbus-1.so\n"; }

const char *__lsan_default_options(void) { return "print_suppressions=0"; }
