row: Two objects in one frame, when they are within three sizes of each other.
common: [shot, object, t, frame]
fields:
  other: {meaning: "The second object's id."}
  gap: {unit: size, meaning: "Gap between the outlines, taken as circles, in the first object's size. Negative where they overlap."}
  closing_speed: {unit: size/s, meaning: "Rate at which the gap shrinks."}
