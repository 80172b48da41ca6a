-- The recipes do what the cookbook says of them.
local function hero(x) return world:spawn("hero", x or 0, 0, { weapon = {}, max_health = 1000 }) end

for _, name in ipairs({
  "bats",
  "boar",
  "phalanx",
  "dervish",
  "weaver",
  "reaper",
  "snake",
  "hydra",
  "nest",
  "siege",
}) do
  test(name .. " hurts a hero who stands still", function(t)
    local victim = hero()
    world:spawn(name, 150, 0)
    t:wait_for(function() return victim.health < 1000 end, 15)
  end)
end

test("a wall or a stun ends the boar's dash", function(t)
  for _, interrupt in ipairs({
    function() world:spawn("fence", 50, 0) end,
    function(boar) boar:apply("stun") end,
  }) do
    t:start("(arena)")
    local victim, boar = hero(), world:spawn("boar", 110, 0)
    t:wait_for(function() return boar.vx < -200 end)
    interrupt(boar)
    t:wait_for(function() return boar.phase == "dazed" end, 1.1)
    t:equal(victim.health, 1000)
  end
end)

test("a slime goes round a fence to a lure", function(t)
  local lure = world:spawn("lure", 0, 0)
  world:spawn("fence", 50, 0)
  world:spawn("slime", 100, 0)
  t:wait_for(function() return lure.health < 20 end)
end)

test("the weaver's motes go with its phase", function(t)
  hero(900)
  world:spawn("weaver")
  t:seconds(3.9)
  t:equal(world:count("mote"), 60)
  t:seconds(0.2)
  t:equal(world:count("mote"), 0)
end)

test("a snake is hurt only in the head, and a hydra in any", function(t)
  local snake, hydra = world:spawn("snake"), world:spawn("hydra")
  world:first("coil"):damage(5)
  world:first("head"):damage(5)
  t:equal({ snake.health, hydra.health }, { 15, 35 })
  snake:kill()
  t:ticks(1)
  t:equal(world:count("coil"), 0)
end)

test("a shaman heals an ally, and a gem its collector", function(t)
  local grunt, collector = world:spawn("chief", 500, 0, { health = 1, speed = 0 }), hero()
  world:spawn("shaman", 520, 0, { speed = 0 })
  collector.health, collector.pickup_range = 1, 60
  world:spawn("miser", 40, 0):kill()
  t:seconds(2.1)
  t:equal({ grunt.health, grunt:stacks("shield"), collector.health >= 3 }, { 3, 1, true })
end)
