id: scene.fixed-structures
title: The background moves only as the camera allows
basis: Walls, floors and furniture stay where they are. Seen from a camera that stays put, they do not move at all.
table: frames
group: [shot]
where: not missing(warp)
fields:
  warp: {column: background_warp, unit: px}
  shift: {column: camera_shift, unit: px, default: 0}
applies:
  - {if: count(warp) >= 8, else: too little of the background has texture to follow}
define:
  usual: median(warp)
unless:
  - {id: loose, because: "most of the picture is water, foliage, cloth, a crowd or hot air"}
constraint: usual <= 0
tolerance:
  absolute: 3 [px] + 0.5 * max(shift)
  because: compression and stabilisation move corners a little, and parallax grows with the camera's own motion
quantities: {warp: usual}
summary:
  supported: The background holds still.
  violated: From {start} to {end} the background warps by {warp}, more than the camera's motion explains.
  uncertain: The background's motion is too near the measuring error to tell.
witness: background
weight: 0.4
decisive: false
convicts: false
examples:
  - {expect: supported, data: {warp: [0.1, 0.2, 0.1, 0.3, 0.2, 0.1, 0.2, 0.2], warp_sd: 0.1}}
  - {expect: violated, data: {warp: [5, 6, 7, 6, 5, 7, 6, 6], warp_sd: 0.1}}
  - {expect: uncertain, data: {warp: [2, 4, 3, 4, 2, 4, 3, 3], warp_sd: 1}}
