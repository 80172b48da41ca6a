-- What Lua keeps for each entity: an array for each name, indexed by slot. Vars go under their own
-- names, and the runtime's cursors and timers under names that start with "@".
local clear = require("table.clear")
local part = require("world.part")

return part(function()
  local columns = {}

  ---@type table<string, table<integer, any>>
  columns.by_name = {}

  --- Stands for a var that a script set to nil, since an empty place means "the default".
  columns.NIL = setmetatable({}, { __metatable = "nil" })

  --- Always the same table for one name.
  ---@param name string
  ---@return table<integer, any>
  function columns.get(name)
    columns.by_name[name] = columns.by_name[name] or {}
    return columns.by_name[name]
  end

  function columns.clear_all()
    for _, column in pairs(columns.by_name) do
      clear(column)
    end
  end

  return columns
end)
