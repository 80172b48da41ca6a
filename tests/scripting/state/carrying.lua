-- The ways in which a game's state is taken apart and put together again.
local carrying = {}

function carrying.edit(t, old, new, path)
  t:edit(path or "game.lua", old, new)
  local is_accepted, toast = t:reload()
  assert(is_accepted, table.concat(t:errors(), "\n"))
  return toast
end

--- Saves, starts the game afresh with whatever has been edited, and resumes.
function carrying.resume(t, between, seed)
  storage.suspend()
  t:hash()
  if between then between() end
  t:start("(arena)", seed)
  storage.resume()
  t:hash()
end

carrying.WAYS = {
  ["a reload"] = function(t) assert(t:reload()) end,
  ["an edit to a comment"] = function(t) carrying.edit(t, "", "-- note\n\n") end,
  ["a rewind"] = function(t)
    local taken = t:snapshot()
    t:ticks(7)
    t:restore(taken)
  end,
  ["a save"] = carrying.resume,
}

--- Tests that a game's state "s" shows the same through each of the ways as it does in straight play.
--- The game shows things by setting `world.vars.seen`.
function carrying.survives(name, source, expected)
  source = "game { vars = { seen = false } }\n" .. source
  local function play(t, carry)
    t:game(source, "s")
    t:ticks(3)
    if carry then carry(t) end
    t:ticks(3)
    t:equal(world.vars.seen, expected)
    t:equal(t:notes(), {})
    return t:hash()
  end
  for way, carry in pairs(carrying.WAYS) do
    test(("%s, through %s"):format(name, way), function(t) t:equal(play(t, carry), play(t)) end)
  end
end

return carrying
