row: One abrupt change of an object's velocity, timed where the paths before and after meet.
common: [shot, object, run, t, frame]
fields:
  kind: {unit: text, meaning: "`bounce`, `landing`, `collision`, `push` or `other`."}
  x: {unit: px, meaning: "The object's centre at the contact, rightward, as in `tracks`."}
  y: {unit: px, meaning: "The object's centre at the contact, downward."}
  speed_in: {unit: size/s, meaning: "Speed toward the surface just before."}
  speed_out: {unit: size/s, meaning: "Speed away from the surface just after."}
  restitution: {meaning: "`speed_out` over `speed_in`."}
  pusher_gap: {unit: size, meaning: "Least gap to a hand, foot, body or tool around the contact."}
