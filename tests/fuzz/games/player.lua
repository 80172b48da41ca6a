-- The half of games.lua that runs inside `throng test`. It prints each game's hash after every tick.
-- A game's `breaks` has a number for each tick after which it is interrupted.
local function play(t, interrupt, is_recorded)
  for _, game in ipairs(require("tests.cases")) do
    print("case")
    t:game(game.files, "s")
    if is_recorded then t:record() end
    local hashes = {}
    for tick = 1, game.ticks do
      t:ticks(1)
      hashes[tick] = t:hash()
      local problem = t:errors()[1] or t:notes()[1]
      if not problem and interrupt and game.breaks[tick] then
        problem = interrupt(game, game.breaks[tick], hashes) or t:errors()[1] or t:notes()[1]
        hashes[tick] = t:hash()
      end
      print(tick, problem and problem:gsub("\n", " ") or hashes[tick])
      if problem then break end
    end
    t:errors()
    t:notes()
  end
  print("end")
end

test("straight", function(t) play(t) end)

test("with reloads", function(t)
  play(t, function(game, choice)
    local path = game.paths[choice % #game.paths + 1]
    if choice % 3 > 0 then t:write(path, ("-- a comment\n"):rep(choice % 4) .. game.files[path]) end
    local is_accepted, toast = t:reload()
    return not is_accepted and toast
  end)
end)

test("with rewinds", function(t)
  play(t, function(_, choice, hashes)
    local back = math.min(choice % 9 + 1, #hashes - 1)
    if choice % 2 == 0 then assert(t:reload()) end
    t:rewind(back)
    for tick = #hashes - back, #hashes do
      if t:hash() ~= hashes[tick] then return ("tick %d differs after a rewind"):format(tick) end
      if tick < #hashes then t:ticks(1) end
    end
  end, true)
end)

test("with saves", function(t)
  play(t, function(game, choice)
    storage.suspend()
    -- Taking a hash lets what was asked for take effect.
    t:hash()
    if choice % 2 == 0 then t:game(game.files, "s") end
    t:ticks(choice % 3)
    storage.resume()
  end)
end)
