import { type ReactNode, useId } from "react";
import { useAddress } from "../shell/address.ts";
import type { Field } from "./forms.ts";

/** A link such as `#/act/propose?symbol=ACME` fills the field of that name. */
function Entry({ field: { name, label, hint, kind, isNeeded } }: { field: Field }): ReactNode {
  const id = useId();
  const shared = { id, name, defaultValue: useAddress().filters[name], "aria-describedby": hint && `${id}-hint` };
  if (kind === "switch")
    return (
      <label className="switch">
        <input type="checkbox" name={name} /> {label}
      </label>
    );
  return (
    <div className="field">
      <label htmlFor={id}>
        {label} {!isNeeded && typeof kind !== "object" && <span className="muted">optional</span>}
      </label>
      {typeof kind === "object" ? (
        <select {...shared}>
          {Object.entries(kind).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          type={kind === "date" ? "date" : "text"}
          inputMode={kind === "figure" ? "decimal" : undefined}
          autoCapitalize={kind === "code" || kind === "words" ? "characters" : "none"}
          autoComplete="off"
          spellCheck={false}
          required={isNeeded}
        />
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export const Fields = ({ fields }: { fields: Field[] }): ReactNode => (
  <div className="fields">
    {fields.map((field) => (
      <Entry key={field.name} field={field} />
    ))}
  </div>
);

/** What was filled in. An empty field is left out, as a flag that was not typed is. */
export function valuesOf(form: HTMLFormElement, fields: Field[]): Record<string, string | string[] | boolean> {
  const data = new FormData(form);
  return Object.fromEntries(
    fields.flatMap(({ name, kind }) => {
      const given = data.get(name);
      const text = typeof given === "string" ? given.trim() : "";
      if (!text) return [];
      return [[name, kind === "switch" ? true : kind === "words" ? (text.match(/[^\s,]+/g) ?? []) : text]];
    }),
  );
}
