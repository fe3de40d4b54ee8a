export function memoized<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => (made.has(key) ? made : made.set(key, make(key))).get(key) as Value; // It is there by now.
}
