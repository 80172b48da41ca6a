-- Marks on the field that say where a blow is about to land.
local colors = require("lib.colors")
local explode = require("lib.explode")

local warnings = {}

tag "warning" { intangible = true, ghost = true, dies_with_owner = true }

entity "lane_warning" { tags = { "warning" }, attach = "fixed", vars = { length = 0 } }

entity "blast_warning" {
  tags = { "warning" },
  vars = { force = 0 },
  on_death = function(self)
    if not self.owner then return end
    self:blast { radius = self.radius, damage = self.force, knockback = 220, through_walls = true }
    explode(self.x, self.y, self.radius)
    effects.ring(self.x, self.y, self.radius, { color = colors.light })
    sound.play("stomp", self.x, self.y)
  end,
}

--- Marks the way that an entity is facing.
---@param source Entity
---@param length number
---@param seconds number
function warnings.lane(source, length, seconds)
  local fields =
    { length = length, angle = source.angle, radius = source.radius, lifetime = seconds }
  source:spawn("lane_warning", nil, nil, fields)
  sound.play("telegraph", source.x, source.y)
end

--- Marks a circle, and strikes it when the time is up, unless the source has died.
---@param source Entity
---@param x number
---@param y number
---@param blow { radius: number, force: number, lifetime: number }
function warnings.blast(source, x, y, blow)
  source:spawn("blast_warning", x, y, blow)
  sound.play("telegraph", x, y)
end

function warnings.draw()
  for mark in world:each("blast_warning") do
    draw.circle(mark.x, mark.y, mark.radius, colors.danger, 0.18)
    draw.circle(mark.x, mark.y, mark.radius * mark.age / mark.lifetime, colors.danger, 0.3)
    draw.ring(mark.x, mark.y, mark.radius, colors.danger, 0.95, 1.5)
  end
  for mark in world:each("lane_warning") do
    local x, y, width = mark.x, mark.y, 2 * mark.radius
    local dx, dy = math.cos(mark.angle) * mark.length, math.sin(mark.angle) * mark.length
    local share = mark.age / mark.lifetime
    draw.line(x, y, x + dx, y + dy, colors.danger, 0.22, width)
    draw.line(x, y, x + dx * share, y + dy * share, colors.danger, 0.3, width)
  end
end

return warnings
