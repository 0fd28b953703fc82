row: A support surface, as the line through the places where one object bounced or landed in one run. Pixels as in `tracks`.
common: [shot, object, run, t_start, t_end]
fields:
  contacts: {meaning: "Number of bounces and landings on it."}
  x: {unit: px, meaning: "Mean place of those contacts, rightward."}
  y: {unit: px, meaning: "Mean place of those contacts, downward: half a size below the object's centre."}
  tilt: {unit: rad, meaning: "Its slope as seen, positive if it falls to the right of an upright picture. Missing if the contacts lie within one size."}
  scatter: {unit: size, meaning: "Root-mean-square height of the contacts above or below it."}
