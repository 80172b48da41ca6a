-- The game that ../run.save and ../game.replay were made with. Later versions must open both.
game { id = "format-1", vars = { score = 0 } }
status "slow" { duration = 9, scale = { speed = 0.5 } }
weapon "club" {}
entity "imp" { move = "wander" }
entity "orc" { max_health = 10, vars = { rage = 0, seen = {} } }

local function describe(orc)
  return ("orc at %d, %d health, rage %d, %s, %s, sees %s"):format(
    orc.x,
    orc.health,
    orc.rage,
    orc:weapons()[1],
    orc:stacks("slow") == 1 and "slow" or "quick",
    orc.seen[1].kind
  )
end

state "field" {
  simulates = true,
  enter = function()
    if storage.can_resume() then return storage.resume() end
    local orc = world:spawn("orc", 5, 6, { rage = 3, health = 7, weapon = "club" })
    orc.seen, world.vars.score = { world:spawn("imp", 50, 0) }, 42
    orc:apply("slow")
    storage.suspend()
    states.quit()
  end,
  update = function()
    if world.tick > 0 then return end
    print(("resumed with %d points: %s"):format(world.vars.score, describe(world:first("orc"))))
  end,
}
