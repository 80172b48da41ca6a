-- Function steps that wait. tests/fuzz/waits.lua compares them with coroutines.
local carrying = require("tests.state.carrying")

local function actor(t, body, before)
  t:game(([[
    game { vars = { log = {} } }
    local function say(text) table.insert(world.vars.log, text .. "@" .. world.tick) end
    entity "mark" {} %s
    entity "actor" { vars = { n = 0 }, behaviour = {
      %s } }]]):format(before or "", body))
  return world:spawn("actor")
end

local function check_log(t, expected) t:equal(table.concat(world.vars.log, " "), expected) end

local TICK = "wait(0)"

for way, carry in pairs(carrying.WAYS) do
  test("a function goes on from inside its loops and helpers, through " .. way, function(t)
    actor(
      t,
      [[function(self)
      local total = 0
      local function add(n) total = total + n end
      for name, times in pairs { a = 1, b = 2 } do
        for letter in name:rep(times):gmatch(".") do add(Pause:twice(0.05)) say(letter) end
      end
      for mark in world:each("mark") do wait(0.1) say("mark") end
      say(total .. tostring(wait_until(function() return false end, 0.1)))
    end, function() say("next") end]],
      [[
      local Pause = {}
      function Pause:twice(seconds) wait(seconds) wait(seconds) return 2 end]]
    )
    local marks = { world:spawn("mark"), world:spawn("mark"), world:spawn("mark") }
    for tick = 1, 40 do
      t:ticks(1)
      if tick == 20 then marks[2]:remove() end
      carry(t)
    end
    check_log(t, "a@6 b@12 b@18 mark@24 mark@30 6false@36 next@36")
    t:equal(t:notes(), {})
  end)
end

test("wait_until gives true as soon as its condition is", function(t)
  local self = actor(
    t,
    [[function()
    say(tostring(wait_until(function() return true end)))
    say(tostring(wait_until(function(self) return self.n > 0 end, 10)))
  end]]
  )
  t:ticks(5)
  self.n = 1
  t:ticks(1)
  check_log(t, "true@0 true@5")
end)

test("a loop of functions needs no wait step, and goes round at most once a tick", function(t)
  actor(t, [[loop { function() say("a") if world.tick == 1 then wait(0.05) end end }]])
  t:ticks(6)
  check_log(t, "a@0 a@1 a@4 a@5")
end)

test("branches of together each wait on their own, and a phase's end stops them", function(t)
  actor(
    t,
    [[
    phase "one" { duration = 0.1, together { every("a", 2), every("b", 3) } },
    phase "two" { every("c", 100) }]],
    [[
    local function every(word, ticks) return function() while true do say(word) wait(ticks / 60) end end end]]
  )
  t:ticks(10)
  check_log(t, "a@0 b@0 a@2 b@3 a@4 c@6")
end)

test("functions that hand over by tail calls keep no frames", function(t)
  actor(
    t,
    "ping",
    [[
    local pong
    local function ping(self) wait(0) self.n = self.n + 1 return pong(self) end
    function pong(self) wait(0) return ping(self) end]]
  )
  t:ticks(10)
  local size = t:snapshot().size
  t:ticks(1000)
  t:equal({ t:snapshot().size, world:first("actor").n }, { size, 505 })
end)

local COUNTING = [[function(self)
  say("start")
  for i = 1, 3 do
    local word = "n" .. i
    wait(0.1)
    say(word)
  end
end]]

for change, case in pairs({
  ["a number"] = { "wait(0.1)", "wait(0.05)", "n2@12 n3@15" },
  ["a new statement"] = { "say(word)", 'say(word) say("more")', "n2@12 more@12 n3@18 more@18" },
  ["a new wait"] = { "say(word)", "wait(0) say(word)", "n2@13 n3@20" },
  ["a new local that is not needed after"] = {
    "wait(0.1)",
    "local pause = 0.05 wait(pause)",
    "n2@12 n3@15",
  },
  ["a new local that is needed"] = {
    "wait(0.1)\n    say(word)",
    "local loud = word:upper() wait(0.1) say(loud)",
    "start@8 N1@14 N2@20",
  },
  ["another loop"] = { "wait(0.1)", "repeat wait(0.1) until true", "start@8 n1@14 n2@20" },
  ["no wait left"] = { "wait(0.1)", "", "start@8 n1@8 n2@8 n3@8" },
}) do
  test("an edit in mid-wait keeps the place or restarts the phase: " .. change, function(t)
    actor(t, COUNTING)
    t:ticks(8)
    local toast = carrying.edit(t, case[1], case[2])
    t:equal(toast:find("restarted actor") ~= nil, case[3]:find("start") ~= nil)
    t:ticks(13)
    check_log(t, "start@0 n1@6 " .. case[3])
    t:equal(t:notes(), {})
  end)
end

test("an error after a wait has its line, and the fix goes on from that wait", function(t)
  actor(
    t,
    'function(self)\nsay("a") wait(0.1)\n\nself:shoot {\nprojectile = "typo" }\nsay("b") end'
  )
  t:ticks(8)
  t:contains(t:errors(), 'game.lua:8: there is no entity "typo"')
  carrying.edit(t, "typo", "mark")
  t:ticks(1)
  check_log(t, "a@0 b@8")
end)

for call, message in pairs({
  ["missing()"] = '"missing" is not declared',
  ["local gun = {} gun:fire()"] = "attempt to call method 'fire' (a nil value)",
  ["local gun = {} gun.fire()"] = "attempt to call field 'fire' (a nil value)",
  ["local fire fire()"] = "attempt to call local 'fire' (a nil value)",
  ["for i = 1, {} do wait(0) end"] = "'for' limit must be a number",
  ["wait()"] = "the seconds to wait must be a number of 0 or more, not nil",
  ["wait(2, 1)"] = "the longest wait must be a number from 2",
  ["wait_until(true)"] = "wait_until's condition must be a function",
  ["pcall(function() wait(1) end)"] = "wait cannot be used here",
  ["pcall(wait_until, print)"] = "wait_until cannot be used here",
  ["table.sort({ 1, 2 }, function() wait(1) end)"] = "wait cannot be used here",
  ["coroutine.wrap(function() wait(1) end)()"] = "wait cannot be used here",
  ["world:spawn('sleeper')"] = "wait cannot be used here",
}) do
  test("a mistake in a function that waits has its line: " .. call, function(t)
    actor(
      t,
      ("function() %s %s end"):format(TICK, call),
      "\nentity 'sleeper' { on_spawn = function() wait(1) end }"
    )
    t:ticks(2)
    t:contains(t:errors(), (call:find("sleeper") and "game.lua:4: " or "game.lua:6: ") .. message)
  end)
end

test(
  "a function that is too large to wait says so, and can still be called if it does not",
  function(t)
    local blocks = {}
    for number = 1, 210 do
      blocks[number] = ("do local name%d = say('') end"):format(number)
    end
    actor(t, "function() " .. table.concat(blocks, " ") .. " end")
    t:ticks(1)
    t:equal(#world.vars.log, 210)
    actor(t, "function() " .. table.concat(blocks, " ") .. " wait(1) end")
    t:ticks(1)
    t:contains(t:errors(), "the function at game.lua:5 cannot be compiled to wait")
  end
)

test("a function can have thousands of waits, and 150 locals", function(t)
  local names = {}
  for number = 1, 150 do
    names[number] = "local name" .. number .. " = " .. number
  end
  actor(
    t,
    ("function(self) %s end, function(self) %s wait(0) say(name150) end"):format(
      ("self.n = self.n + 1 wait(0) "):rep(3000),
      table.concat(names, " ")
    )
  )
  t:ticks(3002)
  t:equal(world:first("actor").n, 3000)
  check_log(t, "150@3001")
end)

test("an endless loop that never waits is still stopped", function(t)
  actor(t, "function() local log = {} while true do log[#log + 1] = ('x'):rep(1e7) .. #log end end")
  t:ticks(1)
  t:contains(t:errors(), "game.lua:5: it")
end)

local CUTSCENE = [[
  game { vars = { log = "" }, start = "scene" }
  entity "extra" {}
  local function type_out(self, text)
    for letter in text:gmatch(".") do self.shown = self.shown .. letter wait(0.05) end
  end
  state "scene" { vars = { shown = "" },
    behaviour = {
      spawn "extra",
      function(self) type_out(self, "abc") end,
      wait(0.05),
      function(self) states.replace("after", { shown = self.shown }) end,
    },
    ui = function(self) world.vars.log = self.shown end }
  state "paused" { behaviour = { wait(0.1), function() states.pop() end } }
  state "after" { enter = function(self) world.vars.log = self.shown .. "!" end }]]

for way, carry in pairs(carrying.WAYS) do
  test("a state's behaviour runs while it is on top, through " .. way, function(t)
    t:game(CUTSCENE, "scene")
    t:ticks(4)
    t:equal({ world.vars.log, world:count("extra") }, { "ab", 1 })
    for _ = 1, 2 do
      states.push("paused")
      t:ticks(3)
      carry(t)
      t:equal(t:wait_for(function() return states.top() == "scene" end), 4)
    end
    t:equal(world.vars.log, "ab")
    t:equal(t:wait_for(function() return states.top() == "after" end), 9)
    t:equal(world.vars.log, "abc!")
  end)
end

test("a state's behaviour starts again if an edit changes its shape", function(t)
  t:game(CUTSCENE, "scene")
  t:ticks(4)
  carrying.edit(t, 'spawn "extra",', "")
  t:ticks(1)
  t:equal(world.vars.log, "aba")
end)

test("a state cannot use the steps that need an entity", function(t)
  for _, step in ipairs({ 'go_to "a"', 'fire "a"', 'phase "a" {}' }) do
    t:fails(
      function() t:game(('state "s" { behaviour = {\n%s } }'):format(step)) end,
      ('game.lua:2: state "s": %s is for entities'):format(step:match("%S+"))
    )
  end
end)
