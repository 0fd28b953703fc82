row: One object seen in one frame. Pixels are those of the upright source picture, x right and y down.
common: [shot, object, t, frame]
fields:
  x: {unit: px, meaning: "Centre, rightward, with the camera's motion removed."}
  y: {unit: px, meaning: "Centre, downward, with the camera's motion removed."}
  image_x: {unit: px, meaning: "Centre as seen in this frame, rightward from the left edge."}
  image_y: {unit: px, meaning: "Centre as seen in this frame, downward from the top edge."}
  size: {unit: px, meaning: "Diameter, with motion blur and zoom taken out."}
  length: {unit: px, meaning: "Longer extent as seen, blur included."}
  width: {unit: px, meaning: "Shorter extent as seen."}
  orientation: {unit: rad, meaning: "Direction of the longer extent, clockwise from rightward."}
  area: {unit: px^2, meaning: "Area as seen."}
  quality: {meaning: "0 to 1: how sure it is that this is the whole of the same object. Below 0.5 it counts only as the place of an impact."}
  visibility: {meaning: "0 to 1: the share of the object that is neither hidden nor outside the picture."}
  rim: {meaning: "0 to 1: the share of the fitted ellipse that parts the object from the empty scene, as no marking's edge does. Missing if no ellipse was fitted."}
  clear_length: {unit: px, meaning: "A ball's longer extent, with zoom taken out and blur left in. Missing unless its edge is seen all round, it is 10 px wide at working size, and it moves less than 0.6 of that in a frame."}
  clear_width: {unit: px, meaning: "Its shorter extent in the same frames."}
  pusher_gap: {unit: size, meaning: "Gap to the nearest hand, foot, body or tool, at most 10. Missing if not looked for."}
  pusher_frame: {meaning: "The source frame in which that pusher was seen, within 0.18 s of this one. Missing if none is near."}
  pusher_x: {unit: px, meaning: "Its nearest point as seen in that frame, rightward from the left edge."}
  pusher_y: {unit: px, meaning: "The same, downward from the top edge."}
  lightness: {meaning: "CIELAB L* of the object's inner part: 0 is black and 100 white."}
  redness: {meaning: "CIELAB a* of the object's inner part: green below 0, red above."}
  yellowness: {meaning: "CIELAB b* of the object's inner part: blue below 0, yellow above."}
  red_tint: {meaning: "How red the object is for its brightness, which shade leaves alone: 0 for grey, about 1 for pure red, negative for green. Missing unless it is whole, sharp and 16 px wide at working size.", method: "The median over the inner part of (Cr - 128) / (Y + 20), and then over five such frames."}
  blue_tint: {meaning: "The same for blue, from Cb; negative for yellow."}
  tint_spread: {meaning: "How many-coloured its face is in the same frames: the difference from its tint that 85 % of the inner part stays within."}
  spin: {unit: rad/s, meaning: "Clockwise turning of the object's markings in the picture, since the sample before. Missing if they could not be followed."}
  turn_rate: {unit: rad/s, meaning: "A ball's turning about any axis. Missing unless that turn carries its markings from one frame to the next, so a plain ball's is unknown, and so is that of one that does not turn."}
  unturned: {unit: size, meaning: "How far it has travelled while showing the same dark markings in the same places. Missing if it shows none."}
  stir_gap: {unit: size, meaning: "Gap to the nearest thing, however thin or faint, that changed since the frame before, at most 4. Measured only in the 0.4 s before the object leaves rest and its first 3 moving samples."}
  struck: {meaning: "1 on the sample at which an analyst's correction adds a contact. Missing otherwise."}
