export const style = `
:root { color-scheme: light; --line: #e3e2de; --panel: #f7f6f4; --muted: #63615c }
* { box-sizing: border-box; print-color-adjust: exact }
body { max-width: 50rem; margin: 3rem auto; padding: 0 1.25rem; color: #26251f; overflow-wrap: break-word;
  font: 16px/1.6 system-ui, sans-serif }
h1, h2, h3, h4 { margin: 1.6em 0 .4em; line-height: 1.25; break-after: avoid }
header h1 { margin-top: 0; font-size: 2.4rem }
header p { margin-top: 0; color: var(--muted); font-size: 1.15rem }
a[href] { color: #2463b5 }
img { max-width: 100% }
hr { border: 0; border-top: 1px solid var(--line) }
code, pre { font: .85rem/1.5 ui-monospace, Menlo, Consolas, monospace }
:not(pre) > code { padding: .1em .3em; border-radius: 4px; background: var(--panel) }
pre { margin: .6rem 0; white-space: pre-wrap; overflow-wrap: anywhere }
pre.code, pre.error, aside, dl.params { padding: .7rem .9rem; border-radius: 8px; background: var(--panel) }
pre.error, aside.error { background: #fdeeee }
pre.error { color: #a3262b }
aside { margin: 1rem 0 }
aside.info { background: #ebf3fd } aside.warn { background: #fdf4e1 } aside.success { background: #e9f6ee }
aside > :first-child { margin-top: 0 } aside > :last-child { margin-bottom: 0 }
aside > strong + p { margin-top: .2rem }
blockquote { margin-left: 0; padding-left: 1rem; border-left: 3px solid var(--line) }
section.block { margin: 1rem 0 1.4rem }
section.block > h4 { margin-top: 0 }
section.block > pre.code ~ :is(pre:not(.error), figure, p) { margin-inline: .9rem }
figure { margin: .6rem 0; overflow-x: auto }
figcaption, summary, dt { font-weight: 600 }
table { margin: .4rem 0; border: 0; border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .7rem; border: 1px solid var(--line) }
th:not([align]) { text-align: left }
thead th { background: var(--panel) }
.records td { white-space: pre-wrap }
:is(th, td).number { text-align: right !important }
.note { color: var(--muted); font-size: .85rem }
dl.params { display: grid; grid-template-columns: auto 1fr; gap: .1rem 1.2rem; font-size: .9rem }
dd { margin: 0 }
nav a { display: block }
.task-list-item { list-style: none } .sr-only { display: none }
math[display] { margin: 1rem 0 }
.hljs-keyword, .hljs-literal { color: #8a3ab0 } .hljs-string, .hljs-regexp { color: #23774a }
.hljs-number, .hljs-variable { color: #a8540f } .hljs-comment { color: #75736d; font-style: italic }
.hljs-built_in, .hljs-title, .hljs-attr { color: #2463b5 }
@page { margin: 18mm }
@media print {
  body { max-width: none; margin: 0; padding: 0; font-size: 10.5pt }
  code, pre, table { font-size: 8.5pt }
  figure { overflow: visible }
  img, tr, aside, math { break-inside: avoid }
  th, td { padding: .15rem .4rem; overflow-wrap: anywhere }
  figcaption, summary { break-after: avoid }
}
`;
