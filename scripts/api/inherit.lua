-- Ways for a field to combine with what its tags gave.
local check = require("util.check")
local operators = require("defs.operators")

local inherit = {}

--- Drops what earlier tags gave, leaving the default.
---@type any
inherit.remove = operators.make("remove")

--- Adds to the end of a list that earlier tags gave.
---@param items any[]
---@return any
function inherit.append(items)
  return operators.make("append", check.type(items, "the argument of inherit.append", "table"))
end

--- Multiplies a number that earlier tags gave, or else the default.
---@param factor number
---@return any
function inherit.scale(factor)
  return operators.make("scale", check.number(factor, "the argument of inherit.scale"))
end

--- Replaces hooks or vars, which would otherwise add to what earlier tags gave.
---@param value any
---@return any
function inherit.replace(value) return operators.make("replace", value) end

return inherit
