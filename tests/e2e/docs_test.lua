-- The generated files are fresh, and the written pages agree with the executable.
local harness = require("tests.e2e.harness")

local GENERATED = {
  annotations = "editor/annotations.lua",
  schema = "editor/schema.json",
  manual = "docs/reference.md",
}

for form, path in pairs(GENERATED) do
  harness.test(path .. " is fresh", function()
    local result = harness.run({ "reference", form })
    harness.equal(result.status, 0, result.errors)
    assert(result.output == harness.read(path), path .. " is stale; run ./dev docs")
  end)
end

local function commands()
  local names = {}
  for name in harness.run({ "--help" }).output:gmatch("\n  (%l+) ") do
    table.insert(names, name)
  end
  assert(names[1], "--help lists no commands")
  return names
end

harness.test("the page of commands and the man page have every command", function()
  for _, name in ipairs(commands()) do
    harness.contains(harness.read("docs/commands.md"), "| `throng " .. name .. " ")
    harness.contains(harness.read("packaging/throng.1"), "\n\\fB" .. name .. "\\fR ")
  end
end)

harness.test("the page of commands gives each flag to the commands that take it", function()
  local takers, documented = {}, {}
  for _, name in ipairs(commands()) do
    for flag in harness.run({ name, "--help" }).output:gmatch("\n  (%-%-%S+)") do
      takers[flag] = takers[flag] and takers[flag] .. ", " .. name or name
    end
  end
  for flag, names in harness.read("docs/commands.md"):gmatch("\n| `(%-%-[%w-]+)[^|]*| ([^|]*) |") do
    documented[flag] = true
    harness.equal(names, takers[flag], flag)
  end
  for flag in pairs(takers) do
    assert(documented[flag], flag .. " is not documented")
  end
end)

harness.test("every link in the manual leads to a file", function()
  local pages = harness.shell({ "find", "docs", "third_party", "-name", "*.md" })
  local broken = {}
  for page in (pages .. "\n./README.md"):gmatch("[^\n]+") do
    local prose = assert(harness.read(page), page):gsub("```.-```", ""):gsub("%b``", "")
    for target in prose:gmatch("%]%(([^)#:]+)[)#]") do
      local file = io.open(page:match("^.*/") .. target)
      if file then file:close() end
      broken[#broken + 1] = not file and page .. ": " .. target or nil
    end
  end
  harness.equal(table.concat(broken, "\n"), "", "the broken links")
end)

harness.finish()
