-- Hooks are left out: until the JIT has compiled one, LuaJIT boxes the pointers that it reads.
test("a steady tick allocates nothing in Lua", function(t)
  t:game(
    [[
    faction "red" { foes = { "blue" } }
    faction "blue" { foes = { "red" } }
    status "slow" { duration = 0.1, scale = { speed = 0.5 } }
    entity "unit" {
      max_health = 1e9, move = "chase", separation = 0.25, contact_damage = 1, inflicts = "slow",
    }
    state "battle" { simulates = true, update = function() end }
  ]],
    "battle"
  )
  local first = world:spawn("unit", 0, 0, { faction = "red" })
  for i = 1, 100 do
    world:spawn("unit", i * 5, 0, { faction = i % 2 == 0 and "red" or "blue" })
  end
  t:ticks(500)
  -- The least of several rounds, since the JIT allocates for a trace now and then.
  local function kilobytes_for(ticks)
    local least = math.huge
    for _ = 1, 20 do
      local before = collectgarbage("count")
      t:ticks(ticks)
      least = math.min(least, math.abs(collectgarbage("count") - before))
    end
    return least
  end
  t:near(kilobytes_for(200), kilobytes_for(0), 0.2)
  assert(first.health < first.max_health)
end)
