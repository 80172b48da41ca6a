-- The half of waits.lua that runs inside `throng test`. Each case is a file that returns a function.
local TICKS = 40

-- What the generated functions call. Those that wait are in another file than their callers.
local HELPERS = [[
local start
function now() start = start or world.tick return world.tick - start end
function see(...)
  local words = {}
  for position = 1, select("#", ...) do
    local value = select(position, ...)
    local kind = type(value)
    words[position] = kind == "string" and ("%%q"):format(value):gsub("%%c", "~")
      or (kind == "table" or kind == "function") and kind or tostring(value)
  end
  if now() < %d then print(now(), table.concat(words, " ")) end
  return ...
end
function slow(...) wait(0) return ... end
function nothing() wait(0) end
function several(count, ...)
  if count < 1 then return slow(...) end
  return several(count - 1, count, ...)
end
function depth(left) if left < 1 then wait(0) return 0 end return 1 + depth(left - 1) end
function apply(action, ...) return action(...) end
function blame() error("the caller's fault", 2) end
function upto(last)
  local at = 0
  return function() at = at + 1 if at <= last then return at, at * at end end
end
function evens(last, at) if at + 2 <= last then return at + 2, at end end
Box = {}
Box.__index = Box
function Box.new(n) return setmetatable({ n = n }, Box) end
function Box:get(more) wait(0) return self.n + (more or 0), self.n end
function Box:add(more) self.n = (self.n + slow(more)) %% 97 return self end
function Box:__call(first, ...) return slow(self.n + first), select("#", ...) end
function Box.__add(left, right) return Box.new(left.n + right.n) end
total, shelf = 0, { n = 1, inner = { n = 2, slow = slow } }
return { now = now }
]]

local AS_COROUTINE = [[
function wait(seconds)
  for _ = 1, math.max(math.floor(seconds * 60 + 0.5), 1) do coroutine.yield() end
end
function wait_until(condition, timeout)
  local deadline = now() + math.floor((timeout or 1e9) * 60 + 0.5)
  while now() < deadline do
    if condition() then return true end
    coroutine.yield()
  end
  return false
end
local thread = coroutine.create(function() now() require("case")(1, 2, nil, 4) see("done") end)
state "s" { simulates = true, update = function()
  if coroutine.status(thread) == "dead" then return end
  local succeeded, problem = coroutine.resume(thread)
  if not succeeded then error(problem, 0) end
end }
]]

local AS_STEP = [[
local case = require("case")
local function step() now() case(1, 2, nil, 4) see("done") end
entity "e" { behaviour = { step } }
state "s" { simulates = true, enter = function() world:spawn("e", 0, 0) end }
]]

local function play(t, game, between)
  for _, source in ipairs(require("tests.cases")) do
    print("case")
    t:game({
      ["game.lua"] = game,
      ["helpers.lua"] = HELPERS:format(TICKS),
      ["case.lua"] = source,
    }, "s")
    for tick = 1, TICKS + 2 do
      t:ticks(1)
      local problem = t:errors()[1]
      if problem then
        if require("helpers").now() < TICKS then
          print("error", problem:match("^[%w.]+:%d+") or problem)
        end
        break
      end
      if between then between(tick) end
    end
    for _, note in ipairs(t:notes()) do
      print("note", note)
    end
  end
  print("end")
end

test("as a coroutine", function(t) play(t, AS_COROUTINE) end)

test("as a step", function(t) play(t, AS_STEP) end)

test("with reloads", function(t)
  play(t, AS_STEP, function(tick)
    if tick == 2 or tick == 6 or tick == 15 then assert(t:reload()) end
  end)
end)
