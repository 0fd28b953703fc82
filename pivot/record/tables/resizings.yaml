row: Two sightings of a ball with its whole edge in view. Of all that lie within 1/8, 1/4, 1/2, 1, 2 or 4 diameters of each other, they differ most in size.
common: [shot, object, t_start, t_end, frame_start, frame_end]
fields:
  ratio: {meaning: "The later apparent size over the earlier.", method: "From `clear_length` or `clear_width` of `tracks`, whichever changes less, each the median of three sightings."}
  travel: {unit: size, meaning: "Distance between the two in the picture, in the larger diameter."}
  regained: {meaning: "The greatest factor by which the ball grows and shrinks back, or shrinks and grows back, anywhere in this unbroken part of its track. 1 if its size changes only one way."}
  roamed: {unit: size, meaning: "The diagonal of the box that holds the object's whole path."}
  pusher_gap: {unit: size, meaning: "Least gap to a hand, foot, body or tool in this unbroken part of its track."}
