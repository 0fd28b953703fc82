row: One analysed frame.
common: [shot, t, frame]
fields:
  repeated: {meaning: "1 if the picture repeats the frame before, else 0."}
  camera_x: {unit: px, meaning: "Where this frame's top left corner lies in the shot's first frame, rightward."}
  camera_y: {unit: px, meaning: "Where this frame's top left corner lies in the shot's first frame, downward."}
  camera_roll: {unit: rad, meaning: "Clockwise turn about that corner that lays this frame on the first."}
  camera_scale: {meaning: "Magnification that lays this frame on the first; below 1 after zooming in."}
  camera_shift: {unit: px, meaning: "Largest displacement of the background from where it stood at the start."}
  camera_doubt: {unit: px, meaning: "How far the background may lie from where the camera's motion puts it. Part of the uncertainty of `tracks.x` and `y`."}
  background_change: {meaning: "0 to 1: the share of the picture that differs from the empty scene, leaving out free bodies and soft shadows. People and foliage count."}
  background_warp: {unit: px, meaning: "How far the median corner of the picture lies from where the camera's motion since a recent key frame puts it. Parallax and crowds add to it, and a slow ripple can escape it. Missing on a plain or motionless picture."}
