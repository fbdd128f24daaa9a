$meta:
  kind: application
  app: workbook
title: Data analysis
description: Python blocks that share their variables, with pandas and matplotlib.
workbook:
  landingPage: analysis.workpage.md
