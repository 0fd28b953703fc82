row: One smooth stretch of an object's motion.
common: [shot, object, run, t_start, t_end, frame_start, frame_end]
fields:
  segment: {meaning: "Segment id, unique in the clip."}
  kind: {unit: text, meaning: "`flight`, `glide` (rolling, sliding or of unknown support), `swing`, `rest` or `held`."}
