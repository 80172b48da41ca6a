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
---@field move? "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, pursue?: number, separate?: number, wander?: number } How it steers: one way, or several with weights. With none it travels at `vx, vy`.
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
---@field speed? number Pixels a second, when it steers or is fired.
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
---@field rehit? number Seconds before it can hit the same entity again.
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
---@field ghost? boolean It passes through walls.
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
---@field move? "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, pursue?: number, separate?: number, wander?: number } How it steers: one way, or several with weights. With none it travels at `vx, vy`.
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
---@field speed? number Pixels a second, when it steers or is fired.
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
---@field rehit? number Seconds before it can hit the same entity again.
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
---@field ghost? boolean It passes through walls.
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
---@field cooldown? number Seconds between attacks.
---@field health_modifier? number Added to its holder's `max_health`.
---@field targets? "enemy"|"ally"|"neutral"|"any" Whom it attacks.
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
---@field set? { acceleration?: number, attach?: "none"|"fixed"|"turning"|"trailing", attack_rate?: number, blocks_shots?: boolean, bounce?: number, chain?: number, chain_range?: number, color?: integer|string, contact_damage?: number, damage_dealt?: number, damage_taken?: number, dies_with_owner?: boolean, face?: "none"|"motion"|"target", faction?: string, flock_range?: number, flow_goal?: boolean, ghost?: boolean, health_bar?: boolean, height?: number, hits?: "enemy"|"ally"|"neutral"|"any", inflicts?: string, intangible?: boolean, knockback?: number, layer?: "actors"|"ground"|"items"|"air", lifetime?: number, mass?: number, max_health?: number, move?: "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, pursue?: number, separate?: number, wander?: number }, opacity?: number, pickup_range?: number, pierce?: number, radius?: number, regen?: number, rehit?: number, revolve?: number, rotates?: boolean, scale?: number, separation?: number, shadow?: boolean, shares_health?: boolean, sight?: number, solid?: boolean, speed?: number, spin?: number, sprite?: string, standoff?: number, stunned?: boolean, turn_rate?: number, width?: number }|table<string, any> Fields that it holds at one value.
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
---@field move? "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, pursue?: number, separate?: number, wander?: number } How it steers: one way, or several with weights. With none it travels at `vx, vy`.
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
---@field speed? number Pixels a second, when it steers or is fired.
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
---@field rehit? number Seconds before it can hit the same entity again.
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
---@field ghost? boolean It passes through walls.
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
---@field cooldown? number Seconds between attacks.
---@field health_modifier? number Added to its holder's `max_health`.
---@field targets? "enemy"|"ally"|"neutral"|"any" Whom it attacks.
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
---@field set? { acceleration?: number, attach?: "none"|"fixed"|"turning"|"trailing", attack_rate?: number, blocks_shots?: boolean, bounce?: number, chain?: number, chain_range?: number, color?: integer|string, contact_damage?: number, damage_dealt?: number, damage_taken?: number, dies_with_owner?: boolean, face?: "none"|"motion"|"target", faction?: string, flock_range?: number, flow_goal?: boolean, ghost?: boolean, health_bar?: boolean, height?: number, hits?: "enemy"|"ally"|"neutral"|"any", inflicts?: string, intangible?: boolean, knockback?: number, layer?: "actors"|"ground"|"items"|"air", lifetime?: number, mass?: number, max_health?: number, move?: "none"|"chase"|"flee"|"arrive"|"pursue"|"orbit"|"keep_distance"|"wander"|"forward"|"formation"|"align"|"cohere"|"separate"|{ align?: number, arrive?: number, chase?: number, cohere?: number, flee?: number, formation?: number, forward?: number, keep_distance?: number, orbit?: number, pursue?: number, separate?: number, wander?: number }, opacity?: number, pickup_range?: number, pierce?: number, radius?: number, regen?: number, rehit?: number, revolve?: number, rotates?: boolean, scale?: number, separation?: number, shadow?: boolean, shares_health?: boolean, sight?: number, solid?: boolean, speed?: number, spin?: number, sprite?: string, standoff?: number, stunned?: boolean, turn_rate?: number, width?: number } Fields that it holds at one value.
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

--- Fails unless `whole`, or one of a list of texts, contains `part`.
---@param whole string|string[]
---@param part string
function t:contains(whole, part) end

--- Fails unless `action` raises an error that contains `part`.
---@param action function
---@param part string
function t:fails(action, part) end
