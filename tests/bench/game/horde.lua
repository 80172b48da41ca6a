-- The horde, and variations on it.
local scene = require("scene")

local scenes, centre, horde_of = {}, scene.centre, scene.horde_of

local function report()
  if world.tick ~= 119 then return end
  local hits, distance, taken, cells = 0, 0, {}, 0
  for grunt in world:each("grunt") do
    local cell = math.floor(grunt.y / 8) * 65536 + math.floor(grunt.x / 8)
    cells, taken[cell] = cells + (taken[cell] and 0 or 1), true
    hits = hits + grunt.max_health - grunt.health
    distance = distance + grunt:distance_to(centre, centre)
  end
  print(("hits=%d spread=%.2f apart=%.3f"):format(hits, distance / scene.n, cells / scene.n))
end

local function reported(chosen)
  chosen.update = report
  return chosen
end

local SEEK = [[
local centre = ...
return function(self)
  local dx, dy = centre - self.x, centre - self.y
  local k = self.speed / math.max(math.sqrt(dx * dx + dy * dy), 1)
  self.vx, self.vy = dx * k, dy * k
end]]

function scenes.horde() return reported(horde_of({ move = "chase" })) end

function scenes.scripted() return reported(horde_of({ on_update = load(SEEK)(centre) })) end

-- Each kind has a hook of its own, as it would in 200 files.
function scenes.kinds()
  for kind = 1, 200 do
    entity("kind" .. kind, { tags = { "grunt" }, on_update = load(SEEK .. " -- " .. kind)(centre) })
  end
  return {
    enter = function()
      scene.populate({ kind = function(i) return "kind" .. i % 200 + 1 end })
    end,
  }
end

-- Radii from 2 to 200, with each doubling of size covering the same area.
function scenes.mixed()
  local function resize(grunt) grunt.radius = 2 / math.sqrt(1 - math.random() * 0.9999) end
  return horde_of({ move = "chase" }, { each = resize })
end

function scenes.clusters()
  local function place(x, y, group)
    return x / 3 + group % 3 * 1e5, y / 3 + math.floor((group - 1) / 3) * 1e5
  end
  return horde_of({ move = "chase" }, { groups = 9, place = place })
end

-- Nobody has a target, so each finds its nearest enemy in every tick.
function scenes.armies()
  entity "rival" { tags = { "grunt" }, faction = "crown", move = "chase", contact_damage = 1 }
  return horde_of({ move = "chase", contact_damage = 1 }, {
    groups = 2,
    is_free = true,
    kind = function(i) return i % 2 == 0 and "walker" or "rival" end,
    place = function(x, y, group) return x / 2 + (group - 1) * (centre + 120), y end,
  })
end

-- The shots start spread out: on the point, each would have to hit every enemy.
function scenes.pile()
  return horde_of({ move = "chase" }, {
    each = function(grunt)
      grunt.x, grunt.y = centre, centre
    end,
  })
end

-- A twentieth die and are replaced in every tick.
function scenes.churn()
  local function age(grunt, i) grunt.lifetime = (i % 20 + 1) / 60 end
  local chosen = horde_of({ move = "chase", lifetime = 20 / 60 }, { each = age })
  function chosen.update()
    local overrides = { target = world:first("beacon") }
    for _ = 1, scene.n / 20 do
      world:spawn("walker", math.random() * scene.side, math.random() * scene.side, overrides)
    end
  end
  return chosen
end

local function head(self, dx, dy)
  local k = self.speed / math.max(math.sqrt(dx * dx + dy * dy), 1)
  self.vx, self.vy = dx * k, dy * k
end

function scenes.closure()
  return horde_of({
    on_update = function(self)
      local function offset(axis) return centre - self[axis] end
      head(self, offset("x"), offset("y"))
    end,
  })
end

function scenes.literal()
  return horde_of({
    on_update = function(self)
      local way = { x = centre - self.x, y = centre - self.y }
      head(self, way.x, way.y)
    end,
  })
end

function scenes.query()
  return horde_of({
    on_update = function(self)
      local dx, dy = centre - self.x, centre - self.y
      for other in self:near("ally", 12) do
        dx, dy = dx + other.x - self.x, dy + other.y - self.y
      end
      head(self, dx, dy)
    end,
  })
end

function scenes.move_and_query()
  return horde_of({
    vars = { crowded = false },
    on_update = function(self)
      self.x = self.x + (self.x < centre and 1 or -1)
      self.crowded = self:nearest("ally", 12) ~= nil
    end,
  })
end

return scenes
