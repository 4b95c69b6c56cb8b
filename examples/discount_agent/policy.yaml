name: discounts
description: Account executives may give up to 10% on their own.
fields:
  discount: number
  industry: text
rules:
  - name: ceiling
    require: discount <= 0.10
    exceptions: reviewer
  - name: never below cost
    require: discount <= 0.40
    exceptions: never
