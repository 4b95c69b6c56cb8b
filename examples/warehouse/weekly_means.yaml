# synthesize.py makes daily values with these means. `before` is the level of the weeks up to the rollout.
rollout: 2026-02-17
weeks_before: 18
metrics:
  cycle time (minutes): {before: 14.2, noise: 0.2, weeks: [13.1, 11.9, 11.2, 10.8, 10.6, 10.5, 10.5, 10.4]}
  orders shipped: {before: 420, noise: 8, weeks: [435, 462, 478, 490, 495, 498, 500, 502]}
  error rate (%): {before: 3.1, noise: 0.06, weeks: [3.4, 3.8, 4.1, 4.2, 4.4, 4.3, 4.3, 4.3]}
  picker idle time (%): {noise: 0.4, weeks: [14, 10, 8.5, 8, 7.5, 7.5, 7.5, 7.5]}
