-- Libraries in the style of those that LÖVE games use load as they are, and keep their state.

local LIBRARIES = require("tests.state.library_sources")

--- Starts a game whose `script` defines `begin(self)` and `step(self, tick)`, and may call `log`.
local function start(t, script)
  local files = {
    ["game.lua"] = [[
      local function log(...)
        for i = 1, select("#", ...) do
          world.vars.log = world.vars.log .. tostring((select(i, ...))) .. " "
        end
      end
      ]] .. script .. [[

      game { vars = { log = "" } }
      state "play" {
        simulates = true,
        vars = { kept = {} },
        enter = function(self) begin(self.kept) end,
        update = function(self) step(self.kept, world.tick) end,
      }]],
  }
  for path, source in pairs(LIBRARIES) do
    files[path] = source
  end
  t:game(files, "play")
end

local function reload(t)
  local accepted, toast = t:reload()
  assert(accepted, table.concat(t:errors(), "\n"))
  return toast
end

local function edit(t, old, new, path)
  t:edit(path or "game.lua", old, new)
  return reload(t)
end

--- What the game logs in the next ticks.
local function logged(t, ticks)
  world.vars.log = ""
  t:ticks(ticks)
  return (world.vars.log:gsub(" $", ""))
end

local GAMES = {}

GAMES["classes that copy metamethods"] = [[
  local Root = require("lib.proto")
  local Money = Root:derive()
  function Money:setup(amount) self.amount = amount end
  function Money:__add(other) return getmetatable(self)(self.amount + other.amount) end
  function Money:__tostring() return self.amount .. self:unit() end
  function Money:unit() return "c" end
  local Gold = Money:derive()
  function Gold:unit() return "g" end
  local function begin(self)
    local Gem = Gold:derive()
    function Gem:unit() return Gem.base.unit(self) .. "!" end
    self.purse = { Money(1), Gold(1), Gem(1) }
  end
  local function step(self)
    for i, money in ipairs(self.purse) do
      self.purse[i] = money + Money(1)
      log(self.purse[i], money:descends(Gold))
    end
  end]]

GAMES["classes with weak sets of children"] = [[
  local family = require("lib.family")
  local Beast = family("Beast")
  function Beast:cry() return "grr" end
  function Beast:__tostring() return self.class.name .. ":" .. self:cry() end
  local Wolf = family("Wolf", Beast)
  local function begin(self) self.pack = { Beast {}, Wolf {}, family("Cub", Wolf) {} } end
  local function step(self, tick)
    if tick % 9 == 8 then Beast.age = function() return tick end end
    for _, beast in ipairs(self.pack) do log(beast, beast.age and beast:age()) end
  end]]

GAMES["tweens keyed by objects"] = [[
  local glide = require("lib.glide")
  local function bounce(dot, curve)
    glide.start(dot, "x", 16 - dot.x, 4, curve, function()
      log(curve)
      bounce(dot, curve)
    end)
  end
  local function begin(self)
    for i, curve in ipairs { "flat", "square", "square_back", "wave" } do
      self[i] = { x = 0 }
      bounce(self[i], curve)
    end
  end
  local function step(self)
    glide.step()
    log(self[1].x, self[2].x, self[3].x)
  end]]

GAMES["timers and signals keyed by closures"] = [[
  local hub = require("lib.hub")
  hub.listen("bell", function() log("bell") end)
  local function begin(self)
    self.own = hub.new()
    for i = 1, 3 do
      local heard = 0
      self[i] = hub.listen("bell", function() heard = heard + 1 log(i .. "x" .. heard) end)
      self.own:later(12, function() log("alarm" .. i, heard) end)
    end
    hub.later(3, function(again)
      hub.tell("bell")
      hub.later(3, again)
    end)
  end
  local function step(self, tick)
    if tick == 16 then hub.ignore("bell", self[2]) end
    hub.step()
    self.own:step()
  end]]

GAMES["a grid with weak cells"] = [[
  local grid = require("lib.grid")(10)
  local function begin(self)
    for i = 1, 8 do self[i] = { name = i } end
  end
  local function step(self)
    for _, item in ipairs(self) do grid:put(item, math.random(0, 59), math.random(0, 19)) end
    for _, item in ipairs(grid:at(0, 0)) do log(item.name) end
    log(grid:count_cells())
  end]]

GAMES["remembered answers and bound arguments"] = [[
  local tools = require("lib.tools")
  local half = tools.remember(function(n)
    log("asked")
    return n % 2 == 0 and n / 2
  end)
  local function begin(self) self.report = tools.bind(log, nil, "bound", nil) end
  local function step(self, tick)
    log(half(tick % 11))
    self.report()
  end]]

local INTERRUPTIONS = {
  ["a restore"] = function(t) t:restore(t:snapshot()) end,
  ["a reload"] = reload,
  ["a new comment in each library"] = function(t)
    for path in pairs(LIBRARIES) do
      t:edit(path, "local ", "-- A comment.\nlocal ")
    end
    reload(t)
  end,
  ["a rewind"] = function(t)
    t:rewind(3)
    t:ticks(3)
  end,
  ["a save, a new start and a resume"] = function(t)
    storage.suspend()
    assert(t:suspended())
    t:start("play")
    storage.resume()
    t:hash() -- Applies the resume.
  end,
  ["enough garbage to run the collector"] = function()
    for i = 1, 40 do
      assert(("x"):rep(2 ^ 20 + i))
    end
  end,
}

for game, script in pairs(GAMES) do
  for interruption, interrupt in pairs(INTERRUPTIONS) do
    test(game .. ": nothing is changed by " .. interruption, function(t)
      local function play(between)
        start(t, script)
        t:record()
        for _ = 1, 5 do
          t:ticks(5)
          between(t)
        end
        t:ticks(5)
        return { log = world.vars.log, hash = t:hash() }
      end
      t:equal(play(interrupt), play(function() end))
      t:equal(t:notes(), {})
    end)
  end
end

test("an edited metamethod reaches each class that copied it, even one made in play", function(t)
  start(t, GAMES["classes that copy metamethods"])
  t:equal(logged(t, 1), "2c false 2g true 2g! true")
  edit(t, "self.amount .. self:unit()", "self:unit() .. self.amount")
  t:equal(logged(t, 1), "c3 false g3 true g!3 true")
end)

test("old objects get an override that an edit adds, and lose one that it deletes", function(t)
  start(t, GAMES["classes with weak sets of children"])
  local override = 'function Wolf:cry() return "howl" end '
  edit(t, "local function begin", override .. "local function begin")
  t:contains(logged(t, 1), "Beast:grr nil Wolf:howl nil")
  edit(t, override, "")
  t:equal(logged(t, 1), "Beast:grr nil Wolf:grr nil Cub:grr nil")
end)

test("a running tween follows an edit to the text of its easing", function(t)
  start(t, GAMES["tweens keyed by objects"])
  t:equal(logged(t, 1), "4 1 7")
  edit(t, '"u * u"', '"u * u * u"', "lib/glide.lua")
  t:equal(logged(t, 1), "8 2 14")
  t:equal(t:notes(), {})
end)

test("edited listeners keep their order and their counts, and none is doubled", function(t)
  start(t, GAMES["timers and signals keyed by closures"])
  t:equal(logged(t, 3), "bell 1x1 2x1 3x1")
  t:edit("game.lua", 'log("bell")', 'log("gong")')
  edit(t, '"x"', '"+"')
  t:equal(logged(t, 3), "gong 1+2 2+2 3+2")
end)

test("a deleted listener is reported once, and the others still hear", function(t)
  start(t, GAMES["timers and signals keyed by closures"])
  edit(t, 'function() heard = heard + 1 log(i .. "x" .. heard) end', "log")
  local notes = t:notes()
  t:equal(#notes, 1)
  t:contains(notes, "begin")
  t:equal(logged(t, 3), "bell")
  reload(t)
  t:equal(t:notes(), {})
end)

test("the toast names a cache that an edit has left stale", function(t)
  start(t, GAMES["remembered answers and bound arguments"])
  t:ticks(11)
  t:contains(edit(t, "n / 2", "n * 2"), "half")
  t:equal(logged(t, 3), "0 nil bound nil nil bound nil 1 nil bound nil")
end)

test("a grid's empty cells are dropped in time, and its full ones stay", function(t)
  start(
    t,
    [[
    local grid = require("lib.grid")(10)
    local function begin(self)
      for x = 0, 90, 10 do grid:put(self, x, 0) end
    end
    local function step(self) world.vars.log = grid:count_cells() .. " " .. #grid:at(90, 0) end]]
  )
  t:ticks(1)
  t:wait_for(function() return world.vars.log == "1 1" end, 120)
end)

test("a library can test for globals that may not exist as it loads", function(t)
  t:game(
    [[
    local spread = table.unpack or unpack
    local compile = loadstring or load
    local host = love and "love" or rawget(_G, "ngx") and "nginx" or "plain"
    local has_jit = type(jit) == "table"
    local has_ffi = pcall(require, "ffi")
    if shared_classes ~= false and not registry then registry = { "made" } end
    if not _ENV then host = host .. " 5.1" end
    game { vars = { found = { spread { 7 }, compile("return 8")(), host, has_jit, has_ffi, registry[1] } } }]]
  )
  t:equal(world.vars.found, { 7, 8, "plain 5.1", false, false, "made" })
end)

test("a misspelt global is still an error, as a file loads and in play", function(t)
  t:game([[
    local limit = 3
    entity "a" { on_spawn = function(self) self.x = limit end }]])
  for _, mistake in ipairs({ "mth.floor(3)", "flor(3)", "limt + 1", "limt", "{ limt }" }) do
    t:edit("game.lua", "= 3", "= " .. mistake)
    t:equal(t:reload(), false, mistake)
    t:contains(t:errors(), '"' .. mistake:match("%a+") .. '" is not declared')
    edit(t, "= " .. mistake, "= 3")
  end
  edit(t, "self.x = limit", "if limt then self.x = 1 end")
  world:spawn("a", 0, 0)
  t:contains(t:errors(), '"limt" is not declared')
end)

test("bit, table.new and table.clear can be required, and held in a save", function(t)
  start(
    t,
    [[
    local bits, new, clear = require("bit"), require("table.new"), require("table.clear")
    local function begin(self) self.list, self.wipe, self.mix = new(8, 0), clear, bits.bxor end
    local function step(self, tick)
      if tick == 2 then self.wipe(self.list) end
      table.insert(self.list, self.mix(tick, 1))
      log(table.concat(self.list))
    end]]
  )
  t:equal(logged(t, 2), "1 10")
  INTERRUPTIONS["a save, a new start and a resume"](t)
  t:equal(logged(t, 2), "3 32")
end)

test("what table.clear takes from a file's table stays taken after a reload", function(t)
  start(
    t,
    [[
    local waiting = { "first", "second", extra = true }
    local function begin() end
    local function step(_, tick)
      if tick == 1 then require("table.clear")(waiting) end
      log(#waiting, waiting.extra)
    end]]
  )
  local before = t:snapshot()
  t:equal(logged(t, 2), "2 true 0 nil")
  reload(t)
  t:equal(logged(t, 1), "0 nil")
  t:restore(before)
  t:equal(logged(t, 1), "2 true")
end)

test("a module is given its name, and finds its neighbours by it", function(t)
  t:game({
    ["a/shapes/box.lua"] = [[return { name = ..., dot = require((...):gsub("box$", "dot")) }]],
    ["a/shapes/dot.lua"] = "return { name = ... }",
    ["a/shapes/init.lua"] = [[return { box = require((...):gsub("%.init$", "") .. ".box") }]],
    ["game.lua"] = [[
      local box = require("a.shapes").box
      game { vars = { found = { box.name, box.dot.name, box == require("a.shapes.box") } } }]],
  })
  t:equal(world.vars.found, { "a.shapes.box", "a.shapes.dot", true })
end)
