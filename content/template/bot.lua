-- Plays for `--bot`, with the same actions as a person: it starts a run, then keeps its distance.
return function(actions)
  local hero = world:first("hero")
  if not hero then
    actions.confirm = not input.down("confirm")
    return
  end
  local threat = hero:nearest("enemy", 70)
  if threat then
    actions.left, actions.right = threat.x > hero.x, threat.x < hero.x
    actions.up, actions.down = threat.y > hero.y, threat.y < hero.y
  end
end
