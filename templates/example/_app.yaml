$meta:
  kind: application
  app: workbook
title: Getting started
description: A one-minute tour, with blocks that you can run.
workbook:
  landingPage: welcome.workpage.md
