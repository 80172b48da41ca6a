-- Makes images for tests, and checks a screenshot against the same picture drawn in plain squares.
local harness = require("tests.e2e.harness")

package.path = package.path .. ";tools/art/?.lua"
local encode_png = require("lib.png")

local pictures = {}

local COLORS =
  { r = 0xff0000, g = 0x00ff00, b = 0x0000ff, w = 0xffffff, y = 0xffff00, m = 0xff00ff }

--- The settings of a game whose screen is 16 by 8 squares.
pictures.GAME = "game { width = 128, height = 64, background = 0 }\n"

--- A PNG with a square of `side` pixels for each letter of the rows, which "/" parts. "." is clear.
function pictures.png(art, side)
  local pixels, width = {}, #art:match("[^/]*") * side
  for row in art:gmatch("[^/]+") do
    for _ = 1, side do
      for letter in row:gsub(".", ("%0"):rep(side)):gmatch(".") do
        pixels[#pixels + 1] = COLORS[letter] and COLORS[letter] + 0xff000000 or 0
      end
    end
  end
  return encode_png({ width = width, height = #pixels / width, pixels = pixels })
end

--- The bytes of a screenshot of a game that must run cleanly.
function pictures.screenshot(game, options)
  local path = harness.path(".png")
  local result = harness.run({ "run", game, "--ticks", 1, "--screenshot", path }, options)
  harness.equal(result.errors, "", "what it reported")
  return assert(harness.read(path))
end

--- Fails unless the game shows `art` from the screen's top left, in squares of 8, and nothing else.
function pictures.expect(game, art)
  local calls, y = {}, 0
  for row in art:gmatch("[^/]+") do
    for column, letter in row:gmatch("()(%a)") do
      calls[#calls + 1] = ("draw.rectangle(%d, %d, 8, 8, %d)"):format(
        column * 8 - 8,
        y,
        COLORS[letter]
      )
    end
    y = y + 8
  end
  local source = ('state "s" { draw = function() %s end }'):format(table.concat(calls, " "))
  local plain = harness.folder({ ["game.lua"] = pictures.GAME .. source })
  if pictures.screenshot(game) ~= pictures.screenshot(plain) then
    error("the screen does not show " .. art, 2)
  end
end

return pictures
