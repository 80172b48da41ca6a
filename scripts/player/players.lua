-- The players of a session. A tick's input has a frame for each.
local Player = require("player.player")
local part = require("world.part")

--- One tick's input: a frame for each player, by their number.
---@alias Input InputFrame[]

---@param session Session
return part(function(session)
  local players = {}

  ---@type Player[]
  players.all = { Player.new() }
  --- The one that `input`, `camera` and `screen` speak of.
  players.first = players.all[1]
  --- A tick in which nobody does anything.
  ---@type Input
  players.IDLE = {}

  ---@param input any an Input, which may come from a file
  function players.advance(input)
    for number, player in ipairs(players.all) do
      player:advance(type(input) == "table" and input[number])
    end
  end

  --- Call when the definitions change.
  function players.follow_definitions()
    for _, player in ipairs(players.all) do
      player.game = session.defs.game
    end
  end

  return players
end)
