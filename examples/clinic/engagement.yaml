title: Fewer missed appointments
domain: primary care
entities: [{name: Elm Road Surgery, kind: practice}]

outcomes:
  - {name: missed appointments, importance: 9, satisfaction: 3, metric: no-show rate, unit: "%", direction: down, benchmark: 6}
  - {name: phone wait, importance: 6, satisfaction: 4, metric: phone wait, unit: minutes, direction: down, benchmark: 2}
  - {name: patient rating, importance: 7, satisfaction: 6, metric: patient rating, direction: up}

constraints:
  - {text: Patients must not rate us below 4, outcome: patient rating, limit: 4}

hypotheses:
  - name: reminders
    title: Send a text message reminder the day before
    expects: [{outcome: missed appointments, points: 5, confidence: 0.8}]
  - name: fee
    title: Charge a fee for a missed appointment
    expects:
      - {outcome: missed appointments, points: 6, confidence: 0.7}
      - {outcome: patient rating, points: -2, confidence: 0.6}
  - name: online booking
    title: Let patients rebook online
    complexity: high
    expects:
      - {outcome: missed appointments, points: 2, confidence: 0.6}
      - {outcome: phone wait, points: 3, confidence: 0.7}

questions:
  - name: may charge
    text: Does the contract allow charging patients a fee?
    statement: The contract allows charging patients a fee.
    entity: Elm Road Surgery
    if_no: [{hypothesis: fee, rules_out: true}]
  - name: mobile numbers
    text: Do we hold mobile numbers for most patients?
    statement: We hold mobile numbers for most patients.
    if_no: [{hypothesis: reminders, confidence: -0.3}]
