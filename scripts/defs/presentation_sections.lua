-- The fields of the definitions that the presentation reads.
local types = require("defs.types")

local field, number, words = types.field, types.number, types.list(types.string)
local side, offset = types.integer(1, 8192), number(-1e4, 1e4)
local animations = types.map(types.string, types.list(types.integer(1, 4096)))

-- stylua: ignore
return {
  action = {
    field("keys", words, {}, 'Keys, by their place on a US keyboard, such as "w" or "space".'),
    field("mouse", words, {}, 'Mouse buttons: "left", "middle", "right", "x1" or "x2".'),
    field("pad", words, {}, 'Gamepad controls, such as "a", "right_trigger" or "left_stick_up".'),
    field("label", types.string, nil, "What the player sees it called."),
  },
  sprite = {
    field("frame_width", side, nil, "Cuts the image into frames this wide, numbered from 1."),
    field("frame_height", side, nil, "Cuts the image into rows this high."),
    field("fps", number(0.1, 60), 10, "Frames a second."),
    field("origin", types.record({ x = offset, y = offset }), nil, "The point in a frame that is put at its position. The centre if not given."),
    field("animations", animations, nil, "The frames of each animation, by name."),
  },
  particles = {
    field("count", types.integer(0, 4096), 8, "Particles in one burst."),
    field("color", types.color, 0xffffff, "Their colour."),
    field("end_color", types.color, nil, "The colour that they change to."),
    field("opacity", number(0, 1), 1, "Their opacity, before they fade."),
    field("size", number(0, 1e4), 3, "Their width."),
    field("end_size", number(0, 1e4), nil, "The width that they change to."),
    field("speed", number(-1e5, 1e5), 100, "Pixels a second, at most."),
    field("spread", number(0, 2 * math.pi), 2 * math.pi, "The width of the fan that they leave in, in radians."),
    field("radius", number(0, 1e5), 0, "How far from the burst they may start."),
    field("lifetime", number(0.01, 600), 0.5, "Seconds that they last, at most."),
    field("variation", number(0, 1), 0.7, "How much their speed, size and lifetime differ."),
    field("gravity", number(-1e5, 1e5), 0, "Their acceleration downwards."),
    field("drag", number(0, 1000), 3, "How fast they slow down."),
    field("spin", number(0, 1000), 0, "Radians a second that they may turn, either way."),
    field("shape", types.choice({ "square", "circle" }), "square", "What they are with no sprite."),
    field("sprite", types.name("sprite"), nil, "Their picture. Its frames play once over their lifetime."),
  },
}
