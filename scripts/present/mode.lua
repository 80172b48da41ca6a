-- What the presentation is doing now.
return {
  drawing = false, -- between the presenter's begin_frame and end_frame
  muted = false, -- ticks are being run again, and must not be seen or heard twice
  open = false, -- there is something to draw on
}
