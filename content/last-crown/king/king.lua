local colors = require("lib.colors")
local field = require("field.field")
local run = require("lib.run")
local upgrades = require("lib.upgrades")

local DASH_SPEED = 340

status "dashing" { duration = 0.2, set = { damage_taken = 0, separation = 0 } }
status "reeling" { duration = 0.35, set = { damage_taken = 0 } }

---@param self Entity
---@return number? angle nil to hold fire
local function aim(self)
  local x, y = input.aim()
  if x ~= 0 or y ~= 0 then return math.atan2(y, x) end
  if input.down("fire") and input.device() == "keyboard" then
    return self:angle_to(input.pointer_in_world())
  end
  local enemy = (world.vars.auto_aim or input.down("fire")) and self:nearest("enemy", 230)
  return enemy and self:angle_to(enemy) or nil
end

---@param self Entity
---@param x number
---@param y number
local function dash(self, x, y)
  self:launch(x == 0 and y == 0 and self.angle or math.atan2(y, x), DASH_SPEED)
  self:apply("dashing")
  self:start_timer("dash", self.dash_cooldown)
  self:animate("dash")
  effects.burst("dust", self.x, self.y)
  sound.play("dash")
end

entity "king" {
  faction = "crown",
  sprite = "king",
  layer = "air",
  shadow = true,
  health_bar = true,
  radius = 6,
  speed = 88,
  max_health = 100,
  mass = 6,
  separation = 0.2,
  pickup_range = 48,
  flow_goal = true,
  weapon = "royal_staff",
  vars = { dash_cooldown = 2.2, lives = 1 },
  timers = { dash = {} },
  tags = { "blessed" },

  on_spawn = function(self) world.vars.king = self end,

  on_update = function(self)
    local x, y = input.move()
    if input.pressed("dash") and not self:timer("dash") then dash(self, x, y) end
    if self:stacks("dashing") == 0 then
      self.vx, self.vy = x * self.speed, y * self.speed
      if x ~= 0 or y ~= 0 then self.angle = math.atan2(y, x) end
    end
    field.keep_inside(self)
    local angle = self:cooldown("royal_staff") == 0 and aim(self)
    if angle then self:try_fire("royal_staff", angle) end
  end,

  on_damage = function(self, amount)
    self:apply("reeling")
    effects.number(amount, self.x, self.y - 16, { color = colors.danger })
    effects.shake(4)
    effects.flash(colors.danger, 0.2, 0.12)
    sound.play("hurt")
  end,

  on_death = function(self)
    effects.burst("glory", self.x, self.y)
    effects.hit_stop(0.25)
    effects.shake(12, 0.6)
    if upgrades.rank("crown") >= self.lives then
      self:spawn("second_coming", nil, nil, { lives = self.lives + 1 })
    else
      run.finish(false)
    end
  end,
}
