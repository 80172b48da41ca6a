-- Cuts an image into frames and animations, by Aseprite's JSON or a `sprite` definition.
local check = require("util.check")
local tables = require("util.tables")

---@class SheetFrame
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field left number what the exporter trimmed away
---@field top number
---@field pivot_x number in the frame before it was trimmed
---@field pivot_y number
---@field seconds number

---@class Sheet
---@field frames SheetFrame[]
---@field animations table<string, integer[]>

local sheets = {}

local MAX_FRAMES, MAX_SIDE, LONGEST_FRAME_MS = 4096, 8192, 65535

---@param value any
---@param ... string|integer
---@return any
local function dig(value, ...)
  for _, key in ipairs({ ... }) do
    value = type(value) == "table" and value[key] or nil
  end
  return value
end

---@param entry any
---@param what string
---@return SheetFrame
local function read_frame(entry, what)
  ---@return integer
  local function size(group, key, default)
    local value = dig(entry, group, key) or default
    return check.integer(value, ("%s.%s.%s"):format(what, group, key), 0, MAX_SIDE)
  end
  if dig(entry, "rotated") then check.fail("%s is rotated; export without rotation", what) end
  local width, height = size("frame", "w"), size("frame", "h")
  -- Inner padding is recorded only as a frame that is larger all round than what it shows.
  local across = (width - size("spriteSourceSize", "w", width)) / 2
  local down = (height - size("spriteSourceSize", "h", height)) / 2
  local padding = across == down and across > 0 and across % 1 == 0 and across or 0
  width, height = width - 2 * padding, height - 2 * padding
  return {
    x = size("frame", "x") + padding,
    y = size("frame", "y") + padding,
    width = width,
    height = height,
    left = size("spriteSourceSize", "x", 0),
    top = size("spriteSourceSize", "y", 0),
    pivot_x = size("sourceSize", "w", width) / 2,
    pivot_y = size("sourceSize", "h", height) / 2,
    seconds = check.number(entry.duration or 100, what .. ".duration", 0, LONGEST_FRAME_MS) / 1000,
  }
end

---@param tag any
---@param what string
---@param count integer
---@return integer[]
local function read_tag(tag, what, count)
  local first = check.integer(dig(tag, "from"), what .. ".from", 0, count - 1) + 1
  local last = check.integer(dig(tag, "to"), what .. ".to", first - 1, count - 1) + 1
  local direction, frames = tostring(tag.direction), {}
  for step = 0, last - first do
    frames[step + 1] = direction:find("reverse") and last - step or first + step
  end
  for back = direction:find("pingpong") and #frames - 1 or 0, 2, -1 do
    frames[#frames + 1] = frames[back]
  end
  return frames
end

---@param sheet Sheet
---@param x number?
---@param y number?
local function set_pivot(sheet, x, y)
  for _, frame in ipairs(sheet.frames) do
    frame.pivot_x, frame.pivot_y = x or frame.pivot_x, y or frame.pivot_y
  end
end

--- Raises an error that says what is wrong with `data`.
---@param data any decoded JSON, with its frames as a list
---@return Sheet
function sheets.from_aseprite(data)
  local sheet = { frames = {}, animations = {} }
  for index, entry in ipairs(check.type(dig(data, "frames"), "frames", "table")) do
    sheet.frames[index] = read_frame(entry, ("frames[%d]"):format(index))
  end
  check.integer(#sheet.frames, "the number of frames", 1, MAX_FRAMES)
  for index, tag in ipairs(check.type(dig(data, "meta", "frameTags") or {}, "frameTags", "table")) do
    local what = ("meta.frameTags[%d]"):format(index)
    local name = check.type(dig(tag, "name"), what .. ".name", "string")
    sheet.animations[name] = read_tag(tag, what, #sheet.frames)
  end
  local key = dig(data, "meta", "slices", 1, "keys", 1)
  if dig(key, "pivot") then
    ---@return number
    local function along(axis)
      return check.number(dig(key, "pivot", axis), "the pivot's " .. axis, -1e4, 1e4)
        + check.number(dig(key, "bounds", axis) or 0, "the slice's " .. axis, -1e4, 1e4)
    end
    set_pivot(sheet, along("x"), along("y"))
  end
  return sheet
end

---@param definition table
---@param image_width integer
---@param image_height integer
---@return Sheet
local function from_grid(definition, image_width, image_height)
  local width, height =
    definition.frame_width or image_width, definition.frame_height or image_height
  local columns, frames = math.floor(image_width / width), {}
  local count = columns * math.floor(image_height / height)
  check.integer(count, "the number of frames that fit the image", 1, MAX_FRAMES)
  for index = 0, count - 1 do
    frames[index + 1] = {
      x = index % columns * width,
      y = math.floor(index / columns) * height,
      width = width,
      height = height,
      left = 0,
      top = 0,
      pivot_x = width / 2,
      pivot_y = height / 2,
      seconds = 1 / (definition.fps or 10),
    }
  end
  return { frames = frames, animations = {} }
end

--- Raises an error if the parts do not fit together.
---@param exported Sheet?
---@param definition table its `sprite` definition, or an empty table
---@param width integer of the image
---@param height integer
---@return Sheet
function sheets.combine(exported, definition, width, height)
  local has_grid = definition.frame_width or definition.frame_height
  local sheet = not has_grid and exported or from_grid(definition, width, height)
  if definition.origin then set_pivot(sheet, definition.origin.x, definition.origin.y) end
  for name, frames in tables.sorted_pairs(definition.animations or {}) do
    check.integer(#frames, ('the length of animation "%s"'):format(name), 1, MAX_FRAMES)
    for _, frame in ipairs(frames) do
      check.integer(frame, ('a frame of animation "%s"'):format(name), 1, #sheet.frames)
    end
    sheet.animations[name] = frames
  end
  for index, frame in ipairs(sheet.frames) do
    if frame.x + frame.width > width or frame.y + frame.height > height then
      check.fail("frame %d lies outside the image, which is %d by %d", index, width, height)
    end
  end
  return sheet
end

return sheets
