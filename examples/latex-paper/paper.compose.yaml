title: A short paper
description: Computes a table, then typesets the paper that includes it.
workspace:
  name: paper
import:
  - from: vance:paper.tex
    to: paper.tex
  - from: vance:references.bib
    to: references.bib
tasks:
  - type: python
    code: |
      import math

      with open("table.tex", "w") as table:
          for terms in (10, 100, 1000, 10000):
              estimate = 4 * sum((-1) ** k / (2 * k + 1) for k in range(terms))
              print(rf"{terms} & {estimate:.6f} & {abs(math.pi - estimate):.6f} \\", file=table)
  - type: tex-task
    main: paper.tex
export:
  - from: paper.pdf
    to: vance:paper.pdf
