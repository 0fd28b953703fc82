row: One shot in which at least two bounces, landings or collisions are heard in step with the picture.
key: shot
common: [shot, t_start, t_end]
fields:
  live:
    meaning: "0 to 1: how far the sound shows that the shot plays at its true speed. Laws rely on it from 0.5."
    method: "The least of three scales: {chance} under 1 %, and the sounds' median `treble` and `repetition` those of unslowed sound. It is 0 if the picture shows a change of speed."
  heard: {meaning: "Number of contacts that have an impact sound within 40 ms of the common offset."}
  offset: {unit: s, meaning: "That offset, from a contact to its sound."}
  chance: {meaning: "How often unrelated sound, as busy as this, would meet as many contacts."}
