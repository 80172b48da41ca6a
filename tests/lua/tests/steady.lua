-- No hook is shown a dart: the first time that a script sees an entity, its handle is made.
test("a steady tick allocates nothing in Lua", function(t)
  t:game([[
    faction "red" { foes = { "blue" } }
    faction "blue" { foes = { "red" } }
    status "slow" { duration = 0.1, scale = { speed = 0.5 } }
    entity "dart" { radius = 2, speed = 300, pierce = 0, contact_damage = 1, inflicts = "slow", lifetime = 1 }
    weapon "bow" { projectile = "dart", range = 500, cooldown = 0.5 }
    entity "unit" {
      max_health = 1e9, move = "chase", separation = 0.25, weapon = "bow", vars = { seen = 0 },
      on_update = function(self)
        if self:nearest("ally", 20) then self.seen = self.seen + 1 end
      end,
      behaviour = { loop { wait(0.1, 0.3), function(self) self.angle = 1 end } },
    }
  ]])
  for i = 1, 100 do
    world:spawn("unit", i * 5, 0, { faction = i % 2 == 0 and "red" or "blue" })
  end
  t:ticks(2000)
  -- The median of several rounds, since the JIT may still allocate for a trace now and then.
  local function kilobytes_for(ticks)
    local growth = {}
    for round = 1, 9 do
      local before = collectgarbage("count")
      t:ticks(ticks)
      growth[round] = math.abs(collectgarbage("count") - before)
    end
    table.sort(growth)
    return growth[5]
  end
  t:equal(kilobytes_for(100), kilobytes_for(0))
end)
