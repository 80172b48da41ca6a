local json = require("util.json")
local sheets = require("defs.sheets")

local function frame(x) return { frame = { x = x, y = 0, w = 8, h = 8 }, duration = 50 } end

local function problem(...) return tostring(select(2, pcall(...))) end

test("the frames of Aseprite's hash form count in the file's order, whatever their keys", function()
  local entries = {}
  for index, name in ipairs({ "walk 10", "walk 9", "idle", "idle", "" }) do
    entries[index] = ('"%s": %s'):format(name, json.encode(frame(index)))
  end
  local source = '{ "frames": {' .. table.concat(entries, ",") .. "} }"
  local places = {}
  for index, cut in ipairs(sheets.from_aseprite(json.decode(source, "a", "frames")).frames) do
    places[index] = cut.x
  end
  assert(table.concat(places) == "12345")
end)

test("inner padding is cut off, from a trimmed frame too", function()
  local cut = sheets.from_aseprite({
    frames = {
      {
        frame = { x = 10, y = 20, w = 11, h = 9 },
        spriteSourceSize = { x = 1, y = 2, w = 5, h = 3 },
        sourceSize = { w = 8, h = 8 },
      },
    },
  }).frames[1]
  assert(table.concat({ cut.x, cut.y, cut.width, cut.height }, " ") == "13 23 5 3")
  assert(cut.pivot_x - cut.left == 3 and cut.pivot_y - cut.top == 2)
end)

test("tags play in their direction, about the slice's pivot", function()
  local sheet = sheets.from_aseprite({
    frames = { frame(0), frame(8), frame(16), frame(24) },
    meta = {
      frameTags = {
        { name = "back", from = 1, to = 3, direction = "reverse" },
        { name = "both", from = 0, to = 3, direction = "pingpong" },
      },
      slices = { { keys = { { bounds = { x = 1, y = 2 }, pivot = { x = 3, y = 5 } } } } },
    },
  })
  assert(table.concat(sheet.animations.back) == "432")
  assert(table.concat(sheet.animations.both) == "123432")
  assert(sheet.frames[4].pivot_x == 4 and sheet.frames[4].pivot_y == 7)
end)

test("a grid is cut in rows", function()
  local frames = sheets.combine(nil, { frame_width = 10, frame_height = 6 }, 32, 12).frames
  assert(#frames == 6 and frames[5].x == 10 and frames[5].y == 6)
end)

test("a bad sheet says what is wrong", function()
  assert(problem(sheets.from_aseprite, {}):find("frames must be a table"))
  assert(problem(sheets.from_aseprite, { frames = { 7 } }):find("frames[1].frame.w", 1, true))
  local exported = sheets.from_aseprite({ frames = { frame(8) } })
  assert(problem(sheets.combine, exported, {}, 8, 8):find("outside the image"))
  assert(problem(sheets.combine, nil, { animations = { walk = { 2 } } }, 8, 8):find('"walk"'))
end)
