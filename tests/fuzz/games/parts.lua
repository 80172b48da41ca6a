-- What generated games are made of. A part's `top` is its file's own code, and `make` gives its value,
-- `it`, as the files load or in play. Ticks run some `changes` and then `look`; `walk` is a step that waits.
local function lines(text)
  local items = {}
  for line in text:gmatch("%s*([^\n]+)") do
    table.insert(items, line)
  end
  return items
end

local classes = {
  top = [[
local Shape = Class:extend()
Shape.made = 0
function Shape:init(size) self.size = size end
function Shape:area() return self.size end
function Shape:grow(times) for _ = 1, times do self.size = self.size + 1 wait(0) end return self:area() end
function Shape.__add(a, b) return getmetatable(a)((a.size + b.size) % 50) end
function Shape.__eq(a, b) return a.size == b.size end
function Shape.__lt(a, b) return a.size < b.size end
function Shape:__tostring() return "shape " .. self.size end
local Square = Shape:extend()
function Square:area() return Square.super.area(self) ^ 2 end
local Proxy = { __index = function(_, key) return #key end, __newindex = function(self, key, value) rawset(self, key, value * 2) end }]],
  make = "{ Shape(1), Square(2), Square(2), proxy = setmetatable({}, Proxy) }",
  changes = lines([[
    it[roll(3)] = it[roll(3)] + it[roll(3)]
    it[roll(3)] = share(Square(roll(9))) Shape.made = Shape.made + 1
    it[roll(3)] = it[roll(3)]
    setmetatable(it[roll(3)], roll(2) == 1 and Shape or Square)
    local Odd, bonus = Square:extend(), roll(9) function Odd:area() return self.size + bonus end it[roll(3)] = Odd(3)
    local old = Shape.area if roll(9) == 1 then Shape.area = function(self) return old(self) + 1 end end
    it[roll(3)].area = roll(2) == 1 and Shape.area or nil
    it[roll(3)].friend = borrow()
    it.proxy["k" .. roll(3)] = roll(9)
    it.proxy = setmetatable({}, { __index = setmetatable({}, Proxy), __metatable = "locked" })
    table.sort(it)]]),
  look = [[for _, shape in ipairs(it) do see(shape, shape:area(), tostring(shape), shape == it[1], rawequal(shape, it[1]), getmetatable(shape) == Square, shape.friend) end
  see(Shape.made, it.proxy.k1, it.proxy.other, getmetatable(it.proxy))]],
  walk = "see(it[roll(3)]:grow(3))",
}

local constants = {
  top = [[
local function heal(n) return n + 1 end
local ITEMS = { sword = { power = 3, use = heal }, axe = { power = 3, use = function(n) return n * 2 end } }
local LIST = { { power = 1 }, { power = 1 }, ITEMS.axe, { power = 2, parts = { {}, {} } }, { power = 2, parts = { {}, {} } } }
local SAME = { LIST[1], LIST[2], LIST[4], LIST[5] }
local RANK = { [ITEMS.sword] = 1, [LIST[2] ] = 2, [heal] = 3, [{ power = 9 }] = { power = 8 } }
local STRONG, WEAK = { __index = { extra = 1 } }, { __index = { extra = 2 } }
local count, chosen, unset = 0, ITEMS.sword, nil]],
  make = "{ item = ITEMS.sword, bag = { LIST[2], LIST[1] }, use = heal }",
  changes = lines([[
    it.item = share(LIST[roll(#LIST)])
    it.item = next(RANK) ~= heal and next(RANK) or ITEMS.axe
    it.bag[roll(3)] = SAME[roll(3, 4)].parts[roll(2)]
    it.use = it.item.use or share(heal)
    it.item.power = roll(3)
    it.item["k" .. roll(3)] = roll(2) == 1 and borrow() or nil
    for at = #LIST, 2, -1 do local other = roll(at) LIST[at], LIST[other] = LIST[other], LIST[at] end
    table.insert(LIST, roll(#LIST), fresh()) table.remove(LIST, roll(#LIST))
    setmetatable(it.item, ({ STRONG, WEAK })[roll(3)])
    local rank = RANK[it.item] RANK[it.item] = nil RANK[it.item] = rank
    RANK[it.item] = roll(2) == 1 and roll(3) or nil
    RANK[heal] = nil RANK[heal] = 3
    ITEMS.sword, ITEMS.axe = ITEMS.axe, ITEMS.sword
    count, chosen = (count + 1) % 3, it.item
    unset = not unset and borrow() or nil
    ITEMS = { sword = ITEMS.sword, axe = fresh() }]]),
  look = [[see(it.item == ITEMS.sword, it.item == chosen, it.use == heal, it.use(2), count, unset, it.item.extra)
  for _, item in ipairs(LIST) do see(item == it.item, item == it.bag[1], item == SAME[1], item == SAME[3], item.power) end
  for key, rank in pairs(RANK) do see(key == it.item, key, rank) end
  see(it.bag[2] == SAME[3].parts[1], it.bag[2] == SAME[4].parts[2]) see_all(it.item)]],
  walk = "for _, item in ipairs(LIST) do wait(0) see(item == it.item, item == SAME[2]) end",
}

local closures = {
  top = [[
local calls = 0
local function counter(n)
  local by, absent = 1, nil
  local function again(left) return left < 1 and n or again(left - 1) end
  return { add = function() n, calls = n + by, calls + 1 end, get = function() return again(2), absent end, by = function(new) by, absent = new, not absent or nil end }
end
local function bind(action, ...) local given = { ... } return function() return action(unpack(given)) end end
local FIRST = counter(5)]],
  make = "{ counter(0), counter(0), FIRST, later = { bind(math.max, 1, 2) } }",
  changes = lines(
    [[
    it[roll(3)].add()
    it[roll(3)].by(roll(5))
    it[roll(3)] = counter(roll(9))
    it[roll(3)].add = share(it[roll(3)].add)
    for at = 1, 2 do it.later[at] = function() at = at + 1 return at end end
    it.later[roll(3)] = bind(world.count, world, "mote")
    it.later[roll(3)] = bind(({ math.random, math.floor, tostring, string.rep, bit.bnot, type, select })[roll(7)], 1, 2)
    it.later[roll(3)] = bind(({ pairs, ipairs, next, unpack, table.concat, getmetatable })[roll(6)], { 7 })
    it.later[roll(3)] = bind(({ camera.position, input.lost_focus })[roll(2)])
    it.later[roll(3)] = bind(pcall, it[1].get)
    local mote = world:spawn("mote", 0, 0) local is_ally = mote.is_ally it.later[roll(3)] = function() return mote.alive and is_ally(mote, mote) end
    local inner = it.later[1] for _ = 1, 60 do local next_one = inner inner = function() return next_one() end end it.later[1] = inner]]
  ),
  look = [[for at = 1, 3 do see(it[at].add, it[at].get()) if it.later[at] then see(it.later[at]()) end end
  see(calls, FIRST.get())]],
  walk = "local n = 0 it.later[2] = function() n = n + 1 return n end wait(0.05) n = n + 10 wait(0) see(n)",
}

local graphs = {
  top = [[
local function ring(count)
  local first = { id = 0 }
  local last = first
  for id = 1, count do last.next = { id = id, previous = last } last = last.next end
  last.next, first.previous = first, last
  return first
end
local function go(node, count) for _ = 1, count do node = node.next end return node end]],
  make = "{ at = ring(250) }",
  changes = lines([[
    it.at = go(it.at, roll(200))
    local node = { id = roll(999), previous = it.at, next = it.at.next } node.next.previous, it.at.next = node, node
    it.at.next = it.at.next.next it.at.next.previous = it.at
    go(it.at, roll(200)).link = share(go(it.at, roll(200)))
    go(it.at, roll(200))[go(it.at, roll(200))] = roll(9)
    it.at[fresh()], it.at[go(it.at, 120)] = 1, 2
    for _ = 1, 20 do it.deep = { [it.deep or 1] = it.at } end
    for _ = 1, 20 do it.heir = setmetatable({}, { parent = it.heir }) end
    if roll(5) == 1 then it.at = ring(roll(300)) end]]),
  look = [[local node = it.at
  for _ = 1, 8 do node = go(node, 37) see(node.next.previous == node) see_all(node) end
  local depth, deep, heir = 0, it.deep, it.heir
  while type(deep) == "table" do depth, deep = depth + 1, next(deep) end
  while heir do depth, heir = depth + 1, getmetatable(heir).parent end
  see(depth)]],
  walk = "local node = it.at repeat node = go(node, 50) wait(0) see(node.id) until roll(6) == 1",
}

local keys = {
  top = "local A, B, cursor = { id = 1 }, { id = 2 }, nil\nlocal function named() end",
  make = "{ [B] = 1, [named] = 2, [A] = 3, [{ id = 3 }] = 4, k1 = 5, 6 }",
  changes = lines([[
    it[any_key()] = roll(9)
    it[any_key()] = nil
    it[share(fresh())] = roll(9)
    for _ = 1, 40 do it[fresh()] = 1 end for key in pairs(it) do if roll(3) == 1 then it[key] = nil end end
    local n = roll(9) it[share(function() return n end)] = n
    it[share(world:spawn("mote", 0, 0))] = roll(9)
    local mote = world:first("mote") if mote then mote:kill() end
    local key = ({ A, B, named, math.floor })[roll(4)] it[key] = not it[key] and 1 or nil
    local key = next(it) if key ~= nil then local value = it[key] it[key] = nil it[key] = value end
    local key = ({ A, B })[roll(2)] local value = it[key] it[key] = nil it[key] = value
    for _ = 1, roll(30) do local key, value = next(it) if key == nil then break end see(key, value) it[key] = nil end
    for key, value in next, it do see(key, value) if roll(4) == 1 then it[key] = nil end end
    for key in pairs(it) do see(key) if roll(3) == 1 then break end end
    if cursor ~= nil and it[cursor] == nil then cursor = nil end cursor = next(it, cursor) see(cursor)
    local copy = {} for key, value in pairs(it) do copy[key] = value end see_all(copy)
    rawset(it, borrow(), false)
    if roll(4) == 1 then table.clear(it) end]]),
  look = "see_all(it) see(next(it))",
  walk = "for key, value in pairs(it) do see(key, value) wait(0) end",
}

local holes = {
  top = "local function pack(...) return { ... } end",
  make = "{ list = { 1, nil, 3, nil, nil, 6 } }",
  changes = lines([[
    it.list[roll(12)] = roll(9)
    it.list[roll(12)] = nil
    it.list[#it.list + 1] = borrow()
    it.list[#it.list] = nil
    table.insert(it.list, roll(#it.list + 1), 7)
    see(table.remove(it.list))
    see(table.remove(it.list, 1))
    it.list = pack(nil, 2, nil, unpack(it.list, 1, roll(9)))
    it.list = table.new(roll(16), 0) it.list[roll(4)] = 1
    for at = 40, roll(4), -1 do it.list[at] = at end
    for at = roll(8), 40 do it.list[at] = nil end
    table.move(it.list, 1, 4, roll(6))]]),
  look = [[see_all(it.list) see(select("#", unpack(it.list)), table.maxn(it.list))]],
  walk = "for at = #it.list, 1, -1 do see(it.list[at], #it.list) wait(0) end",
}

local iterators = {
  top = [[local TEXT = ("one two, é three "):rep(3)]],
  make = [[{ TEXT:gmatch("%a+"), TEXT:gmatch("()(%a*)") }]],
  changes = lines([[
    see(it[roll(2)]())
    it[roll(2)] = share(TEXT:sub(roll(50)):gmatch(({ "%a+", "()(%a*)", ".-,", "(%a)(%a)" })[roll(4)]))
    it[1] = it[2]
    local step, map, key = pairs({ 1, k = 2, [fresh()] = 3, [fresh()] = 4 }) it[roll(2)] = function() local value key, value = step(map, key) return value end
    local step, list, at = ipairs({ 4, 5, 6 }) it[roll(2)] = function() at = step(list, at) or 0 return at end
    world:spawn("mote", roll(9), 0)
    local mote = world:first("mote") if mote then mote:kill() end]]),
  look = "see(it[1] == it[2], it[roll(2)]())",
  walk = [[for word in TEXT:sub(40):gmatch("%a+") do see(word) wait(0) end
  for mote in world:each("mote") do see(mote) wait(0) end
  for other in world:within(0, 0, 50) do see(other) wait(0) end]],
}

local weak = {
  top = [[local BY_KEY, CONSTANT = { __mode = "k" }, { id = 0 }]],
  make = [[{ setmetatable({}, BY_KEY), setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "kv" }), held = {} }]],
  changes = lines([[
    it[roll(3)][borrow()] = fresh()
    it[roll(3)][roll(4)] = share(fresh())
    if roll(9) == 1 then local key = fresh() it[roll(3)][key], it.held[roll(3)] = { key }, key end
    it[roll(3)][CONSTANT] = it.held[roll(3)]
    it.held[roll(3)] = nil
    if roll(9) == 1 then collectgarbage() end]]),
  look = "for at = 1, 3 do see_all(it[at]) end",
  walk = "local key = fresh() it[1][key] = 1 wait(0.2) see(it[1][key]) it[1][key] = nil",
  -- Long enough for weak tables to lose entries.
  ticks = 610,
}

local entities = {
  top = [[
local Stats, BASE = Class:extend(), { level = 1 }
function Stats:init() self.level = 1 end
function Stats:raise() self.level = self.level + 1 end
local KIND = "unit" .. M.number
entity(KIND) {
  vars = { stats = Stats(), base = BASE, bag = { BASE, { Stats() } }, act = Stats.raise, held = false },
  behaviour = { function(self) local stats = self.stats while true do stats:raise() wait(0.05) end end },
}]],
  make = "{}",
  changes = lines(
    [[
    it[roll(4)] = world:spawn(KIND, roll(9), 0)
    it[roll(4)] = world:spawn(KIND, 0, 0, { held = borrow(), stats = share(Stats()) })
    local unit = world:first(KIND) if unit then unit:kill() end
    for unit in world:each(KIND) do unit.act(unit.bag[2][1]) end
    local unit = world:first(KIND) if unit then unit.base.level = roll(9) end
    local unit = world:first(KIND) if unit then unit.held = share(unit.bag) end
    local last for unit in world:each(KIND) do unit.stats, last = last or unit.stats, unit.stats end]]
  ),
  look = [[see_all(it) see(BASE.level)
  for unit in world:each(KIND) do see(unit.stats, unit.stats.level, unit.bag[2][1].level, unit.base == BASE, unit.bag[1] == BASE, unit.base.level, unit.held) end]],
}

return { classes, constants, closures, graphs, keys, holes, iterators, weak, entities }
