local function choose(t, ...)
  for _, action in ipairs({ ... }) do
    t:press(action)
  end
  t:press("confirm")
end

local function stack() return { states.top(), states.depth() } end

test("Play, Resume, Restart and Give Up never let the stack grow", function(t)
  t:start()
  choose(t)
  t:equal(stack(), { "game", 2 })
  t:press("pause")
  t:equal(stack(), { "pause", 3 })
  choose(t)
  t:equal(stack(), { "game", 2 })
  t:seconds(2)
  t:press("pause")
  choose(t, "down")
  choose(t, "down")
  t:equal(stack(), { "game", 2 })
  assert(world.vars.seconds < 1)
  t:press("pause")
  choose(t, "up")
  choose(t, "down")
  t:equal({ stack(), storage.can_resume() }, { { "menu", 1 }, false })
  t:equal(world:count(), 0)
end)

test("a level offers three upgrades, and the chosen one is taken", function(t)
  t:start("game")
  world:spawn("big_gem", 0, 0)
  t:wait_for(function() return states.top() == "level_up" end)
  local offers = world.vars.offers
  local before = world.vars.ranks[offers[2]] or 0
  t:equal(#offers, 3)
  t:seconds(0.5)
  choose(t, "right")
  t:equal({ states.top(), world.vars.ranks[offers[2]] }, { "game", before + 1 })
end)

test("standing still loses within three minutes, and the score is kept", function(t)
  t:start()
  for _ = 1, 180 do
    if states.top() == "game_over" then break end
    if states.top() ~= "game" then choose(t) end
    t:seconds(1)
  end
  t:equal(stack(), { "game_over", 3 })
  t:equal(storage.get("scores-survival")[1].has_won, false)
  choose(t)
  t:equal(stack(), { "game", 2 })
end)

test("Boss Rush is won when the third boss falls", function(t)
  t:start()
  choose(t, "down")
  t:use_bot()
  local met = {}
  t:wait_for(function()
    local boss = world:first("boss")
    if boss then
      table.insert(met, boss.kind)
      boss:kill()
    end
    return states.top() == "game_over"
  end, 90)
  t:equal(met, { "horse", "warden", "pillars" })
  t:equal(storage.get("scores-boss_rush")[1].has_won, true)
end)

test("a suspended run continues with the same hash", function(t)
  local function play_on()
    t:ticks(2)
    t:press("pause")
    t:hold("left")
    t:seconds(5)
    assert(world.vars.seconds > 8.5)
    return t:hash()
  end
  local function play_and_pause()
    t:start()
    choose(t)
    t:seconds(8)
    t:press("pause")
  end
  play_and_pause()
  choose(t, "up", "up")
  t:equal(stack(), { "menu", 1 })
  t:start(nil, 99)
  choose(t, "right")
  t:equal({ states.top(), storage.can_resume() }, { "pause", true })
  local continued = play_on()
  storage.discard()
  t:ticks()
  play_and_pause()
  t:equal(continued, play_on())
end)

test("Throng grows to 100,000 soldiers", function(t)
  t:start("throng")
  t:press("more")
  t:press("more")
  t:equal(world:count("extra"), 100000)
end)

test("every screen draws", function(t)
  t:start()
  for _, name in ipairs({ "scores", "options", "controls", "throng", "give_up", "not_saved" }) do
    states.reset(name)
    t:ticks()
    t:draw()
  end
  states.reset("game")
  t:ticks()
  world:spawn("warden", 100, 0)
  t:seconds(2.5)
  world.vars.choices_owed = 1
  t:ticks()
  t:draw()
  states.replace("pause")
  t:draw()
  states.pop()
  world.vars.king:kill()
  t:seconds(2)
  t:draw()
  t:equal({ states.top(), t:errors() }, { "game_over", {} })
end)
