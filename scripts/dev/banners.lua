-- Toasts and errors, drawn over the game.
local C = require("native")
local part = require("world.part")

local TOAST_SECONDS, MOST_TOASTS, MOST_ERRORS = 4, 8, 3
local SIZE, LINE, MARGIN = 15, 21, 12

--- The line that a report is about, with the one before and the one after.
---@param report Report
---@param files Files
---@return { text: string, is_at_fault: boolean }[]
local function excerpt(report, files)
  local path, at = report.text:match("^(.-):(%d+):")
  local lines, number = {}, 0
  for line in (files.sources[path] and files.sources[path] .. "\n" or ""):gmatch("(.-)\r?\n") do
    number = number + 1
    if math.abs(number - tonumber(at)) <= 1 then
      table.insert(lines, {
        text = ("%d    %s"):format(number, line:sub(1, 160):gsub("%c", "  ")),
        is_at_fault = number == tonumber(at),
      })
    end
    if number > tonumber(at) then break end
  end
  return lines
end

---@param session Session
return part(function(session)
  local draw = require("api.draw")(session)
  local faults = require("world.faults")(session)
  local surface = require("dev.surface")(session)

  local banners = {}

  ---@type { text: string, ends: number }[]
  local toasts = {}
  --- The files of the last edit, which may have been refused.
  ---@type Files?
  banners.files = nil

  ---@param text string
  ---@param width number
  ---@return integer
  local function lines_for(text, width)
    return math.ceil(draw.text_width(text, { size = SIZE }) * 1.05 / width)
  end

  ---@param width number
  ---@param bottom number
  function banners.draw_toasts(width, bottom)
    for _, text in ipairs(faults.notices) do
      table.insert(
        toasts,
        { text = text:sub(1, 400), ends = C.clock_seconds() + TOAST_SECONDS + #text / 40 }
      )
    end
    if faults.notices[1] then faults.notices = {} end
    while toasts[1] and (toasts[1].ends < C.clock_seconds() or #toasts > MOST_TOASTS) do
      table.remove(toasts, 1)
    end
    local y = bottom
    for position = #toasts, 1, -1 do
      local text = toasts[position].text
      local box = math.min(draw.text_width(text, { size = SIZE }) + 2, width * 0.6)
      y = y - lines_for(text, box * 1.05) * LINE - MARGIN
      draw.rectangle(
        width - box - 3 * MARGIN,
        y - MARGIN - 4,
        box + 2 * MARGIN,
        lines_for(text, box * 1.05) * LINE + 8,
        0x10251a,
        0.92
      )
      draw.text(
        text,
        width - box - 2 * MARGIN,
        y - MARGIN,
        { size = SIZE, color = 0xb8f5c8, wrap = box }
      )
    end
  end

  ---@param report Report
  ---@param files Files
  ---@param y number
  ---@param width number of the text
  ---@return number y below it
  local function draw_error(report, files, y, width)
    report.excerpt = report.excerpt or excerpt(report, files)
    local text = report.text:sub(1, 600)
      .. (report.count > 1 and ("  ×%d"):format(report.count) or "")
    local lines = lines_for(text, width)
    draw.rectangle(
      MARGIN,
      y,
      width + 2 * MARGIN,
      (lines + #report.excerpt) * LINE + MARGIN,
      0x3a0d12,
      0.92
    )
    draw.text(text, 2 * MARGIN, y + MARGIN / 2, { size = SIZE, color = 0xffd9d9, wrap = width })
    for position, line in ipairs(report.excerpt) do
      draw.text(
        line.text,
        4 * MARGIN,
        y + MARGIN / 2 + (lines + position - 1) * LINE,
        { size = SIZE - 1, color = line.is_at_fault and 0xffe27a or 0xb08f93 }
      )
    end
    return y + (lines + #report.excerpt) * LINE + 1.5 * MARGIN
  end

  ---@param width number
  local function draw_errors(width)
    local y = MARGIN
    for position = 1, math.min(#faults.refused + #faults.active, MOST_ERRORS) do
      local refused = faults.refused[position]
      y = draw_error(
        refused or faults.active[position - #faults.refused],
        refused and banners.files or session.defs.files,
        y,
        width - 4 * MARGIN
      )
    end
  end

  function banners.draw_errors() surface.draw(draw_errors) end

  return banners
end)
