# Put your own repository in both places, and a token that may push to it in the secret forge-token.
title: Keep a report up to date
description: Counts the words in a repository's Markdown files, and pushes the counts when they have changed.
workspace:
  name: report
import:
  - from: git:https://git.example.com/notes.git
    to: notes
    branch: main
    credentialAlias: forge-token
tasks:
  - type: exec
    command: |
      cd notes
      git ls-files -z '*.md' | xargs -0 wc -w | tee word-counts.txt
    output: notes/word-counts.txt
export:
  - from: notes
    to: git:https://git.example.com/notes.git
    branch: main
    message: Update the word counts
    credentialAlias: forge-token
