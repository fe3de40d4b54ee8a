import { join } from "node:path";
import "./loopback-only.mjs";

// No test may reach a real service or the developer's own secrets. Port 9 on loopback refuses at once.
for (const service of "YAHOO TIINGO TENCENT FRANKFURTER CBOE FRED SEC ROBINHOOD ALPACA".split(" "))
  process.env[`COUNTERSIGN_${service}_URL`] = "http://127.0.0.1:9";
process.env.COUNTERSIGN_HOME = join(process.env.COUNTERSIGN_TEST_SCRATCH, `home-${process.pid}`);
for (const name of Object.keys(process.env)) {
  if (/_API_KEY$|^APCA_|^(https?|all)_proxy$|^COUNTERSIGN_(DESK|\w+_KEY)$/i.test(name)) delete process.env[name];
}
