-- Typing into the console. While it is open, the game gets no keys.
local C = require("native")
local control_names = require("defs.control_names")
local part = require("world.part")

local LINES_SHOWN, LONGEST_LINE, CHARACTERS_SHOWN = 4, 4096, 80

---@param session Session
return part(function(session)
  local Panel = require("dev.panel")(session)
  local controls = require("present.controls")(session)
  local inspector = require("dev.inspector")(session)
  local timeline = require("dev.timeline")(session)

  local prompt = {}

  prompt.KEY = "f4"
  prompt.is_open = false

  local line, entered, recalled = "", {}, 0
  ---@type { text: string, color: integer }[]
  local log = {}

  --- Has the console's key turn text input on at once, ahead of the frame that opens the console.
  function prompt.start() C.devices_take_text_after(control_names.number("keys", prompt.KEY)) end

  ---@param is_open boolean
  function prompt.show(is_open)
    if prompt.is_open then
      -- Drops the presses that were typing.
      controls.ignore_held()
      controls.sample()
    end
    prompt.is_open = is_open
    controls.set_blocked(is_open)
    C.devices_take_text(is_open)
  end

  ---@param text string
  ---@param color integer
  local function write(text, color)
    if text ~= "" then table.insert(log, { text = text, color = color }) end
    if #log > LINES_SHOWN then table.remove(log, 1) end
  end

  local function enter()
    if line == "" then return end
    local answer, succeeded = timeline.evaluate(line, inspector.slot())
    write("> " .. line, Panel.DIM)
    write(answer, succeeded and Panel.TEXT or Panel.BAD)
    table.insert(entered, line)
    line, recalled = "", #entered + 1
  end

  ---@param step integer
  local function recall(step)
    recalled = math.max(1, math.min(recalled + step, #entered + 1))
    line = entered[recalled] or ""
  end

  local KEYS = {
    ["return"] = enter,
    keypad_enter = enter,
    backspace = function() line = line:gsub("[^\128-\191]?[\128-\191]*$", "", 1) end,
    up = function() recall(-1) end,
    down = function() recall(1) end,
    escape = function() prompt.show(false) end,
  }

  ---@param polled { text: string, keys: string[] }
  function prompt.type(polled)
    if #line < LONGEST_LINE then line = line .. polled.text end
    for _, key in ipairs(polled.keys) do
      if KEYS[key] then KEYS[key]() end
    end
  end

  ---@param width number
  ---@return Panel
  function prompt.panel(width)
    local panel = Panel.new(width)
    panel:add_title({ "Lua console    `it` is the entity that was clicked" })
    for _, written in ipairs(log) do
      panel:add({ written.text }, written.color)
    end
    panel:add(
      { "> " .. line:sub(-CHARACTERS_SHOWN):gsub("^[\128-\191]+", "") .. "_" },
      Panel.BRIGHT
    )
    return panel
  end

  return prompt
end)
