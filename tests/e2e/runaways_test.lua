-- Scripts that would hang or crash a plain LuaJIT.
local harness = require("tests.e2e.harness")

-- Each cause has only its own limit shortened, so that a slow machine cannot reach another first.
local LOOP = {
  message = "it was still running after 0.1 seconds; is there an endless loop?",
  env = { THRONG_LIMIT_CALL_SECONDS = 0.1 },
}
local HOARD = {
  message = "it has taken more than 16 MB of memory",
  env = { THRONG_LIMIT_MEGABYTES = 16 },
}
local RECURSION = { message = "the recursion does not end" }
local TOO_LARGE = { message = "it has run out of memory" }

local RUNAWAYS = {
  { LOOP, "while true do end" },
  { LOOP, "repeat self.x = math.sin(self.x) until false" },
  { LOOP, "::again:: goto again" },
  { LOOP, "for _ = 1, math.huge do end" },
  { LOOP, "local function f() return f() end f()" },
  { LOOP, "while true do pcall(function() while true do end end) end" },
  { LOOP, "coroutine.resume(coroutine.create(function() while true do end end))" },
  { LOOP, "table.sort({ 2, 1 }, function() load('for _ = 1, 9 do end')() while true do end end)" },
  { LOOP, "for _ in function() return 1 end do end" },
  { LOOP, "while true do local _ = ('x'):rep(2 ^ 26 + math.random(9)) end" },
  { LOOP, "local t = {} for i = 1, 5e3 do t['k' .. i] = i end while true do pairs(t) end" },
  { RECURSION, "local function f() table.sort({ 2, 1 }, f) end f()" },
  { RECURSION, "local function f() return 1 + f() end f()" },
  { RECURSION, "local function f() xpcall(f, f) end f()" },
  { RECURSION, "local function f() string.gsub('a', '.', f) end f()" },
  { RECURSION, "local function f() coroutine.wrap(f)() end f()" },
  { RECURSION, "local function f() coroutine.resume(coroutine.create(f)) end f()" },
  {
    RECURSION,
    "local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }) return t.x",
  },
  {
    RECURSION,
    "local t = setmetatable({}, { __tostring = function(t) return tostring(t) .. 1 end }) print(t)",
  },
  { HOARD, "local s = 'x' while true do s = s .. s end" },
  { HOARD, "local t = {} while true do t[#t + 1] = ('x'):rep(1e6) .. #t end" },
  { HOARD, "local t = {} while true do t = { t, {}, {} } end" },
  { TOO_LARGE, "print(#('x'):rep(2 ^ 31 - 1))" },
}

local GAME = [[
entity "a" { on_update = function(self) print("called") %s end }
entity "b" { on_update = function() if world.tick == 2 then print("going on") end end }
state "s" { simulates = true, enter = function()
  for _, name in ipairs({ "a", "a", "b" }) do world:spawn(name, 0, 0) end
end }]]

local function start(source, env, ...)
  local folder = harness.folder({ ["game.lua"] = source })
  return harness.start({ "run", folder, "--ticks", 3, "--threads", 1, ... }, { env = env })
end

local function check_stopped(game, message)
  local result = game:wait()
  harness.equal(result.status, 1, result.output)
  harness.contains(result.output, "called\ngame.lua:1: ")
  harness.contains(result.output, message)
  harness.contains(result.output, "stopped for all of them until the fix)\ngoing on\n")
  harness.contains(result.output, '"errors":1,')
end

for _, flags in ipairs({ {}, { "--no-jit" } }) do
  local manner = flags[1] and ", interpreted" or ", compiled"

  harness.test("each runaway stops its hook, and the game goes on" .. manner, function()
    local games = {}
    for position, runaway in ipairs(RUNAWAYS) do
      games[position] = start(GAME:format(runaway[2]), runaway[1].env, unpack(flags))
    end
    for position, runaway in ipairs(RUNAWAYS) do
      local succeeded, problem = pcall(check_stopped, games[position], runaway[1].message)
      assert(succeeded, runaway[2] .. ": " .. tostring(problem))
    end
  end)

  harness.test("a million spawns in one callback are honest work" .. manner, function()
    local source = [[
      game { capacity = 1000000 }
      entity "a" { vars = { n = 0 }, on_spawn = function(self) self.n = 1 end }
      state "s" { update = function()
        for index = world:count() + 1, 1e6 do world:spawn("a", index % 1000 * 20, index / 50) end
      end }]]
    local result = start(source, nil, unpack(flags)):wait()
    harness.equal(result.status, 0, result.output)
    harness.contains(result.output, '"entities":1000000,')
  end)
end

harness.test("steps that go round in the runtime alone are stopped too", function()
  local game = start(
    [[entity "a" { behaviour = { times(1e6) { times(1e6) { times(1e6) {} } } } }
    state "s" { simulates = true, enter = function() world:spawn("a", 0, 0) end }]],
    LOOP.env
  )
  harness.contains(game:wait().output, 'endless loop? (in behaviour of "a"')
  harness.contains(game:output(), '"ticks":3,')
end)

harness.test("an endless loop pauses a state, and is refused at load", function()
  local in_state =
    start('state "s" { update = function() print("called") while true do end end }', LOOP.env)
  local at_load = start("\nwhile true do end", LOOP.env)
  harness.contains(in_state:wait().output, "the game is paused until the fix")
  harness.equal(select(2, in_state:output():gsub("called", "")), 1)
  harness.equal(at_load:wait().status, 1)
  harness.contains(at_load:output(), "game.lua:2: it was still running")
end)

harness.test(
  "a call that cannot be stopped ends the process, with a replay that ends alike",
  function()
    local stuck = "if world.tick == 1 then ('a'):rep(40):find(('a*'):rep(40) .. 'b') end"
    local env = { THRONG_LIMIT_CALL_SECONDS = 0.1, THRONG_LIMIT_STUCK_SECONDS = 0.2 }
    local game = start(GAME:format(stuck), env)
    local said = 'game.lua:1: on_update of "a" has been inside one call for 0.2 seconds'
    game:wait_for(said)
    local replay = game:wait_for("throng: the replay is in ")
    harness.equal(game:wait().status, 1)
    harness.contains(harness.run({ "replay", replay }, { env = env }).errors, said)
  end
)

harness.finish()
