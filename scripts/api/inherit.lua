-- Ways for a field to combine with what its tags gave.
local operators = require("defs.operators")

local inherit = {}

--- Drops what earlier tags gave, leaving the default.
---@type any
inherit.remove = operators.make("remove")

--- Adds to the end of a list that earlier tags gave.
---@param items any[]
---@return any
function inherit.append(items) return operators.with_argument.append(items) end

--- Multiplies a number that earlier tags gave, or else the default.
---@param factor number
---@return any
function inherit.scale(factor) return operators.with_argument.scale(factor) end

--- Replaces hooks or vars, which would otherwise add to what earlier tags gave.
---@param value any
---@return any
function inherit.replace(value) return operators.with_argument.replace(value) end

return inherit
