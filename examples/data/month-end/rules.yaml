rules:
  - name: Bank fees
    priority: 10
    onlyOpen: true
    sql: source1."Invoice" = source2."Ref" AND source1."Amount" - source2."Amount" BETWEEN 0 AND 5
    status: matched

  - name: Not ours to match
    priority: 20
    onlyOpen: true
    when: {source1: Customer, operator: startswith, value: TEST}
    status: known_exception

  - name: Account fees
    priority: 30
    onlyOpen: true
    when:
      all:
        - {source2: Ref, operator: "=", value: ACCOUNT FEE}
        - {source2: Amount, operator: between, value: [-20, 0]}
    status: known_exception
