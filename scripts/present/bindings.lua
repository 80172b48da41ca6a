-- Which controls drive which actions. A control is named like "keys:space" or "pad:a".
local C = require("native")
local ffi = require("ffi")
local mode = require("present.mode")
local settings = require("present.settings")
local tables = require("util.tables")
local text = require("util.text")

local bindings = {}

local GROUPS = { "keys", "mouse", "pad" }
local NOUNS = { keys = "key", mouse = "mouse button", pad = "gamepad control" }
-- stylua: ignore start
local MOUSE = { "left", "middle", "right", "x1", "x2" }
local PAD_BUTTONS = {
  "a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick", "left_shoulder",
  "right_shoulder", "dpad_up", "dpad_down", "dpad_left", "dpad_right",
}
local PAD_AXES = {
  "left_stick_left", "left_stick_right", "left_stick_up", "left_stick_down", "right_stick_left",
  "right_stick_right", "right_stick_up", "right_stick_down", [10] = "left_trigger", [12] = "right_trigger",
}
-- Keys that SDL2 has no name for, by scancode.
local UNNAMED_KEYS = {
  [100] = "non_us_backslash", [135] = "ro", [136] = "kana", [137] = "yen", [138] = "henkan",
  [139] = "muhenkan", [144] = "hangul", [145] = "hanja", [146] = "katakana", [147] = "hiragana",
  [148] = "zenkaku_hankaku",
}
local BUILT_IN = {
  left = { keys = { "a", "left" }, pad = { "left_stick_left", "dpad_left" } },
  right = { keys = { "d", "right" }, pad = { "left_stick_right", "dpad_right" } },
  up = { keys = { "w", "up" }, pad = { "left_stick_up", "dpad_up" } },
  down = { keys = { "s", "down" }, pad = { "left_stick_down", "dpad_down" } },
  aim_left = { pad = { "right_stick_left" } },
  aim_right = { pad = { "right_stick_right" } },
  aim_up = { pad = { "right_stick_up" } },
  aim_down = { pad = { "right_stick_down" } },
  fire = { mouse = { "left" }, pad = { "right_trigger" } },
  click = { mouse = { "left" } },
  confirm = { keys = { "return", "space", "keypad_enter" }, pad = { "a" } },
  back = { keys = { "escape" }, pad = { "b" } },
  pause = { keys = { "escape", "p" }, pad = { "start" } },
}
-- stylua: ignore end

---@type table<string, table<string, integer>>
local numbers = { keys = {}, mouse = {}, pad = {} }
---@type table<integer, string>
bindings.names = {}

--- A name keeps its first control, and a control is stored under its first name.
---@param group string
---@param name string
---@param number integer
local function declare(group, name, number)
  if name == "" or numbers[group][name] then return end
  numbers[group][name] = number
  bindings.names[number] = bindings.names[number] or group .. ":" .. name
end

for scancode = 1, C.FIRST_MOUSE_BUTTON - 1 do
  declare("keys", UNNAMED_KEYS[scancode] or "", scancode)
  declare("keys", (ffi.string(C.devices_key_name(scancode)):lower():gsub(" ", "_")), scancode)
  declare("keys", "scancode_" .. scancode, scancode)
end
declare("keys", "enter", numbers.keys["return"])
for first, names in pairs({
  [C.FIRST_MOUSE_BUTTON] = MOUSE,
  [C.FIRST_PAD_BUTTON] = PAD_BUTTONS,
  [C.FIRST_PAD_AXIS] = PAD_AXES,
}) do
  for position, name in pairs(names) do
    declare(names == MOUSE and "mouse" or "pad", name, first + position - 1)
  end
end

---@param group string
---@param name string
---@return integer?
function bindings.number(group, name) return numbers[group][name:lower():gsub(" ", "_")] end

---@param control string?
---@return integer?
function bindings.parse(control)
  local group, name = (control or ""):match("^(%a+):(.+)$")
  return numbers[group] and numbers[group][name]
end

---@param number integer
---@return "keyboard"|"pad"
function bindings.device(number) return number >= C.FIRST_PAD_BUTTON and "pad" or "keyboard" end

---@type table<string, table>
bindings.actions = BUILT_IN
local resolved, resolved_revision = {}, nil

---@param actions table<string, table>
function bindings.install(actions)
  bindings.actions, resolved_revision = tables.assign(tables.assign({}, BUILT_IN), actions), nil
end

---@param actions table<string, table>
---@param problems string[]
---@param places Places
function bindings.validate(actions, problems, places)
  for action, definition in tables.sorted_pairs(actions) do
    for _, group in ipairs(GROUPS) do
      for position, name in ipairs(definition[group] or {}) do
        if not bindings.number(group, name) then
          local unknown = text.describe(name) .. text.suggestion(name, numbers[group])
          local format = '%s: action "%s": there is no %s %s'
          local call = { section = "action", name = action, where = definition.where }
          local where = places:of(call, { group, position })
          problems[#problems + 1] = format:format(where, action, NOUNS[group], unknown)
        end
      end
    end
  end
end

--- The player's choice replaces an action's first control on that device, and the others stay.
---@param definition table
---@param chosen table<string, string>
---@param taken table<integer, boolean> controls that the player gave to some action
---@return integer[]
local function resolve(definition, chosen, taken)
  local list, replacing = {}, {}
  for device, control in tables.sorted_pairs(chosen) do
    list[#list + 1], replacing[device] = bindings.parse(control), bindings.parse(control)
  end
  for _, group in ipairs(GROUPS) do
    for _, name in ipairs(definition[group] or {}) do
      local number = bindings.number(group, name)
      if number and replacing[bindings.device(number)] then
        replacing[bindings.device(number)] = nil
      elseif not taken[number] then
        list[#list + 1] = number
      end
    end
  end
  return list
end

local MENU_ACTIONS = { confirm = true, back = true, click = true, pause = true }

---@return table<string, integer[]> controls by action
function bindings.controls()
  if resolved_revision == settings.revision then return resolved end
  resolved, resolved_revision = {}, settings.revision
  local taken = {}
  for action, chosen in pairs(settings.values.bindings) do
    for _, control in pairs(bindings.actions[action] and chosen or {}) do
      taken[bindings.parse(control) or -1] = true
    end
  end
  for action, definition in pairs(bindings.actions) do
    local chosen = settings.values.bindings[action] or {}
    resolved[action] = resolve(definition, chosen, MENU_ACTIONS[action] and {} or taken)
  end
  return resolved
end

---@param action string
---@param device "keyboard"|"pad"
---@return integer?
local function first_control(action, device)
  for _, number in ipairs(bindings.controls()[action]) do
    if bindings.device(number) == device then return number end
  end
end

--- An action that already had the control gets this action's old one in exchange.
---@param action string
---@param number integer
function bindings.rebind(action, number)
  local device, chosen = bindings.device(number), tables.copy(settings.values.bindings)
  local old = bindings.names[first_control(action, device)]
  for other in pairs(bindings.actions) do
    if not MENU_ACTIONS[other] and first_control(other, device) == number then
      chosen[other] = chosen[other] or {}
      chosen[other][device] = old
    end
  end
  chosen[action] = tables.assign(chosen[action] or {}, { [device] = bindings.names[number] })
  settings.set("bindings", chosen)
end

---@param name string
---@return string
local function as_words(name) return (name:gsub("_", " "):gsub("^%l", string.upper)) end

---@param action string
---@return string
function bindings.action_label(action) return bindings.actions[action].label or as_words(action) end

---@param action string
---@param device "keyboard"|"pad"
---@return string?
function bindings.control_label(action, device)
  local number = first_control(action, device)
  if not number then return nil end
  local group, name = bindings.names[number]:match("^(%a+):(.+)$")
  local printed = group == "keys" and mode.open and ffi.string(C.devices_key_label(number)) or ""
  if printed ~= "" then return printed end
  return as_words(name):gsub("^Dpad", "D-pad"):gsub("^Non us", "Non-US")
    .. (group == "mouse" and " click" or "")
end

return bindings
