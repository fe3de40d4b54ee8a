import { execFileSync } from "node:child_process";
import { existsSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { cliPath, tempDir } from "./cli.ts";
import { until } from "./served.ts";

const OFF_THE_NETWORK = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  // The stand-in for a tunnel signs its own.
  "--ignore-certificate-errors",
  "--host-resolver-rules=MAP localhost 127.0.0.1, MAP tunnel.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** A real Chromium that can reach nothing but loopback. */
export const launchBrowser = () =>
  chromium.launch({
    executablePath: execFileSync("bash", ["scripts/chromium.sh"], { encoding: "utf8" }).trim(),
    args: OFF_THE_NETWORK,
  });

/** Builds the dashboard into the tests' package, which is built without it, and gives its folder. */
export function buildDashboard() {
  const [home, draft] = [join(dirname(cliPath()), "dashboard"), tempDir("dashboard")];
  if (existsSync(home)) return home;
  execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", "build", "dashboard", "--outDir", draft], {
    env: { ...process.env, NODE_ENV: "production" },
  });
  try {
    renameSync(draft, home);
  } catch (error) {
    // Another worker finished first.
    if (!existsSync(home)) throw error;
  }
  return home;
}

/** What axe finds serious or critical on the page as it stands. */
export async function seriousFindings(page) {
  // The page's own policy admits no script tag.
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

/** A page that fails its test if it throws, reloads, or asks for anything but a GET of its own server. */
export async function openPage(browser, address, { before, ...options } = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(90_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (request.method() !== "GET" || !request.url().startsWith(new URL(address).origin)) faults.push(request.url());
  });
  await before?.(page);
  await page.goto(address);
  page.on("load", () => faults.push("It reloaded."));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  return page;
}

export const shows = (place, words) => until(async () => expect(await place.innerText()).toMatch(words));
