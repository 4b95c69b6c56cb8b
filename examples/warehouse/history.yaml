# What people did, in order. Everything else follows from this and the signals.
- {step: model, domain: warehouse operations, file: model.csv}
- {step: start, date: 2026-02-05, file: engagement.yaml}
- step: reply
  date: 2026-02-05
  text: >-
    Yes, our WMS can do configurable pick routing, we have just never switched it on. The product mix is steady and
    nothing big is planned. The team is pretty adaptable and got used to last year's new zones within a week.
    I think starting with the batch picking change makes sense. Let's do that and see how it goes before adding more.
- {step: choose, date: 2026-02-05, go_live: 2026-03-14}
- {step: advance, date: 2026-02-10, phase: pilot, note: One shift only.}
- {step: observe, date: 2026-02-14, text: Batch sizes confused the pilot shift for a day. It is visibly faster now.}
- {step: advance, date: 2026-02-17, phase: active, note: Both shifts.}
- {step: advance, date: 2026-03-14, phase: stabilizing}
- {step: signals, file: synthetic_signals.csv}
- step: reassess
  date: 2026-04-11
  changes:
    - {outcome: idle time, importance: 5, reason: Waiting no longer holds the work back.}
    - {outcome: error rate, importance: 9, reason: Rework and complaints have become visible.}
    - {outcome: verification time, importance: 7, satisfaction: 4, reason: More errors mean more checking.}
- {step: start, date: 2026-04-13, file: second_site.yaml}
