row: One vertex of an object's mask in one frame, in order round the mask. Only `sam2` writes it.
common: [object, frame]
fields:
  image_x: {unit: px, meaning: "As seen in this frame, rightward from the left edge."}
  image_y: {unit: px, meaning: "As seen in this frame, downward from the top edge."}
