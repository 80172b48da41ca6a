-- Values as bytes, which history/reader.lua reads.
local write_values = require("native.write_values")

local writer = {}

--- What a game's state has beyond plain data.
---@class WritingContext
---@field numbers table<any, integer> the statics'
---@field codes table<any, Code>
---@field named integer[] gains the number of each static that is written
---@field foreign any[] gains each value that cannot be written
---@field recipe_of fun(value: any): any[]? for one of the runtime's values, how to make it again
---@field cleared table a marker that stands for itself
---@field unwritten table a metatable that is left out
---@field handle_type integer the FFI's number for the type of entities

local PLAIN = { numbers = {} }

---@type fun(values: any[], count: integer, context: WritingContext): string
writer.encode_many = write_values

---@param value any plain data
---@return string
function writer.encode(value) return write_values({ value }, 1, PLAIN) end

return writer
