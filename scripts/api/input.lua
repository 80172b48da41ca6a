-- What the player is doing in this tick.
local check = require("util.check")
local part = require("world.part")

---@param session Session
return part(function(session)
  local bindings = require("player.bindings")(session)
  local players = require("player.players")(session)

  local input = {}

  local player = players.first

  ---@param action any
  ---@return string
  local function known(action) return check.known(bindings.actions, action, "action") and action end

  --- Says whether an action is held.
  ---@param action string
  ---@return boolean
  function input.down(action) return player:is_down(known(action)) end

  --- Says whether an action went down in this tick. Never while drawing, as with a button.
  ---@param action string
  ---@return boolean
  function input.pressed(action) return player:pressed(known(action)) and not session.is_showing end

  --- Says whether an action was let go in this tick. Never while drawing.
  ---@param action string
  ---@return boolean
  function input.released(action)
    return player:was_down(known(action)) and not (player:is_down(action) or session.is_showing)
  end

  --- Gives how far an action is pressed, from 0 to 1.
  ---@param action string
  ---@return number
  function input.value(action) return player.now.actions[known(action)] or 0 end

  ---@param left string
  ---@param right string
  ---@param up string
  ---@param down string
  ---@return number x
  ---@return number y
  local function stick(left, right, up, down)
    local x, y = input.value(right) - input.value(left), input.value(down) - input.value(up)
    local length = math.max(math.sqrt(x * x + y * y), 1)
    return x / length, y / length
  end

  --- Gives the direction of "left", "right", "up" and "down", with a length of at most 1.
  ---@return number x
  ---@return number y
  function input.move() return stick("left", "right", "up", "down") end

  --- Gives the direction of the right stick, with a length of at most 1.
  ---@return number x
  ---@return number y
  function input.aim() return stick("aim_left", "aim_right", "aim_up", "aim_down") end

  --- Gives the mouse pointer's place on the screen.
  ---@return number x
  ---@return number y
  function input.pointer() return player:pointer() end

  --- Gives the point of the world that is under the mouse pointer.
  ---@return number x
  ---@return number y
  function input.pointer_in_world() return player:to_world(player:pointer()) end

  --- Gives the notches that the wheel turned in this tick; away from the player is positive.
  ---@return number
  function input.wheel() return player.now.wheel or 0 end

  --- Says what the player used last. The mouse counts as "keyboard".
  ---@return "keyboard"|"pad"
  function input.device() return player.now.pad and "pad" or "keyboard" end

  --- Says whether the window lost the focus in this tick.
  ---@return boolean
  function input.lost_focus() return player.now.lost_focus == true end

  --- Names an action's control on the device in use, for a prompt. Only for callbacks that draw.
  ---@param action string
  ---@return string
  function input.label(action)
    session:check_drawing("input.label")
    return bindings.control_label(known(action), input.device()) or "—"
  end

  return input
end)
