-- Hooks that pass tables of options compile, and stay compiled.
local faults = require("world.faults")(session)
local folder = require("files.folder")
local run = require("history.run")(session)
local util = require("jit.util")

local attach = rawget(jit, "attach")
local TICKS = 20

local GAME = [[
game { capacity = 20000 }
faction "red" { foes = { "blue" } }
faction "blue" {}
entity "dart" { pierce = 0, lifetime = 0.02, vars = { note = 0 } }
entity "flare" { pierce = 0, lifetime = 0.02, on_spawn = function(self) self.opacity = 0.5 end }
entity "post" { faction = "blue", max_health = 1e9 }
entity "caller" { faction = "red", on_update = function(self) %s end }
state "s" { simulates = true, enter = function()
  for index = 1, 100 do
    world:spawn("caller", index * 100, 0)
    world:spawn("post", index * 100, 20)
  end
end }]]

local CALLS = {
  'world:spawn("dart", self.x, 99, { speed = turn, radius = 2, vars = { note = 1 } })',
  "self:blast { radius = 30, damage = turn, knockback = 0 }",
  'self:shoot { projectile = "dart", aim = turn, count = 3, spread = 1 }',
  'self:shoot { projectile = "flare", aim = turn, set = { speed = 9 } }',
}

---@param ticks integer
local function play(ticks)
  for _ = 1, ticks do
    run.tick({})
  end
end

--- Plays a game, and notes how the JIT fares.
---@param source string
---@return boolean has_loop whether a loop through the hook was compiled whole
---@return integer late_traces how many were started once it was warm
local function watch(source)
  local files = folder.with_sources(folder.empty(), { ["game.lua"] = source })
  assert(not run.start({ name = "g", files = files, args = {}, seed = 1, stored = {} }))
  local has_loop, traces, started_in = false, 0, nil
  local function on_trace(event, number, code)
    if event == "start" then
      traces, started_in = traces + 1, util.funcinfo(code).source
    elseif event == "stop" and util.traceinfo(number).linktype == "loop" then
      has_loop = has_loop or started_in == "@game.lua" or started_in == "=throng/kit/updates.lua"
    end
  end
  attach(on_trace, "trace")
  play(TICKS)
  traces = 0
  play(TICKS)
  attach(on_trace)
  assert(faults.total == 0)
  return has_loop, traces
end

-- As in main.lua. The defaults give up on a hook with a few calls in it.
jit.opt.start("-narrow", "maxrecord=16000", "maxsnap=2000", "maxirconst=2000", "loopunroll=60")

for _, call in ipairs(CALLS) do
  for _, body in ipairs({ "local turn = 1 %s", "for turn = 1, 20 do %s end" }) do
    test(body:format(call), function()
      local has_loop, late_traces = watch(GAME:format(body:format(call)))
      assert(has_loop)
      -- The code that runs once a tick is still warming up. The call runs 2,000 times or more.
      assert(late_traces < 2 * TICKS, late_traces)
    end)
  end
end

test("a loop that makes a list of varargs is compiled once", function()
  local traces, sum = 0, 0
  local function on_trace(event) traces = traces + (event == "stop" and 1 or 0) end
  local function fourth(...) return ({ ... })[4] end
  local function add_up()
    local total = 0
    for number = 1, 3000 do
      total = total + fourth(1, 2, 3, number)
    end
    return total
  end
  attach(on_trace, "trace")
  sum = sum + add_up()
  attach(on_trace)
  assert(sum == 3000 * 3001 / 2 and traces < 5, traces)
end)
