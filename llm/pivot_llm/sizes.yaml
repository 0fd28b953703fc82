# Objects whose diameter is fixed by rule or custom, in metres. A captioner only names the object.
# The standard uncertainty covers the sizes in common use, junior ones included.
basketball: {diameter: 0.235, sd: 0.012, called: "basketball"}
football: {diameter: 0.215, sd: 0.012, called: "football|soccer ball"}
volleyball: {diameter: 0.21, sd: 0.006, called: "volleyball"}
bowling ball: {diameter: 0.217, sd: 0.003, called: "bowling ball"}
baseball: {diameter: 0.074, sd: 0.002, called: "baseball"}
tennis ball: {diameter: 0.067, sd: 0.002, called: "(?<!table.)tennis ball"}
billiard ball: {diameter: 0.057, sd: 0.004, called: "(billiards?|pool|snooker|cue) ball"}
golf ball: {diameter: 0.043, sd: 0.001, called: "golf ball"}
table-tennis ball: {diameter: 0.040, sd: 0.001, called: "(table.tennis|ping.?pong) ball"}
