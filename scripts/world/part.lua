-- A part is a module of which each session has its own. Its file returns `part(function(session) ... end)`,
-- and calling that with a session gives that session's, which is made when it is first asked for.

---@generic T
---@param make fun(session: Session): T
---@return fun(session: Session): T
return function(make)
  return function(session)
    if session.parts[make] == nil then session.parts[make] = make(session) end
    return session.parts[make]
  end
end
