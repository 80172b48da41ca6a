/* System libraries print complaints while SDL tries drivers that are not there. Between these two
 * calls, standard error goes nowhere. */
#pragma once

int quiet_begin(void);
void quiet_end(int saved);
