row: 20 ms of sound, whether or not an event was found there. Levels are in decibels relative to full scale.
common: [t]
fields:
  level: {unit: dB, meaning: "Mean power above 60 Hz."}
  hiss_level: {unit: dB, meaning: "Mean power above 2 kHz."}
  rise: {unit: dB, meaning: "The most that any band tops its median over the 120 ms before. Steady noise gives 3 to 8."}
  tonality: {meaning: "0 to 1: how far the sound consists of held tones, as speech, music and ringing do."}
