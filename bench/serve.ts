import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { eventsFile } from "../src/desk/runs/run-files.ts";
import { type ApiClient, apiClient, type Heard } from "../test/support/api-client.ts";
import { modelServer } from "../test/support/model-server.ts";
import { CLI, type Figure, median, scratchDir } from "./measure.ts";
import { benchDesk, SYMBOLS, setModel } from "./run.ts";
import { wideDesk } from "./wide-desk.ts";

const [RUNS, STREAMS, SYMBOLS_A_RUN, CALL_MS] = [10, 100, 5, 500];

/** A process of its own, so that reading the streams delays none of its calls. A call is due every 20 ms, answered or not. */
const PROBE = `
const { Agent, get } = require("node:http");
const agent = new Agent({ keepAlive: true, maxSockets: 4 });
const times = [];
const ask = (then) => {
  const start = performance.now();
  get(process.argv[1], { agent }, (reply) => reply.resume().on("end", () => then(performance.now() - start)));
};
ask(() => {
  console.error("ready");
  const timer = setInterval(ask, 20, (time) => times.push(time));
  process.stdin.resume().on("end", () => clearInterval(timer));
});
process.on("exit", () => console.log(JSON.stringify(times)));`;

/** The time that each call to health took while `work` went on. */
async function healthDuring(url: string, work: () => Promise<unknown>): Promise<number[]> {
  const probe = spawn(process.execPath, ["-e", PROBE, `${url}/api/health`], { env: {} });
  await once(probe.stderr, "data");
  await work().finally(() => probe.stdin.end());
  return (await json(probe.stdout)) as number[];
}

const p99 = (times: number[]): number => times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.99)] ?? Number.NaN;

async function scriptKilobytes({ send }: ApiClient): Promise<number> {
  const paths: string[] = (await send("/")).body.match(/\/assets\/[^"]+\.js/g);
  const scripts = await Promise.all(paths.map(async (path) => (await send(path)).body));
  return scripts.reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000;
}

/** The lines of a run's file that a stream did not tell of, in their order. */
function lostOf(dir: string, heard: Heard[]): number {
  const last = heard.at(-1);
  if (last?.event !== "done") throw new Error(`A run did not end well: ${JSON.stringify(last?.data)}`);
  const lines = readFileSync(join(dir, eventsFile(last.data.task_id)), "utf8").split("\n").length - 1;
  return lines - heard.filter(({ id }) => id).filter(({ id }, index) => id === index + 1).length;
}

async function underLoad(dir: string, url: string, api: ApiClient, letModelAnswer: () => void): Promise<Figure[]> {
  const idle = await healthDuring(url, () => new Promise((rested) => setTimeout(rested, 2000)));
  const starts: number[] = [];
  let streams: Heard[][] = [];
  const busy = await healthDuring(url, async () => {
    const ids: string[] = [];
    while (ids.length < RUNS) {
      const start = performance.now();
      const { body } = await api.send("/api/committee/run", { body: { symbols: SYMBOLS.slice(0, SYMBOLS_A_RUN) } });
      starts.push(performance.now() - start);
      ids.push(body.task_id);
    }
    const open = await Promise.all(
      Array.from({ length: STREAMS }, (_, index) => api.listen(`/api/committee/live/${ids[index % RUNS]}`)),
    );
    letModelAnswer();
    streams = await Promise.all(open.map(({ ended }) => ended));
  });
  const ms = (time: number): string => `${time.toFixed(1)} ms`;
  return [
    {
      name: `starting a run, the slowest of ${RUNS}`,
      value: Math.max(...starts),
      unit: "ms",
      target: { atMost: 50 },
      detail: `median ${ms(median(starts))}`,
    },
    {
      name: `health's p99, with ${RUNS} runs going and ${STREAMS} streams open`,
      value: p99(busy),
      unit: "ms",
      target: { atMost: 100 },
      detail: `${(p99(busy) / p99(idle)).toFixed(1)} × the idle server's ${ms(p99(idle))}, over ${busy.length} calls`,
    },
    {
      name: "events lost",
      value: streams.reduce((sum, heard) => sum + lostOf(dir, heard), 0),
      unit: "events",
      target: { atMost: 0 },
      detail: `${streams.flat().length} were sent`,
    },
  ];
}

/** What each page asks for as it loads. */
const PAGE_READS = [
  "overview documents/brief performance?points=4000 runs?limit=3",
  "history?kind=all&limit=60 log/verify",
  "history?kind=all&limit=60&text=S7+bought",
  "candles/S7?limit=2520 history?symbol=S7&kind=trade&limit=500 documents/lots?symbol=S7",
  "documents/plan?result=true tickets",
  "documents/risk?result=true",
  "documents/tax?result=true",
];

async function whilePagesLoad({ url, dashboard }: Served): Promise<Figure[]> {
  const { send } = apiClient({ url, token: dashboard.split("#token=")[1] ?? "" });
  async function read(path: string): Promise<number> {
    const start = performance.now();
    const { status, body } = await send(`/api/${path}`);
    if (status !== 200) throw new Error(`${path}: ${body.detail}`);
    return performance.now() - start;
  }
  const times: number[] = [];
  const health = await healthDuring(url, async () => {
    for (const page of PAGE_READS) times.push(Math.max(...(await Promise.all(page.split(" ").map(read)))));
  });
  const [overview, report] = [await read("overview"), await read("performance?points=4000")];
  return [
    {
      name: "health's p99, while pages load 300 holdings and 50,000 trades",
      value: p99(health),
      unit: "ms",
      target: { atMost: 100 },
      detail: `over ${health.length} calls; the pages took ${times.map((time) => (time / 1000).toFixed(1)).join(", ")} s`,
    },
    {
      name: "an open page's read each minute there, against performance",
      value: overview / report,
      unit: "×",
      detail: `${overview.toFixed(0)} ms beside ${report.toFixed(0)} ms`,
    },
  ];
}

type Served = Record<"url" | "token" | "dashboard", string>;

async function whileServing(where: string[], work: (served: Served) => Promise<Figure[]>): Promise<Figure[]> {
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0", ...where], {
    env: { COUNTERSIGN_HOME: scratchDir() },
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    return await work(JSON.parse((await once(createInterface(server.stdout), "line"))[0]));
  } finally {
    server.kill();
    await once(server, "close");
  }
}

export async function measure(): Promise<Figure[]> {
  // No run may end before every stream is open.
  let letModelAnswer = (): void => {};
  const allowed = new Promise<undefined>((resolve) => (letModelAnswer = () => resolve(undefined)));
  const model = await modelServer(() => allowed, CALL_MS);
  const { dir } = benchDesk();
  setModel(dir, model.url);
  const withRuns = await whileServing(["--desk", dir], async (served) => {
    const api = apiClient(served);
    const script = await scriptKilobytes(api);
    return [
      ...(await underLoad(dir, served.url, api, letModelAnswer)),
      { name: "the first page's script, gzipped", value: script, unit: "kB", target: { atMost: 250 } },
    ];
  }).finally(model.close);
  return [...withRuns, ...(await whileServing((await wideDesk(300, 50_000)).options, whilePagesLoad))];
}
