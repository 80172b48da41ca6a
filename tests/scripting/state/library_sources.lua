-- Small libraries that use the idioms of popular ones, as files to give to `t:game`.

local sources = {}

-- A class is its instances' metatable and is called to make one, so a child copies the metamethods.
sources["lib/proto.lua"] = [[
local Root = {}
Root.__index = Root

function Root.__call(class, ...)
  local made = setmetatable({}, class)
  if made.setup then made:setup(...) end
  return made
end

function Root:derive()
  local child = { base = self }
  for key, value in next, self do
    if key:sub(1, 2) == "__" then child[key] = value end
  end
  child.__index = child
  return setmetatable(child, self)
end

function Root:descends(class)
  local base = getmetatable(self)
  return base == class or (base ~= nil and Root.descends(base, class))
end

return Root
]]

-- A class is a front for its members, and hands each new one down to a weak set of its children.
sources["lib/family.lua"] = [[
local function hand_down(class, key, value)
  class.members[key] = value
  for child in pairs(class.children) do
    if child.own[key] == nil then hand_down(child, key, value) end
  end
end

return function(name, parent)
  local class = { name = name, own = {}, members = {}, children = setmetatable({}, { __mode = "k" }) }
  if parent then
    parent.children[class] = true
    for key, value in pairs(parent.members) do class.members[key] = value end
  end
  class.members.__index = class.members
  return setmetatable(class, {
    __index = function(_, key) return class.members[key] end,
    __newindex = function(_, key, value)
      class.own[key] = value
      hand_down(class, key, value)
    end,
    __call = function(_, fields)
      fields.class = class
      return setmetatable(fields, class.members)
    end,
  })
end
]]

-- Tweens are keyed by what they move, and the easings are compiled from text as the file loads.
sources["lib/glide.lua"] = [[
local glide = { curves = {}, moving = {} }

for name, formula in pairs { flat = "u", square = "u * u", wave = "math.sin(u * math.pi / 2)" } do
  local curve = loadstring("local u = ... return " .. formula)
  glide.curves[name] = curve
  glide.curves[name .. "_back"] = function(u) return 1 - curve(1 - u) end
end

function glide.start(object, key, goal, ticks, curve, finished)
  glide.moving[object] = {
    key = key, from = object[key], goal = goal, age = 0, ticks = ticks,
    curve = glide.curves[curve], finished = finished,
  }
end

function glide.step()
  local over = {}
  for object, move in pairs(glide.moving) do
    move.age = move.age + 1
    object[move.key] = move.from + (move.goal - move.from) * move.curve(move.age / move.ticks)
    if move.age == move.ticks then
      glide.moving[object] = nil
      over[#over + 1] = move.finished
    end
  end
  for _, finished in ipairs(over) do finished() end
end

return glide
]]

-- Timers and listeners are keyed by their closures. The module forwards to a hub that it hides.
sources["lib/hub.lua"] = [[
local Hub = {}

function Hub:listen(topic, listener)
  self.topics[topic][listener] = true
  return listener
end

function Hub:ignore(topic, listener) self.topics[topic][listener] = nil end

function Hub:tell(topic, ...)
  for listener in pairs(self.topics[topic]) do listener(...) end
end

function Hub:later(ticks, action) self.due[action] = ticks end

function Hub:step()
  local ready = {}
  for action, left in pairs(self.due) do
    self.due[action] = left > 1 and left - 1 or nil
    if left == 1 then ready[#ready + 1] = action end
  end
  for _, action in ipairs(ready) do action(action) end
end

local function new()
  local topics = setmetatable({}, {
    __index = function(all, topic)
      all[topic] = {}
      return all[topic]
    end,
  })
  return setmetatable({ topics = topics, due = {} }, { __index = Hub })
end

local shared, front = new(), { new = new }
for name, method in pairs(Hub) do
  front[name] = function(...) return method(shared, ...) end
end
return front
]]

-- A cell lasts only while an item is in it: the grid's own hold on it is weak.
sources["lib/grid.lua"] = [[
local Grid = {}
Grid.__index = Grid

function Grid:key(x, y) return math.floor(x / self.size) .. "," .. math.floor(y / self.size) end

function Grid:take(item)
  if self.homes[item] then self.homes[item][item] = nil end
  self.homes[item] = nil
end

function Grid:put(item, x, y)
  self:take(item)
  local key = self:key(x, y)
  local cell = self.cells[key] or {}
  self.cells[key], self.homes[item], cell[item] = cell, cell, true
end

function Grid:at(x, y)
  local found = {}
  for item in pairs(self.cells[self:key(x, y)] or {}) do found[#found + 1] = item end
  return found
end

function Grid:count_cells()
  local count = 0
  for _ in pairs(self.cells) do count = count + 1 end
  return count
end

return function(size)
  return setmetatable({ size = size, homes = {}, cells = setmetatable({}, { __mode = "v" }) }, Grid)
end
]]

-- Functions that keep their state in upvalues, and a private table that stands for nil.
sources["lib/tools.lua"] = [[
local NOTHING = {}
local tools = {}

function tools.remember(compute)
  local answers = {}
  return function(question)
    if answers[question] == nil then answers[question] = compute(question) or NOTHING end
    if answers[question] ~= NOTHING then return answers[question] end
  end
end

function tools.bind(action, ...)
  local count, bound = select("#", ...), { ... }
  return function() return action(unpack(bound, 1, count)) end
end

return tools
]]

return sources
