-- Times the filling of a frame, which no command reports, so it runs inside the tests' unit_host.
-- WORK, N, FRAMES and THREADS come from the environment. peers/love does the same work.
local C = require("native")
local folder = require("files.folder")
local presenter = require("present.presenter")(session)
local run = require("history.run")(session)
local scene = require("present.scene")(session)

local GAME = [[
local work, n = args[1], tonumber(args[2])
game { capacity = n + 1 }
entity "disc" { sprite = "disc", rotates = true, layer = "items" }
particles "spark" { count = 20, lifetime = 0.1, speed = 100, size = 2 }
local works = {}
function works.shapes(s)
  draw.rectangle(s.x, s.y, 6, 6, s.color)
  draw.circle(s.x, s.y, 3, s.color)
  draw.line(s.x, s.y, s.x + 5, s.y + 5, s.color)
end
function works.text(s) draw.text("The quick brown fox", s.x, s.y, { size = 12 }) end
function works.particles(s) effects.burst("spark", s.x - 640, s.y - 360) end
state "bench" {
  simulates = true,
  enter = function(self)
    for i = 1, n do
      local s = { x = math.random() * 1280, y = math.random() * 720, color = math.random(0, 255) * 0x10000 + 0x8080 }
      if work == "crowd" then
        world:spawn("disc", s.x - 660, s.y - 360, { vx = 60, angle = math.random() * 6.28, color = s.color })
      else
        self[i] = s
      end
    end
  end,
  draw_ground = function(self)
    local each = works[work]
    for i = 1, #self do each(self[i]) end
  end,
}]]

local function median(values)
  table.sort(values)
  return values[math.floor(#values / 2) + 1] * 1000
end

test("drawing", function()
  assert(folder.open("tests/bench/game"))
  local workers = require("ffi").new("Parallel")
  C.workers_start(workers, tonumber(os.getenv("THREADS")))
  C.world_use_workers(session.world, workers)
  local files = folder.with_sources(folder.read(), { ["game.lua"] = GAME })
  local problems = run.start({
    name = "bench",
    files = files,
    args = { os.getenv("WORK"), os.getenv("N") },
    seed = 1,
    stored = {},
  })
  assert(not problems, problems and problems[1])
  assert(not presenter.open({ window = true }))
  local fill, whole = {}, {}
  for frame = 1, tonumber(os.getenv("FRAMES")) do
    run.tick({})
    local started = C.clock_seconds()
    scene.draw(0.5, session.DT, function() fill[frame] = C.clock_seconds() - started end)
    whole[frame] = C.clock_seconds() - started
  end
  print(("fill_ms=%.4f frame_ms=%.3f"):format(median(fill), median(whole)))
  presenter.close()
  C.workers_stop(workers)
end)
