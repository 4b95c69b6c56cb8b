- {step: signals, file: synthetic_signals.csv}
- {step: start, date: 2025-09-01, file: engagement.yaml}
- step: reply
  date: 2025-09-03
  text: >-
    Our contract forbids us to charge patients anything. We have a mobile number for nine patients in ten.
    Let's go with the text reminders.
- {step: choose, date: 2025-09-04, go_live: 2025-09-22}
- {step: advance, date: 2025-09-08, phase: active}
- {step: advance, date: 2025-09-22, phase: stabilizing}
- {step: reassess, date: 2025-10-20}
