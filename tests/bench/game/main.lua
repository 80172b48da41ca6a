-- The benchmarks' scenes. Run: throng run tests/bench/game --ticks 120 -- SCENE N [SEED]
local scene = require("scene")
local scenes = {}
for _, group in ipairs({ "horde", "kit", "calls", "data", "ways" }) do
  for name, define in pairs(require(group)) do
    scenes[name] = define
  end
end

faction "horde" { foes = { "crown" } }
faction "crown" { foes = { "horde" } }
entity "beacon" { radius = 0, flow_goal = true }
entity "shot" { faction = "crown", radius = 3, contact_damage = 1, pierce = math.huge, rehit = 0 }
tag "grunt" { faction = "horde", radius = 8, speed = 60, max_health = 1e6, separation = 0.25 }

local chosen = assert(scenes[args[1] or "horde"], "there is no such scene")()
-- With no graphics card, a full-sized frame would time the software rasteriser.
game { capacity = scene.n * 3 + 10000, width = 64, height = 36 }
state "bench" { simulates = not chosen.is_still, enter = chosen.enter, update = chosen.update }
