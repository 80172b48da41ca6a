-- The upgrades on offer. Each is added by the file that makes it work.
local upgrades = {}

---@class Upgrade
---@field name string
---@field title string
---@field text string
---@field better string? what a later rank adds, if that is not `text` again
---@field icon string?
---@field ranks integer?
---@field is_weapon boolean? its first rank equips the weapon of the same name
---@field on_take fun(king: Entity, rank: integer)?

local MOST_WEAPONS = 6

---@type table<string, Upgrade>
upgrades.all = {}

---@param name string
---@param upgrade table
function upgrades.add(name, upgrade)
  upgrade.name, upgrade.ranks, upgrade.icon =
    name, upgrade.ranks or 5, "icons/" .. (upgrade.icon or name)
  upgrades.all[name] = upgrade
end

---@param name string
---@param upgrade table
function upgrades.add_weapon(name, upgrade)
  upgrade.is_weapon = true
  upgrades.add(name, upgrade)
end

---@param name string
---@return integer
function upgrades.rank(name) return world.vars.ranks[name] or 0 end

--- A distance, widened by the king's upgrades.
---@param distance number
---@return number
function upgrades.area(distance) return distance * (1 + 0.15 * upgrades.rank("area")) end

--- A time, lengthened by them.
---@param seconds number
---@return number
function upgrades.duration(seconds) return seconds * (1 + 0.3 * upgrades.rank("clock")) end

--- A number of shots, raised by them.
---@param count number
---@return integer
function upgrades.shots(count) return math.floor(count) + upgrades.rank("multishot") end

--- Draws up to three names. Weapons come up more often than the rest.
---@param king Entity
---@return string[]
function upgrades.offer(king)
  local tickets, offers, has_room = {}, {}, #king:weapons() < MOST_WEAPONS
  for name, upgrade in pairs(upgrades.all) do
    local rank = upgrades.rank(name)
    if rank < upgrade.ranks and (has_room or rank > 0 or not upgrade.is_weapon) then
      local weight = (upgrade.is_weapon and 2 or 1) * (rank > 0 and 2 or 1)
      table.insert(tickets, { name = name, draw = math.log(1 - math.random()) / weight })
    end
  end
  table.sort(tickets, function(a, b) return a.draw > b.draw end)
  for position = 1, math.min(#tickets, 3) do
    offers[position] = tickets[position].name
  end
  return offers
end

---@param king Entity
---@param name string
function upgrades.take(king, name)
  local upgrade, rank = upgrades.all[name], upgrades.rank(name) + 1
  world.vars.ranks[name] = rank
  if upgrade.is_weapon and rank == 1 then king:equip(name) end
  if upgrade.on_take then upgrade.on_take(king, rank) end
end

return upgrades
