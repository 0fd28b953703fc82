# Objects whose diameter is fixed by rule or custom: [metres, standard uncertainty].
# A captioner only names the object. The uncertainty covers the sizes in common use, junior ones included.
basketball: [0.235, 0.012]
football: [0.215, 0.012]
volleyball: [0.21, 0.006]
bowling ball: [0.217, 0.003]
baseball: [0.074, 0.002]
tennis ball: [0.067, 0.002]
billiard ball: [0.057, 0.004]
golf ball: [0.043, 0.001]
table-tennis ball: [0.040, 0.001]
