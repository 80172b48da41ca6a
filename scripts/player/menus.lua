-- The ready-made menus. What they read from the settings reaches only the screen.
local control_names = require("defs.control_names")
local part = require("world.part")

local VOLUMES = { { "master", "Volume" }, { "music", "Music" }, { "sounds", "Sounds" } }
local SWITCHES =
  { { "fullscreen", "Full screen" }, { "shake", "Screen shake" }, { "flashes", "Flashes" } }
local DEVICES = { "keyboard", "pad" }
local NAME_WIDTH, CELL_WIDTH, ROW_HEIGHT, PATIENCE_TICKS = 170, 210, 36, 300

---@param session Session
return part(function(session)
  local bindings = require("player.bindings")(session)
  local cues = require("world.cues")(session)
  local players = require("player.players")(session)
  local settings = require("player.settings")(session)
  local theme = require("player.theme")(session)
  local widgets = require("player.widgets")(session)

  local menus = {}

  ---@param ui table the public widgets
  function menus.settings(ui)
    for _, entry in ipairs(VOLUMES) do
      settings.set(entry[1], ui.slider(entry[2], settings.values[entry[1]]))
    end
    for _, entry in ipairs(SWITCHES) do
      settings.set(entry[1], ui.toggle(entry[2], settings.values[entry[1]]))
    end
  end

  ---@param text string
  ---@param width number
  ---@param color integer
  ---@param align number
  local function heading(text, width, color, align)
    local node = widgets.add("label", width, 24)
    node.text, node.size, node.color, node.align = text, 20, color, align
  end

  --- Escape cancels, and so does waiting, for a player who has only a gamepad.
  ---@param menu Menu
  ---@param action string
  ---@param device "keyboard"|"pad"
  local function listen(menu, action, device)
    local captured = players.first.now.captured
    local number = captured ~= "keys:escape" and control_names.parse(captured)
    if number and bindings.device(number) == device then bindings.rebind(action, number) end
    menu.waited = (menu.waited or 0) + 1
    if captured or menu.waited > PATIENCE_TICKS then
      menu.binding, menu.waited = nil, nil
    else
      cues.send("ask_for_control", false)
    end
  end

  ---@param action string
  ---@param device "keyboard"|"pad"
  local function cell(action, device)
    local node = widgets.add("button", CELL_WIDTH, ROW_HEIGHT)
    local activated, menu = widgets.control(node), widgets.menu --[[@as Menu]]
    local listening = menu.binding == node.control
    if session.is_showing then
      local prompt = device == "pad" and "Press a button…" or "Press a key…"
      node.text = listening and prompt or bindings.control_label(action, device) or "—"
    elseif listening then
      listen(menu, action, device)
    elseif activated then
      menu.binding, menu.waited = node.control, 0
      cues.send("ask_for_control", true)
    end
  end

  ---@param ui table the public widgets
  ---@param actions string[]
  function menus.bindings(ui, actions)
    widgets.begin("group", "column", 8)
    widgets.begin("group", "row")
    heading("", NAME_WIDTH, theme.muted, 0)
    heading("Keyboard", CELL_WIDTH, theme.muted, 0.5)
    heading("Gamepad", CELL_WIDTH, theme.muted, 0.5)
    widgets.finish()
    for _, action in ipairs(actions) do
      widgets.begin("group", "row")
      heading(bindings.action_label(action), NAME_WIDTH, theme.text, 0)
      for _, device in ipairs(DEVICES) do
        cell(action, device)
      end
      widgets.finish()
    end
    widgets.finish()
    ui.space(2)
    if ui.button("Reset to defaults") then settings.set("bindings", {}) end
  end

  return menus
end)
