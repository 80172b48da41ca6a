/* Linked in under AddressSanitizer only. Mesa keeps some memory in globals and is unloaded before
 * the leak check, which would then take that memory for lost. This keeps every library loaded. */
int dlclose(void *library) {
    (void)library;
    return 0;
}
