-- Scenes about a game's own Lua data.
local scene = require("scene")

local scenes = {}

local function keys_of(make)
  local keys = {}
  for number = 1, scene.n do
    keys[number] = make(number)
  end
  return keys
end

local function set_of(keys)
  local set = {}
  for _, key in ipairs(keys) do
    set[key] = true
  end
  return set
end

local function new_table() return {} end

-- Each tick fills a set and drains it.
for name, make in pairs({ numbers = tonumber, strings = tostring, tables = new_table }) do
  scenes["drain_" .. name] = function()
    local keys = keys_of(make)
    return {
      update = function()
        local set = set_of(keys)
        while next(set) do
          set[next(set)] = nil
        end
      end,
    }
  end
end

function scenes.table_keys()
  local set = set_of(keys_of(new_table))
  return {
    update = function(self)
      self.count = 0
      for _ in pairs(set) do
        self.count = self.count + 1
      end
    end,
  }
end

-- The state refers to the table and to one of its records, and changes another.
function scenes.records()
  local RECORDS = keys_of(
    function(number)
      return { id = number, name = "item " .. number, cost = 5, weight = 1.5, is_rare = false }
    end
  )
  return {
    update = function(self)
      self.all, self.chosen = RECORDS, RECORDS[world.tick + 1]
      RECORDS[7].cost = world.tick
    end,
  }
end

function scenes.objects()
  local Unit = {}
  Unit.__index = Unit
  local function new_unit(number)
    return setmetatable(
      { x = number, y = 0, name = "unit", describe = function() return number end },
      Unit
    )
  end
  return { enter = function(self) self.units = keys_of(new_unit) end }
end

return scenes
