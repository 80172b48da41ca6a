---@meta
-- Made by `throng reference annotations`. Run that again instead of editing it.

--- The words after `--` on the command line.
---@type string[]
args = {}

--- Adds a test. Only for files in tests/.
---@param name string
---@param body fun(t: Tester)
function test(name, body) end

---@class GameFields
---@field title? string The window's title; by default the folder's name.
---@field id? string Names its storage folder; by default the title, or else the game's path.
---@field start? string The first state. Needed if there are several.
---@field player? string Whom `throng sandbox` puts in the arena.
---@field capacity? number The most entities alive at once.
---@field width? number The screen's size, in the units that `draw` uses.
---@field height? number The screen's size, in the units that `draw` uses.
---@field background? integer|string The colour behind everything.
---@field font? string The default font.
---@field vars? table<string, any> `world.vars`, with defaults.
---@field bot? (fun(actions: table<string, number|boolean>, memory: table): number?, number?) Plays for `--bot`: sets this tick's actions, and may return a pointer position.

--- The game as a whole.
---@param fields GameFields
function game(fields) end

---@class EntityFields
---@field tags? string|string[] Tags whose fields apply first, left to right.
---@field vars? table<string, any> Its own data, with defaults. Each is read and written as `self.name`.
---@field move? "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"path"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, path?: number, pursue?: number, separate?: number, wander?: number } How it steers: one way, or several with weights. With none it travels at `vx, vy`.
---@field weapon? string|string[] What it holds when it spawns.
---@field behaviour? Steps Its steps, or its phases.
---@field timers? table<string, { after?: number, every?: number, run?: (fun(self: Entity)) }> Named timers. One with `after` or `every` starts at the spawn.
---@field drops? string|table<string, number> What it leaves when it dies, and how many on average.
---@field split? { count?: number, into?: string, spread?: number } Shots that it bursts into when it dies: a ring, or a fan if `spread` is given.
---@field joins? string|table<string, number> Factories that may choose it, with its weight in each.
---@field cost? number What it takes from a factory's `budget`.
---@field on_spawn? (fun(self: Entity)) Runs before `spawn` returns.
---@field on_update? (fun(self: Entity, dt: number)) Runs every tick.
---@field on_hit? (fun(self: Entity, other: Entity)) It touched something that it `hits`.
---@field on_damage? (fun(self: Entity, amount: number, source: Entity?)) It was hurt.
---@field on_death? (fun(self: Entity, killer: Entity?)) It died, was spent or reached its `lifetime`.
---@field on_wall? (fun(self: Entity, wall: Entity)) A wall stopped it.
---@field on_pickup? (fun(self: Entity, collector: Entity)) Makes it a pick-up, which goes when something with a `pickup_range` touches it.
---@field faction? string Its side. With none it is neutral to all.
---@field radius? number The size of its circle.
---@field speed? number Pixels a second, when it steers or is fired. A shot in flight follows a change.
---@field max_health? number With none it cannot be hurt.
---@field regen? number Health gained a second. Below zero it burns.
---@field damage_taken? number Multiplies the damage that it takes.
---@field damage_dealt? number Multiplies the damage that it and its shots deal.
---@field attack_rate? number Divides its weapons' cooldowns.
---@field lifetime? number Seconds from its spawn to its death.
---@field stunned? boolean Stops its motion, weapons, contact damage and steps.
---@field intangible? boolean Contacts, chasing and relation queries skip it.
---@field sight? number How far it looks for an enemy to steer by.
---@field standoff? number The distance for `arrive`, `orbit` and `keep_distance`.
---@field flock_range? number How far `align`, `cohere` and `separate` look.
---@field acceleration? number How fast steering changes its velocity.
---@field turn_rate? number Radians a second that its course and facing may turn.
---@field face? "none"|"motion"|"target" What its `angle` follows.
---@field spin? number Radians a second added to its `angle`.
---@field separation? number The share of each overlap by which it is pushed out, every tick.
---@field mass? number The heavier of two is pushed less. Divides knockback.
---@field contact_damage? number Dealt to each enemy that it touches.
---@field rehit? number Seconds before it can hit the same entity again. Unless this is set, a shot with a finite `pierce` never does.
---@field knockback? number The push that its hits give, in pixels a second.
---@field inflicts? string A status that its hits apply.
---@field hits? "enemy"|"ally"|"neutral"|"any" Whom it hits.
---@field pierce? number Makes it a projectile, spent after `pierce` + 1 hits.
---@field chain? number Times that a projectile turns to a new target instead of using up a hit.
---@field chain_range? number How far it looks for that target.
---@field bounce? number Walls that a projectile bounces off before one spends it.
---@field blocks_shots? boolean Spends any projectile that hits it.
---@field solid? boolean Makes it a wall: a box if it has `width` and `height`, else a circle.
---@field width? number The width of a solid box.
---@field height? number The height of a solid box.
---@field ghost? boolean It passes through walls, and they do not stop its contact hits.
---@field flow_goal? boolean Whatever heads for it finds a way round walls.
---@field pickup_range? number Pick-ups this close take it as their target.
---@field attach? "none"|"fixed"|"turning"|"trailing" Holds it to its owner: at an offset, at one that turns with the owner, or on a tow line.
---@field revolve? number Radians a second that an attached part, or its place in a formation, goes round.
---@field dies_with_owner? boolean It dies when its owner does.
---@field shares_health? boolean Its health is its owner's.
---@field sprite? string Its picture. With none it is drawn as its shape.
---@field scale? number Multiplies the size of its picture.
---@field color? integer|string Tints its picture.
---@field opacity? number At 0 it is not drawn.
---@field layer? "actors"|"ground"|"items"|"air" Drawn in the order ground, items, actors (sorted by y), air.
---@field rotates? boolean Its picture turns with `angle`, instead of mirroring to face its way.
---@field shadow? boolean It casts a shadow.
---@field health_bar? boolean It shows its health once hurt.

--- A kind of thing in the world.
---@param name string
---@param fields? EntityFields
---@return fun(fields: EntityFields)
function entity(name, fields) end

---@class TagFields
---@field tags? string|string[] Tags whose fields apply first, left to right.
---@field vars? table<string, any> Its own data, with defaults. Each is read and written as `self.name`.
---@field move? "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"path"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, path?: number, pursue?: number, separate?: number, wander?: number } How it steers: one way, or several with weights. With none it travels at `vx, vy`.
---@field weapon? string|string[]|string|table<string, number> What it holds when it spawns.
---@field behaviour? Steps Its steps, or its phases.
---@field timers? table<string, { after?: number, every?: number, run?: (fun(self: Entity)) }> Named timers. One with `after` or `every` starts at the spawn.
---@field drops? string|table<string, number> What it leaves when it dies, and how many on average.
---@field split? { count?: number, into?: string, spread?: number } Shots that it bursts into when it dies: a ring, or a fan if `spread` is given.
---@field joins? string|table<string, number> Factories that may choose it, with its weight in each.
---@field cost? number What it takes from a factory's `budget`.
---@field on_spawn? (fun(self: Entity)) Runs before `spawn` returns.
---@field on_update? (fun(self: Entity, dt: number)) Runs every tick.
---@field on_hit? (fun(self: Entity, other: Entity)) It touched something that it `hits`.
---@field on_damage? (fun(self: Entity, amount: number, source: Entity?)) It was hurt.
---@field on_death? (fun(self: Entity, killer: Entity?)) It died, was spent or reached its `lifetime`.
---@field on_wall? (fun(self: Entity, wall: Entity)) A wall stopped it.
---@field on_pickup? (fun(self: Entity, collector: Entity)) Makes it a pick-up, which goes when something with a `pickup_range` touches it.
---@field faction? string Its side. With none it is neutral to all.
---@field radius? number The size of its circle.
---@field speed? number Pixels a second, when it steers or is fired. A shot in flight follows a change.
---@field max_health? number With none it cannot be hurt.
---@field regen? number Health gained a second. Below zero it burns.
---@field damage_taken? number Multiplies the damage that it takes.
---@field damage_dealt? number Multiplies the damage that it and its shots deal.
---@field attack_rate? number Divides its weapons' cooldowns.
---@field lifetime? number Seconds from its spawn to its death.
---@field stunned? boolean Stops its motion, weapons, contact damage and steps.
---@field intangible? boolean Contacts, chasing and relation queries skip it.
---@field sight? number How far it looks for an enemy to steer by.
---@field standoff? number The distance for `arrive`, `orbit` and `keep_distance`.
---@field flock_range? number How far `align`, `cohere` and `separate` look.
---@field acceleration? number How fast steering changes its velocity.
---@field turn_rate? number Radians a second that its course and facing may turn.
---@field face? "none"|"motion"|"target" What its `angle` follows.
---@field spin? number Radians a second added to its `angle`.
---@field separation? number The share of each overlap by which it is pushed out, every tick.
---@field mass? number The heavier of two is pushed less. Divides knockback.
---@field contact_damage? number Dealt to each enemy that it touches.
---@field rehit? number Seconds before it can hit the same entity again. Unless this is set, a shot with a finite `pierce` never does.
---@field knockback? number The push that its hits give, in pixels a second.
---@field inflicts? string A status that its hits apply.
---@field hits? "enemy"|"ally"|"neutral"|"any" Whom it hits.
---@field pierce? number Makes it a projectile, spent after `pierce` + 1 hits.
---@field chain? number Times that a projectile turns to a new target instead of using up a hit.
---@field chain_range? number How far it looks for that target.
---@field bounce? number Walls that a projectile bounces off before one spends it.
---@field blocks_shots? boolean Spends any projectile that hits it.
---@field solid? boolean Makes it a wall: a box if it has `width` and `height`, else a circle.
---@field width? number The width of a solid box.
---@field height? number The height of a solid box.
---@field ghost? boolean It passes through walls, and they do not stop its contact hits.
---@field flow_goal? boolean Whatever heads for it finds a way round walls.
---@field pickup_range? number Pick-ups this close take it as their target.
---@field attach? "none"|"fixed"|"turning"|"trailing" Holds it to its owner: at an offset, at one that turns with the owner, or on a tow line.
---@field revolve? number Radians a second that an attached part, or its place in a formation, goes round.
---@field dies_with_owner? boolean It dies when its owner does.
---@field shares_health? boolean Its health is its owner's.
---@field sprite? string Its picture. With none it is drawn as its shape.
---@field scale? number|table<string, number> Multiplies the size of its picture.
---@field color? integer|string Tints its picture.
---@field opacity? number At 0 it is not drawn.
---@field layer? "actors"|"ground"|"items"|"air" Drawn in the order ground, items, actors (sorted by y), air.
---@field rotates? boolean Its picture turns with `angle`, instead of mirroring to face its way.
---@field shadow? boolean It casts a shadow.
---@field health_bar? boolean It shows its health once hurt.
---@field range? number From its holder's centre to the edge of a target.
---@field cooldown? number Seconds between attacks; at least a tick, before `attack_rate` divides it.
---@field health_modifier? number Added to its holder's `max_health`.
---@field targets? "enemy"|"ally"|"neutral"|"any" Whom it attacks.
---@field prefer? "nearest"|"weakest"|"strongest"|"furthest" Which of those in range it picks: by distance, by health, or the one with the least way left to go.
---@field through_walls? boolean Walls neither hide its targets nor stop its attacks and shots.
---@field automatic? boolean Whether it attacks by itself when a target is in range.
---@field sound? string Played with each attack.
---@field damage? number Dealt by each hit. It replaces a projectile's `contact_damage`.
---@field projectile? string The attack shoots this.
---@field count? number How many it shoots.
---@field pattern? "fan"|"ring"|"spiral" A fan across `spread`, a full ring, or a ring that turns at `turn`.
---@field spread? number The fan's width in radians; by default 0.15 between shots.
---@field turn? number Radians a second that a spiral turns.
---@field offset? number How far from its holder's centre each shot starts.
---@field arc? number The attack is a sweep this many radians wide.
---@field beam? number The attack is a line this wide.
---@field area? number The attack is a blast of this radius on the target.
---@field attack? (fun(owner: Entity, target: Entity, weapon: table, angle: number)) What the attack does, in place of the fields above. `target` is nil if it was fired at an angle.
---@field on_fire? (fun(owner: Entity, target: Entity, weapon: table, angle: number)) Runs after each attack.
---@field duration? number Seconds that it lasts after it was last applied.
---@field max_stacks? number How many times it can add up.
---@field add? table<string, number> Added to fields, for each stack.
---@field set? { acceleration?: number, attach?: "none"|"fixed"|"turning"|"trailing", attack_rate?: number, blocks_shots?: boolean, bounce?: number, chain?: number, chain_range?: number, color?: integer|string, contact_damage?: number, damage_dealt?: number, damage_taken?: number, dies_with_owner?: boolean, face?: "none"|"motion"|"target", faction?: string, flock_range?: number, flow_goal?: boolean, ghost?: boolean, health_bar?: boolean, height?: number, hits?: "enemy"|"ally"|"neutral"|"any", inflicts?: string, intangible?: boolean, knockback?: number, layer?: "actors"|"ground"|"items"|"air", lifetime?: number, mass?: number, max_health?: number, move?: "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"path"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, path?: number, pursue?: number, separate?: number, wander?: number }, opacity?: number, pickup_range?: number, pierce?: number, radius?: number, regen?: number, rehit?: number, revolve?: number, rotates?: boolean, scale?: number, separation?: number, shadow?: boolean, shares_health?: boolean, sight?: number, solid?: boolean, speed?: number, spin?: number, sprite?: string, standoff?: number, stunned?: boolean, turn_rate?: number, width?: number }|table<string, any> Fields that it holds at one value.
---@field on_apply? (fun(self: Entity, source: Entity?)) Runs when the first stack goes on.
---@field on_expire? (fun(self: Entity)) Runs when it comes off a living entity.
---@field entity? string|table<string, number> What it spawns: one name, or several with weights.
---@field budget? number In place of `count`: it spawns until it can afford no entity's `cost`.
---@field place? { around?: string, distance?: number, height?: number, radius?: number, shape?: "point"|"circle"|"ring"|"line"|"box", width?: number }|(fun(x: number, y: number, index: integer): number, number) Where they appear: in a shape, centred on the spawn point or `around` an entity, and moved `distance` in a random direction.
---@field formation? { columns?: number, leader?: string, shape?: "ring"|"wedge"|"line", spacing?: number } They march behind a `leader`, or the first of them.

--- Fields to share. It may have any field of what it is given to.
---@param name string
---@param fields? TagFields
---@return fun(fields: TagFields)
function tag(name, fields) end

---@class PhaseFields
---@field until_health? number It ends when health falls to this fraction.
---@field duration? number It ends after this many seconds.
---@field on_enter? (fun(self: Entity)) Runs as the phase starts.
---@field on_leave? (fun(self: Entity)) Runs as the phase ends, or the entity dies in it.
---@field tags? string|string[] Tags whose fields apply first, left to right.
---@field vars? table<string, any> Its own data, with defaults. Each is read and written as `self.name`.
---@field move? "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"path"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, path?: number, pursue?: number, separate?: number, wander?: number } How it steers: one way, or several with weights. With none it travels at `vx, vy`.
---@field weapon? string|string[] What it holds when it spawns.
---@field timers? table<string, { after?: number, every?: number, run?: (fun(self: Entity)) }> Named timers. One with `after` or `every` starts at the spawn.
---@field drops? string|table<string, number> What it leaves when it dies, and how many on average.
---@field split? { count?: number, into?: string, spread?: number } Shots that it bursts into when it dies: a ring, or a fan if `spread` is given.
---@field on_update? (fun(self: Entity, dt: number)) Runs every tick.
---@field on_hit? (fun(self: Entity, other: Entity)) It touched something that it `hits`.
---@field on_damage? (fun(self: Entity, amount: number, source: Entity?)) It was hurt.
---@field on_death? (fun(self: Entity, killer: Entity?)) It died, was spent or reached its `lifetime`.
---@field on_wall? (fun(self: Entity, wall: Entity)) A wall stopped it.
---@field on_pickup? (fun(self: Entity, collector: Entity)) Makes it a pick-up, which goes when something with a `pickup_range` touches it.
---@field faction? string Its side. With none it is neutral to all.
---@field radius? number The size of its circle.
---@field speed? number Pixels a second, when it steers or is fired. A shot in flight follows a change.
---@field max_health? number With none it cannot be hurt.
---@field regen? number Health gained a second. Below zero it burns.
---@field damage_taken? number Multiplies the damage that it takes.
---@field damage_dealt? number Multiplies the damage that it and its shots deal.
---@field attack_rate? number Divides its weapons' cooldowns.
---@field lifetime? number Seconds from its spawn to its death.
---@field stunned? boolean Stops its motion, weapons, contact damage and steps.
---@field intangible? boolean Contacts, chasing and relation queries skip it.
---@field sight? number How far it looks for an enemy to steer by.
---@field standoff? number The distance for `arrive`, `orbit` and `keep_distance`.
---@field flock_range? number How far `align`, `cohere` and `separate` look.
---@field acceleration? number How fast steering changes its velocity.
---@field turn_rate? number Radians a second that its course and facing may turn.
---@field face? "none"|"motion"|"target" What its `angle` follows.
---@field spin? number Radians a second added to its `angle`.
---@field separation? number The share of each overlap by which it is pushed out, every tick.
---@field mass? number The heavier of two is pushed less. Divides knockback.
---@field contact_damage? number Dealt to each enemy that it touches.
---@field rehit? number Seconds before it can hit the same entity again. Unless this is set, a shot with a finite `pierce` never does.
---@field knockback? number The push that its hits give, in pixels a second.
---@field inflicts? string A status that its hits apply.
---@field hits? "enemy"|"ally"|"neutral"|"any" Whom it hits.
---@field pierce? number Makes it a projectile, spent after `pierce` + 1 hits.
---@field chain? number Times that a projectile turns to a new target instead of using up a hit.
---@field chain_range? number How far it looks for that target.
---@field bounce? number Walls that a projectile bounces off before one spends it.
---@field blocks_shots? boolean Spends any projectile that hits it.
---@field solid? boolean Makes it a wall: a box if it has `width` and `height`, else a circle.
---@field width? number The width of a solid box.
---@field height? number The height of a solid box.
---@field ghost? boolean It passes through walls, and they do not stop its contact hits.
---@field flow_goal? boolean Whatever heads for it finds a way round walls.
---@field pickup_range? number Pick-ups this close take it as their target.
---@field attach? "none"|"fixed"|"turning"|"trailing" Holds it to its owner: at an offset, at one that turns with the owner, or on a tow line.
---@field revolve? number Radians a second that an attached part, or its place in a formation, goes round.
---@field dies_with_owner? boolean It dies when its owner does.
---@field shares_health? boolean Its health is its owner's.
---@field sprite? string Its picture. With none it is drawn as its shape.
---@field scale? number Multiplies the size of its picture.
---@field color? integer|string Tints its picture.
---@field opacity? number At 0 it is not drawn.
---@field layer? "actors"|"ground"|"items"|"air" Drawn in the order ground, items, actors (sorted by y), air.
---@field rotates? boolean Its picture turns with `angle`, instead of mirroring to face its way.
---@field shadow? boolean It casts a shadow.
---@field health_bar? boolean It shows its health once hurt.
---@field [integer] Step|Steps|fun(self: Entity)

---@class FactionFields
---@field friends? string|string[] Factions that it sides with. Two entities with a friend in common are allies.
---@field foes? string|string[] Factions that it attacks.

--- A side. There can be 32.
---@param name string
---@param fields? FactionFields
---@return fun(fields: FactionFields)
function faction(name, fields) end

---@class WeaponFields
---@field tags? string|string[] Tags whose fields apply first, left to right.
---@field vars? table<string, any> Constants for its `attack`, which reads them as `weapon.name`.
---@field range? number From its holder's centre to the edge of a target.
---@field cooldown? number Seconds between attacks; at least a tick, before `attack_rate` divides it.
---@field health_modifier? number Added to its holder's `max_health`.
---@field targets? "enemy"|"ally"|"neutral"|"any" Whom it attacks.
---@field prefer? "nearest"|"weakest"|"strongest"|"furthest" Which of those in range it picks: by distance, by health, or the one with the least way left to go.
---@field through_walls? boolean Walls neither hide its targets nor stop its attacks and shots.
---@field automatic? boolean Whether it attacks by itself when a target is in range.
---@field sprite? string Drawn in its holder's hand.
---@field sound? string Played with each attack.
---@field damage? number Dealt by each hit. It replaces a projectile's `contact_damage`.
---@field knockback? number The push that each hit gives.
---@field inflicts? string A status that each hit applies.
---@field projectile? string The attack shoots this.
---@field count? number How many it shoots.
---@field pattern? "fan"|"ring"|"spiral" A fan across `spread`, a full ring, or a ring that turns at `turn`.
---@field spread? number The fan's width in radians; by default 0.15 between shots.
---@field turn? number Radians a second that a spiral turns.
---@field offset? number How far from its holder's centre each shot starts.
---@field arc? number The attack is a sweep this many radians wide.
---@field beam? number The attack is a line this wide.
---@field area? number The attack is a blast of this radius on the target.
---@field attack? (fun(owner: Entity, target: Entity, weapon: table, angle: number)) What the attack does, in place of the fields above. `target` is nil if it was fired at an angle.
---@field on_fire? (fun(owner: Entity, target: Entity, weapon: table, angle: number)) Runs after each attack.

--- An attack that an entity holds.
---@param name string
---@param fields? WeaponFields
---@return fun(fields: WeaponFields)
function weapon(name, fields) end

---@class StatusFields
---@field tags? string|string[] Tags whose fields apply first, left to right.
---@field duration? number Seconds that it lasts after it was last applied.
---@field max_stacks? number How many times it can add up.
---@field add? table<string, number> Added to fields, for each stack.
---@field scale? table<string, number> Multiplies fields, for each stack, after adding.
---@field set? { acceleration?: number, attach?: "none"|"fixed"|"turning"|"trailing", attack_rate?: number, blocks_shots?: boolean, bounce?: number, chain?: number, chain_range?: number, color?: integer|string, contact_damage?: number, damage_dealt?: number, damage_taken?: number, dies_with_owner?: boolean, face?: "none"|"motion"|"target", faction?: string, flock_range?: number, flow_goal?: boolean, ghost?: boolean, health_bar?: boolean, height?: number, hits?: "enemy"|"ally"|"neutral"|"any", inflicts?: string, intangible?: boolean, knockback?: number, layer?: "actors"|"ground"|"items"|"air", lifetime?: number, mass?: number, max_health?: number, move?: "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"path"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, path?: number, pursue?: number, separate?: number, wander?: number }, opacity?: number, pickup_range?: number, pierce?: number, radius?: number, regen?: number, rehit?: number, revolve?: number, rotates?: boolean, scale?: number, separation?: number, shadow?: boolean, shares_health?: boolean, sight?: number, solid?: boolean, speed?: number, spin?: number, sprite?: string, standoff?: number, stunned?: boolean, turn_rate?: number, width?: number } Fields that it holds at one value.
---@field on_apply? (fun(self: Entity, source: Entity?)) Runs when the first stack goes on.
---@field on_expire? (fun(self: Entity)) Runs when it comes off a living entity.

--- A timed change to an entity's fields.
---@param name string
---@param fields? StatusFields
---@return fun(fields: StatusFields)
function status(name, fields) end

---@class FactoryFields
---@field tags? string|string[] Tags whose fields apply first, left to right.
---@field entity? string|table<string, number> What it spawns: one name, or several with weights.
---@field count? number How many it spawns.
---@field budget? number In place of `count`: it spawns until it can afford no entity's `cost`.
---@field weapon? string|table<string, number> The weapon that it gives each, in place of its own.
---@field place? { around?: string, distance?: number, height?: number, radius?: number, shape?: "point"|"circle"|"ring"|"line"|"box", width?: number }|(fun(x: number, y: number, index: integer): number, number) Where they appear: in a shape, centred on the spawn point or `around` an entity, and moved `distance` in a random direction.
---@field formation? { columns?: number, leader?: string, shape?: "ring"|"wedge"|"line", spacing?: number } They march behind a `leader`, or the first of them.
---@field set? table<string, any> Fields to set on each.
---@field on_spawn? (fun(self: Entity)) Runs for each entity that it spawns.
---@field behaviour? Steps Timed waves. Spawning the factory then gives an unseen entity that runs these steps.
---@field vars? table<string, any> That entity's data.

--- A group or a run of waves, spawned by name as an entity is.
---@param name string
---@param fields? FactoryFields
---@return fun(fields: FactoryFields)
function factory(name, fields) end

---@class StateFields
---@field simulates? boolean Whether the world steps while it is on top.
---@field overlay? boolean Whether the state under it is drawn too.
---@field vars? table<string, any> What `self` starts with.
---@field behaviour? Steps Steps that run while it is on top, as for a cutscene.
---@field enter? (fun(self: table)) It was put on the stack.
---@field leave? (fun(self: table)) It is being taken off.
---@field close? (fun(self: table)) The player is closing the window. Runs for each state, from the top.
---@field update? (fun(self: table, dt: number)) Runs every tick while it is on top.
---@field ui? (fun(self: table)) Its menus. Runs after `update` to act, and after `draw` to be seen.
---@field draw_ground? (fun(self: table)) Draws in the world, under the entities.
---@field draw_world? (fun(self: table)) Draws in the world, over the entities.
---@field draw? (fun(self: table)) Draws on the screen.

--- A screen, on the stack of states.
---@param name string
---@param fields? StateFields
---@return fun(fields: StateFields)
function state(name, fields) end

---@class ActionFields
---@field keys? string[] Keys, by their place on a US keyboard, such as "w" or "space".
---@field mouse? string[] Mouse buttons: "left", "middle", "right", "x1" or "x2".
---@field pad? string[] Gamepad controls, such as "a", "right_trigger" or "left_stick_up".
---@field label? string What the player sees it called.

--- A named input.
---@param name string
---@param fields? ActionFields
---@return fun(fields: ActionFields)
function action(name, fields) end

---@class SpriteFields
---@field frame_width? number Cuts the image into frames this wide, numbered from 1.
---@field frame_height? number Cuts the image into rows this high.
---@field fps? number Frames a second.
---@field origin? { x?: number, y?: number } The point in a frame that is put at its position. The centre if not given.
---@field animations? table<string, number[]> The frames of each animation, by name.

--- How an image is cut into frames.
---@param name string
---@param fields? SpriteFields
---@return fun(fields: SpriteFields)
function sprite(name, fields) end

---@class ParticlesFields
---@field count? number Particles in one burst.
---@field color? integer|string Their colour.
---@field end_color? integer|string The colour that they change to.
---@field opacity? number Their opacity, before they fade.
---@field size? number Their width.
---@field end_size? number The width that they change to.
---@field speed? number Pixels a second, at most.
---@field spread? number The width of the fan that they leave in, in radians.
---@field radius? number How far from the burst they may start.
---@field lifetime? number Seconds that they last, at most.
---@field variation? number How much their speed, size and lifetime differ.
---@field gravity? number Their acceleration downwards.
---@field drag? number How fast they slow down.
---@field spin? number Radians a second that they may turn, either way.
---@field shape? "square"|"circle" What they are with no sprite.
---@field sprite? string Their picture. Its frames play once over their lifetime.

--- A burst for `effects.burst`.
---@param name string
---@param fields? ParticlesFields
---@return fun(fields: ParticlesFields)
function particles(name, fields) end

---@alias Relation "enemy"|"ally"|"neutral"|"any"

--- A live entity. It also has its definition's fields, and its `vars` by name.
---@class Entity
---@field faction? string Its side. With none it is neutral to all.
---@field radius number The size of its circle.
---@field speed number Pixels a second, when it steers or is fired. A shot in flight follows a change.
---@field max_health number With none it cannot be hurt.
---@field regen number Health gained a second. Below zero it burns.
---@field damage_taken number Multiplies the damage that it takes.
---@field damage_dealt number Multiplies the damage that it and its shots deal.
---@field attack_rate number Divides its weapons' cooldowns.
---@field lifetime number Seconds from its spawn to its death.
---@field stunned boolean Stops its motion, weapons, contact damage and steps.
---@field intangible boolean Contacts, chasing and relation queries skip it.
---@field sight number How far it looks for an enemy to steer by.
---@field standoff number The distance for `arrive`, `orbit` and `keep_distance`.
---@field flock_range number How far `align`, `cohere` and `separate` look.
---@field acceleration number How fast steering changes its velocity.
---@field turn_rate number Radians a second that its course and facing may turn.
---@field face "none"|"motion"|"target" What its `angle` follows.
---@field spin number Radians a second added to its `angle`.
---@field separation number The share of each overlap by which it is pushed out, every tick.
---@field mass number The heavier of two is pushed less. Divides knockback.
---@field contact_damage? number Dealt to each enemy that it touches.
---@field rehit number Seconds before it can hit the same entity again. Unless this is set, a shot with a finite `pierce` never does.
---@field knockback number The push that its hits give, in pixels a second.
---@field inflicts? string A status that its hits apply.
---@field hits "enemy"|"ally"|"neutral"|"any" Whom it hits.
---@field pierce? number Makes it a projectile, spent after `pierce` + 1 hits.
---@field chain number Times that a projectile turns to a new target instead of using up a hit.
---@field chain_range number How far it looks for that target.
---@field bounce number Walls that a projectile bounces off before one spends it.
---@field blocks_shots boolean Spends any projectile that hits it.
---@field solid boolean Makes it a wall: a box if it has `width` and `height`, else a circle.
---@field width number The width of a solid box.
---@field height number The height of a solid box.
---@field ghost boolean It passes through walls, and they do not stop its contact hits.
---@field flow_goal boolean Whatever heads for it finds a way round walls.
---@field pickup_range number Pick-ups this close take it as their target.
---@field attach "none"|"fixed"|"turning"|"trailing" Holds it to its owner: at an offset, at one that turns with the owner, or on a tow line.
---@field revolve number Radians a second that an attached part, or its place in a formation, goes round.
---@field dies_with_owner boolean It dies when its owner does.
---@field shares_health boolean Its health is its owner's.
---@field sprite? string Its picture. With none it is drawn as its shape.
---@field scale number Multiplies the size of its picture.
---@field color integer|string Tints its picture.
---@field opacity number At 0 it is not drawn.
---@field layer "actors"|"ground"|"items"|"air" Drawn in the order ground, items, actors (sorted by y), air.
---@field rotates boolean Its picture turns with `angle`, instead of mirroring to face its way.
---@field shadow boolean It casts a shadow.
---@field health_bar boolean It shows its health once hurt.
---@field move? "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"path"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, path?: number, pursue?: number, separate?: number, wander?: number } How it steers.
---@field x number Its position.
---@field y number Its position; y points down.
---@field vx number Its velocity, in pixels a second.
---@field vy number Its velocity, in pixels a second.
---@field angle number The way that it faces, in radians.
---@field health number At most `max_health`. Setting it to 0 kills.
---@field shielding number Damage that it absorbs before health is lost.
---@field alive boolean False for good once it has died. The one field that can always be read.
---@field kind string The name of its definition.
---@field target Entity? Whom it steers by and attacks; nil once that has died.
---@field owner Entity? Who spawned or fired it; nil once that has died.
---@field leader Entity? Whose formation it is in.
---@field phase string? The phase of its behaviour that it is in.
---@field age number Seconds since its spawn.
---@field weapon string? Its first weapon. Set a name, a list or nil to replace them all.
---@field [string] any
local Entity = {}

--- Whether it is of this kind or has this tag.
---@param name string
---@return boolean
function Entity:is(name) end

--- Kills it. Its `on_death` runs later in this tick.
---@param killer Entity?
function Entity:kill(killer) end

--- Takes it out of the world with no `on_death` and no drops.
function Entity:remove() end

--- As `world:spawn`, with this entity as the owner, and by default where it stands.
---@param name string
---@param x number?
---@param y number?
---@param overrides table<string, any>?
---@return any
function Entity:spawn(name, x, y, overrides) end

--- The living entities that it owns, or only those of one kind or tag.
---@param name string?
---@return Entity[]
function Entity:owned(name) end

--- Ends its phase and starts the named one.
---@param phase string
function Entity:go_to(phase) end

--- A number's value before statuses.
---@param name string
---@return number
function Entity:base(name) end

--- Forgets what a script set, so that the field or var follows its definition again.
---@param name string
function Entity:reset(name) end

--- Eases a numeric field or var to a value. It replaces any tween of that field.
---@param name string
---@param to number
---@param seconds number
---@param easing ("linear"|"in"|"out"|"in_out")?
function Entity:tween(name, to, seconds, easing) end

--- Starts one of its `timers` again: for `seconds`, or else for its own `after` or `every`.
---@param name string
---@param seconds number?
function Entity:start_timer(name, seconds) end

--- Stops one of its `timers` without running it.
---@param name string
function Entity:stop_timer(name) end

--- The seconds left on one of its `timers`, or nil if that is not running.
---@param name string
---@return number?
function Entity:timer(name) end

--- Plays one of its sprite's animations once.
---@param name string
function Entity:animate(name) end

--- Shows it in one colour for a moment.
---@param color (integer|string)?
---@param seconds number?
function Entity:flash(color, seconds) end

--- Hurts it, and returns the damage done. An ally's does nothing without `{ friendly_fire = true }`.
---@param amount number
---@param source Entity?
---@param options { friendly_fire: boolean }?
---@return number
function Entity:damage(amount, source, options) end

--- Heals it, and returns the health gained. An enemy's does nothing without `friendly_fire`.
---@param amount number
---@param source Entity?
---@param options { friendly_fire: boolean }?
---@return number
function Entity:heal(amount, source, options) end

--- Adds to its `shielding`, by the same rule, and returns what was added.
---@param amount number
---@param source Entity?
---@param options { friendly_fire: boolean }?
---@return number
function Entity:shield(amount, source, options) end

--- Adds a stack of a status and renews it. Returns its stacks, or 0 if it has 8 other statuses.
---@param status string
---@param source Entity?
---@param seconds number? in place of the status's `duration`
---@return integer
function Entity:apply(status, source, seconds) end

--- Takes a status off, and returns whether it had it.
---@param status string
---@return boolean
function Entity:cure(status) end

--- How many stacks of a status it has.
---@param status string
---@return integer
function Entity:stacks(status) end

--- For a while, neither of the two hits the other by contact.
---@param other Entity
---@param seconds number? for good, if left out
function Entity:ignore(other, seconds) end

--- Gives it one more weapon.
---@param weapon string
function Entity:equip(weapon) end

--- Takes a weapon away, and returns whether it held one.
---@param weapon string
---@return boolean
function Entity:unequip(weapon) end

--- The names of the weapons that it holds.
---@return string[]
function Entity:weapons() end

--- Seconds until a weapon is ready, or nil if it does not hold one.
---@param weapon string
---@return number?
function Entity:cooldown(weapon) end

--- Makes one attack with a weapon, held or not, whatever its range and cooldown. It aims at an entity or an angle, or else at its target or the enemy that the weapon prefers. Returns whether it attacked.
---@param weapon string
---@param aim (Entity|number)?
---@return boolean
function Entity:fire(weapon, aim) end

--- The same, but only if it holds the weapon and that is ready. It starts the cooldown, and attacks more than once if several cooldowns fit in the tick.
---@param weapon string
---@param aim (Entity|number)?
---@return boolean
function Entity:try_fire(weapon, aim) end

--- Shoots, and returns the last shot. The options are a weapon's `projectile`, `count`, `pattern`, `spread`, `turn`, `offset`, `damage`, `knockback`, `inflicts` and `through_walls`; `aim`, as for `fire`; and `set`, fields for each shot.
---@param options table
---@return Entity?
function Entity:shoot(options) end

--- Hits every enemy within `radius` of it, or of `x, y`, that no wall shelters, and returns how many. The other options are `damage`, `knockback`, `inflicts`, `targets` (a relation), `friendly_fire` and `through_walls`.
---@param options table
---@return integer
function Entity:blast(options) end

--- The same for a sweep toward `aim`, of this `range` and `arc` (a right angle, if left out).
---@param options table
---@return integer
function Entity:slash(options) end

--- The same for a line toward `aim`, of this `range` and `width`, which a wall stops. It also returns where the line ended.
---@param options table
---@return integer hits
---@return number x
---@return number y
function Entity:beam(options) end

--- The distance from its centre to an entity's, or to a point.
---@param other Entity|number an entity, or x
---@param y number?
---@return number
function Entity:distance_to(other, y) end

--- The direction of an entity or a point.
---@param other Entity|number an entity, or x
---@param y number?
---@return number
function Entity:angle_to(other, y) end

--- How far it has to go round the walls: to the end of the path that it follows, or else to its target or the nearest enemy. Nil if it has none of those, or cannot get there.
---@return number?
function Entity:path_distance() end

--- Has it go through these points in order and stop at the last, or with nil forget them. Its `move` becomes "path", unless that is among its weights already.
---@param points { x: number, y: number }[]?
function Entity:follow(points) end

--- Sets its `angle`, and its velocity that way at `speed` or its own.
---@param angle number
---@param speed number?
function Entity:launch(angle, speed) end

--- Turns its `angle` toward its target or the nearest enemy, and returns that entity, if any.
---@return Entity?
function Entity:aim() end

--- Knocks it back by this velocity, divided by its `mass`. It carries a mass of 1 about 0.13 times as many pixels.
---@param x number
---@param y number
function Entity:push(x, y) end

--- Pushes it toward another entity, or away if `strength` is below zero.
---@param other Entity
---@param strength number
function Entity:push_toward(other, strength) end

--- Makes it the leader of a "ring", "wedge" or "line". When a member dies the last takes its place, and when the leader dies the first takes over.
---@param members Entity[]
---@param options { shape: string?, spacing: number?, columns: integer? }?
function Entity:form(members, options) end

--- The living members of its formation.
---@return Entity[]
function Entity:followers() end

--- What the other is to it. Hostility can be one-way.
---@param other Entity
---@return "enemy"|"ally"|"neutral"
function Entity:relation(other) end

--- Whether they share a faction or have a friend in common.
---@param other Entity
---@return boolean
function Entity:is_ally(other) end

--- Whether it would attack the other.
---@param other Entity
---@return boolean
function Entity:is_enemy(other) end

--- Adds to this one entity's friends and foes, until its `faction` is set.
---@param changes { friends: string[]?, foes: string[]? }
function Entity:add_relations(changes) end

--- Takes factions out of this one entity's friends and foes.
---@param changes { friends: string[]?, foes: string[]? }
function Entity:remove_relations(changes) end

--- Of those whose circles reach within `range` of its centre, the one whose centre is closest.
---@param relation Relation
---@param range number? no limit, if left out
---@param options { projectiles: boolean }?
---@return Entity?
function Entity:nearest(relation, range, options) end

--- Loops over all of them.
---@param relation Relation
---@param range number?
---@param options { projectiles: boolean }?
---@return fun(): Entity?
function Entity:near(relation, range, options) end

--- Loops over those in a cone that points along `angle` and is `arc` radians wide.
---@param relation Relation
---@param range number
---@param angle number
---@param arc number
---@param options { projectiles: boolean }?
---@return fun(): Entity?
function Entity:in_cone(relation, range, angle, arc, options) end

--- The first one along a ray from its centre, or nil; and the point where the ray ended, at that entity, a wall or its full length.
---@param relation Relation
---@param range number
---@param angle number
---@param options { projectiles: boolean }?
---@return Entity? hit
---@return number x
---@return number y
function Entity:ray(relation, range, angle, options) end

--- Whether no wall stands between their centres.
---@param other Entity
---@return boolean
function Entity:can_see(other) end

--- The view of the world. It moves smoothly between ticks.
---@class throng.camera
camera = {}

--- Puts a point of the world in the middle of the screen.
---@param x number
---@param y number
function camera.move_to(x, y) end

--- Gives the point of the world that is in the middle of the screen.
---@return number x
---@return number y
function camera.position() end

--- Sets how many units of the screen one pixel of the world covers.
---@param zoom number
function camera.set_zoom(zoom) end

--- Gives the zoom, which starts at 1.
---@return number zoom
function camera.zoom() end

--- Finds the point of the world that is at a point of the screen.
---@param x number
---@param y number
---@return number x
---@return number y
function camera.to_world(x, y) end

--- Finds where a point of the world is on the screen.
---@param x number
---@param y number
---@return number x
---@return number y
function camera.to_screen(x, y) end

--- Gives the edges of the part of the world that is on the screen.
---@return number left
---@return number top
---@return number right
---@return number bottom
function camera.bounds() end

--- Drawing, for a state's `draw`, `draw_ground` and `draw_world` callbacks.
---@class throng.draw
draw = {}

--- Draws a sprite with its origin at a point. It loops `animation`, or "idle", unless given a `frame`.
---@param name string
---@param x number
---@param y number
---@param options? { scale?: number, angle?: number, color?: integer|string, opacity?: number, flip_x?: boolean, flip_y?: boolean, animation?: string, frame?: integer, time?: number }
function draw.sprite(name, x, y, options) end

--- Repeats a sprite over a rectangle, in whole tiles on a grid through (0, 0).
---@param name string
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? { scale?: number, color?: integer|string, opacity?: number }
function draw.tiled(name, x, y, width, height, options) end

--- Fills a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color? integer|string
---@param opacity? number
function draw.rectangle(x, y, width, height, color, opacity) end

--- Draws a line round the inside of a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color? integer|string
---@param opacity? number
---@param thickness? number
function draw.outline(x, y, width, height, color, opacity, thickness) end

--- Fills a circle.
---@param x number
---@param y number
---@param radius number
---@param color? integer|string
---@param opacity? number
function draw.circle(x, y, radius, color, opacity) end

--- Draws a line along the inside of a circle, clockwise from one angle to another.
---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
---@param color? integer|string
---@param opacity? number
---@param thickness? number
function draw.arc(x, y, radius, from, to, color, opacity, thickness) end

--- Draws a line round the inside of a circle.
---@param x number
---@param y number
---@param radius number
---@param color? integer|string
---@param opacity? number
---@param thickness? number
function draw.ring(x, y, radius, color, opacity, thickness) end

--- Fills a slice of a circle, clockwise from one angle to another.
---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
---@param color? integer|string
---@param opacity? number
function draw.sector(x, y, radius, from, to, color, opacity) end

--- Draws a straight line.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param color? integer|string
---@param opacity? number
---@param thickness? number
function draw.line(x, y, to_x, to_y, color, opacity, thickness) end

--- Draws text with its top at `y`. `shadow` and `outline` are true or a colour.
---@param text string|number
---@param x number
---@param y number
---@param options? { size?: number, color?: integer|string, opacity?: number, align?: "left"|"center"|"right", wrap?: number, shadow?: boolean|integer|string, outline?: boolean|integer|string, font?: string }
---@return number height of all its lines
function draw.text(text, x, y, options) end

--- Measures the widest line that `draw.text` would draw with the same options.
---@param text string|number
---@param options? table
---@return number width
function draw.text_width(text, options) end

--- Gives a clock for looks, in seconds. It runs smoothly between ticks.
---@return number seconds
function draw.time() end

--- Things that are only seen. They are placed in the world, and never change the simulation.
---@class throng.effects
effects = {}

--- Lets out one burst of a `particles` definition, fanned about an angle.
---@param name string
---@param x number
---@param y number
---@param angle? number
function effects.burst(name, x, y, angle) end

--- Shows up to 63 bytes of text that floats up and fades.
---@param text string|number
---@param x number
---@param y number
---@param options? { color?: integer|string, size?: number, seconds?: number }
function effects.text(text, x, y, options) end

--- Shows a number, rounded to a whole one, that floats up and fades.
---@param value number
---@param x number
---@param y number
---@param options? { color?: integer|string, size?: number, seconds?: number }
function effects.number(value, x, y, options) end

--- Shows a ring that grows to a radius and fades.
---@param x number
---@param y number
---@param radius number
---@param options? { color?: integer|string, thickness?: number, seconds?: number }
function effects.ring(x, y, radius, options) end

--- Shows a line that fades. A `jagged` one is lightning.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param options? { color?: integer|string, thickness?: number, seconds?: number, jagged?: boolean }
function effects.beam(x, y, to_x, to_y, options) end

--- Plays a sprite's frames, or one of its animations, once. A sprite with one frame fades instead.
---@param name string
---@param x number
---@param y number
---@param options? { color?: integer|string, scale?: number, angle?: number, animation?: string, seconds?: number }
function effects.sprite(name, x, y, options) end

--- Shakes the view by up to `strength` units of the screen, unless the player has turned that off.
---@param strength number
---@param seconds? number
function effects.shake(strength, seconds) end

--- Holds the game still for up to a second of the player's time. No tick is lost.
---@param seconds number
function effects.hit_stop(seconds) end

--- Covers the screen with a colour that fades, unless the player has turned flashes off.
---@param color? integer|string
---@param seconds? number
---@param opacity? number
function effects.flash(color, seconds, opacity) end

--- Ways for a field to combine with what its tags gave.
---@class throng.inherit
---@field remove any Drops what earlier tags gave, leaving the default.
inherit = {}

--- Adds to the end of a list that earlier tags gave.
---@param items any[]
---@return any
function inherit.append(items) end

--- Multiplies a number that earlier tags gave, or else the default.
---@param factor number
---@return any
function inherit.scale(factor) end

--- Replaces hooks or vars, which would otherwise add to what earlier tags gave.
---@param value any
---@return any
function inherit.replace(value) end

--- What the player is doing in this tick.
---@class throng.input
input = {}

--- Says whether an action is held.
---@param action string
---@return boolean
function input.down(action) end

--- Says whether an action went down in this tick. Never while drawing, as with a button.
---@param action string
---@return boolean
function input.pressed(action) end

--- Says whether an action was let go in this tick. Never while drawing.
---@param action string
---@return boolean
function input.released(action) end

--- Gives how far an action is pressed, from 0 to 1.
---@param action string
---@return number
function input.value(action) end

--- Gives the direction of "left", "right", "up" and "down", with a length of at most 1.
---@return number x
---@return number y
function input.move() end

--- Gives the direction of the right stick, with a length of at most 1.
---@return number x
---@return number y
function input.aim() end

--- Gives the mouse pointer's place on the screen.
---@return number x
---@return number y
function input.pointer() end

--- Gives the point of the world that is under the mouse pointer.
---@return number x
---@return number y
function input.pointer_in_world() end

--- Gives the notches that the wheel turned in this tick; away from the player is positive.
---@return number
function input.wheel() end

--- Says what the player used last. The mouse counts as "keyboard".
---@return "keyboard"|"pad"
function input.device() end

--- Says whether the window lost the focus in this tick.
---@return boolean
function input.lost_focus() end

--- Names an action's control on the device in use, for a prompt. Only for callbacks that draw.
---@param action string
---@return string
function input.label(action) end

---@class Tile
---@field id integer? Its number in its tileset, from 0.
---@field tileset string? The name of that.
---@field source string? Where that is kept, which tells two tilesets of one name apart.
---@field name string? Its key in the `tiles` of `map.create`.
---@field layer string The name of the layer that it is on.
---@field class string? As set in the tileset. That of a tile with a `name` is its name, unless it has another.
---@field sprite string? As a script described it.
---@field frame integer? As a script described it.
---@field color integer? As a script described it.
---@field flip_x boolean? True if it is flipped across.
---@field flip_y boolean? True if it is flipped down.
---@field flip_diagonal boolean? True if its axes are swapped, which comes before the other flips.
---@field solid boolean Whether it has a wall.
---@field properties table<string, any> Its custom properties.

---@class Marker
---@field name string As set in Tiled.
---@field class string? As set in Tiled.
---@field layer string The name of the layer that it is on.
---@field x number Its centre.
---@field y number Its centre.
---@field width number Its size, before it is turned.
---@field height number Its size, before it is turned.
---@field angle number In radians.
---@field points { x: number, y: number }[]? The corners of a polygon or line, in the world.
---@field text string? What a text object says.
---@field properties table<string, any> Its custom properties.
---@field entity Entity? What it spawned, while that is alive.

--- The map that the world is built from, loaded from Tiled or made in play. Cells count from (0, 0), as they do in Tiled.
---@class throng.map
map = {}

--- Builds the world from a file in maps/. A map that was loaded goes, with all that it spawned.
---@param name string
function map.load(name) end

--- Starts a blank map, in place of any other. `tiles` gives names to tiles, and `layers` lists names or tables of `name`, `fill`, `solid` and `above`, from the bottom.
---@param options { columns: integer, rows: integer, tile_size?: integer, tile_width?: integer, tile_height?: integer, tilesets?: string|string[], tiles?: table, layers?: string|table, fill?: integer|string|table, background?: integer|string, properties?: table, name?: string }
function map.create(options) end

--- Puts a tile in a cell: an id, a name or class, a table such as `map.tile` gives, or nil for none. With no layer it goes on the one that its table names, or else replaces the cell's topmost tile.
---@param column integer
---@param row integer
---@param tile? integer|string|table
---@param layer string?
function map.set_tile(column, row, tile, layer) end

--- Copies a file in maps/ into the map, with its top left at a cell, and spawns its objects. Wherever it has a tile it replaces those of all layers, or with `over = true` only that of the same layer.
---@param name string
---@param column integer
---@param row integer
---@param options? { over?: boolean }
function map.stamp(name, column, row, options) end

--- Takes the map out of the world, with all that it spawned.
function map.unload() end

--- Gives the name of the map, or nil if there is none. One that was created with none is "(created)".
---@return string?
function map.name() end

--- Gives its size in cells.
---@return integer columns
---@return integer rows
function map.size() end

--- Gives the size of a cell in pixels.
---@return integer width
---@return integer height
function map.tile_size() end

--- Gives its edges in the world. Only an infinite map's top left may be other than (0, 0).
---@return number left
---@return number top
---@return number right
---@return number bottom
function map.bounds() end

--- Gives the map's own custom properties.
---@return table<string, any>
function map.properties() end

--- Finds the cell that a point of the world is in.
---@param x number
---@param y number
---@return integer column
---@return integer row
function map.cell(x, y) end

--- Finds the middle of a cell in the world.
---@param column integer
---@param row integer
---@return number x
---@return number y
function map.center(column, row) end

--- Gives the topmost tile in a cell, or the one on a named layer, or nil if there is none.
---@param column integer
---@param row integer
---@param layer string?
---@return Tile?
function map.tile(column, row, layer) end

--- The same for a point of the world, allowing for each layer's offset.
---@param x number
---@param y number
---@param layer string?
---@return Tile?
function map.tile_at(x, y, layer) end

--- Lists the objects of the map and its stamps: all of them, or those with this name or class.
---@param name string?
---@return Marker[]
function map.objects(name) end

--- Music, from the game's music/ folder.
---@class throng.music
music = {}

--- Fades out any other music, then fades this in and loops it. If it is playing, it plays on.
---@param name string
---@param fade? number seconds for each fade; 0.5 if not given
function music.play(name, fade) end

--- Fades the music out.
---@param fade? number seconds; 0.5 if not given
function music.stop(fade) end

--- The space that `draw` and `ui` callbacks work in. Its top left is (0, 0).
---@class throng.screen
screen = {}

--- Gives the screen's size: the game's `width` and `height`, with one grown to the window's shape.
---@return number width
---@return number height
function screen.size() end

--- Gives the milliseconds that recent ticks took. Only for callbacks that draw, so that no clock reaches the simulation.
---@return number
function screen.tick_ms() end

--- Sound effects, from the game's sounds/ folder.
---@class throng.sound
sound = {}

--- Plays a sound. With a place in the world, it comes from that side and is fainter far from the camera.
---@param name string
---@param x? number
---@param y? number
---@param volume? number from 0 to 1
function sound.play(name, x, y, volume) end

--- The stack of states. A change applies when the running state's callback returns; one that a hook asks for applies at the end of the tick.
---@class throng.states
states = {}

--- Puts a state on top. The keys of `data` are copied into its `self`.
---@param name string
---@param data table?
function states.push(name, data) end

--- Takes the top state off.
function states.pop() end

--- Takes the top state off and puts this one in its place.
---@param name string
---@param data table?
function states.replace(name, data) end

--- Pops to the first state, then pushes `name` if it is given.
---@param name string?
---@param data table?
function states.reset(name, data) end

--- The name of the top state.
---@return string
function states.top() end

--- How many states are on the stack.
---@return integer
function states.depth() end

--- Ends the game after this tick.
function states.quit() end

---@class Step
---@class PhaseFields
---@alias Steps (Step|Steps|fun(self: Entity))[]

--- A named stretch of a behaviour. Its fields apply like a temporary tag, and its list is its steps.
---@param name string
---@return fun(body: PhaseFields): Step
function phase(name) end

--- Sleeps for at least one tick. With `most`, for a random time between the two. In a function step, or a function that one calls, it waits there.
---@param seconds number|fun(self: Entity): number
---@param most number?
---@return Step
function wait(seconds, most) end

--- Asks `condition` every tick until it is true, or until `timeout` seconds have passed. In a function step it waits there, and gives whether the condition came true.
---@param condition fun(self: Entity): any
---@param timeout number?
---@return any step_or_result
function wait_until(condition, timeout) end

--- Repeats its steps for ever. They must wait, or have a function, which may. It goes round at most once a tick.
---@param body Steps
---@return Step
function loop(body) end

--- Repeats its steps, as in `times(3) { ... }`.
---@param count integer|fun(self: Entity): integer
---@return fun(body: Steps): Step
function times(count) end

--- Runs one of its branches at random. A branch that is a list may have a `weight`.
---@param branches Steps
---@return Step
function choose(branches) end

--- Runs its steps if `condition` is true now, and else those in `otherwise`, as in `when(f) { ..., otherwise = { ... } }`.
---@param condition fun(self: Entity): any
---@return fun(body: table): Step
function when(condition) end

--- Runs its branches side by side, until all have finished.
---@param branches Steps
---@return Step
function together(branches) end

--- Ends this phase and starts the named one.
---@param name string
---@return Step
function go_to(name) end

--- Makes one attack with a weapon, held or not, at its target or the nearest enemy.
---@param weapon string
---@return Step
function fire(weapon) end

--- Spawns an entity or a factory's group where it stands.
---@param name string
---@param overrides table?
---@return Step
function spawn(name, overrides) end

--- Data that outlasts the game, kept in the user's data folder.
---@class throng.storage
storage = {}

--- A copy of what was stored under `key`, or else `default`.
---@param key string
---@param default any
---@return any
function storage.get(key, default) end

--- Stores a number, boolean, string or plain table at once. Nil removes the key. If it cannot, the key keeps its value, and this gives false and the reason.
---@param key string
---@param value any
---@return boolean succeeded
---@return string? problem
function storage.set(key, value) end

--- Saves the whole game at the end of this tick, before any change of state asked for later. Then `done` is called with why that failed, or with nil.
---@param done fun(problem: string?)?
function storage.suspend(done) end

--- Whether there is a suspended game.
---@return boolean
function storage.can_resume() end

--- Goes on with the suspended game, if there is one, from the end of this tick.
function storage.resume() end

--- Forgets the suspended game, unless another copy has saved one that this has not asked about.
function storage.discard() end

--- Menus and HUDs. Widgets flow down a column in the middle of the screen, or from `ui.at`.
---@class throng.ui
ui = {}

--- Sets the widgets' colours and sounds. What is left out goes back to its default.
---@param values { text?: integer|string, muted?: integer|string, accent?: integer|string, panel?: integer|string, control?: integer|string, focus?: integer|string, border?: integer|string, shade?: integer|string, move_sound?: string, select_sound?: string }
function ui.theme(values) end

--- Starts a new column at a side, a corner or the centre of the screen, moved by `x` and `y`.
---@param anchor "top_left"|"top"|"top_right"|"left"|"center"|"right"|"bottom_left"|"bottom"|"bottom_right"
---@param x? number
---@param y? number
function ui.at(anchor, x, y) end

--- Darkens everything that has been drawn so far.
---@param opacity? number
function ui.dim(opacity) end

--- Puts the widgets that `body` makes in a column on a framed background.
---@param body fun()
---@param options? { gap?: number, padding?: number, width?: number, align?: "left"|"center"|"right" }
function ui.panel(body, options) end

--- Puts the widgets that `body` makes side by side.
---@param body fun()
---@param options? { gap?: number, padding?: number }
function ui.row(body, options) end

--- Puts the widgets that `body` makes one under another, for use inside a row.
---@param body fun()
---@param options? { gap?: number, padding?: number, width?: number, align?: "left"|"center"|"right" }
function ui.column(body, options) end

--- Shows large text in the accent colour.
---@param text string|number
---@param options? { size?: number, color?: integer|string, wrap?: number, align?: "left"|"center"|"right" }
function ui.title(text, options) end

--- Shows text, in lines no wider than `wrap` if that is given.
---@param text string|number
---@param options? { size?: number, color?: integer|string, wrap?: number, align?: "left"|"center"|"right" }
function ui.label(text, options) end

--- Shows a sprite, scaled to fit a box.
---@param sprite string
---@param width number
---@param height? number the same as the width if not given
---@param color? integer|string
function ui.image(sprite, width, height, color) end

--- Leaves a gap.
---@param size? number
function ui.space(size) end

--- Shows a button.
---@param text string|number
---@param options? { width?: number, height?: number, disabled?: boolean }
---@return boolean chosen true in the tick in which the player chooses it
function ui.button(text, options) end

--- Shows a switch.
---@param text string
---@param value boolean
---@return boolean value as the player leaves it
function ui.toggle(text, value) end

--- Shows a slider, which goes from 0 to 1 in 20 steps.
---@param text string
---@param value number
---@return number value as the player leaves it
function ui.slider(text, value) end

--- Shows a row of cards to choose from.
---@param cards { icon?: string, title?: string, text?: string, footnote?: string, color?: integer|string }[]
---@param options? { width?: number, height?: number }
---@return integer? position of the card, in the tick in which the player chooses it
function ui.cards(cards, options) end

--- Shows a bar that is filled by a share from 0 to 1, with optional text over it.
---@param share number
---@param options? { width?: number, height?: number, color?: integer|string, text?: string }
function ui.bar(share, options) end

--- Shows a name on the left and a value on the right, across its column.
---@param name string
---@param value string|number
---@param options? { size?: number, color?: integer|string, width?: number }
function ui.stat(name, value, options) end

--- Shows the player's settings: volumes, full screen, shake and flashes. They are remembered.
function ui.settings() end

--- Lets the player choose the key or mouse button, and the gamepad control, for each action.
---@param actions string[]
function ui.bindings(actions) end

--- The entities, as a whole. Call these with a colon: `world:spawn(...)`.
---@class World
---@field tick integer Ticks that the world has been stepped.
---@field vars table<string, any> The data that `game { vars = ... }` declares.
world = {}

--- Spawns an entity and returns it, or nil if the world is full. For a factory it returns the list of what it spawned, and `overrides` may give a `count` or a `budget`.
---@param name string
---@param x number?
---@param y number?
---@param overrides table<string, any>? fields to set, before `on_spawn` runs
---@return any
function world:spawn(name, x, y, overrides) end

--- How many are alive of an entity or a tag, or with no name, of everything.
---@param name string?
---@return integer
function world:count(name) end

--- Loops over them. What is spawned during the loop is left out, and so is what dies before its turn.
---@param name string?
---@return fun(): Entity?
function world:each(name) end

--- One of them, or nil if none is alive.
---@param name string
---@return Entity?
function world:first(name) end

--- Loops over every entity whose circle overlaps this one, projectiles too.
---@param x number
---@param y number
---@param range number
---@return fun(): Entity?
function world:within(x, y, range) end

--- The same for a rectangle, given by its top left corner and its size.
---@param x number
---@param y number
---@param width number
---@param height number
---@return fun(): Entity?
function world:in_rectangle(x, y, width, height) end

--- The same for a cone that points along `angle` and is `arc` radians wide.
---@param x number
---@param y number
---@param range number
---@param angle number
---@param arc number
---@return fun(): Entity?
function world:in_cone(x, y, range, angle, arc) end

--- The same for a line between two points, through walls.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param width number?
---@return fun(): Entity?
function world:along(x, y, to_x, to_y, width) end

--- The first wall between two points and where the line meets it, or nil if the way is clear.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@return Entity? wall
---@return number? x
---@return number? y
function world:wall_between(x, y, to_x, to_y) end

--- A short way round the walls for a body of this radius, or of none: its points, with both ends, and its length. Nil if there is no way.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param radius number?
---@return { x: number, y: number }[]? points
---@return number? length
function world:path(x, y, to_x, to_y, radius) end

--- The `t` that a test is given. Each test starts in an empty world that simulates.
---@class Tester
local t = {}

--- Starts the game again: in a state, or with none in its own first. Storage is kept.
---@param state string?
---@param seed integer?
function t:start(state, seed) end

--- Starts another game in place of this one, in an empty world or in `state`. `sources` is the text of "game.lua", or each file's by its path.
---@param sources string|table<string, string>
---@param state string?
function t:game(sources, state) end

--- Runs ticks: one, if no count is given.
---@param count integer?
function t:ticks(count) end

--- Runs this many seconds of ticks.
---@param seconds number
function t:seconds(seconds) end

--- Runs ticks until `condition` is true, and returns how many. Fails after `seconds`, or 10.
---@param condition fun(): any
---@param seconds number?
---@return integer
function t:wait_for(condition, seconds) end

--- Holds an action down, fully or by `value` from 0 to 1, until it is released.
---@param action string
---@param value number?
function t:hold(action, value) end

--- Lets an action go.
---@param action string
function t:release(action) end

--- Holds an action for one tick, then lets it go for one.
---@param action string
function t:press(action) end

--- Moves the pointer to a place on the screen.
---@param x number
---@param y number
function t:point(x, y) end

--- Lets the game's bot play the ticks from here on.
function t:use_bot() end

--- Gives a file new text, or with nil deletes it. The disk is never touched.
---@param path string
---@param source string?
function t:write(path, source) end

--- Replaces the first `old` in a file with `new`.
---@param path string
---@param old string
---@param new string
function t:edit(path, old, new) end

--- Reloads, as a save would. Returns whether it was accepted, and what the toast says.
---@return boolean
---@return string
function t:reload() end

--- The state hash.
---@return string
function t:hash() end

--- A snapshot of the whole game.
---@return table
function t:snapshot() end

--- Goes back to a snapshot.
---@param taken table
function t:restore(taken) end

--- From here on, records input, reloads and console lines, and keeps history as `play` does.
---@param hash_every integer? ticks between the recording's hashes; by default 1
function t:record(hash_every) end

--- Goes back this many ticks, or below zero forward again, as far as history reaches.
---@param ticks integer
function t:rewind(ticks) end

--- Runs a line as the overlay's console does, and returns the answer.
---@param line string
---@return string
function t:console(line) end

--- What has been recorded, for `t:replay`.
---@return string
function t:recording() end

--- Plays a recording with its own scripts, or with `is_edited` the test's files as they are now. Returns why it does not match, or nil.
---@param recording string
---@param is_edited boolean?
---@return string?
function t:replay(recording, is_edited) end

--- The bytes of the suspended game, after putting `replacement` in its place if that is given.
---@param replacement string?
---@return string?
function t:suspended(replacement) end

--- Makes every write to storage fail for this reason, or with nil work again.
---@param reason string?
function t:fail_storage(reason) end

--- Closes the window, as the player would. Returns false if a failed save keeps it open.
---@return boolean
function t:close() end

--- Draws a frame, and writes it to a PNG file if one is named. The path is from the game's folder.
---@param path string?
function t:draw(path) end

--- Takes the errors that the game has reported. Any that are left fail the test.
---@return string[]
function t:errors() end

--- Takes the warnings that the game has reported.
---@return string[]
function t:notes() end

--- Fails unless the two are equal. Tables are compared by content.
---@param actual any
---@param expected any
---@param what string?
function t:equal(actual, expected, what) end

--- Fails unless the two are within `tolerance`, or 0.001.
---@param actual number
---@param expected number
---@param tolerance number?
function t:near(actual, expected, tolerance) end

--- Fails unless `whole`, or one of a list of texts, contains `piece`.
---@param whole string|string[]
---@param piece string
function t:contains(whole, piece) end

--- Fails unless `action` raises an error that contains `piece`.
---@param action function
---@param piece string
function t:fails(action, piece) end
