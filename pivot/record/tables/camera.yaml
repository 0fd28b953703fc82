row: The camera in one frame of the main object's shot. It is taken to turn and zoom, not to travel.
common: [shot, t, frame]
fields:
  focal_length: {unit: px, meaning: "From the vanishing points of straight edges, and a prior where they say little."}
  field_of_view: {unit: rad, meaning: "Across the whole picture's longer side."}
  pan: {unit: rad, meaning: "Turn to the right since the shot's first frame."}
  tilt: {unit: rad, meaning: "Angle of the optical axis below the horizon."}
  roll: {unit: rad, meaning: "Clockwise turn of the camera about that axis."}
