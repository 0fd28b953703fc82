row: A break at which a body is seen in one place, and it or another of its size is seen elsewhere in the next frame.
common: [shot, object, t, frame]
fields:
  other: {meaning: "The id of the body after the break, which may be `object` itself."}
  cut: {meaning: "1 if a new shot starts at the break. The two places then compare only if the camera has not moved."}
  before: {unit: text, words: [flight, glide, swing, rest, held, other], meaning: "The kind of the segment that ends at the break."}
  interval: {unit: s, meaning: "Time between the two frames."}
  distance: {unit: size, meaning: "From where the motion before leads to where the motion after comes from.", method: "Quadratics through up to 15 samples on each side, read midway between the two frames."}
  speed: {unit: size/s, meaning: "Speed just before."}
  speed_change: {unit: size/s, meaning: "Length of the difference between the velocities after and before."}
  pull: {unit: size/s^2, meaning: "Acceleration just before, in the direction of the jump."}
  pusher_gap: {unit: size, meaning: "Least gap to a hand, foot, body or tool on either side."}
