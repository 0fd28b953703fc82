id: review.identity
title: A solid thing stays the same thing
basis: >-
  Rigid bodies keep their shape, size, colour, markings and parts, and what is dented or broken does not mend.
qualitative: >-
  Does a solid thing change its shape, size, colour, markings or parts, even gradually, or turn into something
  else?
unless:
  - {id: turning, because: "it turns, and shows another side"}
  - {id: depth, because: "it moves nearer or further, or the camera zooms"}
  - {id: blur, because: "blur, compression or lighting alters it"}
  - {id: soft, because: "it is soft, jointed or breaking"}
decisive: false
measured_by: [object.rigidity, object.steady-size, object.lasting-shape, object.lasting-appearance]
