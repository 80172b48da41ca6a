local GAME = [[
game { start = "menu", vars = { chosen = "", level = 0.5 } }
local function buttons(...)
  for _, name in ipairs { ... } do
    if ui.button(name) then world.vars.chosen = world.vars.chosen .. name end
  end
end
state "menu" { ui = function() buttons("a", "b", "c") end }
state "slider" { ui = function() world.vars.level = ui.slider("level", world.vars.level) end }
state "opener" { update = function() if input.pressed("confirm") then states.push("menu") end end }
state "folded" {
  update = function(self) self.is_open = self.is_open or input.pressed("confirm") end,
  ui = function(self) if self.is_open then buttons("a") end end,
}
state "pages" { ui = function()
  if world.vars.level > 0.5 then ui.at("top_left") end
  buttons("a")
end }
state "saver" { ui = function()
  if ui.button("save") then world.vars.chosen = world.vars.chosen .. "s" storage.suspend() end
end }
state "keys" { ui = function()
  if input.pressed("confirm") then world.vars.chosen = world.vars.chosen .. "k" end
end }
state "faulty" { ui = function() error("oh dear") end }
]]

local ARRIVALS = {
  start = function(t) t:start("menu") end,
  push = function() states.push("menu") end,
  replace = function() states.replace("menu") end,
  reset = function() states.reset("menu") end,
  pop = function(t)
    states.push("menu")
    states.push("slider")
    t:ticks(1)
    states.pop()
  end,
}

for name, arrive in pairs(ARRIVALS) do
  test("a menu takes a press on its first tick after a " .. name, function(t)
    t:game(GAME)
    arrive(t)
    t:press("confirm")
    t:equal(world.vars.chosen, "a")
  end)
end

test("a direction, a click and the pointer work on a menu's first tick", function(t)
  t:game(GAME, "menu")
  t:press("up")
  t:press("confirm")
  t:equal(world.vars.chosen, "c")
  t:start("menu")
  t:point(640, 360)
  t:press("click")
  t:equal(world.vars.chosen, "b")
  t:start("menu")
  t:point(640, 360)
  t:ticks(1)
  t:press("confirm")
  t:equal(world.vars.chosen, "b")
  t:start("slider")
  t:press("right")
  t:equal(world.vars.level, 0.55)
end)

for _, state in ipairs({ "opener", "folded" }) do
  test("the press that opens a menu does not choose from it: " .. state, function(t)
    t:game(GAME, state)
    t:hold("confirm")
    t:ticks(3)
    t:equal(world.vars.chosen, "")
    t:release("confirm")
    t:ticks(1)
    t:press("confirm")
    t:equal(world.vars.chosen, "a")
  end)
end

test("a click finds a button that has moved since the last tick", function(t)
  t:game(GAME, "pages")
  t:ticks(1)
  world.vars.level = 1
  t:point(30, 30)
  t:press("click")
  t:equal(world.vars.chosen, "a")
end)

test("a resumed menu takes the press that it was saved with", function(t)
  t:game(GAME, "saver")
  t:ticks(1)
  t:press("confirm")
  storage.resume()
  t:press("confirm")
  t:equal(world.vars.chosen, "ss")
end)

test("a press that is held through a resume does not choose", function(t)
  t:game(GAME, "menu")
  t:ticks(1)
  storage.suspend()
  t:hold("confirm")
  t:ticks(1)
  storage.resume()
  t:ticks(2)
  t:equal(world.vars.chosen, "")
end)

test("ui sees a press once, and its error is reported once", function(t)
  t:game(GAME, "keys")
  t:press("confirm")
  t:equal(world.vars.chosen, "k")
  t:start("faulty")
  t:press("confirm")
  t:equal(#t:errors(), 1)
end)
