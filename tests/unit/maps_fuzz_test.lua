dofile("tests/fuzz/maps.lua")
