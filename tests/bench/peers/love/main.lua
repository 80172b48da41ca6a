-- Peer for drawing.lua: LÖVE's fastest ordinary way to do each piece of work, on 1280x720.
-- Run: love . WORK N FRAMES. fill_ms is the CPU time to put the frame together; frame_ms also draws
-- and presents it. The work "nothing" quits after its first frame.
local graphics = love.graphics
local work, n, frames, image, batch, particles
local crowd, fill, whole, started = {}, {}, {}, nil

local works = {}

function works.nothing() love.event.quit() end

function works.crowd()
  batch:clear()
  for i = 1, n do
    local s = crowd[i]
    s.x = (s.x + 1) % 1280
    batch:setColor(s.red, 0.5, 0.5)
    batch:add(s.x, s.y, s.angle, 1, 1, 8, 8)
  end
  return batch
end

function works.shapes()
  for i = 1, n do
    local s = crowd[i]
    graphics.setColor(s.red, 0.5, 0.5)
    graphics.rectangle("fill", s.x, s.y, 6, 6)
    graphics.circle("fill", s.x, s.y, 3)
    graphics.line(s.x, s.y, s.x + 5, s.y + 5)
  end
end

function works.text()
  for i = 1, n do
    graphics.print("The quick brown fox", crowd[i].x, crowd[i].y)
  end
end

function works.particles()
  for i = 1, n do
    particles:setPosition(crowd[i].x, crowd[i].y)
    particles:emit(20)
  end
  particles:update(1 / 60)
  graphics.draw(particles)
end

function love.load(args)
  work, n, frames = works[args[1]], tonumber(args[2] or 0), tonumber(args[3])
  if n == 0 then return end
  local pixels = love.image.newImageData(16, 16)
  pixels:mapPixel(function(x, y) return 1, 1, 1, (x - 7.5) ^ 2 + (y - 7.5) ^ 2 < 64 and 1 or 0 end)
  image = graphics.newImage(pixels)
  image:setFilter("nearest", "nearest")
  batch = graphics.newSpriteBatch(image, n, "stream")
  particles = graphics.newParticleSystem(image, 32768)
  particles:setParticleLifetime(0.1)
  particles:setSpeed(50, 100)
  particles:setSpread(2 * math.pi)
  particles:setSizes(0.125)
  local random = love.math.newRandomGenerator(1)
  for i = 1, n do
    crowd[i] = {
      x = random:random() * 1280,
      y = random:random() * 720,
      angle = random:random() * 6.28,
      red = random:random(),
    }
  end
end

local function median(values)
  table.sort(values)
  return values[math.floor(#values / 2) + 1] * 1000
end

function love.draw()
  local now = love.timer.getTime()
  whole[#whole + 1], started = started and now - started, now
  local filled = work()
  fill[#fill + 1] = love.timer.getTime() - now
  if filled then graphics.draw(filled) end
  if #whole == frames then
    print(("fill_ms=%.4f frame_ms=%.3f"):format(median(fill), median(whole)))
    love.event.quit()
  end
end
