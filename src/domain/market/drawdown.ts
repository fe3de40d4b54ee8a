/**
 * The deepest that a curve fell below its highest point so far, as a negative fraction. An unknown value is passed over.
 * With `each`, it also writes down every value's fall, which a sweep of thousands of curves has no time for.
 */
export function deepestFall(curve: Float64Array, each?: Float64Array): number {
  let [peak, deepest] = [0, 0];
  for (let index = 0; index < curve.length; index++) {
    const value = curve[index] as number; // `index` is within the curve.
    if (value > peak) peak = value;
    const fall = value / peak - 1;
    if (fall < deepest) deepest = fall;
    if (each) each[index] = fall;
  }
  return deepest;
}

export function drawdownsOf(curve: Float64Array): Float64Array {
  const falls = new Float64Array(curve.length);
  deepestFall(curve, falls);
  return falls;
}
