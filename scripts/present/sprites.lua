-- Fills the gallery from a game's images and sheets.
local C = require("native")
local culprit = require("defs.culprit")
local ffi = require("ffi")
local json = require("util.json")
local loading = require("files.loading")
local part = require("world.part")
local sheets = require("defs.sheets")
local sprite_checks = require("defs.sprite_checks")
local tables = require("util.tables")

local LONGEST_CLIP_STEPS = 600 * C.STEPS_PER_SECOND

---@param path string
---@param content string
---@param key integer? a colour that stands for transparency
---@return any image whose pixels the caller owns
local function decode(path, content, key)
  local image = ffi.new("Pixels") --[[@as any]]
  loading.check_decoded(path, C.images_decode(content, #content, image))
  local bytes = ffi.cast("uint8_t *", image.first)
  for byte = 0, key and 4 * image.width * image.height - 1 or -1, 4 do
    if bytes[byte] * 0x10000 + bytes[byte + 1] * 0x100 + bytes[byte + 2] == key then
      bytes[byte + 3] = 0
    end
  end
  return image
end

---@param defs table
---@param name string
---@return integer?
local function color_key(defs, name) return defs.color_keys and defs.color_keys[name] end

---@param defs table
---@param name string
---@return any image
---@return Sheet sheet
---@return string content
local function read(defs, name)
  local path, sheet_path = defs.assets.sprite[name], defs.assets.sheet[name]
  local definition = defs.sprite[name] or {}
  local exported, content = sheet_path and sprite_checks.read_sheet(sheet_path), loading.read(path)
  local image = decode(path, content, color_key(defs, name))
  local worked, sheet = pcall(sheets.combine, exported, definition, image.width, image.height)
  if worked then return image, sheet, content end
  local function combine(animations)
    local changed = tables.assign(tables.assign({}, definition), { animations = animations })
    sheets.combine(exported, changed, image.width, image.height)
  end
  local keys = pcall(combine, {}) and culprit(definition.animations, combine, { "animations" })
    or { (definition.frame_height or 0) > image.height and "frame_height" or "frame_width" }
  local where = definition.where and defs.places:of(defs.resolved.sprite[name], keys)
  C.memory_free(image.first)
  error(("%s: %s"):format(where or sheet_path or path, sheet), 0)
end

---@param sprite any
---@param sheet Sheet
---@param tag integer
---@param frames integer[]
local function add_clip(sprite, sheet, tag, frames)
  C.sprite_add_clip(sprite, tag)
  local seconds, steps = 0, 0
  for _, frame in ipairs(frames) do
    seconds = seconds + sheet.frames[frame].seconds
    local due = math.min(math.floor(seconds * C.STEPS_PER_SECOND + 0.5), LONGEST_CLIP_STEPS)
    local more = math.max(due - steps, 1)
    C.sprite_add_steps(sprite, frame - 1, more)
    steps = steps + more
  end
end

--- Everything but the files' content that a sprite is made from.
---@param defs table
---@param name string
---@return string
local function recipe_of(defs, name)
  local parts = tables.assign({}, defs.sprite[name])
  parts.where, parts.path, parts.sheet = nil, defs.assets.sprite[name], defs.assets.sheet[name]
  parts.key = color_key(defs, name)
  return json.encode(parts)
end

---@param session Session
return part(function(session)
  local graphics = require("present.graphics")(session)

  local sprites = {}

  --- The last good version of each, for when its number changes while its file is broken.
  ---@type table<string, { content: string, sheet: Sheet, recipe: string }>
  local good = {}
  ---@type string[]
  local occupants = {}

  ---@param number integer
  ---@param image any
  ---@param sheet Sheet
  local function put(number, image, sheet)
    local sprite, all = C.gallery_sprite(graphics.gallery, number), {}
    C.sprite_set_image(sprite, image)
    for index, frame in ipairs(sheet.frames) do
      local x, y = frame.pivot_x - frame.left, frame.pivot_y - frame.top
      C.sprite_add_frame(
        sprite,
        ffi.new("Frame", frame.x, frame.y, frame.width, frame.height, x, y)
      )
      all[index] = index
    end
    add_clip(sprite, sheet, C.TAG_ALL, all)
    for name, frames in tables.sorted_pairs(sheet.animations) do
      add_clip(sprite, sheet, graphics.declare_tag(name), frames)
    end
  end

  ---@param number integer
  local function empty(number)
    C.sprite_set_image(C.gallery_sprite(graphics.gallery, number), ffi.new("Pixels"))
  end

  ---@param defs table
  ---@param number integer
  ---@param name string
  local function load(defs, number, name)
    local image, sheet, content = read(defs, name)
    put(number, image, sheet)
    good[name] = { content = content, sheet = sheet, recipe = recipe_of(defs, name) }
  end

  --- Loads the sprites that are new or have changed. The caller then packs the gallery.
  ---@param defs table
  ---@param changed table<string, any>
  ---@param problems string[]
  ---@return boolean any
  function sprites.install(defs, changed, problems)
    local any = false
    for number, name in ipairs(defs.sprite_names) do
      local last, moved = good[name], occupants[number] ~= name
      local edited = changed[defs.assets.sprite[name]] or changed[defs.assets.sheet[name]]
      if moved or edited or not last or last.recipe ~= recipe_of(defs, name) then
        any, occupants[number] = true, name
        if not loading.attempt(problems, load, defs, number, name) and moved then
          empty(number)
          if last then
            put(number, decode(name, last.content, color_key(defs, name)), last.sheet)
          end
        end
      end
    end
    for number = #occupants, #defs.sprite_names + 1, -1 do
      any, occupants[number] = true, nil
      empty(number)
    end
    return any
  end

  function sprites.unload()
    C.gallery_free(graphics.gallery)
    good, occupants = {}, {}
  end

  ---@param defs table
  ---@param problems string[]
  function sprites.validate_images(defs, problems)
    for _, name in ipairs(defs.sprite_names) do
      loading.attempt(problems, function() C.memory_free(read(defs, name).first) end)
    end
  end

  return sprites
end)
