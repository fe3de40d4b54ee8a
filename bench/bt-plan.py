"""The benchmark's monthly 60/40 in bt. Usage: python bt-plan.py FOLDER PASSES"""

import json
import sys
import time

import bt
import pandas as pd

WEIGHTS = {"SPY": 0.6, "AGG": 0.4}


def final_equity(prices: pd.DataFrame) -> float:
    steps = [
        bt.algos.RunMonthly(run_on_first_date=True, run_on_end_of_period=True),
        bt.algos.WeighSpecified(**WEIGHTS),
        bt.algos.Rebalance(),
    ]
    test = bt.Backtest(bt.Strategy("plan", steps), prices, initial_capital=100_000, integer_positions=False)
    bt.run(test)
    return float(test.strategy.values.iloc[-1])


closes = pd.DataFrame(
    {symbol: pd.read_csv(f"{sys.argv[1]}/{symbol}.csv", index_col=0, parse_dates=True).close for symbol in WEIGHTS}
)
milliseconds = []
for _ in range(int(sys.argv[2])):
    start = time.perf_counter()
    equity = final_equity(closes)
    milliseconds.append(1000 * (time.perf_counter() - start))
print(json.dumps({"version": bt.__version__, "milliseconds": milliseconds, "finalEquity": equity}))
