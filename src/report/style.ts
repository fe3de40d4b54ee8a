import { PART_COLOURS } from "../charts/backtest-charts.ts";

export const STYLE = `
:root { color-scheme: light dark; --page: #fcfbf8; --ink: #1d2126; --soft: #5b636d; --rule: #e2dfd7;
  --ours: #1f5fbf; --index: #b9770e; --gain: #1a8a5a; --loss: #d0492f; }
@media (prefers-color-scheme: dark) {
  :root { --page: #15181c; --ink: #e8e6e1; --soft: #a2a9b2; --rule: #2e333a; --ours: #76aaff; --index: #e3a842; --gain: #35b57f; --loss: #f0745a; }
}
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1040px; margin: auto; padding: 32px 20px 64px; }
h1 { margin: 0; font-size: 26px; overflow-wrap: anywhere; }
h2 { margin: 40px 0 4px; font-size: 18px; }
h3 { margin: 16px 0 0; font-size: 15px; }
p, ul { margin: 6px 0; }
.muted, dt { color: var(--soft); }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 16px; }
dd { margin: 0; }
.key { margin-right: 16px; white-space: nowrap; }
.key i { display: inline-block; width: 14px; height: 4px; margin-right: 6px; vertical-align: middle; background: currentColor; }
.summary .wide { max-width: 720px; margin: 16px 0; }
.strong { font-size: 17px; font-weight: 600; }
.wide { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 8px; text-align: right; white-space: nowrap; }
th { color: var(--soft); font-weight: 500; }
.words, .heat tr > :first-child { text-align: left; }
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
.index { stroke: var(--index); color: var(--index); stroke-width: 1; }
.paid { stroke: var(--gain); color: var(--gain); stroke-dasharray: 2 3; }
.band { fill: currentColor; }
.key [class^="part"] { height: 14px; }
${PART_COLOURS.map((colour, place) => `.part-${place} { color: ${colour}; }`).join("\n")}
.buy { fill: var(--gain); }
.sell { fill: var(--loss); }
@media (max-width: 600px) {
  main { padding: 20px 12px 40px; }
  table { font-size: 13px; }
  .summary td:first-child { white-space: normal; }
  .days text:nth-child(even) { display: none; }
}
`;
