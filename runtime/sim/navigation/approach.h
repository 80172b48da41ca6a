#pragma once
#include "sim/navigation/search.h"

/* The places nearest to `wanted` that a body at `from` can get to. It uses up the search. */
Goal approach_find(Search *search, Sectors *sectors, Vec2 from, Vec2 wanted);
