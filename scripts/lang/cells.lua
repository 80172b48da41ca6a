-- A cell is one variable that closures can share, held as a function whose only upvalue it is.
local closures = require("native.closures")

local cells = {}

---@alias Cell fun(is_setting: boolean?, new: any): any

---@param value any
---@return Cell
function cells.new(value)
  return function(is_setting, new)
    if is_setting then value = new end
    return value
  end
end

--- The cell of one of a function's upvalues.
---@param holder function
---@param index integer
---@return Cell
function cells.of(holder, index)
  local cell = cells.new()
  debug.upvaluejoin(cell, 1, holder, index)
  return cell
end

--- Unlike calling the cell, this suits a variable that the JIT may take for a constant.
---@param cell Cell
---@return any
function cells.get(cell) return (select(2, debug.getupvalue(cell, 1))) end

---@param cell Cell
---@param value any
function cells.set(cell, value)
  debug.setupvalue(cell, 1, value)
  if closures.is_constant(cell, 1) then jit.flush() end
end

--- Makes a cell one of the upvalues of a closure that `closures.blank` made.
---@param closure function
---@param index integer
---@param cell Cell
function cells.give(closure, index, cell)
  closures.adopt(closure, index, cell, 1)
  debug.upvaluejoin(closure, index, cell, 1)
end

---@param holder function
---@return string[]
function cells.names(holder)
  local names = {}
  while debug.getupvalue(holder, #names + 1) do
    names[#names + 1] = debug.getupvalue(holder, #names + 1)
  end
  return names
end

return cells
