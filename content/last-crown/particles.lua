particles "trojan_death" { count = 7, color = 0x1fb5ad, end_color = 0x126a7a, size = 2.5, speed = 70 }
particles "roman_death" { count = 7, color = 0xde3136, end_color = 0x8e1c33, size = 2.5, speed = 70 }
particles "dust" {
  count = 8,
  color = 0xc1b49a,
  opacity = 0.5,
  size = 5,
  speed = 50,
  shape = "circle",
}
particles "sparks" { count = 5, color = 0xffee88, end_color = 0xff9a2a, size = 2, lifetime = 0.25 }
particles "mending" { count = 4, color = 0xb8e870, size = 2, speed = 14, radius = 8, gravity = -90 }
particles "glory" { count = 60, color = 0xffee88, end_color = 0x8a44d8, speed = 260, lifetime = 1 }
