# Missed appointments were rising by 0.15 a week, so the level alone hides part of what the change did.
rollout: 2025-09-08
weeks_before: 20
metrics:
  no-show rate (%): {before: 14, rise_before: 0.15, noise: 0.8, weeks: [13.2, 12.1, 11.9, 12.1, 12.2, 12.4, 12.5]}
  phone wait (minutes): {before: 6, noise: 0.7, weeks: [6.1, 5.9, 6, 6.1, 5.9, 6, 6]}
  patient rating: {before: 4.3, noise: 0.1, weeks: [4.3, 4.3, 4.3, 4.3, 4.3, 4.3, 4.3]}
