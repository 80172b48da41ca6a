-- Stored values and the suspended game. Real files are in tests/e2e/storage_test.lua.

test("a stored value comes back as a copy, and outlasts a restart", function(t)
  t:game("game {}")
  local value = { 1, "two\0é", { deep = true }, [0.5] = -1e300, third = 1 / 3 }
  storage.set("scores", value)
  t:start()
  t:equal(storage.get("scores"), value)
  storage.get("scores")[1] = 9
  t:equal(storage.get("scores")[1], 1)
  storage.set("scores", nil)
  t:equal(storage.get("scores", "none"), "none")
end)

test("a key cannot name a path, and a value must be plain data", function(t)
  t:game("game {}")
  for _, key in ipairs({ "../x", "/etc/x", "a.b", "", "@run", "a\0", "A", ("a"):rep(65), 1 }) do
    t:fails(function() storage.set(key, 1) end, "a storage key")
    t:fails(function() storage.get(key) end, "a storage key")
  end
  t:fails(function() storage.set("f", { print }) end, "function")
end)

test("storage cannot be read while files load", function(t)
  t:fails(function() t:game('storage.get("a")') end, "game.lua:1: storage cannot be used while")
end)

local BEFORE = [[
  game { start = "s", vars = { score = 0, dropped = 1 } }
  faction "m" { foes = "n" } faction "n" {}
  status "slow" { duration = 9, scale = { speed = 0.5 } } status "wet" { duration = 9 }
  weapon "bow" {} weapon "club" {}
  entity "imp" { vars = { n = 0 } }
  entity "orc" { max_health = 10, move = "wander", vars = { rage = 0, old = 0, friend = false } }
  state "s" { simulates = true }]]

local AFTER = [[
  state "s" { simulates = true }
  entity "orc" { vars = { friend = false, added = { 7 }, rage = 0 }, max_health = 20 }
  entity "ant" {} entity "bat" {}
  weapon "axe" {} weapon "club" {}
  status "hot" {} status "slow" { duration = 9, scale = { speed = 0.5 } }
  faction "n" {} faction "a" {} faction "m" { foes = "n" }
  game { start = "s", vars = { lives = 3, score = 0 } }]]

local function suspend_a_fight(t)
  t:game(BEFORE, "s")
  world:spawn("imp", 0, 0, { n = 4 })
  local orc = world:spawn("orc", 5, 6, { rage = 3, old = 1, faction = "m", health = 5 })
  orc.friend = world:spawn("orc", 50, 0, { faction = "n" })
  orc:equip("bow")
  orc:equip("club")
  orc:apply("slow")
  orc:apply("wet")
  world.vars.score = 42
  storage.suspend()
  t:ticks(0)
  return t:hash()
end

test("a resumed game goes on exactly as it would have", function(t)
  local hash = suspend_a_fight(t)
  t:ticks(30)
  local later = t:hash()
  t:start("s", 99)
  assert(storage.can_resume())
  storage.resume()
  t:equal(t:hash(), hash)
  t:ticks(30)
  t:equal(t:hash(), later)
  storage.discard()
  t:ticks(1)
  t:equal(storage.can_resume(), false)
end)

test("a save opens after kinds and fields were added, removed and reordered", function(t)
  suspend_a_fight(t)
  t:game(AFTER, "s")
  storage.resume()
  t:ticks(1)
  local orc = world:first("orc")
  t:equal({ world:count(), world.vars.score, world.vars.lives }, { 2, 42, 3 })
  t:equal({ orc.rage, orc.added, orc.health, orc.speed }, { 3, { 7 }, 10, 30 })
  t:equal({ orc.faction, orc:relation(orc.friend), orc:weapons() }, { "m", "enemy", { "club" } })
  t:fails(function() return world.vars.dropped end, "world.vars has no")
  t:contains(t:notes(), '"imp" is no longer defined')
end)

test("a save that makes no sense leaves the game as it was", function(t)
  suspend_a_fight(t)
  t:suspended((t:suspended():gsub("generation", "generatiom")))
  t:ticks(10)
  local hash = t:hash()
  storage.resume()
  t:equal(t:hash(), hash)
  t:contains(t:notes(), "it is damaged")
  t:equal(storage.can_resume(), false)
end)

test("a rewind and a replay fail the writes that failed, and no others", function(t)
  t:game(
    [[state "s" { simulates = true, vars = { log = "" }, update = function(self)
      storage.suspend(function(problem) self.log = self.log .. (problem or "+") end)
    end }]],
    "s"
  )
  t:record()
  t:ticks(2)
  t:fail_storage("-")
  t:ticks(2)
  t:fail_storage(nil)
  t:ticks(2)
  local hash, recording = t:hash(), t:recording()
  t:rewind(6)
  t:rewind(-6)
  t:equal(t:hash(), hash)
  t:equal(t:replay(recording), nil)
end)

test("a write that fails is an error, and leaves the value as it was", function(t)
  t:game("game {}")
  t:equal({ storage.set("best", 1) }, { true })
  t:fail_storage("no room")
  t:equal({ storage.set("best", 2) }, { false, "no room" })
  t:equal({ storage.set("best", nil), storage.get("best") }, { false, 1 })
  t:contains(t:errors(), "cannot write it: no room")
end)
