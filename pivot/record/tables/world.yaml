row: One sample of `motion` in metres, from the camera. The axes are fixed at the shot's first frame.
common: [shot, object, run, t, frame]
fields:
  segment: {meaning: "Id of the smooth stretch of motion that holds the sample."}
  x: {unit: m, meaning: "Centre, level and to the right."}
  y: {unit: m, meaning: "Centre, level and away from the camera."}
  z: {unit: m, meaning: "Centre, upward."}
  depth: {unit: m, meaning: "Centre, along the optical axis of the shot's first frame."}
  diameter: {unit: m, meaning: "The diameter that turned the object's apparent size into depth."}
  vx: {unit: m/s, meaning: "Velocity along `x`, from a fit that never spans a contact."}
  vy: {unit: m/s, meaning: "Velocity along `y`."}
  vz: {unit: m/s, meaning: "Velocity along `z`."}
  ax: {unit: m/s^2, meaning: "Acceleration along `x`. Neighbouring rows come from one fit, so averaging them gains less than it seems to."}
  ay: {unit: m/s^2, meaning: "Acceleration along `y`."}
  az: {unit: m/s^2, meaning: "Acceleration along `z`."}
  smooth_vx: {unit: m/s, meaning: "`vx` as the paper finds it: backward differences under a moving average. It lags, and smears contacts."}
  smooth_vy: {unit: m/s, meaning: "`vy` found in that way."}
  smooth_vz: {unit: m/s, meaning: "`vz` found in that way."}
  smooth_ax: {unit: m/s^2, meaning: "Backward differences of `smooth_vx`, under a second moving average."}
  smooth_ay: {unit: m/s^2, meaning: "The same of `smooth_vy`."}
  smooth_az: {unit: m/s^2, meaning: "The same of `smooth_vz`."}
