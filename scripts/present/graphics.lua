-- The C objects that drawing works on, and the game's names for what is in them.
local C = require("native")
local check = require("util.check")
local ffi = require("ffi")
local mode = require("present.mode")

local graphics = {
  canvas = ffi.new("Canvas") --[[@as any]],
  gallery = ffi.new("Gallery") --[[@as any]],
  effects = ffi.new("Effects") --[[@as any]],
  crowd = ffi.new("Crowd") --[[@as any]],
  game = { title = "Throng", width = 1280, height = 720, background = 0 },
  sprites = {}, ---@type table<string, integer>
  fonts = {}, ---@type table<string, integer>
  font = 0,
  tick_ms = 0,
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

---@param what string
function graphics.require_drawing(what)
  if not mode.drawing then
    check.fail("%s can only be used in draw, draw_ground or draw_world", what)
  end
end

--- For what changes the game's state, which must be the same whether or not it is drawn.
---@param what string
function graphics.require_tick(what)
  if mode.drawing then check.fail("%s cannot be used while drawing; use it in update", what) end
end

--- Whether an effect that starts now would be seen.
---@return boolean
function graphics.is_live() return mode.open and not mode.muted end

return graphics
