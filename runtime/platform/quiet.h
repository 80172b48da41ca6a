/* System libraries print complaints about absent drivers and odd files. Between these two
 * calls, standard error goes nowhere. */
#pragma once

int quiet_begin(void);
void quiet_end(int saved);
