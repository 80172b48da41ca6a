#!/bin/sh
# Makes the files beside it: 0.2 seconds of 440 Hz at half of full scale. Needs lame and oggenc.
set -eu
cd "$(dirname "$0")"

sine() {
  luajit - "$1" "$2" <<'END'
local rate, channels = tonumber(arg[1]), tonumber(arg[2])
for frame = 0, rate / 5 - 1 do
  local sample = math.floor(16384 * math.sin(2 * math.pi * 440 * frame / rate) + 0.5) % 65536
  io.write(string.char(sample % 256, math.floor(sample / 256)):rep(channels))
end
END
}

for channels in 1 2; do
  for rate in 22050 32000 48000 96000; do
    sine $rate $channels | oggenc -Q -r -R $rate -C $channels -q 6 -s 1 -o $rate-$channels.ogg -
  done
  mode=$([ $channels = 1 ] && echo m || echo j)
  for rate in 22050 32000 48000; do
    sine $rate $channels |
      lame --quiet -r -s $rate --resample $rate -m "$mode" -V 2 - $rate-$channels.mp3
  done
done
