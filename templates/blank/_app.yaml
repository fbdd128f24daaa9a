$meta:
  kind: application
  app: workbook
title: Blank
description: One empty page.
workbook:
  landingPage: start.workpage.md
