-- Real keys and clicks in a real window.
local harness = require("tests.e2e.harness")

local function open(folder, ...)
  return harness.start({ "play", folder, "--threads", 1, ... }, { window = true })
end

-- Sorts first, so that it can wrap every state. K kills the king.
local SPY = [[
action "spy_kill" { keys = { "k" } }
local define = state
function state(name)
  return function(fields)
    local update = fields.update
    fields.update = function(self, dt)
      local king = world.vars.king
      print(("%s at depth %d, world tick %d"):format(name, states.depth(), world.tick))
      if input.pressed("spy_kill") then king:kill() end
      if input.pressed("right") then print("the king was at " .. king.x) end
      for _, action in ipairs({ "confirm", "down", "pause", "right", "spy_kill" }) do
        if input.released(action) then print("let go") end
      end
      if update then update(self, dt) end
    end
    define(name)(fields)
  end
end]]

harness.test("Last Crown: menu, play, pause, restart and game over", function()
  local game = open(harness.folder({ ["0_spy.lua"] = SPY }, "content/last-crown"))
  local function key(name)
    game:xdotool("key", name)
    game:wait_for("let go")
  end
  local function ticks_in(state) return tonumber(game:wait_for(state .. ", world tick ")) end
  ticks_in("menu at depth 1")
  key("Return")
  ticks_in("game at depth 2")
  game:xdotool("keydown", "d")
  local x = tonumber(game:wait_for("the king was at "))
  game:wait_for("game at depth 2")
  game:xdotool("keyup", "d")
  game:wait_for("let go")
  game:xdotool("key", "d")
  assert(tonumber(game:wait_for("the king was at ")) > x, "the king did not move")
  game:wait_for("let go")
  key("Escape")
  local paused_at = ticks_in("pause at depth 3")
  harness.equal(ticks_in("pause at depth 3"), paused_at, "the world's tick")
  key("Return")
  ticks_in("game at depth 2")
  key("Escape")
  key("Down")
  key("Return")
  ticks_in("give_up at depth 4")
  key("Down")
  key("Return")
  ticks_in("game at depth 2")
  game:xdotool("key", "d")
  harness.equal(tonumber(game:wait_for("the king was at ")), x, "after Restart, the king's x")
  key("k")
  ticks_in("game_over at depth 3")
  key("Return")
  ticks_in("game at depth 2")
  harness.equal(game:stop().status, 0, game:output():match("[^\n]*%.lua:[^\n]*"))
end)

local WALKER = [[
entity "walker" { radius = 30, speed = 60, vars = { label = "old" }, on_update = function(self)
  self.vx = self.speed * input.value("right")
  print(("tick %d: %s at %d"):format(world.tick, self.label, self.x + 0.5))
end }
state "s" { simulates = true, enter = function() world:spawn("walker", 0, 0) end }]]

local function open_walker(...)
  local folder = harness.folder({ ["game.lua"] = WALKER })
  local game = open(folder, ...)
  game:wait_for("tick 20:")
  return game, folder .. "/game.lua"
end

--- Types a line into the console, and gives the value of its expression.
local function ask(game, expression)
  game:xdotool("key", "F4", "type", ("print('answer ' .. tostring(%s))"):format(expression))
  game:xdotool("key", "Return")
  local answer = game:wait_for("answer ")
  game:xdotool("key", "Escape")
  return answer
end

harness.test("an edit to Last Crown reaches the king during play", function()
  local folder = harness.folder({ ["0.lua"] = 'print("loaded")' }, "content/last-crown")
  local game = open(folder, "--state", "game")
  game:wait_for("loaded")
  local path = folder .. "/king/king.lua"
  harness.write(path, (harness.read(path):gsub("\n  speed = %d+", "\n  speed = 123", 1)))
  game:wait_for("loaded")
  harness.equal(ask(game, "world.vars.king.speed"), "123")
end)

harness.test("keys pause, step and rewind, and the console reaches what was clicked", function()
  local replay = harness.path()
  local game = open_walker("--record", replay)
  game:xdotool("key", "F5")
  local tick = tonumber(ask(game, "world.tick"))
  game:xdotool("key", "F6")
  game:wait_for(("tick %d:"):format(tick))
  harness.equal(tonumber(ask(game, "world.tick")), tick + 1)
  game:xdotool("key", "F8")
  assert(tonumber(ask(game, "world.tick")) < tick, "it did not go back")
  game:xdotool("mousemove", 162, 88, "click", 1)
  harness.equal(ask(game, "it:launch(1, 500) or it"), "walker#0")
  game:xdotool("key", "F7", "F5")
  harness.contains(game:wait_for(("tick %d:"):format(tick + 2)), "old at 0")
  game:stop()
  harness.contains(harness.run({ "replay", replay }).output, "hashes match")
end)

harness.test("each save plays the marked stretch again, with its input and the new code", function()
  local game, path = open_walker()
  game:xdotool("key", "F9", "keydown", "d")
  game:wait_for("old at 20")
  game:xdotool("keyup", "d", "sleep", 0.3, "key", "F5")
  local walked = tonumber(ask(game, "world:first('walker').x"))
  game:xdotool("key", "F9")
  local last = tonumber(ask(game, "world.tick")) - 1
  for _, speed in ipairs({ 120, 180 }) do
    harness.write(path, (WALKER:gsub("60", speed):gsub("old", "new")))
    local x = tonumber(game:wait_for(("tick %d: new at "):format(last)))
    assert(math.abs(x - walked * speed / 60) <= speed / 60, x .. " after walking " .. walked)
    harness.equal(tonumber(ask(game, "world.tick")), last + 1, "where it paused")
  end
end)

harness.test("the extra key of an ISO keyboard is bound by name, and by the player", function()
  local ISO_KEYCODE, YEN_KEYCODE = 94, 132
  local folder = harness.folder({
    ["game.lua"] = [[
action "dash" { keys = { "non_us_backslash" } }
state "s" {
  update = function() if input.released("dash") then print("dashed") end end,
  draw = function() print("label " .. input.label("dash")) end,
  ui = function() ui.bindings({ "dash" }) end,
}]],
  })
  local game = open(folder)
  game:wait_for("label <")
  game:xdotool("key", ISO_KEYCODE)
  game:wait_for("dashed")
  game:xdotool("key", "Return")
  local is_rebound = harness.wait_until(function()
    game:xdotool("key", YEN_KEYCODE)
    return game:output():find("label Yen")
  end)
  assert(is_rebound, "the key was not taken")
  game:stop()
  game = open(folder)
  game:wait_for("label Yen")
  game:xdotool("key", YEN_KEYCODE)
  game:wait_for("dashed")
end)

harness.test("a packed game has none of these keys", function()
  local packed = harness.path()
  harness.run({ "pack", harness.folder({ ["game.lua"] = WALKER }), "-o", packed })
  local game = harness.start({}, { window = true, program = packed })
  game:xdotool("key", "F5", "F4", "keydown", "d")
  game:wait_for("old at 20")
  game:xdotool("keyup", "d")
end)

harness.finish()
