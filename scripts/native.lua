-- The C functions and types that runtime/script/api.h declares.
---@type any
local C = require("ffi").C
return C
