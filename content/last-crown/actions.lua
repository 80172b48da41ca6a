action "dash" { keys = { "space" }, mouse = { "right" }, pad = { "a", "left_trigger" } }

-- For Throng mode.
action "more" { keys = { "e" }, pad = { "right_shoulder" } }
action "fewer" { keys = { "q" }, pad = { "left_shoulder" } }
action "zoom_in" { keys = { "x" }, pad = { "right_trigger" } }
action "zoom_out" { keys = { "z" }, pad = { "left_trigger" } }
