row: One tracked object, in order of prominence. Object 0 is the main one.
common: [shot, object, t_start, t_end, frame_start, frame_end]
fields:
  kind: {unit: text, meaning: "`body`, or `pusher` for a hand, foot, person or held tool."}
  size: {unit: px, meaning: "Typical diameter."}
  roundness: {meaning: "0 to 1: shorter over longer extent when unblurred, lowered by a ragged outline. A ball is near 1."}
  quality: {meaning: "0 to 1: how far the track as a whole can be trusted."}
