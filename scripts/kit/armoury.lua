-- Which weapons an entity holds.
local C = require("native")
local check = require("util.check")
local part = require("world.part")
local tables = require("util.tables")
local types = require("defs.types")

local MOST_HELD = 64
local NONE = {}

local NAMES = types.names("weapon")

---@param session Session
return part(function(session)
  local properties = require("world.properties")(session)

  local armoury = {}

  local W = session.world

  ---@param name any
  ---@return integer
  function armoury.number(name) return check.known(session.defs.numbers.weapon, name, "weapon") end

  ---@param slot integer
  ---@return string[] names
  function armoury.held(slot)
    local names, link = {}, W.first_weapon[slot]
    while link ~= 0 do
      table.insert(names, session.defs.lists.weapon[W.weapons[link - 1].type])
      link = W.weapons[link - 1].next
    end
    return names
  end

  ---@param slot integer
  ---@param name string
  function armoury.equip(slot, name)
    if W.first_weapon[slot] ~= 0 and #armoury.held(slot) >= MOST_HELD then
      check.fail("an entity holds at most %d weapons", MOST_HELD)
    end
    if not C.weapons_equip(W, slot, armoury.number(name)) then
      check.fail(
        "there are %d weapons already, which is the limit; raise game.capacity",
        W.weapon_pool.count
      )
    end
  end

  --- Weapons that it holds already keep their cooldowns.
  ---@param slot integer
  ---@param names string[]?
  function armoury.hold(slot, names)
    names = names or NONE
    -- The usual case has no loop, so that LuaJIT can compile it into a spawn.
    if W.first_weapon[slot] == 0 and names[1] and not names[2] then
      return armoury.equip(slot, names[1])
    end
    local held, kept = armoury.held(slot), 0
    while held[kept + 1] and held[kept + 1] == names[kept + 1] do
      kept = kept + 1
    end
    for position = kept + 1, #held do
      C.weapons_unequip(W, slot, armoury.number(held[position]))
    end
    for position = kept + 1, #names do
      armoury.equip(slot, names[position])
    end
  end

  --- Follows a change in its definition's weapons, unless something else has armed it since.
  ---@param slot integer
  ---@param before string[]?
  ---@param after string[]?
  function armoury.follow(slot, before, after)
    if tables.equal(before, after) then return end
    local expected = {}
    for _, name in ipairs(before or NONE) do
      if session.defs.weapon[name] then table.insert(expected, name) end
    end
    if tables.equal(armoury.held(slot), expected) then armoury.hold(slot, after) end
  end

  function properties.read.weapon(slot)
    local link = W.first_weapon[slot]
    return link ~= 0 and session.defs.lists.weapon[W.weapons[link - 1].type] or nil
  end

  function properties.write.weapon(slot, value)
    armoury.hold(slot, value ~= nil and NAMES.parse(value, "weapon", session.defs.names) or nil)
  end

  return armoury
end)
