// A control for each kind of schema.

import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Schema } from "../gateway/operations.ts";
import { devAccounts } from "../state/session.ts";
import { words } from "../words.ts";
import { type Group, isA, OTHERS, takesFiles, type Typed } from "./values.ts";
import { LABELS } from "./wording.ts";

/** Beyond this many choices, a menu takes the place of radio buttons. */
const FEW = 4;
const PAIRS: Schema = { title: "Other fields", description: "One name = value on each line.", "x-widget": "text" };

interface Props {
  name: string;
  schema: Schema;
  isRequired: boolean;
  value: Typed;
  onChange: (value: Typed) => void;
}

interface FieldsProps {
  schema: Schema;
  names?: string[];
  values: Group;
  onChange: (values: Group) => void;
}

export function Fields({ schema, values, onChange, names = Object.keys(schema.properties ?? {}) }: FieldsProps): VNode {
  return (
    <div class="fields">
      {names.map((name) => (
        <Field
          key={name}
          name={name}
          schema={schema.properties?.[name] ?? PAIRS}
          isRequired={schema.required?.includes(name) ?? false}
          value={values[name]}
          onChange={(value) => onChange({ ...values, [name]: value })}
        />
      ))}
    </div>
  );
}

function Field(props: Props): VNode {
  const { name, schema, isRequired, value, onChange } = props;
  const id = useId();
  const label = (schema.title ?? LABELS[name] ?? words(name)) + (schema["x-widget"] === "tokens" ? " (ASZ)" : "");
  const isList = isA(schema, "array") && !takesFiles(schema) && !isA(schema.items, "object");
  const help = [
    schema.description?.replace("If absent", "If blank").replaceAll(/(?<=for)_/g, " "),
    isList && "Separate them with commas.",
  ];
  const hint = (
    <small id={`${id}-hint`} class="quiet">
      {help.filter(Boolean).join(" ")}
    </small>
  );
  const choices = isA(schema, "boolean") ? ["yes", "no"] : schema.enum?.filter((choice) => choice !== null);

  if (isA(schema, "boolean") && !isRequired && !schema.enum) {
    return (
      <div class="field full">
        <label class="tick">
          <input
            type="checkbox"
            aria-describedby={`${id}-hint`}
            checked={value === true}
            onChange={(it) => onChange(it.currentTarget.checked)}
          />
          {label}
        </label>
        {hint}
      </div>
    );
  }
  const isRadio = choices && isRequired && choices.length <= FEW;
  if (isRadio || (isA(schema.items ?? schema, "object") && !takesFiles(schema))) {
    return (
      <fieldset class="field full" aria-describedby={`${id}-hint`}>
        <legend>{label}</legend>
        {isRadio ? <Radios {...props} id={id} choices={choices} /> : <Nested {...props} label={label} />}
        {hint}
      </fieldset>
    );
  }
  return (
    <div class={schema["x-widget"] === "text" || takesFiles(schema) ? "field full" : "field"}>
      <label for={id} class={isRequired ? undefined : "optional"}>
        {label}
      </label>
      <Control {...props} id={id} label={label} choices={choices} />
      {hint}
    </div>
  );
}

function Radios({ id, choices, value, onChange }: Props & { id: string; choices: string[] }): VNode {
  return (
    <div class="choices">
      {choices.map((choice) => (
        <label key={choice}>
          <input type="radio" name={id} required checked={value === choice} onChange={() => onChange(choice)} />
          {words(choice)}
        </label>
      ))}
    </div>
  );
}

function Nested({ schema, value, onChange, label }: Props & { label: string }): VNode {
  const { items } = schema;
  if (!items) {
    const names = [...Object.keys(schema.properties ?? {}), OTHERS];
    return <Fields schema={schema} names={names} values={(value ?? {}) as Group} onChange={onChange} />;
  }
  const rows = (value ?? []) as Group[];
  return (
    <>
      {rows.map((row, place) => (
        <div class="inset" key={place}>
          <Fields schema={items} values={row} onChange={(changed) => onChange(rows.with(place, changed))} />
        </div>
      ))}
      <div class="buttons">
        <button type="button" onClick={() => onChange([...rows, {}])}>
          Add to {label.toLowerCase()}
        </button>
        {rows.length > 0 && (
          <button type="button" onClick={() => onChange(rows.slice(0, -1))}>
            Remove the last
          </button>
        )}
      </div>
    </>
  );
}

function Control(props: Props & { id: string; label: string; choices: string[] | undefined }): VNode {
  const { id, label, schema, isRequired, value, onChange, choices } = props;
  const text = typeof value === "string" ? value : "";
  const onInput = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value);
  const named = { id, required: isRequired, "aria-describedby": `${id}-hint` };
  const typed = { ...named, value: text, onInput };

  if (takesFiles(schema)) {
    const hasFiles = Array.isArray(value) && value.length > 0;
    return (
      <>
        <input
          {...named}
          type="file"
          multiple={isA(schema, "array")}
          required={isRequired && !text && !hasFiles}
          onChange={({ currentTarget: { files } }) => onChange(files?.length ? [...files] : undefined)}
        />
        {!schema.items && !hasFiles && (
          <textarea aria-label={`${label}, as text`} placeholder="Or write it here" value={text} onInput={onInput} />
        )}
      </>
    );
  }
  if (choices) {
    return (
      <select {...named} value={text} onChange={onInput}>
        <option value="">{isRequired ? "Choose" : "Not stated"}</option>
        {choices.map((choice) => (
          <option value={choice}>{words(choice)}</option>
        ))}
      </select>
    );
  }
  if (schema["x-widget"] === "text") return <textarea {...typed} rows={3} />;
  if (schema["x-widget"] === "tokens") {
    return <input {...typed} inputMode="decimal" pattern={schema.pattern} title="A number of tokens, such as 12.5" />;
  }
  if (isA(schema, "integer") || isA(schema, "number")) {
    const step = isA(schema, "integer") ? 1 : "any";
    return <input {...typed} type="number" min={schema.minimum} max={schema.maximum} step={step} />;
  }
  if (schema.format === "date-time") return <input {...typed} type="datetime-local" />;
  const accountHint = devAccounts.value.length ? "An address, or a name such as bob" : "An address";
  const placeholder = schema["x-widget"] === "account" ? accountHint : undefined;
  return <input {...typed} placeholder={placeholder} autocapitalize="off" autocomplete="off" spellcheck={false} />;
}
