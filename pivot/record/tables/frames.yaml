row: One analysed frame.
common: [shot, t, frame]
fields:
  repeated: {meaning: "1 if the picture repeats the frame before, else 0."}
