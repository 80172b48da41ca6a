-- Shots. C fires a whole volley, unless each shot needs something of Lua.
local C = require("native")
local ffi = require("ffi")
local part = require("world.part")

local LEFT_OUT, USUAL_TURN, NONE = 0 / 0, 2, {}
local PATTERNS = { fan = C.PATTERN_FAN, ring = C.PATTERN_RING, spiral = C.PATTERN_SPIRAL }

---@param session Session
return part(function(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local spawning = require("kit.spawning")(session)

  local volleys = {}

  local W = session.world

  ---@type any
  local scratch = ffi.new("Volley")

  --- Whether walls do nothing to the shots, since they are ghosts or attached parts.
  ---@param values table the projectile's
  ---@param options table
  ---@return boolean
  function volleys.pass_walls(values, options)
    local set = options.set or NONE
    local ghost, attach = set.ghost, set.attach or values.attach or "none"
    if ghost == nil then ghost = options.through_walls or values.ghost end
    return ghost == true or attach ~= "none"
  end

  ---@param profile Profile
  ---@param options table
  ---@param angle number
  ---@param ignored integer?
  ---@return any volley good until the next call
  local function volley_of(profile, options, angle, ignored)
    local volley = scratch
    volley.profile, volley.count, volley.ignored = profile.number, options.count or 1, ignored or -1
    volley.pattern, volley.angle = PATTERNS[options.pattern or "fan"], angle
    volley.spread, volley.turn = options.spread or LEFT_OUT, options.turn or USUAL_TURN
    volley.offset = options.offset or 0
    volley.damage, volley.knockback = options.damage or LEFT_OUT, options.knockback or LEFT_OUT
    volley.status = options.inflicts and session.defs.numbers.status[options.inflicts] or 0
    volley.through_walls = options.through_walls or false
    volley.starts_anywhere = volley.offset > 0 and volleys.pass_walls(profile.values, options)
    return volley
  end

  --- One shot, with Lua's work in its place between C's.
  ---@param slot integer
  ---@param volley any
  ---@param profile Profile
  ---@param overrides table?
  ---@param index integer from 0
  ---@return integer shot a slot, or NO_SLOT
  local function shoot_one(slot, volley, profile, overrides, index)
    local heading = C.volley_heading(W, volley, index)
    local shot = C.volley_spawn(W, slot, volley, heading)
    if shot < 0 then return shot end
    if profile.needs_setting_up then spawning.set_up(shot, profile) end
    C.volley_arm(W, slot, volley, shot)
    spawning.override(shot, spawning.own_copy(overrides))
    C.volley_launch(W, shot, heading, LEFT_OUT)
    hooks.call(shot, "on_spawn")
    return shot
  end

  ---@param slot integer
  ---@param options table a weapon's definition, or options that have been checked
  ---@param angle number
  ---@param ignored integer? a slot that the shots pass through at first
  ---@return integer shot the last one's slot, or NO_SLOT
  function volleys.shoot(slot, options, angle, ignored)
    local profile, count, shot = session.defs.kinds[options.projectile].first, options.count or 1, 0
    local volley = volley_of(profile, options, angle, ignored)
    if not (profile.needs_setting_up or profile.hooks.on_spawn or options.set) then
      shot = C.volley_fire(W, slot, volley)
    elseif count == 1 then
      -- One shot needs no loop, so LuaJIT can compile it into its caller.
      shot = shoot_one(slot, volley, profile, options.set, 0)
    else
      -- A copy, since on_spawn may fire a volley of its own.
      volley = ffi.new("Volley", volley)
      for index = 0, count - 1 do
        shot = shoot_one(slot, volley, profile, options.set, index)
        if shot < 0 then break end
      end
    end
    if shot < 0 then spawning.report_full() end
    return shot
  end

  --- Sets an entity's angle, and its velocity that way.
  ---@param slot integer
  ---@param angle number
  ---@param speed number? its own, if left out
  function volleys.launch(slot, angle, speed) C.volley_launch(W, slot, angle, speed or LEFT_OUT) end

  --- A hook that bursts an entity into the shots of its `split`.
  ---@param split table
  ---@return fun(self: Entity, killer: Entity?)
  function volleys.splitter(split)
    local options = {
      projectile = split.into,
      count = split.count or 2,
      spread = split.spread,
      pattern = split.spread and "fan" or "ring",
    }
    return function(self, killer)
      local slot = handles.slot(self)
      local vx, vy = W.velocity[slot].x, W.velocity[slot].y
      local course = (vx ~= 0 or vy ~= 0) and C.maths_atan2(vy, vx) or W.angle[slot]
      volleys.shoot(slot, options, course, killer and handles.slot(killer))
    end
  end

  return volleys
end)
