id: scene.fixed-structures
title: The background moves only as the camera allows
basis: >-
  Walls, floors and furniture keep their shape and stay where they are. A slow warp is measured as camera motion,
  and a moving spring or tree as a warp, so the numbers can only point a reviewer to the shot.
table: frames
group: [shot]
where: not missing(warp)
fields:
  warp: {column: background_warp, unit: px}
applies:
  - {if: count(warp) >= 8, else: too little of the background has texture to follow}
  - {if: "median(warp) > 1 [px]", else: the background holds still}
unless:
  - {id: parallax, because: "the camera travels, so near things slide past far ones"}
  - {id: loose, because: "what moves is water, foliage, cloth, a crowd or hot air"}
qualitative: Do the walls, the floor and the furniture keep their shape and their places?
quantities: {warp: median(warp)}
witness: background
weight: 0.4
decisive: false
convicts: false
examples:
  - name: only a reviewer can judge it
    expect: not_applicable
    data: {warp: [5, 6, 7, 6, 5, 7, 6, 6]}
  - name: a still room
    expect: not_applicable
    data: {warp: [0.1, 0.2, 0.1, 0.3, 0.2, 0.1, 0.2, 0.2]}
