title: Speed up pick and pack
request: Orders take too long to pick and pack. We need to ship more each day with the people we have.
domain: warehouse operations
entities:
  - {name: Acme Distribution, kind: organisation}
  - {name: Pick and pack, kind: process}

outcomes:
  - name: item location time
    statement: Spend less time finding the next item of an order.
    importance: 9
    satisfaction: 3
    metric: cycle time
    unit: minutes
    direction: down
    benchmark: 9.5
    baseline: 14.2
    baseline_on: 2026-02-04
    threshold: 16
    anchors: [{value: 14.2, satisfaction: 3}, {value: 9.5, satisfaction: 6}]
  - {name: pick path distance, importance: 8, satisfaction: 4}
  - name: idle time
    statement: Keep pickers from waiting between waves.
    importance: 7
    satisfaction: 3
    metric: picker idle time
    unit: "%"
    direction: down
    baseline: 30
    baseline_on: 2025-11-18
    anchors: [{value: 30, satisfaction: 3}, {value: 5, satisfaction: 10}]
  - {name: pack time, importance: 7, satisfaction: 6}
  - name: error rate
    statement: Pack fewer orders that have to be done again.
    importance: 8
    satisfaction: 4
    metric: error rate
    unit: "%"
    direction: down
    benchmark: 1.5
    baseline: 3.1
    baseline_on: 2026-02-04
    threshold: 4
    anchors: [{value: 3.1, satisfaction: 4}, {value: 1.2, satisfaction: 7}]
  - name: throughput
    statement: Ship more orders a day.
    importance: 9
    satisfaction: 4
    metric: orders shipped
    unit: orders
    direction: up
    benchmark: 600
    baseline: 420
    baseline_on: 2026-02-04
  - {name: verification time, importance: 6, satisfaction: 5}

constraints:
  - {name: headcount, text: Headcount must not rise}
  - {name: on time, text: The on-time rate must not fall}

stakeholders:
  - {name: Operations, weight: 0.5}
  - {name: Pickers and packers, weight: 0.3, outcomes: [item location time, pick path distance, idle time, pack time]}
  - {name: Customers, weight: 0.2, outcomes: [error rate, throughput]}

hypotheses:
  - name: batch picking
    title: Move from wave picking to continuous batch picking
    tags: [faster pace]
    lever: continuous release
    lever_direction: up
    complexity: medium
    risk: medium
    keeps: [headcount, on time]
    expects:
      - {outcome: item location time, points: 3, confidence: 0.75}
      - {outcome: idle time, points: 5, confidence: 0.85}
      - {outcome: throughput, points: 3, confidence: 0.7}
  - name: path optimisation
    title: Have the warehouse system optimise pick paths
    tags: [faster pace]
    complexity: medium-high
    risk: low
    keeps: [headcount, on time]
    expects:
      - {outcome: pick path distance, points: 4, confidence: 0.8}
      - {outcome: item location time, points: 2, confidence: 0.7}
  - name: scan verification
    title: Add barcode scan verification at pack stations
    complexity: medium-low
    risk: low
    keeps: [headcount, on time]
    expects:
      - {outcome: error rate, points: 5, confidence: 0.82}
      - {outcome: throughput, points: 1, confidence: 0.7}
      - {outcome: verification time, points: 3, confidence: 0.75}
  - name: all three
    title: Make all three changes as one programme
    combines: [batch picking, path optimisation, scan verification]

questions:
  - name: pick routing
    text: Does the WMS support configurable pick routing?
    statement: The WMS supports configurable pick routing.
    entity: Acme Distribution
    if_yes: [{hypothesis: path optimisation, complexity: medium}]
    if_no: [{hypothesis: path optimisation, complexity: high}]
  - name: stable product mix
    text: Will the product mix stay the same?
    statement: The product mix is stable.
    entity: Acme Distribution
    if_no: [{hypothesis: batch picking, confidence: -0.15}, {hypothesis: path optimisation, confidence: -0.15}]
  - name: adaptable team
    text: Does the team adapt well to change?
    statement: The team is adaptable.
    entity: Pick and pack
    if_yes: [{hypothesis: batch picking, risk: low}]
    if_no: [{hypothesis: batch picking, risk: high}]
