local Canvas = require("lib.canvas")
local encodePng = require("lib.png")

---Frames in order, with a name and a time per frame.
---@class Tag
---@field name string
---@field milliseconds integer
---@field [integer] Canvas

local export = {}

local FRAME = [[
    {
      "filename": "%s %d",
      "frame": { "x": %d, "y": 0, "w": %d, "h": %d },
      "duration": %d
    }]]
local TAG = [[      { "name": "%s", "from": %d, "to": %d, "direction": "forward" }]]
local SHEET = [[
{
  "frames": [
%s
  ],
  "meta": {
    "image": "%s.png",
    "format": "RGBA8888",
    "size": { "w": %d, "h": %d },
    "frameTags": [%s],
    "slices": [
      {
        "name": "pivot",
        "keys": [
          {
            "frame": 0,
            "bounds": { "x": 0, "y": 0, "w": %d, "h": %d },
            "pivot": { "x": %d, "y": %d }
          }
        ]
      }
    ]
  }
}
]]

local madeFolders = {}

local function write(path, bytes)
  local folder = path:match("(.*)/")
  madeFolders[folder] = madeFolders[folder] or os.execute("mkdir -p " .. folder)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

-- The smallest box that holds the pivot and every frame's paint.
local function commonBounds(frames)
  local left, top, right, bottom = 0, 0, 0, 0
  for _, frame in ipairs(frames) do
    frame:each(function(x, y, value)
      if value == 0 then return end
      left, right = math.min(left, x), math.max(right, x)
      top, bottom = math.min(top, y), math.max(bottom, y)
    end)
  end
  return right - left + 1, bottom - top + 1, 0 - left, 0 - top
end

---@param name string
---@param milliseconds integer
---@param count integer
---@param paint fun(frame: integer): Canvas Called with 1 to `count`
---@return Tag
function export.tag(name, milliseconds, count, paint)
  local tag = { name = name, milliseconds = milliseconds }
  for i = 1, count do
    tag[i] = paint(i)
  end
  return tag
end

---Writes the canvas at its own size, with no JSON.
---@param path string Without the extension
---@param canvas Canvas
function export.image(path, canvas) write(path .. ".png", encodePng(canvas)) end

---Writes a trimmed strip of frames and its Aseprite JSON.
---@param path string Without the extension
---@param tags Tag[]
function export.sheet(path, tags)
  local frames, durations, tagLines = {}, {}, {}
  for _, tag in ipairs(tags) do
    if tag.name then tagLines[#tagLines + 1] = TAG:format(tag.name, #frames, #frames + #tag - 1) end
    for _, frame in ipairs(tag) do
      frames[#frames + 1], durations[#frames + 1] = frame, tag.milliseconds
    end
  end
  local name = path:match("[^/]+$")
  local width, height, pivotX, pivotY = commonBounds(frames)
  local strip, frameLines = Canvas.new(width * #frames, height), {}
  for i, frame in ipairs(frames) do
    strip:draw(frame, (i - 1) * width + pivotX, pivotY)
    frameLines[i] = FRAME:format(name, i - 1, (i - 1) * width, width, height, durations[i])
  end
  local frameList = table.concat(frameLines, ",\n")
  local tagList = #tagLines > 0 and "\n" .. table.concat(tagLines, ",\n") .. "\n    " or ""
  export.image(path, strip)
  write(
    path .. ".json",
    SHEET:format(frameList, name, strip.width, height, tagList, width, height, pivotX, pivotY)
  )
end

---Writes a Canvas as a one-frame sheet, or a list of tags as an animated one.
---@param path string Without the extension
---@param sprite Canvas|Tag[]
function export.sprite(path, sprite)
  export.sheet(path, sprite.pixels and { { sprite, milliseconds = 100 } } or sprite)
end

export.file = write

return export
