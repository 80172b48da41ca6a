-- Brakes and flashes, then dashes. A stun or a wall interrupts it.
local colors = require("lib.colors")
local warnings = require("lib.warnings")

---@param self Entity
local function falter(self)
  for _, lane in ipairs(self:owned("lane_warning")) do
    lane:remove()
  end
  effects.burst("sparks", self.x, self.y - 16)
  self:go_to("dazed")
end

tag "interruptible" {
  on_update = function(self)
    if self.stunned then falter(self) end
  end,
}

entity "praetorian" {
  tags = { "champion", "roman" },
  sprite = "praetorian",
  radius = 8,
  max_health = 90,
  speed = 50,
  contact_damage = 8,
  joins = { roman_champions = 3 },
  behaviour = {
    phase "stalk" {
      wait(1.5),
      wait_until(function(self) return self:nearest("enemy", 120) end),
    },
    phase "brace" {
      tags = { "interruptible" },
      speed = 0,
      acceleration = 200,
      function(self)
        self:aim()
        warnings.lane(self, 170, 0.75)
      end,
      times(3) { function(self) self:flash(colors.light, 0.2) end, wait(0.25) },
    },
    phase "dash" {
      tags = { "interruptible" },
      move = "forward",
      speed = 340,
      contact_damage = 18,
      knockback = 260,
      on_wall = falter,
      function(self)
        self:animate("dash")
        sound.play("charge", self.x, self.y)
      end,
      wait(0.5),
      go_to "stalk",
    },
    phase "dazed" { speed = 0, damage_taken = 2, wait(1.5), go_to "stalk" },
  },
}
