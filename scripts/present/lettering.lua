-- Fonts, and the styles that text is drawn in.
local C = require("native")
local bytes = require("util.bytes")
local check = require("util.check")
local ffi = require("ffi")
local loading = require("files.loading")
local part = require("world.part")

local EDGE_COLOR = 0x0c0a14

---@param number integer
---@param content string
---@param size integer
---@return any problem
local function load_font(number, content, size)
  if number >= C.MAX_FONTS then check.fail("fonts/: a game has at most %d", C.MAX_FONTS - 1) end
  return C.fonts_load(number, content, size)
end

---@param session Session
return part(function(session)
  local graphics = require("present.graphics")(session)

  local lettering = {}

  ---@type any
  local style = ffi.new("TextStyle", C.fonts_source())
  ---@type Shelf?
  local shelf

  --- Loads the fonts that are new or have changed.
  ---@param paths table<string, string>?
  ---@param changed table<string, any>
  ---@param problems string[]
  ---@return boolean any
  function lettering.load(paths, changed, problems)
    if not shelf then
      local content = assert(bytes.read(C.files_read, "runtime/font.ttf"))
      loading.check_decoded("the built-in font", C.fonts_load(0, content, #content))
      shelf = loading.shelf(load_font)
    end
    local any = loading.stock(shelf, paths, changed, problems)
    graphics.fonts = {}
    for name in pairs(paths or {}) do
      graphics.fonts[name] = shelf.numbers[name] < C.MAX_FONTS and shelf.numbers[name] or 0
    end
    graphics.font = graphics.fonts[graphics.game.font] or 0
    return any
  end

  function lettering.unload()
    C.fonts_close()
    shelf = nil
  end

  --- One shared TextStyle, which the caller may go on to change before it draws.
  ---@param size number
  ---@param color integer
  ---@param align number
  ---@param edge integer
  ---@return any
  function lettering.style(size, color, align, edge)
    style.font, style.size, style.align, style.wrap = graphics.font, size, align, 0
    style.rgb, style.opacity, style.edge, style.edge_rgb = color, 1, edge, EDGE_COLOR
    return style
  end

  return lettering
end)
