row: Two objects of `world` in one frame.
common: [shot, object, t, frame]
fields:
  other: {meaning: "The second object's id."}
  distance: {unit: m, meaning: "Between their centres."}
