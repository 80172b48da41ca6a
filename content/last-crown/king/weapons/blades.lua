local upgrades = require("lib.upgrades")

upgrades.add_weapon("blades", {
  title = "Circling Blades",
  text = "Swords wheel about you.",
  better = "One more sword, and all cut deeper.",
})

entity "blade" {
  tags = { "shot" },
  sprite = "shots/blade",
  radius = 9,
  pierce = math.huge,
  rehit = 0.4,
  knockback = 90,
  lifetime = 4,
  ghost = true,
  attach = "fixed",
  revolve = 3.6,
  spin = 3.6,
  dies_with_owner = true,
}

weapon "blades" {
  range = 260,
  cooldown = 4,
  sound = "slash",
  through_walls = true,
  attack = function(owner)
    local rank, reach = upgrades.rank("blades"), upgrades.area(40)
    local count = upgrades.shots(1 + rank)
    for _, old in ipairs(owner:owned("blade")) do
      old:remove()
    end
    for position = 1, count do
      local angle = 2 * math.pi * position / count
      local x, y = owner.x + math.cos(angle) * reach, owner.y + math.sin(angle) * reach
      owner:spawn("blade", x, y, { angle = angle, contact_damage = 8 + 4 * rank })
    end
  end,
}
