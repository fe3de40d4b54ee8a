import { type ReactNode, useEffect, useRef, useState } from "react";
import { setFilters, useAddress } from "../shell/address.ts";

const PAUSE_MS = 250;

interface FilterProps {
  name: string;
  label: string;
  type?: "search" | "date";
  placeholder?: string;
}

/** A field whose value is one of the address's filters, from the first pause in typing. */
export function Filter({ name, label, type = "search", placeholder }: FilterProps): ReactNode {
  const kept = useAddress().filters[name] ?? "";
  const [typed, setTyped] = useState<string | null>(null);
  const timer = useRef(0);
  useEffect(() => () => clearTimeout(timer.current), []);
  function change(value: string): void {
    setTyped(value);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => {
      setFilters({ [name]: value, limit: null }, kept ? "amend" : "step");
      setTyped(null);
    }, PAUSE_MS);
  }
  return (
    <label className={`filter by-${name}`}>
      <small>{label}</small>
      <input
        type={type}
        value={typed ?? kept}
        placeholder={placeholder}
        maxLength={200}
        autoCapitalize="none"
        spellCheck={false}
        onChange={({ target }) => change(target.value)}
      />
    </label>
  );
}
