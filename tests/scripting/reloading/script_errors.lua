-- Errors stay small. Runaways that reach a limit on time or memory are
-- in tests/e2e/runaways_test.lua.

test("an error in a hook stops only that entity, and it resumes after the fix", function(t)
  t:game([[
    entity "a" {
      vars = { n = 0, waits = 0, is_bad = false },
      on_update = function(self) if self.is_bad then error("oops") end self.n = self.n + 1 end,
      behaviour = { loop { wait(0.1), function(self) self.waits = self.waits + 1 end } },
    }]])
  local bad, good = world:spawn("a", 0, 0, { is_bad = true }), world:spawn("a", 0, 0)
  t:ticks(20)
  t:equal({ bad.n, bad.waits, good.n, good.waits }, { 0, 0, 20, 3 })
  t:contains(t:errors(), 'game.lua:3: oops (in on_update of "a", for a#0')
  t:edit("game.lua", 'error("oops")', "")
  t:reload()
  t:ticks(20)
  t:equal({ bad.n, good.n }, { 20, 40 })
  assert(bad.waits >= 3)
end)

test("an error that 10,000 entities hit is reported once", function(t)
  t:game([[entity "a" { on_update = function(self) return self.helth end }]])
  for index = 1, 10000 do
    world:spawn("a", index * 20, 0)
  end
  t:ticks(3)
  local errors = t:errors()
  t:equal(#errors, 1)
  t:contains(errors, 'game.lua:1: a#0 has no field "helth"; did you mean "health"?')
end)

test("recursion stops that hook for its whole kind, through pcall, until the fix", function(t)
  t:game([[
    game { vars = { calls = 0, others = 0 } }
    local function dive() return 1 + dive() end
    entity "a" { on_update = function() world.vars.calls = world.vars.calls + 1 pcall(dive) end }
    entity "b" { on_update = function() world.vars.others = world.vars.others + 1 end }]])
  for _, name in ipairs({ "a", "a", "b" }) do
    world:spawn(name, 0, 0)
  end
  t:ticks(5)
  t:equal({ world.vars.calls, world.vars.others }, { 1, 5 })
  t:contains(t:errors(), "game.lua:2: the recursion does not end")
  t:edit("game.lua", "1 + dive()", "1")
  t:reload()
  t:ticks(1)
  t:equal(world.vars.calls, 3)
end)

test("a hook that keeps setting itself off is stopped", function(t)
  for hook, message in pairs({
    ["on_damage = function(self) self:damage(1) end"] = "it keeps setting itself off",
    ['on_spawn = function(self) self:spawn("a", 0, 0) end'] = "the recursion does not end",
  }) do
    t:game(
      ([[entity "a" { max_health = 1e9, %s }
      state "s" { simulates = true, update = function()
        if world.tick == 0 then pcall(function() world:spawn("a", 0, 0):damage(1) end) end
      end }]]):format(hook),
      "s"
    )
    t:ticks(2)
    t:contains(t:errors(), message)
  end
end)

test("an error in a state's callback pauses the game until the fix", function(t)
  for _, callback in ipairs({ "enter", "update", "draw" }) do
    t:game(
      ([[entity "a" {}
      state "s" { simulates = true, %s = function() error("oops") end }]]):format(callback),
      "s"
    )
    if callback == "draw" then t:draw() end
    t:ticks(5)
    t:equal(world.tick, 0, callback)
    t:contains(t:errors(), ('game.lua:2: oops (in %s of state "s"'):format(callback))
    t:reload()
    t:ticks(5)
    t:equal(world.tick, 0, "after a reload with no fix")
    t:edit("game.lua", 'error("oops")', "")
    t:reload()
    t:ticks(5)
    t:equal(world.tick, 5, callback)
  end
end)

test("an enter that failed half way starts again from an empty world", function(t)
  t:game(
    [[entity "a" {}
    state "s" { simulates = true, enter = function() world:spawn("a", 0, 0) error("oops") end }]],
    "s"
  )
  t:errors()
  t:edit("game.lua", 'error("oops")', "")
  t:reload()
  t:equal(world:count("a"), 1)
end)

test("drawing cannot change the game", function(t)
  t:game([[entity "a" {} state "s" { draw = function() world:spawn("a", 0, 0) end }]], "s")
  t:draw()
  t:contains(t:errors(), "the game cannot be changed while drawing")
  t:equal(world:count("a"), 0)
end)
