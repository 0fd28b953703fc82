row: Two bodies, a and b, that come to touch in the picture, whether or not they affect each other. Pixels as in `tracks`.
common: [shot, object, t, frame]
fields:
  other: {meaning: "The id of body b; `object` is body a."}
  size: {unit: px, meaning: "Mean diameter of the two."}
  dx: {unit: px, meaning: "From a's centre to b's, rightward."}
  dy: {unit: px, meaning: "From a's centre to b's, downward."}
  a_vx_in: {unit: px/s, meaning: "Velocity of a just before, rightward."}
  a_vy_in: {unit: px/s, meaning: "Velocity of a just before, downward."}
  a_vx_out: {unit: px/s, meaning: "Velocity of a just after, rightward."}
  a_vy_out: {unit: px/s, meaning: "Velocity of a just after, downward."}
  b_vx_in: {unit: px/s, meaning: "Velocity of b just before, rightward."}
  b_vy_in: {unit: px/s, meaning: "Velocity of b just before, downward."}
  b_vx_out: {unit: px/s, meaning: "Velocity of b just after, rightward."}
  b_vy_out: {unit: px/s, meaning: "Velocity of b just after, downward."}
  size_ratio: {meaning: "Diameter of b over that of a."}
  gap: {unit: size, meaning: "Least gap between their outlines, taken as circles. Negative where they overlap."}
  airborne: {meaning: "1 if either is in flight, and accelerating."}
  miss: {unit: size, meaning: "How far apart either body's paths before and after pass."}
  pusher_gap: {unit: size, meaning: "Least gap from either to a hand, foot, body or tool."}
  body_gap: {unit: size, meaning: "Least gap from either to a third object. Missing if there is none."}
