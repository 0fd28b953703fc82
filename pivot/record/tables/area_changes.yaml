row: One sustained change of an object's apparent area, by about 40 % or more. Motion in depth causes one too.
common: [shot, object, t_start, t_end, frame_start, frame_end]
fields:
  ratio: {meaning: "Area after over area before."}
