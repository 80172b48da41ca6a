-- A square of rooms, each with a door of one tile to each neighbour. The peer for paths uses it too.
local rooms = { TILE = 16, RADIUS = 6 }

--- Gives whether a tile is a wall, for rooms that are `pitch` tiles apart.
function rooms.layout(side, pitch)
  local function door(along, across, salt)
    return (math.floor(along / pitch) * 7919 + across * 104729 + salt)
        * 48271
        % 2147483647
        % (pitch - 1)
      + 1
  end
  return function(column, row)
    if column == 0 or row == 0 or column == side - 1 or row == side - 1 then return true end
    if column % pitch == 0 then return row % pitch ~= door(row, column, 1) end
    return row % pitch == 0 and column % pitch ~= door(column, row, 2)
  end
end

--- The tiles at the two ends of the nth way across the map.
function rooms.ends(side, number)
  local shift = number % 8 * 16
  return 3, 3 + shift, side - 5, side - 5 - shift
end

return rooms
