-- Puts a random game together from parts.lua. Each part gets a file, a home for its value, some of its
-- changes, and a driver that makes them. The files' own data is in no hash, so all is folded by `see`.
local PARTS = require("tests.fuzz.games.parts")

local function pick(list) return list[math.random(#list)] end

local COMMON = [[
local pool = {}
roll = math.random
local function fold(number) world.vars.sum = (world.vars.sum * 31 + number) % 1000000007 end
local function place_in_pool(value)
  for place = 1, 6 do
    if rawequal(pool[place], value) then return place end
  end
  return 0
end
function see(...)
  for position = 1, select("#", ...) do
    local value = select(position, ...)
    local kind = type(value)
    local text = (kind == "table" or kind == "function") and kind .. place_in_pool(value) or tostring(value)
    for at = 1, #text do fold(text:byte(at)) end
  end
end
function see_all(map)
  see(#map)
  for key, value in pairs(map) do see(key, value, type(key) == "table" and rawget(key, "id")) end
end
function share(value) pool[roll(6)] = value return value end
function borrow() return pool[roll(6)] or roll(6) end
function fresh() return { id = roll(1000) } end
function any_key()
  local kind = roll(8)
  return kind < 3 and roll(9) or kind == 3 and "k" .. roll(5) or kind == 4 and roll(5) / 2 - 1 or kind == 5 or borrow()
end
]]

local CLASS = [[
local Class = {}
Class.__index = Class
function Class:extend()
  local class = {}
  for key, value in pairs(self) do
    if key:find("^__") then class[key] = value end
  end
  class.__index, class.super = class, self
  return setmetatable(class, self)
end
function Class:__call(...)
  local object = setmetatable({}, self)
  object:init(...)
  return object
end
return Class
]]

-- Where a part's value is kept. `#` is the part's number.
local HOMES = {
  { place = "world.vars.slot#", world = "slot# = false," },
  { place = "world.vars.slot#", world = "slot# = M#.make(),", is_early = true },
  { place = "world:first('host#').slot", host = "slot = false," },
  { place = "world:first('host#').slot", host = "slot = M.make(),", is_early = true },
  { place = "top().slot#", state = "slot# = false," },
  { place = "top().slot#", state = "slot# = M#.make(),", is_early = true },
  { place = "kept", declaration = "local kept" },
  { place = "kept", late = "kept = M.make()", declaration = "local kept", is_early = true },
  { place = "KEPT#", declaration = "KEPT# = false" },
  { place = "KEPT#", late = "KEPT# = M.make()", is_early = true },
  { place = "M.kept" },
  { place = "M.kept", late = "M.kept = M.make()", is_early = true },
}

-- What calls `M.change`.
local DRIVERS = {
  {
    hooks = [[behaviour = {
    phase "a" { duration = 0.1, function() for _ = 1, 9 do M.change() wait(0) end end },
    phase "b" { times(2) { choose { M.change, function() wait(0) return M.change() end } }, go_to "a" },
  },]],
  },
  {
    update = 'if roll(4) == 1 then states.push("scene", { act = M#.change, held = M#.get() }) end',
  },
  { update = "M#.change()" },
  { hooks = "on_update = function() M.change() end," },
  { hooks = "timers = { beat = { every = 0.03, run = M.change } }," },
  { hooks = "behaviour = { loop { M.change, wait(0) } }," },
  { hooks = "behaviour = { function() while true do M.change() wait(0, 0.05) end end }," },
  {
    hooks = [[behaviour = { loop { together {
    function() for _ = 1, 3 do M.change() wait(0) end end,
    { wait(0.02), function() local it = M.get() wait(0.03) see(rawequal(it, M.get())) M.change() end },
  } } },]],
  },
  {
    branch = "function() repeat M#.change() until not wait_until(function() return roll(2) == 1 end) end,",
  },
}

local PART = [[
local Class = require("lib.class")
local M = { number = {number} }
{declaration}
{top}
function M.make() return {make} end
{late}
function M.get() return {place} end
function M.start() {start} end
local changes = {
{changes}
}
function M.change()
  if world.tick > 30 and world.tick < 590 then return end
  local it = M.get()
  for _ = 1, roll(3) do changes[roll(#changes)](it) end
  {look}
end
entity "host{number}" { vars = { {host} }, {hooks} }
{walker}
return M
]]

local GAME = [[
require("common")
{requires}
game { start = "s", vars = { sum = 0, {world} } }
entity "mote" { radius = 2, vars = { held = false } }
local current
function top() return current end
state "scene" {
  simulates = true,
  vars = { act = false, held = false },
  behaviour = { function(self) for _ = 1, 2 do self.act() wait(0) see(self.held) end states.pop() end },
}
state "s" {
  simulates = true,
  vars = { {state} },
  enter = function(self)
    current = self
    {enter}
  end,
  update = function() {update} end,
  behaviour = { together { wait(0), {branch} } },
}
]]

local function fill(template, words)
  return (template:gsub("{(%l+)}", function(name) return words[name] or "" end))
end

local function add_part(number, game, words)
  local part, own = pick(PARTS), {}
  for _, source in ipairs({ pick(HOMES), pick(DRIVERS) }) do
    for name, text in pairs(source) do
      own[name] = type(text) == "string" and text:gsub("#", number) or text
    end
  end
  own.top, own.make, own.look, own.number = part.top, part.make, part.look, number
  own.start = not own.is_early and own.place .. " = M.make()"
  local changes = {}
  for position = 1, math.random(2 * #part.changes) do
    changes[position] = ("  function(it) %s end,"):format(pick(part.changes))
  end
  own.changes = table.concat(changes, "\n")
  own.requires = ('local M%d = require("parts.p%d")'):format(number, number)
  own.enter = ('world:spawn("host%d", 0, 0) M%d.start()'):format(number, number)
  if part.walk and math.random(3) > 1 then
    local walker =
      'entity "walker%d" { behaviour = { loop { function(self) local it = M.get() %s end } } }'
    own.walker = walker:format(number, part.walk)
    own.enter = own.enter .. (' world:spawn("walker%d", 0, 0)'):format(number)
  end
  for _, name in ipairs({ "requires", "world", "state", "enter", "update", "branch" }) do
    words[name] = (words[name] or "") .. (own[name] and own[name] .. " " or "")
  end
  local source = fill(PART, own)
  game.files[("parts/p%d.lua"):format(number)] = 'require("common")\n' .. source
  if part.ticks and number == 1 and math.random(3) == 1 then game.ticks = part.ticks end
end

return function()
  local game = { files = { ["common.lua"] = COMMON, ["lib/class.lua"] = CLASS }, ticks = 30 }
  local words = {}
  for number = 1, math.random(math.random(6)) do
    add_part(number, game, words)
  end
  game.files["game.lua"], game.paths, game.breaks = fill(GAME, words), {}, {}
  for path in pairs(game.files) do
    table.insert(game.paths, path)
  end
  table.sort(game.paths)
  for _ = 1, 4 do
    game.breaks[pick({ math.random(30), game.ticks - math.random(0, 29) })] = math.random(1000)
  end
  return game
end
