local function click(t, column, row)
  t:point(camera.to_screen(map.center(column, row)))
  t:press("click")
  t:wait_for(function() return not world.vars.order end)
end

local function place(kind, side, column, row)
  local x, y = map.center(column, row)
  return world:spawn(kind, x, y, { faction = side })
end

local function empty_battle(t)
  t:start("battle")
  for unit in world:each("Units") do
    unit:remove()
  end
end

test("the bot plays a match from the title to the result", function(t)
  t:start()
  t:use_bot()
  t:wait_for(function() return states.top() == "result" end, 900)
  t:equal(world.vars.losses.blue > 0 and world.vars.losses.red > 0, true, "both sides lost units")
  t:equal(world:count("Headquarters"), 1)
end)

test("red wins against a player who only ends turns", function(t)
  t:start("battle")
  for _ = 1, 25 do
    t:press("end_turn")
    t:wait_for(function() return world.vars.side == "blue" or states.top() == "result" end, 60)
  end
  t:equal(states.top(), "result")
  t:equal(world:first("Headquarters").faction, "red")
  t:press("confirm")
  t:equal({ states.top(), states.depth(), world.vars.day }, { "battle", 1, 1 })
end)

test("infantry moves and attacks in one turn, and is shot in return", function(t)
  empty_battle(t)
  local soldier, tank = place("Infantry", "blue", 3, 2), place("Tank", "red", 6, 2)
  click(t, 3, 2)
  click(t, 6, 2)
  t:equal({ map.cell(soldier.x, soldier.y) }, { 5, 2 })
  t:equal({ tank.health, soldier.health, soldier.is_spent }, { 7, 4, true })
end)

test("artillery moves or attacks, and can be attacked", function(t)
  empty_battle(t)
  local gun, near, far =
    place("Artillery", "blue", 3, 2), place("Infantry", "red", 6, 2), place("Tank", "red", 3, 7)
  local other_gun = place("Artillery", "blue", 3, 5)
  click(t, 3, 2)
  click(t, 4, 2)
  click(t, 6, 2)
  t:equal({ gun.is_spent, near.health }, { true, 10 })
  click(t, 3, 5)
  click(t, 3, 7)
  t:equal({ far.health, other_gun.health }, { 4, 10 })
  t:press("end_turn")
  t:wait_for(function() return world.vars.side == "blue" end)
  t:equal({ gun.health, near.health }, { 5, 10 })
end)

test("terrain decides who passes, and gives cover", function(t)
  empty_battle(t)
  local board, combat = require("rules.board"), require("rules.combat")
  local soldier, tank = place("Infantry", "blue", 6, 5), place("Tank", "blue", 6, 3)
  t:equal(board.reach(soldier)[board.cell(7, 5)], { board.cell(7, 5) })
  t:equal(board.reach(tank)[board.cell(7, 3)], nil)
  t:equal(board.reach(tank)[board.cell(5, 1)], nil, "the way to a sign's cell")
  t:equal((combat.forecast(tank, board.cell(5, 5), place("Infantry", "red", 4, 5))), 7)
  t:equal((combat.forecast(tank, board.cell(5, 5), place("Infantry", "red", 5, 4))), 5)
end)

test("the factory builds what gold allows, once a turn", function(t)
  empty_battle(t)
  world.vars.gold.blue = 3
  click(t, 1, 6)
  t:press("right")
  t:press("confirm")
  t:equal({ states.top(), world:count("Units") }, { "build", 0 })
  t:press("left")
  t:press("confirm")
  t:equal({ states.top(), world:count("Infantry"), world.vars.gold.blue }, { "battle", 1, 0 })
  click(t, 1, 6)
  t:equal(states.top(), "battle")
end)

test("keys or a pad pick a unit, move it and pause", function(t)
  empty_battle(t)
  local tank = place("Tank", "blue", 3, 2)
  for _, action in ipairs({ "next_unit", "right", "right", "confirm" }) do
    t:press(action)
  end
  t:seconds(1)
  t:equal({ map.cell(tank.x, tank.y) }, { 5, 2 })
  t:press("pause")
  t:equal(states.top(), "pause")
end)

test("a sign says what the map gave it, and follows an edit", function(t)
  t:start("battle")
  local sign = world:first("Sign")
  t:edit("maps/two-bridges.tmx", "North Bridge.", "Old Bridge.")
  t:reload()
  t:contains(sign.about, "Old Bridge.")
end)
