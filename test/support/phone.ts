import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { tempDir } from "./cli.ts";

/** A page of a phone's size, with Chromium's own authenticator. It fails its test if a script throws. */
export async function phoneIn(browser) {
  const page = await browser.newPage({
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    reducedMotion: "reduce",
  });
  page.setDefaultTimeout(90_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  const device = await page.context().newCDPSession(page);
  await device.send("WebAuthn.enable");
  const { authenticatorId } = await device.send("WebAuthn.addVirtualAuthenticator", {
    options: {
      protocol: "ctap2",
      transport: "internal",
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  return {
    page,
    tap: (name) => page.getByRole("button", { name, exact: true }).tap(),
    fingerprintFits: (isUserVerified) => device.send("WebAuthn.setUserVerified", { authenticatorId, isUserVerified }),
  };
}

/** What `tailscale serve` does, on loopback: it ends TLS under a name of its own. Gives its origin. */
export async function tunnelTo(url) {
  const file = join(tempDir("tunnel"), "key.pem");
  const asked = "req -x509 -newkey rsa:2048 -nodes -subj /CN=tunnel.test -keyout".split(" ");
  const cert = execFileSync("openssl", [...asked, file], { stdio: "pipe" });
  const server = createServer({ key: readFileSync(file), cert }, (incoming, outgoing) => {
    const { url: path, method, headers } = incoming;
    const passed = request(url, { path, method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(passed).on("error", () => outgoing.destroy());
    outgoing.on("close", () => passed.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `https://tunnel.test:${server.address().port}`;
}
