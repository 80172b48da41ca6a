-- The names of keys, mouse buttons and gamepad controls, such as "keys:space" or "pad:a".
local C = require("native")
local ffi = require("ffi")
local tables = require("util.tables")
local text = require("util.text")

local control_names = {}

control_names.GROUPS = { "keys", "mouse", "pad" }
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
control_names.BUILT_IN_ACTIONS = {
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
control_names.names = {}

--- A name keeps its first control, and a control is stored under its first name.
---@param group string
---@param name string
---@param number integer
local function declare(group, name, number)
  if name == "" or numbers[group][name] then return end
  numbers[group][name] = number
  control_names.names[number] = control_names.names[number] or group .. ":" .. name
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
function control_names.number(group, name) return numbers[group][name:lower():gsub(" ", "_")] end

---@param control string?
---@return integer?
function control_names.parse(control)
  local group, name = (control or ""):match("^(%a+):(.+)$")
  return numbers[group] and numbers[group][name]
end

---@param actions table<string, table>
---@param problems string[]
---@param places Places
function control_names.validate(actions, problems, places)
  for action, definition in tables.sorted_pairs(actions) do
    for _, group in ipairs(control_names.GROUPS) do
      for position, name in ipairs(definition[group] or {}) do
        if not control_names.number(group, name) then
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

return control_names
