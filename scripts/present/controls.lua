-- Turns the keyboard, mouse and gamepads into one input frame for each tick.
local C = require("native")
local clear = require("table.clear")
local control_names = require("defs.control_names")
local ffi = require("ffi")
local frames = require("player.frames")
local part = require("world.part")
local tables = require("util.tables")

local LEVELS = 256 -- stick values are rounded, so that they are short and exact in a replay

---@param a table
---@param b table
---@return boolean
local function is_within(a, b)
  for key, value in pairs(a) do
    if key ~= "actions" and b[key] ~= value then return false end
  end
  return true
end

---@param value number
---@param usual number
---@return number?
local function unless(value, usual) return value ~= usual and value or nil end

---@param session Session
return part(function(session)
  local bindings = require("player.bindings")(session)
  local graphics = require("present.graphics")(session)
  local players = require("player.players")(session)

  local controls = {}

  ---@type any
  local devices = ffi.new("Devices")
  local is_open, blocked, capturing = false, false, false
  local ignored = {} ---@type table<integer, boolean> controls that must be let go before they count
  local events = { quit = false, keys = {}, text = "", clicks = {}, wheel = 0 }
  local draft, last = { actions = {} }, frames.NEUTRAL

  function controls.open()
    C.devices_open()
    is_open = true
  end

  function controls.close()
    if is_open then C.devices_close(devices) end
    is_open = false
  end

  --- The same table each time. `keys` and `clicks` list what was pressed since the last call.
  ---@return { quit: boolean, keys: string[], text: string, clicks: string[], wheel: integer }
  function controls.poll()
    if not is_open then return events end
    C.devices_poll(devices)
    clear(events.keys)
    clear(events.clicks)
    for index = 0, devices.press_count - 1 do
      local group, name = (control_names.names[devices.presses[index]] or ""):match("^(%a+):(.+)$")
      if group == "keys" then table.insert(events.keys, name) end
      if group == "mouse" then table.insert(events.clicks, name) end
    end
    events.quit, events.text, events.wheel =
      devices.quit, ffi.string(devices.text), devices.scrolled
    return events
  end

  ---@param name string
  ---@return boolean
  function controls.is_key_down(name)
    return devices.level[control_names.number("keys", name) or 0] > 0
  end

  --- The game's size always fits, and the spare axis grows with the window.
  ---@return number width
  ---@return number height
  local function screen_size()
    local canvas, game = graphics.canvas, players.first.game
    if canvas.width == 0 then return game.width, game.height end
    local scale = math.min(canvas.width / game.width, canvas.height / game.height)
    return math.floor(canvas.width / scale + 0.5), math.floor(canvas.height / scale + 0.5)
  end

  --- Where the pointer is on the screen now, rather than as of the tick.
  ---@return number x
  ---@return number y
  function controls.pointer()
    local width, height = screen_size()
    return math.floor(devices.pointer_x * width + 0.5), math.floor(devices.pointer_y * height + 0.5)
  end

  ---@param value boolean
  function controls.set_blocked(value) blocked = value end

  --- Makes the next frame report the control that is pressed, instead of any actions.
  function controls.capture_next() capturing = true end

  ---@param number integer
  ---@return number
  local function level_of(number)
    if ignored[number] or blocked and number < C.FIRST_MOUSE_BUTTON then return 0 end
    return devices.tapped[number] and 1 or math.floor(devices.level[number] * LEVELS + 0.5) / LEVELS
  end

  local function read_actions()
    for action, numbers in pairs(bindings.controls()) do
      local value = 0
      for index = 1, #numbers do
        value = math.max(value, level_of(numbers[index]))
      end
      if value > 0 then draft.actions[action] = value end
    end
  end

  ---@return string?
  local function read_captured()
    for number = 0, C.CONTROL_COUNT - 1 do
      if level_of(number) > 0.6 and control_names.names[number] then
        ignored[number] = true
        return control_names.names[number]
      end
    end
  end

  --- What was held when a capture began, such as the button that began it, is not the answer.
  function controls.ignore_held()
    for number = 0, C.CONTROL_COUNT - 1 do
      if devices.level[number] > 0 then ignored[number] = true end
    end
  end

  --- The last frame itself if nothing has changed. The caller must not write to it.
  ---@return InputFrame
  function controls.sample()
    clear(draft.actions)
    draft.captured = capturing and read_captured() or nil
    if not capturing then read_actions() end
    local x, y = controls.pointer()
    local width, height = screen_size()
    draft.x, draft.y, draft.wheel = unless(x, 0), unless(y, 0), unless(devices.wheel, 0)
    draft.width, draft.height =
      unless(width, players.first.game.width), unless(height, players.first.game.height)
    draft.pad, draft.lost_focus = devices.pad_was_last or nil, devices.lost_focus or nil

    ffi.fill(devices.tapped, C.CONTROL_COUNT)
    devices.wheel, devices.lost_focus, capturing = 0, false, false
    for number in pairs(ignored) do
      if devices.level[number] == 0 then ignored[number] = nil end
    end

    local actions, last_actions = draft.actions, last.actions or frames.NEUTRAL
    local same_actions = is_within(actions, last_actions) and is_within(last_actions, actions)
    if not (same_actions and is_within(draft, last) and is_within(last, draft)) then
      last = tables.copy(draft)
      if not next(actions) then last.actions = nil end
    end
    return last
  end

  return controls
end)
