#pragma once

/* Seconds from an arbitrary start. It never goes back. */
double clock_seconds(void);
void clock_sleep(double seconds);
