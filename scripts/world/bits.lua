-- All that Lua knows of how flags and sets of traits are laid out.
local C = require("native")
local ffi = require("ffi")
local part = require("world.part")

local band = bit.band
local OWN_WORDS = ffi.sizeof("OwnBits") / 4
local ALIVE, ALIVE_OR_HALTED = C.IS_ALIVE, C.IS_ALIVE + C.IS_HALTED

---@param session Session
return part(function(session)
  local bits = {}

  local W = session.world
  local ever_owned = W.traits_ever_owned.words

  ---@param slot integer
  ---@param flag integer such as C.IS_STUNNED
  ---@return boolean
  function bits.has_flag(slot, flag) return band(W.flags[slot], flag) ~= 0 end

  ---@param slot integer
  ---@return boolean
  function bits.is_alive(slot) return band(W.flags[slot], ALIVE) ~= 0 end

  --- Whether it is alive and no error has stopped it.
  ---@param slot integer
  ---@return boolean
  function bits.is_running(slot) return band(W.flags[slot], ALIVE_OR_HALTED) == ALIVE end

  ---@param index integer a trait's
  ---@return integer word
  ---@return integer mask
  function bits.place_of_trait(index) return math.floor(index / 32), bit.lshift(1, index % 32) end

  --- False only if no script has set the trait at this place, so that its row has its value.
  ---@param slot integer
  ---@param word integer
  ---@param mask integer
  ---@return boolean
  function bits.may_own_trait(slot, word, mask)
    return band(ever_owned[word], mask) ~= 0
      and (word >= OWN_WORDS or band(W.own_traits[slot].words[word], mask) ~= 0)
  end

  return bits
end)
