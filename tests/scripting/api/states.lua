local GAME = [[
game { start = "menu", vars = { score = 0 } }
entity "e" { on_death = function() error("on_death ran") end }
local function logged(name, fields)
  for _, callback in ipairs { "enter", "leave", "update", "draw" } do
    local own = fields[callback]
    fields[callback] = function(self)
      table.insert(require("log"), name .. " " .. callback)
      if own then own(self) end
    end
  end
  state(name, fields)
end
logged("menu", {})
logged("battle", { simulates = true, enter = function() world:spawn("e", 0, 0, { vx = 60 }) end })
logged("pause", { overlay = true })
logged("inner", { simulates = true })
logged("hasty", { update = function()
  states.pop()
  table.insert(require("log"), "top is " .. states.top())
end })
]]

local function start(t, ...)
  t:game({ ["game.lua"] = GAME, ["log.lua"] = "return {}" }, "menu")
  for _, name in ipairs({ ... }) do
    states.push(name)
  end
  t:hash()
end

--- The callbacks that `action` causes.
local function calls(t, action)
  local log = require("log")
  local before = #log
  action()
  t:hash()
  return { unpack(log, before + 1) }
end

test("push, replace, pop and reset call enter and leave", function(t)
  start(t, "battle")
  t:equal(calls(t, function() states.push("pause") end), { "pause enter" })
  t:equal(calls(t, function() states.replace("inner") end), { "pause leave", "inner enter" })
  t:equal({ states.top(), states.depth() }, { "inner", 3 })
  t:equal(
    calls(t, function() states.reset("battle") end),
    { "inner leave", "battle leave", "battle enter" }
  )
  t:equal(calls(t, states.pop), { "battle leave" })
  t:equal({ states.top(), states.depth() }, { "menu", 1 })
  t:fails(states.pop, "the first state cannot be popped")
  t:fails(function() states.push("batle") end, 'did you mean "battle"?')
end)

test("a change applies when the running callback returns", function(t)
  start(t, "hasty")
  t:equal(calls(t, function() t:ticks(1) end), { "hasty update", "top is hasty", "hasty leave" })
end)

test("only the top state updates, and the one under an overlay is drawn too", function(t)
  start(t, "battle", "pause")
  t:equal(calls(t, function() t:ticks(1) end), { "pause update" })
  t:equal(calls(t, function() t:draw() end), { "battle draw", "pause draw" })
end)

test("the world steps only while the top state simulates", function(t)
  start(t, "battle")
  t:ticks(2)
  states.push("pause")
  t:ticks(10)
  t:equal(world.tick, 2)
  t:near(world:first("e").x, 2)
end)

test("the lowest simulating state owns the world", function(t)
  start(t, "battle", "inner")
  local kept = world:first("e")
  world.vars.score = 5
  states.pop()
  t:ticks(1)
  t:equal({ kept.alive, world.vars.score }, { true, 5 })
  states.pop()
  t:ticks(1)
  t:equal({ kept.alive, world.vars.score, world:count() }, { false, 0, 0 })
  states.push("battle")
  t:ticks(1)
  t:equal({ kept.alive, world:count() }, { false, 1 })
  t:fails(function() return kept.x end, "this entity is gone")
end)

test("data on a state's self survives a reload, and is in snapshots", function(t)
  t:game(
    [[game { vars = { seen = 0 } }
    state "s" { update = function(self) self.n = (self.n or 0) + 1 world.vars.seen = self.n end }]],
    "s"
  )
  t:ticks(3)
  t:edit("game.lua", "+ 1", "+ 10")
  t:reload()
  local taken = t:snapshot()
  t:ticks(2)
  t:equal(world.vars.seen, 23)
  t:restore(taken)
  t:ticks(1)
  t:equal(world.vars.seen, 13)
end)
