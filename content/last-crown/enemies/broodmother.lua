-- Stings an ally to death to hatch critters, which ignore the shot that freed them.

entity "critter" {
  tags = { "drafted", "trojan" },
  sprite = "critter",
  radius = 4,
  max_health = 4,
  speed = 78,
  move = { chase = 1, wander = 0.6 },
  contact_damage = 3,
  lifetime = 15,
}

factory "brood" { entity = "critter", count = 5, place = { radius = 6 } }

---@param host Entity
---@param shot Entity?
local function hatch(host, shot)
  for _, critter in ipairs(world:spawn("brood", host.x, host.y)) do
    if shot then critter:ignore(shot) end
  end
  sound.play("hatch", host.x, host.y)
end

entity "sting" {
  tags = { "shot" },
  sprite = "shots/spark",
  speed = 200,
  lifetime = 0.5,
  hits = "ally",
  pierce = 2,
  on_spawn = function(self)
    if self.owner then self:ignore(self.owner) end
  end,
  on_hit = function(self, host)
    if not (host.alive and host:is("soldier")) then return end
    host:kill(self)
    hatch(host, self)
  end,
}

weapon "sting" { targets = "ally", range = 70, cooldown = 4, projectile = "sting" }

entity "broodmother" {
  tags = { "champion", "trojan", "skirmisher" },
  sprite = "broodmother",
  radius = 12,
  max_health = 120,
  speed = 32,
  standoff = 80,
  weapon = "sting",
  joins = { trojan_champions = 2 },
  on_death = hatch,
}
