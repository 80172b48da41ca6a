-- The game whose storage is in ../fight-storage, as 0.1.1 wrote it in the middle of everything that
-- takes time. With no save it writes one; with one it goes on, and prints what happens.
game { id = "fight", start = "field", vars = { shared = {}, score = 0 } }
faction "red" { foes = "blue" }
faction "blue" {}
status "burn" {
  duration = 1,
  max_stacks = 3,
  add = { speed = 1 },
  on_expire = function() print("the burn ends") end,
}
weapon "bow" { range = 500, cooldown = 1.5, projectile = "arrow" }
entity "arrow" { speed = 100, contact_damage = 2, pierce = 0 }
entity "shield" { attach = "turning", dies_with_owner = true }
entity "dummy" {
  faction = "blue",
  max_health = 9,
  vars = { bag = false, rival = false },
  on_damage = function(self, _, source) print("hit by", source.kind, self.health) end,
}
entity "archer" {
  faction = "red",
  weapon = "bow",
  timers = { shout = { after = 0.9, run = function() print("a shout") end } },
  behaviour = {
    phase "calm" { wait(0.1) },
    phase "angry" { times(3) { wait(0.3), function() print("a stamp") end } },
  },
}

local function begin()
  local archer, dummy = world:spawn("archer", 0, 0), world:spawn("dummy", 100, 0)
  archer:spawn("shield", 0, 20)
  archer:apply("burn")
  archer:apply("burn")
  archer:tween("radius", 30, 1)
  dummy.bag, dummy.rival, world.vars.score = world.vars.shared, archer, 12
  world.vars.shared.word = "été"
  camera.move_to(7, 8)
  storage.set("scores", { { name = "Ada", points = 9000.5 }, [true] = false })
end

local function describe()
  local archer, dummy = world:first("archer"), world:first("dummy")
  print(world.tick, world:count(), archer.phase, archer:stacks("burn"), math.floor(archer.radius))
  print(dummy.bag == world.vars.shared, dummy.bag.word, dummy.rival == archer, world.vars.score)
  print(world:first("shield").owner == archer, camera.position())
  print(storage.get("scores")[1].name, storage.get("scores")[1].points, storage.get("scores")[true])
end

state "field" {
  simulates = true,
  enter = function() (storage.can_resume() and storage.resume or begin)() end,
  update = function()
    if world.tick == 30 and not storage.can_resume() then
      states.push("pause", { reason = "tea" })
    end
    if world.tick == 70 then describe() end
  end,
}

state "pause" {
  vars = { reason = "" },
  enter = function()
    storage.suspend()
    states.quit()
  end,
  update = function(self)
    print(self.reason)
    describe()
    states.pop()
  end,
}
