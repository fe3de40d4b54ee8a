export const STYLE = `
:root { color-scheme: light dark; --page: #fcfbf8; --ink: #1d2126; --soft: #5b636d; --rule: #e2dfd7;
  --ours: #1f5fbf; --gain: #1a8a5a; --loss: #d0492f; }
@media (prefers-color-scheme: dark) {
  :root { --page: #15181c; --ink: #e8e6e1; --soft: #a2a9b2; --rule: #2e333a; --ours: #76aaff; --gain: #35b57f; --loss: #f0745a; }
}
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1040px; margin: auto; padding: 32px 20px 64px; }
h1 { margin: 0; font-size: 26px; overflow-wrap: anywhere; }
h2 { margin: 40px 0 4px; font-size: 18px; }
h3 { margin: 16px 0 0; font-size: 15px; }
p, ul { margin: 6px 0; }
.note { color: var(--soft); }
.summary { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 380px), 1fr)); gap: 8px 48px; margin: 24px 0; }
.summary p:first-child { font-size: 18px; font-weight: 600; }
.wide { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 8px; text-align: right; white-space: nowrap; }
th { color: var(--soft); font-weight: 500; }
tr > :first-child { text-align: left; }
.rows td, thead tr { border-bottom: 1px solid var(--rule); }
.heat { font-size: 13px; }
.dense { font-size: 11px; }
.dense th, .dense td { padding: 2px 4px; }
.heat tr > :first-child { width: 1%; }
summary { cursor: pointer; margin: 12px 0; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px; }
.chart { padding-right: 52px; }
svg { display: block; overflow: visible; }
text { fill: var(--soft); font-size: 12px; }
.middle { text-anchor: middle; }
.line { fill: none; stroke-width: 1.5; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.grid, .zero { stroke: var(--rule); }
.ours { stroke: var(--ours); color: var(--ours); }
.rival, .price { stroke: var(--soft); stroke-width: 1; }
.buy { fill: var(--gain); }
.sell { fill: var(--loss); }
@media (max-width: 600px) {
  main { padding: 20px 12px 40px; }
  table { font-size: 13px; }
  .summary td:first-child { white-space: normal; }
  .days text:nth-child(even) { display: none; }
}
`;
