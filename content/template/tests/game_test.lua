-- `throng test` runs these. Each starts in an empty world.
test("the hero shoots a slime and scores", function(t)
  world:spawn("hero", 0, 0)
  local slime = world:spawn("slime", 100, 0)
  t:wait_for(function() return not slime.alive end)
  t:equal(world.vars.score, 1)
end)

test("the game is over when the hero dies, and the best score is kept", function(t)
  t:start("battle")
  world.vars.score = 7
  assert(world:first("hero")):kill()
  t:wait_for(function() return states.top() == "game_over" end)
  t:equal(storage.get("best", 0), 7)
end)

test("the bot starts a run from the menu and scores", function(t)
  t:start()
  t:use_bot()
  t:wait_for(function() return world.vars.score >= 5 end, 30)
end)
