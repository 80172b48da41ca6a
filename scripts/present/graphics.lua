-- The C objects that drawing works on, and the game's names for what is in them.
local C = require("native")
local check = require("util.check")
local ffi = require("ffi")
local part = require("world.part")

return part(function()
  local graphics = {
    canvas = ffi.new("Canvas") --[[@as any]],
    gallery = ffi.new("Gallery") --[[@as any]],
    effects = ffi.new("Effects") --[[@as any]],
    crowd = ffi.new("Crowd") --[[@as any]],
    game = {}, ---@type table
    sprites = {}, ---@type table<string, integer>
    fonts = {}, ---@type table<string, integer>
    font = 0,
    is_visible = false,
    has_shown_world = false, -- the crowd has room for each slot
    particles = {}, ---@type table<string, any> an Emitter for each
  }

  local tags = { idle = C.TAG_IDLE, walk = C.TAG_WALK, attack = C.TAG_ATTACK }
  local next_tag = C.FIRST_FREE_TAG

  --- Gives an animation's name a number, if it has none yet.
  ---@param name string
  ---@return integer
  function graphics.declare_tag(name)
    if not tags[name] then
      tags[name], next_tag = next_tag, next_tag + 1
    end
    return tags[name]
  end

  --- No sprite has the number that an unknown name gets.
  ---@param name any
  ---@return integer
  function graphics.tag(name) return tags[check.type(name, "an animation's name", "string")] or -1 end

  return graphics
end)
