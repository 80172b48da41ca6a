-- Which controls drive which actions.
local C = require("native")
local control_names = require("defs.control_names")
local ffi = require("ffi")
local part = require("world.part")
local tables = require("util.tables")

local MENU_ACTIONS = { confirm = true, back = true, click = true, pause = true }

---@param name string
---@return string
local function as_words(name) return (name:gsub("_", " "):gsub("^%l", string.upper)) end

---@param session Session
return part(function(session)
  local settings = require("player.settings")(session)

  local bindings = {}

  ---@param number integer
  ---@return "keyboard"|"pad"
  function bindings.device(number) return number >= C.FIRST_PAD_BUTTON and "pad" or "keyboard" end

  ---@type table<string, table>
  bindings.actions = control_names.BUILT_IN_ACTIONS
  local resolved, resolved_revision = {}, nil

  ---@param actions table<string, table>
  function bindings.install(actions)
    bindings.actions, resolved_revision =
      tables.assign(tables.assign({}, control_names.BUILT_IN_ACTIONS), actions), nil
  end

  --- The player's choice replaces an action's first control on that device, and the others stay.
  ---@param definition table
  ---@param chosen table<string, string>
  ---@param taken table<integer, boolean> controls that the player gave to some action
  ---@return integer[]
  local function resolve(definition, chosen, taken)
    local list, replacing = {}, {}
    for device, control in tables.sorted_pairs(chosen) do
      list[#list + 1], replacing[device] =
        control_names.parse(control), control_names.parse(control)
    end
    for _, group in ipairs(control_names.GROUPS) do
      for _, name in ipairs(definition[group] or {}) do
        local number = control_names.number(group, name)
        if number and replacing[bindings.device(number)] then
          replacing[bindings.device(number)] = nil
        elseif not taken[number] then
          list[#list + 1] = number
        end
      end
    end
    return list
  end

  ---@return table<string, integer[]> controls by action
  function bindings.controls()
    if resolved_revision == settings.revision then return resolved end
    resolved, resolved_revision = {}, settings.revision
    local taken = {}
    for action, chosen in pairs(settings.values.bindings) do
      for _, control in pairs(bindings.actions[action] and chosen or {}) do
        taken[control_names.parse(control) or -1] = true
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
    local old = control_names.names[first_control(action, device)]
    for other in pairs(bindings.actions) do
      if not MENU_ACTIONS[other] and first_control(other, device) == number then
        chosen[other] = chosen[other] or {}
        chosen[other][device] = old
      end
    end
    chosen[action] = tables.assign(chosen[action] or {}, { [device] = control_names.names[number] })
    settings.set("bindings", chosen)
  end

  ---@param action string
  ---@return string
  function bindings.action_label(action) return bindings.actions[action].label or as_words(action) end

  ---@param action string
  ---@param device "keyboard"|"pad"
  ---@return string?
  function bindings.control_label(action, device)
    local number = first_control(action, device)
    if not number then return nil end
    local group, name = control_names.names[number]:match("^(%a+):(.+)$")
    local printed = group == "keys" and ffi.string(C.devices_key_label(number)) or ""
    if printed ~= "" then return printed end
    return as_words(name):gsub("^Dpad", "D-pad"):gsub("^Non us", "Non-US")
      .. (group == "mouse" and " click" or "")
  end

  return bindings
end)
