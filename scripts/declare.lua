-- Tells the FFI what runtime/script/api.h and simulation.h offer. It runs once, before all else.
local C = require("native")
local ffi = require("ffi")

ffi.cdef(require("native.declarations"))
local simulation = C.simulation_declarations()
ffi.cdef(ffi.string(simulation))
C.memory_free(simulation)
