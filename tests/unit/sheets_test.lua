local sheets = require("present.sheets")

local function frame(x) return { frame = { x = x, y = 0, w = 8, h = 8 }, duration = 50 } end

local function problem(...) return tostring(select(2, pcall(...))) end

test("Aseprite's hash form is ordered by the numbers in its keys", function()
  local frames = {}
  for index = 0, 11 do
    frames[("bat %d.aseprite"):format(index)] = frame(8 * index)
  end
  for index, cut in ipairs(sheets.from_aseprite({ frames = frames }).frames) do
    assert(cut.x == 8 * (index - 1))
  end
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
