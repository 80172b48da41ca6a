-- Keeps its distance, marks a corpse, waits, and revives it if it is still there.
local colors = require("lib.colors")

-- The king can tread one into the ground.
entity "corpse" {
  sprite = "items/corpse",
  layer = "ground",
  opacity = 0.6,
  lifetime = 10,
  on_pickup = function(self) effects.burst("dust", self.x, self.y) end,
}

entity "grave_mark" { sprite = "items/mark", layer = "items", intangible = true, lifetime = 1.5 }

entity "skeleton" {
  tags = { "drafted", "trojan" },
  sprite = "skeleton",
  max_health = 60,
  speed = 62,
  contact_damage = 8,
}

---@param self Entity
---@return Entity? corpse
local function mark(self)
  for other in world:within(self.x, self.y, 150) do
    if other:is("corpse") then
      self:spawn("grave_mark", other.x, other.y, { dies_with_owner = true })
      effects.beam(self.x, self.y - 16, other.x, other.y, { color = colors.healing, thickness = 1 })
      self:animate("attack")
      return other
    end
  end
end

---@param self Entity
local function revive(self)
  local corpse = mark(self)
  wait(1.5)
  if not (corpse and corpse.alive) then return end
  self:spawn("skeleton", corpse.x, corpse.y)
  sound.play("revive", corpse.x, corpse.y, 0.5)
  corpse:remove()
end

entity "necromancer" {
  tags = { "champion", "trojan", "skirmisher" },
  sprite = "necromancer",
  max_health = 60,
  speed = 50,
  joins = { trojan_champions = 2 },
  behaviour = { loop { wait(0.5), revive } },
}
