title: Ship more from the second site
domain: warehouse operations
entities: [Northgate depot]

outcomes:
  - {name: throughput, importance: 9, satisfaction: 4}
  - {name: idle time, importance: 7, satisfaction: 4}
  - {name: error rate, importance: 8, satisfaction: 5}

hypotheses:
  - name: continuous batches
    title: Switch to continuous batch picking
    expects:
      - {outcome: throughput, points: 2, confidence: 0.8}
      - {outcome: idle time, points: 4, confidence: 0.8}
  - name: slotting
    title: Store the best sellers nearest the packing benches
    expects:
      - {outcome: throughput, points: 3, confidence: 0.8}
      - {outcome: idle time, points: 1, confidence: 0.7}
  - name: scanning
    title: Scan each item as it is packed
    expects: [{outcome: error rate, points: 3, confidence: 0.8}]
