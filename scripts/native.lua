-- The C functions and types that runtime/script/api.h declares.
local ffi = require("ffi")

ffi.cdef(require("native.declarations"))

---@type any
local C = ffi.C
return C
