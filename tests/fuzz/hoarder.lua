-- A file that readers.lua adds to its game, so that saves hold each kind of Lua data.
local ITEMS = { sword = { power = 1 }, { power = 2 }, { power = 3 } }
local RANKS = { [ITEMS.sword] = 1, [ITEMS[1]] = 2 }
local seen, turns = setmetatable({}, { __mode = "k" }), 0

local Purse = {}
Purse.__index = Purse

function Purse:fill(...)
  for _, item in ipairs({ ... }) do
    self.coins = self.coins + item.power
    wait(0)
  end
  return self.coins
end

local function counter(count)
  return function() count = count + 1 end, function() return count end
end

--- Deeper than the codec nests.
local function ring()
  local first = {}
  local last = first
  for _ = 1, 110 do
    last = { last }
  end
  first[1] = last
  return first
end

local function hoard(self)
  local add, get = counter(0)
  self.bag = { add, get, ring(), math.floor, world.count, [ITEMS[2]] = self, [get] = Purse.fill }
  for word in ("one two three "):rep(40):gmatch("%a+") do
    for item, rank in pairs(RANKS) do
      add()
      turns, seen[self.purse], ITEMS[word] = turns + rank, get(), self.purse:fill(item, ITEMS[2])
    end
    ITEMS[1], ITEMS[2], RANKS[ITEMS.sword] = ITEMS[2], ITEMS[1], nil
    RANKS[ITEMS.sword], self.bag[3] = turns, self.bag[3][1]
    setmetatable(ITEMS.sword, Purse)
  end
end

local function watch()
  for other in world:each() do
    wait_until(function() return not other.alive or turns % 2 == 0 end, 0.1)
    for _ = 1, 3 do
      wait(0)
    end
  end
end

entity "hoarder" {
  vars = { purse = setmetatable({ coins = 0 }, Purse), bag = false },
  behaviour = { together { hoard, loop { watch } } },
}
