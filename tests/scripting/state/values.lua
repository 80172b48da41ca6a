-- Every kind of value that a game can hold, through every way that its state is carried.
local carrying = require("tests.state.carrying")

local survives = carrying.survives

survives(
  "an object keeps its class and its ancestors",
  [[
  local Base = {} Base.__index = Base
  function Base:price() return self.level * 10 end
  local Gem = setmetatable({ __len = "unused", __metatable = "gem" }, Base) Gem.__index = Gem
  entity "hero" { vars = { item = false } }
  state "s" { simulates = true,
    enter = function() world:spawn("hero").item = setmetatable({ level = 3 }, Gem) end,
    update = function()
      local item = world:first("hero").item
      world.vars.seen = { item:price(), getmetatable(item) }
    end }]],
  { 30, "gem" }
)

survives(
  "constants and named functions keep their identity",
  [=[
  local ITEMS = { sword = {}, list = { { 1 }, { 1 } } }
  local PRICES = { [ITEMS.sword] = 100, [{ "unnamed" }] = {} }
  function idle() end
  state "s" {
    enter = function(self)
      self.held = { ITEMS.sword, ITEMS.list[2], idle, math.floor, _G }
      for key, value in pairs(PRICES) do self.key, self.value = key, value end
    end,
    update = function(self)
      local held = self.held
      world.vars.seen = { PRICES[held[1]], held[2] == ITEMS.list[2], held[3] == idle, held[4](1.5),
        held[5] == _G, PRICES[self.key] == self.value }
    end }]=],
  { 100, true, true, 1, true, true }
)

survives(
  "locals, globals and the tables that files made hold what play put there",
  [[
  local count, log, stats = 0, { "start" }, { best = 1, spare = true }
  total = 10
  local tally
  do local hidden = 0 function tally() hidden = hidden + 2 return hidden end end
  state "s" { update = function()
    count, total, stats.best, stats.spare = count + 1, total + 1, stats.best * 2, nil
    table.insert(log, count)
    world.vars.seen = { count, total, table.concat(log, ","), stats.best, stats.spare == nil, tally() }
  end }]],
  { 6, 16, "start,1,2,3,4,5,6", 64, true, 12 }
)

survives(
  "closures share their upvalues, with each other and with their file",
  [[
  local made = 0
  local function counter()
    local n = 0
    return function() n, made = n + 1, made + 1 end, function() return n end
  end
  state "s" {
    enter = function(self)
      self.add, self.get = counter()
      self.other = select(2, counter())
      local function factorial(n) return n == 0 and 1 or n * factorial(n - 1) end
      self.factorial = factorial
    end,
    update = function(self)
      self.add()
      world.vars.seen = { self.get(), self.other(), made, self.factorial(4) }
    end }]],
  { 6, 0, 6, 24 }
)

survives(
  "chains of tables and of closures can be any length",
  [[
  local STATIC = { n = 0 }
  local tail = STATIC
  for n = 1, 20000 do tail.next = { n = n } tail = tail.next end
  local function measure(node) local n = 0 while node do n, node = n + 1, node.next end return n end
  state "s" {
    enter = function(self)
      self.far, self.call = STATIC, function() return 0 end
      for _ = 1, 19990 do self.far = self.far.next end
      for _ = 1, 20000 do self.chain = { next = self.chain } end
      for _ = 1, 1000 do local inner = self.call self.call = function() return inner() + 1 end end
    end,
    update = function(self) world.vars.seen = { measure(self.chain), self.far.n, self.call() } end }]],
  { 20000, 19990, 1000 }
)

survives(
  "the runtime's own functions and iterators can be kept",
  [[
  entity "hero" { vars = { gold = 0 } }
  state "s" { simulates = true,
    enter = function(self)
      local hero = world:spawn("hero")
      self.letters, self.count, self.is = ("abcdefgh"):gmatch("."), world.count, hero.is
      self.vars, self.all, self.big = hero.vars, world.vars, 9007199254740993LL
      self.step, self.cursor = pairs { a = 1, b = 2, c = 3, d = 4, e = 5, f = 6 }
      self.done = coroutine.wrap(function() end)
      self.done()
    end,
    update = function(self)
      self.vars.gold, self.key = self.vars.gold + 1, self.step(self.cursor, self.key)
      local hero = world:first("hero")
      self.all.seen = { self.letters(), self.count(world), self.is(hero, "hero"), hero.gold, self.key,
        tostring(self.big), (pcall(self.done)) }
    end }]],
  { "f", 1, true, 6, "f", "9007199254740993LL", false }
)

survives(
  "keys that are objects keep their order, even in a table that a file made",
  [[
  local A, B, C = { name = "a" }, { name = "b" }, { name = "c" }
  local turns = { [A] = true, [B] = true, [C] = true }
  local function names(set)
    local text = ""
    for key in pairs(set) do text = text .. key.name end
    return text
  end
  state "s" { vars = { set = {}, n = 0 }, update = function(self)
    self.n = self.n + 1
    self.set[{ name = 7 - self.n }] = true
    if self.n ~= 5 then
      local first = next(turns)
      turns[first] = nil
      turns[first] = true
    end
    world.vars.seen = names(self.set) .. names(turns)
  end }]],
  "654321cab"
)

survives(
  "a state's self can be an object, and can be held elsewhere",
  [[
  local Battle, current = { __index = { title = "battle" } }, nil
  state "s" {
    enter = function(self) current = setmetatable(self, Battle) end,
    update = function(self) world.vars.seen = { self.title, current == self } end }]],
  { "battle", true }
)

survives(
  "functions that load made as the files loaded have names too",
  [[
  local EASE = { square = load("return function(p) return function() return p * p end end")() }
  state "s" {
    enter = function(self) self.ease, self.nine = EASE.square, EASE.square(3) end,
    update = function(self) world.vars.seen = { self.ease == EASE.square, self.nine() } end }]],
  { true, 9 }
)

survives(
  "an iterator that a file made keeps its place",
  [[
  local words = ("a b c d e f g h"):gmatch("%a")
  state "s" { update = function() world.vars.seen = words() end }]],
  "f"
)

test("what the files drew at random is the same after a resume under another seed", function(t)
  t:game(
    [[
    game { vars = { seen = false } }
    local MAZE = { math.random(1e9), math.random(1e9) }
    state "s" { update = function() MAZE[2] = 0 world.vars.seen = { MAZE[1], MAZE[2] } end }]],
    "s"
  )
  t:ticks(1)
  local first = world.vars.seen[1]
  carrying.resume(t, nil, 99)
  assert(t:reload())
  t:ticks(1)
  t:equal(world.vars.seen, { first, 0 })
  t:start("s", 99)
  t:ticks(1)
  assert(world.vars.seen[1] ~= first)
end)

test("what drawing keeps in a file's locals changes no hash", function(t)
  local source = [[
    local frames, widths = 0, {}
    state "s" { enter = function(self) self.widths = widths end,
      draw = function() frames, widths[{}] = frames + 1, frames end }]]
  t:game(source, "s")
  t:ticks(1)
  local undrawn = t:hash()
  t:draw()
  t:equal(t:hash(), undrawn)
end)

test("the hash tells one constant, class or closure from another", function(t)
  local hashes = {}
  for _, value in ipairs({
    "A",
    "B",
    "LIST[1]",
    "LIST[2]",
    "setmetatable({}, A)",
    "setmetatable({}, B)",
    "make(1)",
    "make(2)",
  }) do
    t:game([[
      local A, B, LIST = {}, {}, { {}, {} }
      local function make(n) return function() return n end end
      state "s" { enter = function(self) self.value = ]] .. value .. " end }", "s")
    assert(not hashes[t:hash()], value)
    hashes[t:hash()] = true
  end
end)

test("a default object that is written in place is copied, and a named one is shared", function(t)
  t:game(
    [[
    local Point = {} Point.__index = Point
    local ORIGIN = setmetatable({ x = 0 }, Point)
    local CELLS = {}
    for i = 1, 5000 do CELLS[i] = { before = CELLS[i - 1] } end
    entity "e" { vars = { at = setmetatable({ x = 1, from = ORIGIN }, Point), home = ORIGIN, last = CELLS[5000] } }]]
  )
  local a, b = world:spawn("e"), world:spawn("e")
  a.at.x = 2
  t:equal({ b.at.x, a.last ~= b.last }, { 1, true })
  assert(getmetatable(a.at) == getmetatable(a.home) and a.home == b.home and a.at.from == a.home)
  assert(t:reload())
end)

test("one entity shares a table in its overrides, and each of several gets a copy", function(t)
  t:game([[
    entity "e" { vars = { squad = false } }
    factory "pair" { entity = "e", count = 2 }
    entity "nest" { behaviour = { times(2) { spawn("e", { squad = { left = 2 } }) } } }]])
  local squad = { left = 2 }
  local one = world:spawn("e", 0, 0, { squad = squad })
  assert(one.squad == squad and one:spawn("e", 0, 0, { vars = { squad = squad } }).squad == squad)
  world:spawn("pair", 0, 0, { squad = squad })
  world:spawn("pair", 0, 0, { vars = { squad = squad } })
  one:shoot { projectile = "e", count = 2, set = { squad = squad } }
  world:spawn("nest")
  t:ticks(1)
  local squads, count = {}, 0
  for e in world:each("e") do
    t:equal(e.squad, squad)
    count, squads[e.squad] = count + (squads[e.squad] and 0 or 1), true
  end
  t:equal(count, 1 + 2 + 2 + 2 + 2)
end)

local WEAK = [[
  game { vars = { seen = false } }
  entity "e" {}
  local notes, cache = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })
  local function size(map) local n = 0 for _ in pairs(map) do n = n + 1 end return n end
  state "s" { simulates = true,
    enter = function(self)
      local loose, inner, dying = {}, {}, world:spawn("e")
      self.kept = {}
      notes[self.kept], notes[inner], notes[loose], notes[dying], notes[world:spawn("e")] = inner, 1, { loose }, 1, 1
      cache.kept, cache.loose, cache.text = self.kept, {}, "text"
      dying:remove()
    end,
    update = function(self)
      if self.is_asked then collectgarbage() end
      self.is_asked = world.tick == 700
      if world.tick == 5 or world.tick == 650 then notes[{}] = 1 end
      world.vars.seen = { size(notes), size(cache) }
    end }]]

test("weak tables lose entries at fixed ticks, and after a tick that asks", function(t)
  t:game(WEAK, "s")
  t:ticks(1)
  t:equal(world.vars.seen, { 5, 3 })
  t:ticks(299)
  t:equal(world.vars.seen, { 4, 2 })
  carrying.resume(t)
  t:ticks(301)
  t:equal(world.vars.seen, { 4, 2 })
  t:ticks(1)
  t:equal(world.vars.seen, { 3, 2 })
  t:ticks(100)
  t:equal(world.vars.seen, { 4, 2 })
  t:ticks(1)
  t:equal(world.vars.seen, { 3, 2 })
end)

for place, source in pairs({
  ['the state "s": self.jobs[1]'] = "self.jobs = { start() }",
  ["game.lua: script.job"] = "script.job = start()",
  ["game.lua: job"] = "job = start()",
  ["game.lua: early"] = "early()",
  ["world.vars.later's local running"] = "local running = start() world.vars.later = function() running() end",
}) do
  test("a live coroutine is an error, and no save is written: " .. place, function(t)
    t:game([[
      game { vars = { later = false } }
      local function body()
        coroutine.yield()
      end
      local script, job, early = {}, nil, coroutine.wrap(body)
      local function start() local wrapped = coroutine.wrap(body) wrapped() return wrapped end
      state "s" { update = function(self) ]] .. source .. " end }", "s")
    storage.suspend()
    local before, problem = t:suspended(), nil
    t:ticks(1)
    storage.suspend(function(why) problem = why end)
    t:equal(t:suspended(), before)
    t:contains(problem, "use wait")
    t:contains(t:errors(), "game.lua:3: " .. place .. " holds a live coroutine")
  end)
end

test("a save holds no code, and says so of a function that load made in play", function(t)
  t:game(
    [[
    game { vars = { made = false, written = false } }
    state "s" { enter = function()
      world.vars.made = load("return 'loaded text'")
      world.vars.written = function() return "written text" end
    end }]],
    "s"
  )
  assert(t:reload())
  t:equal(world.vars.made(), "loaded text")
  storage.suspend()
  assert(not t:suspended():find("ed text") and not t:suspended():find("en text"))
  t:contains(t:notes(), "world.vars.made is a function that was compiled during play")
  carrying.resume(t)
  t:equal({ world.vars.made, world.vars.written() }, { nil, "written text" })
end)
