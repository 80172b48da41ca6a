-- Keeps what a file of tests holds of the game's modules in step with the game. Each start and
-- reload makes the modules anew, while the file, and so its `require`s, run only once.

--- How to reach a table or function again: by a module's name, or a key of what `from` leads to.
---@alias Route { from: Route?, key: any }

---@class HeldModules
---@field private roots table[] lead to everything that the tests can reach
---@field private names table<string, boolean> the modules that were asked for
---@field private routes table<any, Route>
---@field private loaded Loaded?
local HeldModules = {}
HeldModules.__index = HeldModules

---@param roots table[]
---@return HeldModules
function HeldModules.new(roots)
  local routes = setmetatable({}, { __mode = "k!" })
  return setmetatable({ roots = roots, names = {}, routes = routes }, HeldModules)
end

--- The runtime's functions, and its tables with a sealed metatable, are the same in every game.
---@param value any
---@return boolean
local function is_scripted(value)
  if type(value) == "function" then return debug.getinfo(value, "S").source:sub(1, 1) == "@" end
  return type(value) == "table" and rawequal(getmetatable(value), debug.getmetatable(value))
end

---@param routes table<any, Route>
---@param name string
---@param module any
local function add_routes(routes, name, module)
  local found = {}
  local function reach(value, from, key)
    if routes[value] or not is_scripted(value) then return end
    routes[value], found[#found + 1] = { from = from, key = key }, value
  end
  reach(module, nil, name)
  for _, holder in ipairs(found) do
    for key, value in next, type(holder) == "table" and holder or {} do
      if not is_scripted(key) then reach(value, routes[holder], key) end
    end
  end
end

---@param loaded Loaded
---@param route Route
---@return any
local function value_at(loaded, route)
  if not route.from then
    local exists, module = pcall(loaded.provided.require, route.key)
    return exists and module or nil
  end
  local holder = value_at(loaded, route.from)
  return type(holder) == "table" and rawget(holder, route.key) or nil
end

--- Puts `swap` of each in place of a function's upvalues, or a table's keys, values and metatable.
---@param holder function|table
---@param swap fun(value: any): any
local function swap_inside(holder, swap)
  if type(holder) == "function" then
    for index = 1, debug.getinfo(holder, "u").nups do
      debug.setupvalue(holder, index, swap((select(2, debug.getupvalue(holder, index)))))
    end
    return
  end
  local swapped = {}
  for key, value in next, holder do
    local new_key = swap(key)
    swapped[new_key] = swap(value)
    if not rawequal(key, new_key) then rawset(holder, key, nil) end
  end
  for key, value in next, swapped do
    rawset(holder, key, value)
  end
  if getmetatable(holder) then setmetatable(holder, swap(getmetatable(holder))) end
end

---@param loaded Loaded
---@param name string
---@return any module
function HeldModules:require(loaded, name)
  local module = loaded.provided.require(name)
  self.names[name] = true
  add_routes(self.routes, name, module)
  return module
end

--- Swaps each module that the tests hold, and each table or function out of one, for this game's.
--- What this game lacks stays as it is.
---@param loaded Loaded
function HeldModules:follow(loaded)
  if loaded == self.loaded or not next(self.names) then return end
  self.loaded = loaded
  local holders, seen = { unpack(self.roots) }, {}
  local function swap(value)
    if self.routes[value] then
      local current = value_at(loaded, self.routes[value])
      return type(current) == type(value) and current or value
    end
    if not seen[value] and is_scripted(value) then
      seen[value], holders[#holders + 1] = true, value
    end
    return value
  end
  for name in pairs(self.names) do
    add_routes(self.routes, name, value_at(loaded, { key = name }))
  end
  for _, holder in ipairs(holders) do
    swap_inside(holder, swap)
  end
  -- Compiled code takes a local that is never assigned for a constant.
  jit.flush()
end

return HeldModules
