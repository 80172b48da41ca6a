local colors = require("lib.colors")
local upgrades = require("lib.upgrades")

upgrades.add_weapon("lightning", {
  title = "Jove's Wrath",
  text = "Lightning leaps from foe to foe, and stuns.",
  better = "It strikes harder, and leaps three more times.",
})

---@param owner Entity
---@param from Entity
---@param struck table<Entity, boolean>
---@return Entity? furthest in reach, so that the bolt travels
local function next_victim(owner, from, struck)
  local best, most = nil, 0
  for other in from:near("any", upgrades.area(44)) do
    local distance = from:distance_to(other)
    if distance > most and not struck[other] and owner:is_enemy(other) then
      best, most = other, distance
    end
  end
  return best
end

weapon "lightning" {
  range = 170,
  cooldown = 1.7,
  sound = "lightning",
  through_walls = true,
  attack = function(owner, target)
    local rank, from, struck = upgrades.rank("lightning"), owner, {}
    for _ = 1, upgrades.shots(1 + 3 * rank) do
      effects.beam(
        from.x,
        from.y - 6,
        target.x,
        target.y - 6,
        { color = colors.ice, jagged = true, seconds = 0.3 }
      )
      target:damage(12 + 7 * rank, owner)
      if not target:is("boss") then target:apply("stunned", owner) end
      struck[target] = true
      local following = next_victim(owner, target, struck)
      if not following then break end
      from, target = target, following
    end
  end,
}
