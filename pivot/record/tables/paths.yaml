row: One sample of a row of `stretches`, of which at most 40 are kept, evenly spread. Pixels as in `tracks`.
common: [shot, object, t, frame]
fields:
  stretch: {meaning: "The stretch's id."}
  x: {unit: px, meaning: "Centre, rightward."}
  y: {unit: px, meaning: "Centre, downward."}
  ax: {unit: px/s^2, meaning: "Acceleration, rightward.", method: &smoothed "From a quadratic under a Gaussian window of 0.085 s, or 1.5 samples if that is longer."}
  ay: {unit: px/s^2, meaning: "Acceleration, downward.", method: *smoothed}
  speed: {unit: size/s, meaning: "Speed along the path.", method: *smoothed}
  run: {unit: size, meaning: "Distance along the path since the stretch began.", method: *smoothed}
