-- What the kit's tests share: two hostile sides, a few plain entities, and a log.
local arena = {}

local COMMON = [[
game { vars = { log = {} } }
function note(word) table.insert(world.vars.log, word .. "@" .. world.tick) end
function says(word) return function() note(word) end end
faction "us" { foes = "them" }
faction "them" { foes = "us" }
entity "hero" { faction = "us", max_health = 100 }
entity "dummy" { faction = "them", max_health = 100 }
entity "wall" { solid = true }
entity "bolt" { radius = 1, speed = 600, contact_damage = 10, pierce = 0 }
]]

function arena.open(t, source) t:game({ ["common.lua"] = COMMON, ["game.lua"] = source or "" }) end

function arena.log() return table.concat(world.vars.log, " ") end

function arena.wall(x, y, width, height)
  return world:spawn("wall", x, y, { width = width, height = height })
end

--- Dummies at each x, y.
function arena.dummies(...)
  local places, dummies = { ... }, {}
  for position = 1, #places, 2 do
    table.insert(dummies, world:spawn("dummy", places[position], places[position + 1]))
  end
  return dummies
end

function arena.healths(entities)
  local healths = {}
  for position, e in ipairs(entities) do
    healths[position] = e.alive and e.health or 0
  end
  return healths
end

return arena
